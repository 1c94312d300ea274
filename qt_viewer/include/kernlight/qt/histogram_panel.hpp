// A live histogram, with the controls of DisplaySettings.
#pragma once

#include "display_settings.hpp"
#include "measuring_panel.hpp"

namespace kernlight {

/// Counts the finite values of each channel, over all slices of a stack. Levels and gamma are dragged in the
/// plot or typed, and it offers the colour map, the channels' colours and the marks. While hidden it measures
/// only for automatic contrast.
class KERNLIGHT_QT_API HistogramPanel : public MeasuringPanel {
    Q_OBJECT

public:
    explicit HistogramPanel(QWidget* parent = nullptr);
    ~HistogramPanel() override;

    /// In place of setView, such as for a VolumeView. It has settings of its own until it is given others.
    void setSource(std::shared_ptr<FrameSource> source);
    void setSettings(std::shared_ptr<DisplaySettings> settings);
    std::shared_ptr<DisplaySettings> settings() const;

    /// The percentage of the finite values that automatic contrast clips at each end, from 0 to 25; at first
    /// 0.1. Throws Error.
    void setClippedPercent(double percent);
    double clippedPercent() const;
    bool isContinuous() const;

    /// The channel whose levels and gamma the controls change; -1, as at first, for all.
    void setChannel(int channel);
    int channel() const;
    /// Of the counts; at first on.
    void setLogarithmic(bool logarithmic);

    /// A row for each bin: `low`, `high` and `count`, or with several channels `count_0`, `count_1`...
    Measurements table() const;
    /// Where the handle of a level with that value is drawn, in the panel's coordinates.
    QPointF handlePosition(double value) const;

public Q_SLOTS:
    /// Sets the chosen channels' levels from the newest frame, or else from the first to come, as soon as it
    /// is measured. Each channel gets its own, except that all of an rgba8 picture get the same.
    void autoContrast();
    /// Does so for every frame that is measured, until the user drags or types a level.
    void setContinuous(bool continuous);
    /// The format's own levels and a gamma of 1, for the chosen channels.
    void resetContrast();

Q_SIGNALS:
    void continuousChanged(bool continuous);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void viewChanged() override;

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace kernlight
