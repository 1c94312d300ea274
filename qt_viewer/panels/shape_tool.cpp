#include "shape_tool.hpp"

#include "smooth_line.hpp"

#include <kernlight/qt/image_view.hpp>

#include <QKeyEvent>
#include <QPainter>
#include <QPointer>

#include <algorithm>
#include <cmath>

namespace kernlight {

namespace {

constexpr double grabDistance = 7;

/// Of all tools, the one that waits to draw, and the one that Delete removes.
QPointer<ShapeTool> armedTool;
QPointer<ShapeTool> touchedTool;

QPointF pixelCentreNear(const QPointF& point, const QSizeF& image)
{
    return {std::clamp(std::floor(point.x()), 0.0, image.width() - 1) + 0.5,
            std::clamp(std::floor(point.y()), 0.0, image.height() - 1) + 0.5};
}

double distanceFromLine(const QPointF& point, const QLineF& line)
{
    const QPointF along = line.p2() - line.p1();
    const double share = QPointF::dotProduct(point - line.p1(), along) / QPointF::dotProduct(along, along);
    return QLineF(point, line.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

/// A move by whole pixels that takes nothing from `low` to `high` farther out of 0 to `size`.
double moveWithin(double wanted, double low, double high, double size)
{
    return std::clamp(std::round(wanted), std::min(0.0, std::ceil(-low)),
                      std::max(0.0, std::floor(size - high)));
}

QIcon shapeIcon(bool isLine, const QColor& colour)
{
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 4));
    if (isLine)
        painter.drawLine(8, 38, 40, 10);
    else
        painter.drawRect(8, 10, 32, 28);
    painter.fillRect(2, 32, 12, 12, colour);
    painter.fillRect(34, 4, 12, 12, colour);
    return picture;
}

QColor shapeColour(bool isLine)
{
    return isLine ? QColor(70, 215, 255) : QColor(255, 210, 60);
}

} // namespace

ShapeTool::ShapeTool(bool isLine, std::function<void()> changed)
    : isLine_(isLine), changed_(std::move(changed)), draw_(shapeIcon(isLine, shapeColour(isLine).darker(130)),
                                                           isLine ? tr("Draw Line") : tr("Draw Rectangle"))
{
    draw_.setCheckable(true);
    connect(&draw_, &QAction::toggled, this, [this](bool checked) {
        if (checked && armedTool)
            armedTool->draw_.setChecked(false);
        armedTool = checked ? this : nullptr;
    });
}

void ShapeTool::setShape(const QLineF& shape)
{
    if (std::exchange(shape_, shape) != shape)
        changed_();
}

std::vector<ShapeTool::Handle> ShapeTool::handles() const
{
    if (isLine_)
        return {{1, 1}, {0, 0}};
    return {{1, 1}, {0, 0}, {1, 0}, {0, 1}, {0.5, 0}, {0.5, 1}, {0, 0.5}, {1, 0.5}};
}

QPointF ShapeTool::placeOf(const Handle& handle, const ImageView& view) const
{
    return view.mapFromImage(shape_.p1() + QPointF(handle.x() * shape_.dx(), handle.y() * shape_.dy()));
}

std::optional<ShapeTool::Handle> ShapeTool::hit(const QPointF& widgetPoint, const ImageView& view) const
{
    if (shape_.isNull() || armedTool)
        return {};
    const QLineF drawn = view.imageToWidget().map(shape_);
    const bool onBody = isLine_ ? distanceFromLine(widgetPoint, drawn) <= grabDistance
                                : QRectF(drawn.p1(), drawn.p2()).contains(widgetPoint);
    const auto distance = [&](const Handle& handle) {
        return QLineF(widgetPoint, placeOf(handle, view)).length();
    };
    const Handle nearest = std::ranges::min(handles(), {}, distance);
    // A small shape must still have a body to take.
    if (distance(nearest) <= std::min(grabDistance, distance(body)))
        return nearest;
    return onBody ? std::optional(body) : std::nullopt;
}

void ShapeTool::paint(QPainter& painter, const ImageView& view)
{
    if (shape_.isNull())
        return;
    const QLineF drawn = view.imageToWidget().map(shape_);
    const QColor shadow(0, 0, 0, 150);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(shadow, 3), QPen(shapeColour(isLine_), isLine_ ? 1.5 : 1)}) {
        painter.setPen(pen);
        if (isLine_)
            drawSmoothLine(painter, drawn, pen.color(), pen.widthF());
        else
            painter.drawRect(QRectF(drawn.p1(), drawn.p2()));
    }
    painter.setPen(shadow);
    for (const Handle& handle : handles()) {
        // The white end of a line is where its profile starts.
        painter.setBrush(isLine_ && handle.isNull() ? Qt::white : shapeColour(isLine_));
        painter.drawRect(QRectF(placeOf(handle, view) - QPointF(3, 3), QSizeF(6, 6)));
    }
}

