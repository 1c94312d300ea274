#include "placement.hpp"

#include <algorithm>

namespace kernlight {

void ViewTransform::fit()
{
    if (!std::exchange(fits_, true))
        Q_EMIT changed();
}

void ViewTransform::set(double zoom, const QPointF& centre)
{
    if (!std::isfinite(zoom) || !std::isfinite(centre.x()) || !std::isfinite(centre.y()))
        return;
    fits_ = false;
    zoom_ = std::clamp(zoom, minZoom, maxZoom);
    centre_ = centre;
    Q_EMIT changed();
}

} // namespace kernlight

namespace kernlight::widgets {

int Axis::firstAt(double coordinate) const
{
    return static_cast<int>(std::clamp<double>(std::ceil((coordinate - sampledBy(0)) * scale), 0, screen));
}

double Axis::keptInSight(double centre) const
{
    const auto length = static_cast<double>(pixels);
    const double sliver = std::min({16.0, length * scale, screen / 2.0});
    const double reach = (screen / 2.0 - sliver) / scale;
    return std::clamp(centre, -reach, length + reach);
}

Axis Axis::stretched(qint64 other) const
{
    return {other, screen, origin, scale * (static_cast<double>(pixels) / static_cast<double>(other))};
}

Placement Placement::of(const Extent& image, double aspect, const QSize& screen,
                        const ViewTransform& transform)
{
    Axis x{std::max<qint64>(image.width, 1), std::max(screen.width(), 1)};
    Axis y{image.height, std::max(screen.height(), 1)};
    const auto width = static_cast<double>(x.pixels);
    const auto height = static_cast<double>(y.pixels);
    x.scale = transform.fits() ? std::min(x.screen / width, y.screen / (height * aspect)) : transform.zoom();
    y.scale = x.scale * aspect;
    for (Axis* axis : {&x, &y}) {
        const auto length = static_cast<double>(axis->pixels);
        // A line of a million pixels must not vanish for being thinner than one of the screen's.
        axis->scale = std::max(axis->scale, 1 / length);
        const double centre = axis == &x ? transform.centre().x() : transform.centre().y();
        axis->origin = transform.fits() ? std::floor((axis->screen - length * axis->scale) / 2 + 1e-6)
                                        : axis->screen / 2.0 - axis->keptInSight(centre) * axis->scale;
    }
    return {x, y};
}

} // namespace kernlight::widgets
