// A widget that shows an image where it lies, on the device.
#pragma once

#include "levels.hpp"

#include <QOpenGLWidget>

#include <memory>

namespace kernlight {

/// Draws an Image through a GL texture of its own, fitted to the widget, with row 0 at the top and sharp
/// pixels. One channel is grey, two are red and green, alpha is ignored, and NaN is black. Needs OpenGL 3.3.
///
/// Use it from the GUI thread. No method throws: what goes wrong is written in the place of the picture and
/// signalled. The picture survives a move to another window, with or without shared contexts.
class KERNLIGHT_QT_API ImageView : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit ImageView(QWidget* parent = nullptr);
    ~ImageView() override;

    /// Shows an image of any device and any format but `bytes`; an empty one clears the view. Call it again
    /// when the pixels have changed. The widget keeps the image, and copies it on `queue` when it next paints
    /// and whenever the slice or the context changes.
    void setImage(const Image& image, const Queue& queue = {});
    Image image() const;

    /// Levels stay as they are from image to image. They must be finite and differ as floats.
    void setLevels(const Levels& levels);
    /// Goes back to the defaultLevels of each image's format.
    void resetLevels();
    Levels levels() const;

    /// The slice of a stack to show. One outside the stack shows the nearest, which `slice` then gives.
    void setSlice(qint64 slice);
    qint64 slice() const;

    /// Whether the picture last drawn reached GL without passing through the host.
    bool isShared() const;
    /// Why it did not; empty if it did, or if no picture is drawn.
    QString stagingReason() const;
    /// Why the last paint drew no picture; empty if it succeeded.
    QString errorText() const;

    QSize sizeHint() const override;

Q_SIGNALS:
    /// From the event loop, after the first picture and whenever the way that it takes changes.
    void interopChanged(bool shared, const QString& stagingReason);
    /// From the event loop, once for each new error.
    void errorOccurred(const QString& text);

protected:
    void initializeGL() override;
    void paintGL() override;
    void paintEvent(QPaintEvent* event) override;

private:
    void releaseGL();
    void setError(const QString& text);

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace kernlight
