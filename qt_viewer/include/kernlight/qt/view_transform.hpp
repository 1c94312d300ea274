// Which part of an image a view shows.
#pragma once

#include "export.hpp"

#include <QObject>
#include <QPointF>

namespace kernlight {

/// Views that share one zoom and pan together. Use it from the GUI thread.
class KERNLIGHT_QT_API ViewTransform : public QObject {
    Q_OBJECT

public:
    static constexpr double minZoom = 1e-9;
    static constexpr double maxZoom = 256;

    /// Whether each view shows its whole image, as at first. Then `zoom` and `centre` do not count.
    bool fits() const { return fits_; }
    /// The screen's own pixels to the width of an image pixel.
    double zoom() const { return zoom_; }
    /// The point of the image in the middle of the view.
    QPointF centre() const { return centre_; }

    void fit();
    /// The zoom is kept within its limits. A call with a number that is not finite is ignored.
    void set(double zoom, const QPointF& centre);

Q_SIGNALS:
    void changed();

private:
    bool fits_ = true;
    double zoom_ = 1;
    QPointF centre_;
};

} // namespace kernlight
