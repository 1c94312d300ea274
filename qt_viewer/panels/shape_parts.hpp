// The widgets and the table that a ShapePanel gives to its subclass.
#pragma once

#include "curve_plot.hpp"
#include "measuring_loop.hpp"
#include "shape_tool.hpp"

#include <kernlight/qt/shape_panel.hpp>

namespace kernlight {

class ShapePanel::Parts : public QObject {
public:
    Parts(ShapePanel& panel, bool isLine);

    /// After `table` has changed: plots a column for each of `channels`, the first at `first`.
    void show(std::size_t along, const QString& title, std::size_t first, Format format, int channels);
    void clear();
    /// The slice of that frame that the view shows.
    qint64 sliceOf(const Frame& frame) const;

    Measurements table;
    ShapeTool tool;
    QAction exportAction;
    QBoxLayout* const buttons;
    QLabel* const caption;
    CurvePlot* const plot;
    /// Called when the view goes to another slice.
    std::function<void()> sliceChanged = [] {};

private:
    friend class ShapePanel;
    void askAndExport();

    ShapePanel& panel_;
    QLabel* const note_;
    const QString invitation_;
    QString exportFolder_;
    QPointer<ImageView> view_;
    std::shared_ptr<DisplaySettings> settings_ = std::make_shared<DisplaySettings>();
    std::function<void()> replot_ = [] {};
};

} // namespace kernlight
