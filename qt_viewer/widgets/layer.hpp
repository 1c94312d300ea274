// One source as a view shows it: the whole picture, or one side of a comparison.
#pragma once

#include "patient_queue.hpp"
#include "picture_painter.hpp"

#include <kernlight/qt/image_view.hpp>

namespace kernlight::widgets {

class Layer {
public:
    /// Has the view painted whenever the source changes.
    Layer(std::shared_ptr<FrameSource> source, QWidget& view);

    const std::shared_ptr<FrameSource>& source() const { return source_; }
    /// The frame that the texture is from.
    const Frame& frame() const { return frame_; }
    /// Null while there is no picture.
    const SliceTexture* texture() const { return texture_.isEmpty() ? nullptr : &texture_; }

    /// Takes the frame in, with the view's context current. After an Error the old one stays.
    void load(const Frame& frame, qint64 slice, const Placement& placement, const DisplaySettings& settings,
              qint64 textureLimit);
    /// With the context current.
    void releaseGL() { texture_ = {}; }

    /// Of the frame's pixel there. Throws Error.
    PixelValue valueAt(const Position& position);

private:
    std::shared_ptr<FrameSource> source_;
    QObject connections_;
    Frame frame_;
    PatientQueue queue_;
    SliceTexture texture_;
    std::optional<PixelValue> lastValue_; ///< So that a repaint does not ask the device again.
};

} // namespace kernlight::widgets
