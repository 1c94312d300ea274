#include "plot_frame.hpp"

#include <QPainter>
#include <QWidget>

#include <algorithm>
#include <cmath>

namespace kernlight {

PlotAxis axisAround(double low, double high)
{
    if (!(low <= high))
        return {};
    const double margin = std::max((high - low) * 0.06, std::abs(high) * 1e-9);
    if (low == high || margin == 0)
        return {low - std::max(1.0, margin), high + std::max(1.0, margin)};
    return {low - margin, high + margin};
}

QString valueText(double value, int digits)
{
    if (std::isnan(value))
        return QStringLiteral("NaN");
    if (value == std::trunc(value) && std::abs(value) < 1e15)
        return QString::number(static_cast<qint64>(value));
    return QString::number(value, 'g', digits);
}

QColor inkOf(const QWidget& widget, double strength)
{
    QColor ink = widget.palette().color(QPalette::Text);
    ink.setAlphaF(static_cast<float>(strength));
    return ink;
}

PlotFrame::PlotFrame(const QWidget& widget, PlotAxis x, PlotAxis y, bool valueTicks, int footer)
    : widget_(widget), x_(std::move(x)), y_(std::move(y)), footer_(footer)
{
    const QFontMetrics font = widget.fontMetrics();
    const int line = font.height();
    const int top = y_.title.isEmpty() ? line / 2 : line + 6;
    const int bottom = footer + line * (x_.title.isEmpty() ? 1 : 2) + 6;
    const int height = std::max(widget.height() - top - bottom, 1);
    int left = 10;
    if (valueTicks) {
        valueTicks_ = ticksOf(y_, height / (1.8 * line));
        // At least five digits wide, so that a live plot does not shake.
        left = font.horizontalAdvance(QStringLiteral("00000")) + 8;
        for (const Tick& tick : valueTicks_)
            left = std::max(left, font.horizontalAdvance(tick.text) + 8);
    }
    area_ = QRectF(left, top, std::max(widget.width() - left - 10, 1), height);
}

double PlotFrame::toX(double value) const
{
    return area_.left() + (value - x_.low) / (x_.high - x_.low) * area_.width();
}

double PlotFrame::toY(double value) const
{
    return area_.bottom() - (value - y_.low) / (y_.high - y_.low) * area_.height();
}

double PlotFrame::fromX(double position) const
{
    return x_.low + (position - area_.left()) / area_.width() * (x_.high - x_.low);
}

std::vector<PlotFrame::Tick> PlotFrame::ticksOf(const PlotAxis& axis, double most)
{
    const double least = std::max((axis.high - axis.low) / std::max(most, 2.0), axis.whole ? 1.0 : 0.0);
    const double decade = std::pow(10, std::floor(std::log10(least)));
    const double ratio = least / decade;
    const double step = decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    std::vector<Tick> ticks;
    const double first = std::ceil(axis.low / step);
    for (int index = 0; index <= most + 2 && (first + index) * step <= axis.high; ++index) {
        const double value = (first + index) * step;
        ticks.push_back({value, QString::number(value + 0.0, 'g', std::abs(value) < 1e7 * step ? 7 : 12)});
    }
    return ticks;
}

void PlotFrame::drawAxes(QPainter& painter) const
{
    const QFontMetrics font = widget_.fontMetrics();
    const double line = font.height();
    const QColor grid = inkOf(widget_, 0.09);
    painter.fillRect(area_, widget_.palette().color(QPalette::Base));
    painter.setPen(inkOf(widget_, 0.7));

    for (const Tick& tick : valueTicks_) {
        const double y = std::round(toY(tick.value));
        painter.fillRect(QRectF(area_.left(), y, area_.width(), 1), grid);
        painter.drawText(QRectF(0, y - line / 2, area_.left() - 5, line), Qt::AlignRight, tick.text);
    }
    const double labels = area_.bottom() + footer_ + 3;
    std::vector<Tick> ticks = ticksOf(x_, area_.width() / (3 * line));
    int widest = 1;
    for (const Tick& tick : ticks)
        widest = std::max(widest, font.horizontalAdvance(tick.text));
    ticks = ticksOf(x_, area_.width() / std::max(3 * line, widest + line));
    for (const Tick& tick : ticks) {
        const double x = std::round(toX(tick.value));
        painter.fillRect(QRectF(x, area_.top(), 1, area_.height()), grid);
        const double width = font.horizontalAdvance(tick.text) + 2;
        const double left = std::max(0.0, std::min(x - width / 2, widget_.width() - width));
        painter.drawText(QRectF(left, labels, width, line), Qt::AlignHCenter, tick.text);
    }
    painter.drawText(QRectF(area_.left(), labels + line, area_.width(), line), Qt::AlignHCenter, x_.title);
    painter.drawText(QRectF(area_.left(), 2, area_.width(), line), Qt::AlignLeft, y_.title);
}

void PlotFrame::drawNote(QPainter& painter, const QString& text, double awayFrom) const
{
    const int corner =
        static_cast<int>((awayFrom > area_.center().x() ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignTop);
    const QRectF box = QFontMetricsF(widget_.font()).boundingRect(area_.adjusted(8, 6, -8, -6), corner, text);
    QColor paper = widget_.palette().color(QPalette::Window);
    paper.setAlphaF(0.9f);
    painter.setPen(inkOf(widget_, 0.2));
    painter.setBrush(paper);
    painter.drawRoundedRect(box.adjusted(-4, -2, 4, 2), 3, 3);
    painter.setPen(inkOf(widget_, 1));
    painter.drawText(box, Qt::AlignLeft, text);
}

} // namespace kernlight
