// A line on an ImageView, with the values along it.
#pragma once

#include "shape_panel.hpp"

#include <QLineF>

namespace kernlight {

/// `table` has a row for each step of one pixel from the line's start: `distance`, then `x` and `y` as the
/// pixel's index, and `value`, or with several channels `value_0`, `value_1`... Values are interpolated
/// linearly, and NaN outside the frame. Nothing is measured while the panel is hidden.
class KERNLIGHT_QT_API ProfilePanel : public ShapePanel {
    Q_OBJECT

public:
    explicit ProfilePanel(QWidget* parent = nullptr);

    /// In image coordinates, where the first pixel's centre is (0.5, 0.5). The mouse puts the ends on pixel
    /// centres, and with Shift keeps the line level, upright or diagonal. A null line removes it. Throws
    /// Error for one that is not finite.
    void setLine(const QLineF& line);
    QLineF line() const;
};

} // namespace kernlight
