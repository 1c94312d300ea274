// A rectangle or a line that is drawn, moved and resized with the mouse.
#pragma once

#include <kernlight/qt/overlay.hpp>

#include <QAction>
#include <QLineF>

#include <functional>
#include <vector>

namespace kernlight {

class ShapeTool : public Overlay {
public:
    /// `changed` is called whenever the shape has.
    ShapeTool(bool isLine, std::function<void()> changed);

    /// The line, or the rectangle's diagonal from its top left corner; null if there is none.
    const QLineF& shape() const { return shape_; }
    void setShape(const QLineF& shape);
    QAction* drawAction() { return &draw_; }

    void paint(QPainter& painter, const ImageView& view) override;
    bool press(const ImageMouseEvent& event, ImageView& view) override;
    void drag(const ImageMouseEvent& event, ImageView& view) override;
    void release(const ImageMouseEvent& event, ImageView& view) override;
    std::optional<Qt::CursorShape> cursor(const ImageMouseEvent& event, const ImageView& view) override;
    bool keyPress(const QKeyEvent& event, ImageView& view) override;

private:
    /// Where a handle lies between the shape's two points, along each axis: 0, 0.5 or 1.
    using Handle = QPointF;
    static constexpr Handle body{0.5, 0.5};

    std::vector<Handle> handles() const;
    QPointF placeOf(const Handle& handle, const ImageView& view) const;
    std::optional<Handle> hit(const QPointF& widgetPoint, const ImageView& view) const;
    QLineF draggedLine(const ImageMouseEvent& event, const QSizeF& image) const;
    QLineF draggedRectangle(const ImageMouseEvent& event, const QSizeF& image) const;

    const bool isLine_;
    const std::function<void()> changed_;
    QAction draw_;
    QLineF shape_;
    QLineF before_; ///< When the drag began.
    QPointF pressed_;
    std::optional<Handle> held_; ///< Empty while a new shape is drawn.
};

} // namespace kernlight
