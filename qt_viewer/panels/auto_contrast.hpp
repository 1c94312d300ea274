// Automatic contrast: its buttons, when it is due, and the levels that it gives.
#pragma once

#include "meter.hpp"

#include <kernlight/qt/histogram_panel.hpp>

class QBoxLayout;
class QCheckBox;
class QDoubleSpinBox;

namespace kernlight {

struct AutoContrast {
    static constexpr double mostClipped = 25;

    /// Its two buttons call the panel's slots.
    explicit AutoContrast(HistogramPanel& panel);

    /// Whether a measurement that began after that many calls of autoContrast is to set the levels.
    bool isDue(quint64 request) const;
    void stop();

    QBoxLayout* const row;
    QCheckBox* const continuous;
    QDoubleSpinBox* const clipped;
    quint64 asked = 0;
    quint64 answered = 0;
};

/// For a spread that is not NaN.
Levels contrastOf(const Spread& spread, Format format);
/// NaN if no channel has a finite value.
Spread enclosing(const std::vector<Spread>& spreads);

} // namespace kernlight
