// The plot's state and its mouse; histogram_painting.cpp draws it.
#include "histogram_plot.hpp"

#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace kernlight {

namespace {

constexpr int histogramFooter = 19;
constexpr double handleReach = 8;

} // namespace

HistogramPlot::HistogramPlot()
{
    setObjectName(QStringLiteral("plot"));
    setMouseTracking(true);
    setMinimumSize(160, 100);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void HistogramPlot::setDistribution(Distribution distribution)
{
    if (distribution.format != distribution_.format)
        axis_ = {0, 0};
    distribution_ = std::move(distribution);
}

void HistogramPlot::setLooks(std::vector<ChannelLook> looks, QImage colours)
{
    looks_ = std::move(looks);
    colours_ = std::move(colours);
    fitAxis();
    update();
}

void HistogramPlot::setLogarithmic(bool logarithmic)
{
    logarithmic_ = logarithmic;
    update();
}

void HistogramPlot::fitAxis()
{
    if (!hasBins() || (held_ != Grip::none && axis_.low < axis_.high))
        return;
    const Type type = traits(distribution_.format).type;
    const auto bins = static_cast<double>(distribution_.counts.front().size());
    // A flat image gets room on both sides of its one bin.
    const double room = bins == 1 ? 8 * distribution_.binWidth : 0;
    double low = type == Type::u8 ? 0 : distribution_.start - room;
    double high = type == Type::u8 ? 256 : distribution_.start + bins * distribution_.binWidth + room;
    // Levels far from the values, such as 65535 for a 12-bit camera, would squeeze them into a corner.
    const double reach = high - low;
    const Levels levels = handleLevels();
    for (const double level : {levels.low, levels.high})
        if (level >= low - reach && level <= high + reach) {
            low = std::min(low, level);
            high = std::max(high, level);
        }
    // An axis that follows every frame's noise cannot be read.
    if (low >= axis_.low && high <= axis_.high && high - low >= 0.6 * (axis_.high - axis_.low))
        return;
    const double margin = 0.03 * (high - low);
    axis_ = {low - margin, high + margin, {}, !traits(type).is_real};
}

PlotFrame HistogramPlot::frame() const
{
    return {*this, axis_.low < axis_.high ? axis_ : PlotAxis(), {0, 1.04}, false, histogramFooter};
}

Levels HistogramPlot::handleLevels() const
{
    std::optional<Levels> all;
    for (const ChannelLook& look : looks_) {
        if (look.chosen && !all)
            all = look.levels;
        else if (look.chosen && all->low < all->high)
            all = Levels{std::min(all->low, look.levels.low), std::max(all->high, look.levels.high)};
    }
    return all.value_or(Levels());
}

QPointF HistogramPlot::handlePosition(double value) const
{
    const PlotFrame axes = frame();
    const QRectF& area = axes.area();
    return {std::clamp(axes.toX(value), area.left(), area.right()), area.bottom() + histogramFooter - 4};
}

std::pair<double, QPointF> HistogramPlot::gammaHandle() const
{
    const PlotFrame axes = frame();
    const Levels levels = handleLevels();
    const double x = (handlePosition(levels.low).x() + handlePosition(levels.high).x()) / 2;
    const double share = std::clamp((axes.fromX(x) - levels.low) / (levels.high - levels.low), 1e-6, 0.999);
    const auto chosen = std::ranges::find(looks_, true, &ChannelLook::chosen);
    return {share, {x, axes.toY(std::pow(share, chosen == looks_.end() ? 1 : chosen->gamma))}};
}

HistogramPlot::Grip HistogramPlot::gripAt(const QPointF& point) const
{
    if (!hasBins())
        return Grip::none;
    const Levels levels = handleLevels();
    const double low = handlePosition(levels.low).x();
    const double high = handlePosition(levels.high).x();
    const double fromLow = std::abs(point.x() - low);
    const double fromHigh = std::abs(point.x() - high);
    if (std::min(fromLow, fromHigh) > handleReach && (point.x() > low) != (point.x() > high))
        return QLineF(point, gammaHandle().second).length() <= handleReach ? Grip::gamma : Grip::both;
    // Of two handles in one place, take the one that can move towards the mouse.
    if (low == high)
        return (point.x() <= low) == (levels.low < levels.high) ? Grip::low : Grip::high;
    return fromLow < fromHigh ? Grip::low : Grip::high;
}

void HistogramPlot::dragLevels(double position)
{
    const PlotFrame axes = frame();
    // Round numbers, as fine as a pixel of the plot.
    const double fine = std::pow(10, std::floor(std::log10(axes.fromX(1) - axes.fromX(0))));
    const double step = axis_.whole ? std::max(1.0, fine) : fine;
    const auto rounded = [&](double value) { return std::round(value / step) * step; };
    const double value = rounded(axes.fromX(position));
    const double shift = rounded(axes.fromX(position) - axes.fromX(grabbedAt_));
    const double sign = grabbed_.low < grabbed_.high ? 1 : -1;
    Levels levels = grabbed_;
    if (held_ == Grip::low)
        levels.low = sign * std::min(sign * value, sign * levels.high - step);
    else if (held_ == Grip::high)
        levels.high = sign * std::max(sign * value, sign * levels.low + step);
    else
        levels = {levels.low + shift, levels.high + shift};
    levelsDragged(levels);
}

void HistogramPlot::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    held_ = gripAt(event->position());
    grabbed_ = handleLevels();
    grabbedAt_ = event->position().x();
}

void HistogramPlot::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = event->position();
    cursor_.reset();
    if (held_ == Grip::gamma) {
        const PlotFrame axes = frame();
        const double height =
            std::clamp((axes.toY(0) - point.y()) / (axes.toY(0) - axes.toY(1)), 0.001, 0.999);
        const double gamma = std::log(height) / std::log(gammaHandle().first);
        gammaDragged(std::round(100 * std::clamp(gamma, 0.05, 20.0)) / 100);
    } else if (held_ != Grip::none) {
        dragLevels(point.x());
    } else {
        const Grip grip = gripAt(point);
        setCursor(grip == Grip::none    ? Qt::ArrowCursor
                  : grip == Grip::gamma ? Qt::SizeVerCursor
                  : grip == Grip::both  ? Qt::OpenHandCursor
                                        : Qt::SplitHCursor);
        cursor_ = point.x();
    }
    update();
}

void HistogramPlot::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    held_ = Grip::none;
    fitAxis();
    update();
}

void HistogramPlot::leaveEvent(QEvent* /*event*/)
{
    cursor_.reset();
    update();
}

} // namespace kernlight
