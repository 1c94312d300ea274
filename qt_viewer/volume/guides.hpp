// What a VolumeView draws over its picture, in widget coordinates.
#pragma once

#include "scene.hpp"

class QPainter;

namespace kernlight {

/// The volume's edges, with those from its first corner in the colours of their axes.
void paintBox(QPainter& painter, const Scene& scene);
/// Each slice's frame and name, and where the other two cut it.
void paintCrosshair(QPainter& painter, const Scene& scene, const Triple& through);
/// At the top left, wrapped to the view's width.
void paintNotice(QPainter& painter, const QRect& view, const QString& text);

} // namespace kernlight
