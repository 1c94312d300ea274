// Fetches the stored values of single pixels from the device.
#pragma once

#include "errand.hpp"

#include <kernlight/qt/image_view.hpp>

namespace kernlight::widgets {

/// For the frames of one source.
class PixelReader {
public:
    /// Empty if the device has not answered yet. Asking for the same again costs nothing. Throws Error.
    std::optional<PixelValue> read(const Frame& frame, const Position& position, Errand::Patience patience);
    /// The newest answer, to whatever was asked.
    const std::optional<PixelValue>& last() const { return last_; }
    const Errand& errand() const { return errand_; }

private:
    using Request = std::array<qint64, 4>; ///< The frame's number, x, y and z.

    bool collect(Errand::Patience patience);

    Errand errand_;
    HostBuffer bytes_;
    Frame frame_; ///< While it is read.
    Request asked_{};
    Request answered_{};
    std::optional<PixelValue> last_;
};

} // namespace kernlight::widgets
