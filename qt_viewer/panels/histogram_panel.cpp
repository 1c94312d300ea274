#include <kernlight/qt/histogram_panel.hpp>

#include "auto_contrast.hpp"
#include "channel_names.hpp"
#include "display_controls.hpp"
#include "histogram_plot.hpp"
#include "measuring_loop.hpp"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>

#include <cmath>

namespace kernlight {

struct HistogramPanel::State : QObject {
    HistogramPanel& panel;
    DisplayControls controls;
    AutoContrast automatic{panel};
    HistogramPlot* plot = new HistogramPlot;
    QLabel* range = new QLabel;
    QCheckBox* logarithmic = new QCheckBox(HistogramPanel::tr("Log"));

    explicit State(HistogramPanel& owner) : panel(owner) {}

    Loop::Job plan(const Frame& frame)
    {
        return [this, frame, percent = automatic.clipped->value(), request = automatic.asked,
                needsMaps = !controls.hasColourMaps()](Meter& meter) -> Loop::Delivery {
            const QStringList maps =
                needsMaps ? DisplaySettings::colourMaps(device_of(frame.image())) : QStringList();
            return [this, request, maps, found = meter.distribution(frame, percent)] {
                if (!maps.isEmpty())
                    controls.setColourMaps(maps);
                take(found, request);
            };
        };
    }

    void take(const Distribution& found, quint64 request)
    {
        plot->setDistribution(found);
        const Spread all = enclosing(found.spreads);
        const QString sampled = HistogramPanel::tr("1 in %1 pixels: ").arg(found.step * found.step);
        range->setText(std::isnan(all.minimum)
                           ? QString()
                           : (found.step > 1 ? sampled : QString()) +
                                 HistogramPanel::tr("%1 to %2")
                                     .arg(valueText(all.minimum, 5), valueText(all.maximum, 5)));
        if (!found.spreads.empty() && automatic.isDue(request)) {
            automatic.answered = std::max(automatic.answered, request);
            controls.show(found.format, static_cast<int>(found.spreads.size()));
            // A finished picture keeps its white balance.
            const bool alike = found.format == Format::rgba8 && controls.channel() < 0;
            controls.edit([&](int channel, ChannelDisplay& display) {
                if (const Spread& spread = alike ? all : found.spreads[channel]; !std::isnan(spread.minimum))
                    display.levels = contrastOf(spread, found.format);
            });
        }
        show();
        Q_EMIT panel.measured();
    }

    void show()
    {
        const Distribution& found = plot->distribution();
        const DisplaySettings& settings = *controls.settings;
        const auto channels = static_cast<int>(found.spreads.size());
        controls.show(found.format, channels);
        std::vector<ChannelLook> looks(found.spreads.size());
        for (int channel = 0; channel < channels; ++channel)
            looks[channel] = {settings.levels(channel, found.format), settings.channel(channel).gamma,
                              curveColour(*plot, settings, channel, channels), controls.isChosen(channel),
                              channels == 1 || settings.channel(channel).visible};
        QImage colours;
        try {
            if (const Frame frame = panel.loop().latest(); frame && panel.isVisible())
                colours = settings.colourTable(frame);
        } catch (const Error&) { // The view says why it has no colours.
        }
        plot->setLooks(std::move(looks), colours);
    }

