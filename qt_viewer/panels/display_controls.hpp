// The fields and boxes that edit DisplaySettings.
#pragma once

#include <kernlight/qt/display_settings.hpp>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QToolButton;

namespace kernlight {

/// Its rows are for its owner to place. It never changes by itself: call `show` when the settings have.
class DisplayControls : public QObject {
public:
    /// Called before the user's typing changes a level.
    std::function<void()> levelTyped;
    /// Called when another channel is chosen.
    std::function<void()> channelChosen;

    std::shared_ptr<DisplaySettings> settings;
    QBoxLayout* const colourRow;
    QBoxLayout* const levelsRow;
    QBoxLayout* const marksRow;
    /// Says why an entry was refused.
    QLabel* const refusal;

    DisplayControls();

    void show(Format format, int channels);
    void setColourMaps(const QStringList& names);
    bool hasColourMaps() const;

    /// -1 for all.
    int channel() const { return channel_; }
    void setChannel(int channel);
    bool isChosen(int channel) const { return channel_ < 0 || channel_ >= channels_ || channel == channel_; }
    /// Lets `change` edit each chosen channel. What is refused is shown.
    void edit(const std::function<void(int channel, ChannelDisplay& display)>& change);

private:
    void buildColourRow();
    void buildLevelsRow();
    void buildMarksRow();
    /// Calls `entered` with the number typed, or with none for an empty field.
    QLineEdit* numberField(const std::function<void(std::optional<double>)>& entered);
    void attempt(const std::function<void()>& change);

    Format format_ = Format::none;
    int channels_ = 0;
    int channel_ = -1;
    QComboBox* maps_ = nullptr;
    QComboBox* channelBox_ = nullptr;
    QCheckBox* visible_ = nullptr;
    QToolButton* colour_ = nullptr;
    QLineEdit* low_ = nullptr;
    QLineEdit* high_ = nullptr;
    QDoubleSpinBox* gamma_ = nullptr;
    QCheckBox* saturated_ = nullptr;
    QLineEdit* saturation_ = nullptr;
    QCheckBox* nan_ = nullptr;
};

} // namespace kernlight
