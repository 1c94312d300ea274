// The histogram's picture, in which levels and gamma are dragged.
#pragma once

#include "meter.hpp"
#include "plot_frame.hpp"

#include <kernlight/qt/levels.hpp>

#include <QImage>
#include <QWidget>

namespace kernlight {

/// How one channel is shown.
struct ChannelLook {
    Levels levels;
    double gamma = 1;
    QColor colour;
    bool chosen = true; ///< The handles change it.
    bool visible = true;
};

class HistogramPlot : public QWidget {
public:
    /// Called while the user drags, with the handles' new levels or the new gamma.
    std::function<void(const Levels&)> levelsDragged;
    std::function<void(double)> gammaDragged;

    HistogramPlot();

    void setDistribution(Distribution distribution);
    const Distribution& distribution() const { return distribution_; }
    /// `colours` is DisplaySettings::colourTable.
    void setLooks(std::vector<ChannelLook> looks, QImage colours);
    void setLogarithmic(bool logarithmic);

    /// The levels that the handles stand for: those that enclose the chosen channels'.
    Levels handleLevels() const;
    /// A value outside the plot stands at its edge.
    QPointF handlePosition(double value) const;

    QSize sizeHint() const override { return {300, 160}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Grip { none, low, high, both, gamma };

    bool hasBins() const
    {
        return !distribution_.counts.empty() && looks_.size() == distribution_.counts.size();
    }
    void fitAxis();
    PlotFrame frame() const;
    /// How far from the low to the high level the gamma's handle stands, and where it is drawn.
    std::pair<double, QPointF> gammaHandle() const;
    Grip gripAt(const QPointF& point) const;
    void dragLevels(double position);
    void drawBins(QPainter& painter, const PlotFrame& frame) const;
    void drawMapping(QPainter& painter, const PlotFrame& frame) const;
    void drawHandles(QPainter& painter, const PlotFrame& frame) const;
    void drawReadout(QPainter& painter, const PlotFrame& frame, double position) const;

    Distribution distribution_;
    std::vector<ChannelLook> looks_;
    QImage colours_;
    bool logarithmic_ = true;
    PlotAxis axis_{0, 0};
    Grip held_ = Grip::none;
    Levels grabbed_;
    double grabbedAt_ = 0;
    std::optional<double> cursor_;
};

} // namespace kernlight
