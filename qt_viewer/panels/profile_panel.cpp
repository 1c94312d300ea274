#include <kernlight/qt/profile_panel.hpp>

#include "channel_names.hpp"
#include "shape_parts.hpp"

#include <QLabel>

#include <cmath>

namespace kernlight {

namespace {

constexpr double longestProfile = 1e6;
/// The columns before the values.
constexpr std::size_t profilePlaces = 3;

double lengthOf(const QPointF& offset, const Calibration& sizes)
{
    return sizes.unit.isEmpty() ? std::hypot(offset.x(), offset.y())
                                : std::hypot(offset.x() * sizes.x, offset.y() * sizes.y);
}

Measurements profileTable(Meter& meter, const Frame& frame, qint64 slice, const QLineF& line,
                          const Calibration& sizes)
{
    const double length = std::hypot(line.dx(), line.dy());
    if (length > longestProfile)
        throw Error(Result::limit_exceeded,
                    "a profile is at most 1,000,000 pixels long: draw a shorter line");
    const QPointF start = line.p1() - QPointF(0.5, 0.5);
    const QPointF step = (line.p2() - line.p1()) / length;
    const auto count = static_cast<qint64>(length + 1e-9) + 1;

    Measurements table{{unitColumn("distance", sizes.unit), unitColumn("x"), unitColumn("y")}, {}};
    std::vector<std::vector<double>> channels;
    for (int channel = 0; channel < frame.channels(); ++channel) {
        table.columns.push_back(channelColumn("value", channel, frame.channels()));
        channels.push_back(meter.profile(frame, channel, slice, start, step, count));
    }
    const Extent extent = frame.extent();
    const QRectF image(-0.5, -0.5, static_cast<double>(extent.width), static_cast<double>(extent.height));
    const double stride = sizes.unit.isEmpty() ? 1 : lengthOf(step, sizes);
    bool isInSight = false;
    for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index) {
        const auto steps = static_cast<double>(index);
        const QPointF point = start + steps * step;
        isInSight = isInSight || image.contains(point);
        table.values.insert(table.values.end(), {steps * stride, point.x(), point.y()});
        for (const std::vector<double>& values : channels)
            table.values.push_back(image.contains(point) ? values[index] : NAN);
    }
    if (!isInSight)
        throw Error(Result::invalid_argument,
                    "the line lies outside the frame, which is " + to_string(extent) + ": draw it again");
    return table;
}

} // namespace

ProfilePanel::ProfilePanel(QWidget* parent) : ShapePanel(true, parent)
{
    parts().sliceChanged = [this] { loop().measureNow(); };
    loop().plan = [this](const Frame& frame) -> Loop::Job {
        if (line().isNull())
            return {};
        return [this, frame, slice = parts().sliceOf(frame), measured = line(),
                sizes = loop().calibration()](Meter& meter) -> Loop::Delivery {
            return [this, measured, sizes, table = profileTable(meter, frame, slice, measured, sizes),
                    format = frame.format(), channels = frame.channels()] {
                const QString unit = sizes.unit.isEmpty() ? tr("pixels") : sizes.unit;
                parts().caption->setText(
                    tr("%1 %2 from (%3, %4) to (%5, %6)")
                        .arg(valueText(lengthOf(measured.p2() - measured.p1(), sizes), 4), unit,
                             valueText(measured.x1() - 0.5), valueText(measured.y1() - 0.5),
                             valueText(measured.x2() - 0.5), valueText(measured.y2() - 0.5)));
                parts().table = table;
                parts().show(0, tr("Distance (%1)").arg(unit), profilePlaces, format, channels);
            };
        };
    };
}

void ProfilePanel::setLine(const QLineF& line)
{
    if (!std::isfinite(line.dx()) || !std::isfinite(line.dy()))
        throw Error(Result::invalid_argument, "a profile's line must have finite ends");
    parts().tool.setShape(line);
}

QLineF ProfilePanel::line() const
{
    return parts().tool.shape();
}

} // namespace kernlight
