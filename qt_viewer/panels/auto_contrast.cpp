#include "auto_contrast.hpp"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QToolButton>

#include <cmath>

namespace kernlight {

AutoContrast::AutoContrast(HistogramPanel& panel)
    : row(new QHBoxLayout), continuous(new QCheckBox(HistogramPanel::tr("Continuous"))),
      clipped(new QDoubleSpinBox)
{
    const auto button = [&](const char* name, const QString& text, const QString& tip, auto slot) {
        auto* made = new QToolButton;
        made->setObjectName(name);
        made->setText(text);
        made->setToolTip(tip);
        QObject::connect(made, &QToolButton::clicked, &panel, slot);
        row->addWidget(made);
    };
    button("auto", HistogramPanel::tr("Auto"), HistogramPanel::tr("Set the levels from this frame"),
           &HistogramPanel::autoContrast);
    continuous->setObjectName(QStringLiteral("continuous"));
    continuous->setToolTip(HistogramPanel::tr("Set the levels from every frame"));
    row->addWidget(continuous);
    clipped->setObjectName(QStringLiteral("clipped"));
    clipped->setToolTip(HistogramPanel::tr("The share of pixels that Auto clips at each end"));
    clipped->setDecimals(3);
    clipped->setRange(0, mostClipped);
    clipped->setSingleStep(0.05);
    clipped->setValue(0.1);
    clipped->setSuffix(QStringLiteral("%"));
    clipped->setKeyboardTracking(false);
    row->addWidget(clipped);
    row->addStretch();
    button("reset", HistogramPanel::tr("Reset"),
           HistogramPanel::tr("The format's full range, and a gamma of 1"), &HistogramPanel::resetContrast);
}

bool AutoContrast::isDue(quint64 request) const
{
    return request > answered || continuous->isChecked();
}

void AutoContrast::stop()
{
    answered = asked;
    continuous->setChecked(false);
}

Levels contrastOf(const Spread& spread, Format format)
{
    if (spread.low < spread.high && traits(traits(format).type).is_real)
        return {spread.low, spread.high};
    if (std::round(spread.low) < std::round(spread.high))
        return {std::round(spread.low), std::round(spread.high)};
    // A few spots or labels on a flat ground are the picture, so they are not clipped.
    if (spread.minimum < spread.maximum)
        return {spread.minimum, spread.maximum};
    const Levels whole = defaultLevels(format);
    return {std::fmin(whole.low, spread.minimum), std::fmax(whole.high, spread.maximum)};
}

Spread enclosing(const std::vector<Spread>& spreads)
{
    Spread all{NAN, NAN, NAN, NAN};
    for (const Spread& one : spreads)
        all = {std::fmin(all.minimum, one.minimum), std::fmin(all.low, one.low),
               std::fmax(all.high, one.high), std::fmax(all.maximum, one.maximum)};
    return all;
}

} // namespace kernlight
