// The axes of a plot, and the mapping between its values and its widget.
#pragma once

#include <QColor>
#include <QRectF>
#include <QString>

#include <vector>

class QPainter;
class QWidget;

namespace kernlight {

struct PlotAxis {
    double low = 0;
    double high = 1; ///< Above `low`.
    QString title{};
    bool whole = false; ///< Ticks stand only at whole numbers.
};

/// An axis that shows those values with a margin, also if they are equal.
PlotAxis axisAround(double low, double high);

/// With at most that many significant digits, except that a whole number is given in full.
QString valueText(double value, int digits = 6);

/// The widget's text colour, faded into its background.
QColor inkOf(const QWidget& widget, double strength);

class PlotFrame {
public:
    /// Without `valueTicks` the vertical axis takes no room. `footer` is kept free under the area.
    PlotFrame(const QWidget& widget, PlotAxis x, PlotAxis y, bool valueTicks = true, int footer = 0);

    const QRectF& area() const { return area_; }
    double toX(double value) const;
    double toY(double value) const;
    double fromX(double position) const;

    void drawAxes(QPainter& painter) const;
    /// Text in the area's top corner that is farther from `awayFrom`.
    void drawNote(QPainter& painter, const QString& text, double awayFrom) const;

private:
    struct Tick {
        double value;
        QString text;
    };
    static std::vector<Tick> ticksOf(const PlotAxis& axis, double most);

    const QWidget& widget_;
    PlotAxis x_;
    PlotAxis y_;
    int footer_;
    QRectF area_;
    std::vector<Tick> valueTicks_;
};

} // namespace kernlight