bool ShapeTool::press(const ImageMouseEvent& event, ImageView& view)
{
    held_ = hit(event.widgetPosition, view);
    if (event.button != Qt::LeftButton || (!held_ && !draw_.isChecked()))
        return false;
    touchedTool = this;
    before_ = shape_;
    pressed_ = event.position;
    return true;
}

QLineF ShapeTool::draggedLine(const ImageMouseEvent& event, const QSizeF& image) const
{
    const bool start = held_ == Handle(0, 0);
    const QPointF fixed = !held_ ? pixelCentreNear(pressed_, image) : start ? before_.p2() : before_.p1();
    QPointF reach = pixelCentreNear(event.position, image) - fixed;
    if (event.modifiers & Qt::ShiftModifier) {
        const double x = std::abs(reach.x());
        const double y = std::abs(reach.y());
        reach = x > 2 * y ? QPointF(reach.x(), 0)
                : y > 2 * x
                    ? QPointF(0, reach.y())
                    : QPointF(std::copysign(1, reach.x()), std::copysign(1, reach.y())) * std::min(x, y);
    }
    return start ? QLineF(fixed + reach, fixed) : QLineF(fixed, fixed + reach);
}

QLineF ShapeTool::draggedRectangle(const ImageMouseEvent& event, const QSizeF& image) const
{
    QRectF box(before_.p1(), before_.p2());
    if (held_) {
        const double x = std::clamp(std::round(event.position.x()), 0.0, image.width());
        const double y = std::clamp(std::round(event.position.y()), 0.0, image.height());
        box.setCoords(held_->x() == 0 ? x : box.left(), held_->y() == 0 ? y : box.top(),
                      held_->x() == 1 ? x : box.right(), held_->y() == 1 ? y : box.bottom());
        box = box.normalized();
    } else {
        box = QRectF(pixelCentreNear(pressed_, image), pixelCentreNear(event.position, image))
                  .normalized()
                  .adjusted(-0.5, -0.5, 0.5, 0.5);
    }
    return box.isEmpty() ? QLineF() : QLineF(box.topLeft(), box.bottomRight());
}

void ShapeTool::drag(const ImageMouseEvent& event, ImageView& view)
{
    const Extent extent = view.frame().extent();
    if (extent.width < 1)
        return;
    const QSizeF image(static_cast<double>(extent.width), static_cast<double>(extent.height));
    if (held_ == body) {
        const QRectF box = QRectF(before_.p1(), before_.p2()).normalized();
        const QPointF move = event.position - pressed_;
        setShape(before_.translated(moveWithin(move.x(), box.left(), box.right(), image.width()),
                                    moveWithin(move.y(), box.top(), box.bottom(), image.height())));
    } else if (const QLineF next = isLine_ ? draggedLine(event, image) : draggedRectangle(event, image);
               !next.isNull()) {
        setShape(next);
    }
}

void ShapeTool::release(const ImageMouseEvent& /*event*/, ImageView& /*view*/)
{
    // A click that drew nothing leaves the tool waiting.
    if (shape_ != before_)
        draw_.setChecked(false);
}

std::optional<Qt::CursorShape> ShapeTool::cursor(const ImageMouseEvent& event, const ImageView& view)
{
    if (draw_.isChecked())
        return Qt::CrossCursor;
    const std::optional<Handle> handle = hit(event.widgetPosition, view);
    if (!handle)
        return {};
    if (*handle == body)
        return Qt::SizeAllCursor;
    if (isLine_)
        return Qt::CrossCursor;
    if (handle->x() == 0.5 || handle->y() == 0.5)
        return handle->x() == 0.5 ? Qt::SizeVerCursor : Qt::SizeHorCursor;
    return handle->x() == handle->y() ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
}

bool ShapeTool::keyPress(const QKeyEvent& event, ImageView& /*view*/)
{
    if (event.key() == Qt::Key_Escape && draw_.isChecked()) {
        draw_.setChecked(false);
        return true;
    }
    const bool removes = event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace;
    if (!removes || shape_.isNull() || (touchedTool && touchedTool != this && !touchedTool->shape_.isNull()))
        return false;
    setShape({});
    return true;
}

} // namespace kernlight
