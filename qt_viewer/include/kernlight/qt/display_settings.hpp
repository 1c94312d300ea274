// How pixel values become colours.
#pragma once

#include "frame.hpp"
#include "levels.hpp"

#include <QColor>
#include <QImage>
#include <QObject>
#include <QStringList>

#include <array>
#include <optional>

namespace kernlight {

/// A value becomes t = clamp((value - low) / (high - low), 0, 1) ^ gamma, and t picks a colour.
struct ChannelDisplay {
    std::optional<Levels> levels{}; ///< If empty, the defaultLevels of the frame's format.
    double gamma = 1;               ///< From 0.01 to 100. Below 1 it brightens the low values.
    QColor colour = Qt::white;      ///< Of t = 1 where several channels are added up.
    bool visible = true;            ///< Likewise only among several.

    bool operator==(const ChannelDisplay&) const = default;
};

/// Which pixels are drawn in a colour of their own, if any visible channel has such a value.
struct Marks {
    bool saturated = false;
    /// The least saturated value, such as 4095 for a 12-bit camera. If empty, the most that the format holds,
    /// which for reals is infinity.
    std::optional<double> saturation{};
    QColor saturatedColour{255, 0, 0};
    bool nan = true; ///< Unmarked, NaN is black.
    QColor nanColour{255, 0, 255};

    bool operator==(const Marks&) const = default;
};

/// Shared by the widgets that show one source alike. Use it from the GUI thread. A setter that is given what
/// its comment rules out, or a channel outside 0 to maxChannels - 1, throws Error and changes nothing.
class KERNLIGHT_QT_API DisplaySettings : public QObject {
    Q_OBJECT

public:
    /// Channels start as red, green, blue, white, cyan, magenta, yellow and orange.
    DisplaySettings();

    ChannelDisplay channel(int index) const;
    /// Levels must be finite and differ.
    void setChannel(int index, const ChannelDisplay& display);
    /// The levels in force for a frame of that format.
    Levels levels(int channel, Format format) const;
    /// Of every channel; empty goes back to each format's defaults.
    void setLevels(const std::optional<Levels>& levels);
    /// Of every channel.
    void setGamma(double gamma);

    /// For frames of one channel: a `map` of the operation colorize; at first "gray". An unknown one is
    /// refused by colourTable.
    void setColourMap(const QString& name);
    QString colourMap() const { return colourMap_; }
    static QStringList colourMaps(const Device& device);

    void setMarks(const Marks& marks);
    Marks marks() const { return marks_; }

    /// A row of 256 colours for each of the frame's channels, as Format_RGBX8888. A pixel's colour is the sum
    /// over its channels of column round(255 t); a hidden channel's row is black. A colour map is computed on
    /// the frame's device when it is first used, which can throw Error.
    QImage colourTable(const Frame& frame) const;

Q_SIGNALS:
    void changed();

private:
    std::array<ChannelDisplay, maxChannels> channels_;
    QString colourMap_ = "gray";
    Marks marks_;
};

} // namespace kernlight