    /// Channels whose levels differ keep their balance.
    void dragLevels(const Levels& to)
    {
        automatic.stop();
        const Levels from = plot->handleLevels();
        const auto moved = [&](double level) {
            return std::lerp(to.low, to.high, (level - from.low) / (from.high - from.low));
        };
        controls.edit([&](int channel, ChannelDisplay& display) {
            const Levels own = controls.settings->levels(channel, plot->distribution().format);
            display.levels = Levels{moved(own.low), moved(own.high)};
        });
    }
};

HistogramPanel::HistogramPanel(QWidget* parent)
    : MeasuringPanel(parent), state_(std::make_unique<State>(*this))
{
    State* state = state_.get();
    DisplayControls& controls = state->controls;
    controls.levelTyped = [state] { state->automatic.stop(); };
    controls.channelChosen = [state] { state->show(); };
    state->plot->levelsDragged = [state](const Levels& levels) { state->dragLevels(levels); };
    state->plot->gammaDragged = [state](double gamma) {
        state->controls.edit([&](int, ChannelDisplay& display) { display.gamma = gamma; });
    };
    state->range->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    state->range->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    state->range->setToolTip(tr("The least and the greatest finite value"));
    state->logarithmic->setObjectName(QStringLiteral("logarithmic"));
    state->logarithmic->setToolTip(tr("Draw the logarithms of the counts"));
    state->logarithmic->setChecked(true);
    connect(state->logarithmic, &QCheckBox::toggled, state->plot, &HistogramPlot::setLogarithmic);
    connect(state->automatic.continuous, &QCheckBox::toggled, state, [this](bool on) {
        if (on)
            loop().measureNow();
        Q_EMIT continuousChanged(on);
    });
    connect(state->automatic.clipped, &QDoubleSpinBox::valueChanged, state, [this] { loop().measureNow(); });
    controls.colourRow->addWidget(state->logarithmic);
    controls.colourRow->addWidget(state->range, 1);

    QBoxLayout& column = loop().column();
    column.addLayout(controls.colourRow);
    column.addWidget(state->plot, 1);
    column.addLayout(controls.levelsRow);
    column.addWidget(controls.refusal);
    column.addLayout(state->automatic.row);
    column.addLayout(controls.marksRow);

    loop().plan = [state](const Frame& frame) { return state->plan(frame); };
    loop().clear = [state] { state->take({}, 0); };
    loop().runsHidden = [state] { return state->automatic.isDue(state->automatic.asked); };
    setSettings(nullptr);
}

HistogramPanel::~HistogramPanel() = default;

void HistogramPanel::viewChanged()
{
    if (view())
        setSettings(view()->settings());
}

void HistogramPanel::showEvent(QShowEvent* event)
{
    MeasuringPanel::showEvent(event);
    state_->show();
}

void HistogramPanel::setSource(std::shared_ptr<FrameSource> source)
{
    if (view())
        setView(nullptr);
    loop().setSource(std::move(source));
}

void HistogramPanel::setSettings(std::shared_ptr<DisplaySettings> settings)
{
    std::shared_ptr<DisplaySettings>& own = state_->controls.settings;
    if (own)
        own->disconnect(state_.get());
    own = settings ? std::move(settings) : std::make_shared<DisplaySettings>();
    connect(own.get(), &DisplaySettings::changed, state_.get(), &State::show);
    state_->show();
}

std::shared_ptr<DisplaySettings> HistogramPanel::settings() const
{
    return state_->controls.settings;
}

void HistogramPanel::setClippedPercent(double percent)
{
    if (!(percent >= 0 && percent <= AutoContrast::mostClipped))
        throw Error(Result::invalid_argument,
                    "automatic contrast clips from 0 to 25 percent, not " + valueText(percent).toStdString());
    state_->automatic.clipped->setValue(percent);
}

double HistogramPanel::clippedPercent() const
{
    return state_->automatic.clipped->value();
}

bool HistogramPanel::isContinuous() const
{
    return state_->automatic.continuous->isChecked();
}

void HistogramPanel::setChannel(int channel)
{
    state_->controls.setChannel(channel);
}

int HistogramPanel::channel() const
{
    return state_->controls.channel();
}

void HistogramPanel::setLogarithmic(bool logarithmic)
{
    state_->logarithmic->setChecked(logarithmic);
}

Measurements HistogramPanel::table() const
{
    const Distribution& found = state_->plot->distribution();
    const auto channels = static_cast<int>(found.counts.size());
    Measurements table{{unitColumn("low"), unitColumn("high")}, {}};
    for (int channel = 0; channel < channels; ++channel)
        table.columns.push_back(channelColumn("count", channel, channels));
    for (std::size_t bin = 0; channels > 0 && bin < found.counts.front().size(); ++bin) {
        const double low = found.start + static_cast<double>(bin) * found.binWidth;
        table.values.insert(table.values.end(), {low, low + found.binWidth});
        for (const std::vector<double>& counts : found.counts)
            table.values.push_back(counts[bin]);
    }
    return table;
}

QPointF HistogramPanel::handlePosition(double value) const
{
    return state_->plot->handlePosition(value) + state_->plot->pos();
}

void HistogramPanel::autoContrast()
{
    ++state_->automatic.asked;
    loop().measureNow();
}

void HistogramPanel::setContinuous(bool continuous)
{
    state_->automatic.continuous->setChecked(continuous);
}

void HistogramPanel::resetContrast()
{
    state_->automatic.stop();
    const Frame frame = loop().latest();
    // A hidden panel has not seen how many channels there are.
    state_->controls.show(frame.format(), frame.channels());
    state_->controls.edit([](int, ChannelDisplay& display) {
        display.levels.reset();
        display.gamma = 1;
    });
}

} // namespace kernlight
