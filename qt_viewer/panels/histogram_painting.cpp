// How a HistogramPlot is drawn.
#include "channel_names.hpp"
#include "histogram_plot.hpp"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace kernlight {

namespace {

double shadeOf(const ChannelLook& look, double value)
{
    const double share = (value - look.levels.low) / (look.levels.high - look.levels.low);
    return std::pow(std::clamp(share, 0.0, 1.0), look.gamma);
}

} // namespace

void HistogramPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (!hasBins()) {
        painter.fillRect(rect(), palette().color(QPalette::Base));
        painter.setPen(inkOf(*this, 0.7));
        painter.drawText(rect(), Qt::AlignCenter,
                         distribution_.spreads.empty() ? tr("No image") : tr("No pixel has a finite value"));
        return;
    }
    const PlotFrame axes = frame();
    axes.drawAxes(painter);
    drawBins(painter, axes);
    painter.setRenderHint(QPainter::Antialiasing);
    drawMapping(painter, axes);
    drawHandles(painter, axes);
    if (cursor_)
        drawReadout(painter, axes, *cursor_);
}

void HistogramPlot::drawBins(QPainter& painter, const PlotFrame& frame) const
{
    const auto heightOf = [&](double count) { return logarithmic_ ? std::log1p(count) : count; };
    double most = 1;
    for (std::size_t channel = 0; channel < looks_.size(); ++channel)
        if (looks_[channel].visible)
            most = std::max(most, std::ranges::max(distribution_.counts[channel]));

    const QRectF& area = frame.area();
    for (std::size_t channel = 0; channel < looks_.size(); ++channel) {
        const ChannelLook& look = looks_[channel];
        const std::vector<double>& counts = distribution_.counts[channel];
        const auto binAt = [&](double x) {
            return (frame.fromX(x) - distribution_.start) / distribution_.binWidth;
        };
        const auto bins = static_cast<double>(counts.size());
        QColor fill = look.colour;
        fill.setAlphaF(!look.chosen ? 0.12f : looks_.size() > 1 ? 0.38f : 0.65f);
        double lastTop = area.bottom();
        // A column shows the fullest bin that it touches, so that no peak is lost.
        for (int x = qRound(area.left()); look.visible && x < area.right(); ++x) {
            const auto first = static_cast<std::ptrdiff_t>(std::clamp(std::floor(binAt(x)), 0.0, bins));
            const auto end = static_cast<std::ptrdiff_t>(std::clamp(std::ceil(binAt(x + 1)), 0.0, bins));
            const double count =
                first < end ? *std::max_element(counts.begin() + first, counts.begin() + end) : 0;
            const double top = count == 0
                                   ? area.bottom()
                                   : std::min(frame.toY(heightOf(count) / heightOf(most)), area.bottom() - 1);
            const double before = std::exchange(lastTop, top);
            painter.fillRect(QRectF(QPointF(x, top), QPointF(x + 1, area.bottom())), fill);
            if (look.chosen && count > 0)
                painter.fillRect(QRectF(x, std::min(top, before), 1, std::max(std::abs(top - before), 1.0)),
                                 look.colour);
        }
    }
}

void HistogramPlot::drawMapping(QPainter& painter, const PlotFrame& frame) const
{
    const QRectF& area = frame.area();
    QImage ramp(qRound(area.width()), 1, QImage::Format_RGB32);
    ramp.fill(Qt::black);
    for (int channel = 0; channel < static_cast<int>(looks_.size()); ++channel) {
        const ChannelLook& look = looks_[channel];
        if (!look.chosen || !look.visible)
            continue;
        QPolygonF curve;
        for (int x = 0; x < ramp.width(); ++x) {
            const double position = area.left() + x + 0.5;
            const double shade = shadeOf(look, frame.fromX(position));
            if (x % 2 == 0)
                curve.append({position, frame.toY(shade)});
            const QRgb sum = ramp.pixel(x, 0);
            const QRgb own = channel < colours_.height() ? colours_.pixel(qRound(255 * shade), channel) : 0;
            ramp.setPixel(x, 0,
                          qRgb(std::min(qRed(sum) + qRed(own), 255), std::min(qGreen(sum) + qGreen(own), 255),
                               std::min(qBlue(sum) + qBlue(own), 255)));
        }
        painter.setPen(QPen(looks_.size() > 1 ? look.colour : inkOf(*this, 0.75), 1));
        painter.drawPolyline(curve);
    }
    const QRectF strip(area.left(), area.bottom() + 1, area.width(), 8);
    painter.drawImage(strip, ramp);
}

void HistogramPlot::drawHandles(QPainter& painter, const PlotFrame& frame) const
{
    const Levels levels = handleLevels();
    for (const double level : {levels.low, levels.high}) {
        const QPointF at = handlePosition(level);
        if (level >= axis_.low && level <= axis_.high)
            painter.fillRect(QRectF(at.x() - 0.5, frame.area().top(), 1, frame.area().height()),
                             inkOf(*this, 0.45));
        painter.setPen(QColor(128, 128, 128));
        painter.setBrush(level == levels.low ? Qt::black : Qt::white);
        painter.drawPolygon(QPolygonF({at + QPointF(0, -7), at + QPointF(6, 3), at + QPointF(-6, 3)}));
    }
    painter.setPen(inkOf(*this, 0.9));
    painter.setBrush(palette().color(QPalette::Base));
    painter.drawEllipse(gammaHandle().second, 4, 4);
}

void HistogramPlot::drawReadout(QPainter& painter, const PlotFrame& frame, double position) const
{
    const double width = distribution_.binWidth;
    const double bin = std::floor((frame.fromX(position) - distribution_.start) / width);
    if (bin < 0 || bin >= static_cast<double>(distribution_.counts.front().size()))
        return;
    const double low = distribution_.start + bin * width;
    const double high = low + width - (axis_.whole ? 1 : 0);
    QString text = low == high ? valueText(low) : tr("%1 to %2").arg(valueText(low), valueText(high));
    for (int channel = 0; channel < static_cast<int>(looks_.size()); ++channel)
        text += '\n' + (looks_.size() > 1 ? channelName(distribution_.format, channel) : tr("Pixels")) +
                ": " + valueText(distribution_.counts[channel][static_cast<std::size_t>(bin)]);
    frame.drawNote(painter, text, position);
}

} // namespace kernlight
