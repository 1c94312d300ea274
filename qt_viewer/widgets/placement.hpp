// Where an image lies on the screen.
#pragma once

#include <kernlight/kernlight.hpp>
#include <kernlight/qt/view_transform.hpp>

#include <QSize>

#include <cmath>

namespace kernlight::widgets {

/// Along x or y, in the screen's own pixels from the view's top left.
struct Axis {
    qint64 pixels = 1; ///< Of the image.
    int screen = 1;    ///< The view's length.
    double origin = 0; ///< Where the image begins.
    double scale = 1;  ///< The length of one of its pixels.

    double toImage(double place) const { return (place - origin) / scale; }
    /// Where a screen pixel looks: just past its middle, so that no tie is left to a GPU's rounding.
    double sampledBy(double screenPixel) const { return toImage(screenPixel + 0.51); }
    /// The first screen pixel in the view that looks at `coordinate` or beyond.
    int firstAt(double coordinate) const;
    /// The nearest coordinate for the view's middle that leaves some of the image in sight.
    double keptInSight(double centre) const;
    /// For an image of another size in the same place.
    Axis stretched(qint64 other) const;
};

struct Placement {
    Axis x;
    Axis y;

    /// `aspect` is a pixel's height over its width.
    static Placement of(const Extent& image, double aspect, const QSize& screen,
                        const ViewTransform& transform);
    QPointF toImage(const QPointF& place) const { return {x.toImage(place.x()), y.toImage(place.y())}; }
    QPointF centre() const { return toImage({x.screen / 2.0, y.screen / 2.0}); }
    Placement stretched(const Extent& other) const
    {
        return {x.stretched(other.width), y.stretched(other.height)};
    }
};

} // namespace kernlight::widgets
