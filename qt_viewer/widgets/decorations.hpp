// What a view draws over its picture. The painter is in widget coordinates, and `view` is the widget's
// rectangle.
#pragma once

#include <kernlight/qt/levels.hpp>

#include <QRect>
#include <QString>

class QImage;
class QPainter;

namespace kernlight::widgets {

/// At the top right. `colours` is a row of DisplaySettings::colourTable.
void paintColourBar(QPainter& painter, const QRect& view, const QImage& colours, const Levels& levels,
                    double gamma);
/// At the bottom right: a round number of units.
void paintScaleBar(QPainter& painter, const QRect& view, double unitsPerPixel, const QString& unit);
/// At the bottom left.
void paintProbe(QPainter& painter, const QRect& view, const QString& text);
/// The line of a comparison, with its handle and the names of the sides.
void paintSplit(QPainter& painter, const QRect& view, int x);

} // namespace kernlight::widgets
