// Lines over a GL picture.
#pragma once

#include <QImage>
#include <QPainter>

namespace kernlight {

/// With soft edges, which a pen gets on GL only from multisampling: this is an interpolated strip.
inline void drawSmoothLine(QPainter& painter, const QLineF& line, const QColor& colour, double width)
{
    QImage strip(1, 3, QImage::Format_ARGB32_Premultiplied);
    strip.fill(Qt::transparent);
    strip.setPixelColor(0, 1, colour);
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.translate(line.p1());
    painter.rotate(-line.angle());
    painter.drawImage(QRectF(0, -1.5 * width, line.length(), 3 * width), strip);
    painter.restore();
}

} // namespace kernlight
