#include "axis_bar.hpp"

#include "dialogs.hpp"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace kernlight::viewer {

AxisBar::AxisBar(Workbench& bench, std::function<void(qint64)> sliceChosen)
    : bench_(bench), sliceChosen_(std::move(sliceChosen)), play_(new QAction(tr("&Play"), this)),
      blend_(new QCheckBox(tr("Blend"))), volume_(new QCheckBox(tr("Whole volume"))), rate_(new QSpinBox)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(6, 2, 6, 2);
    grid->setVerticalSpacing(0);
    channel_ = addAxis(*grid, tr("Channel"), "channel", "channel");
    z_ = addAxis(*grid, tr("Slice"), "z", "z");
    time_ = addAxis(*grid, tr("Time"), "time", "frame");
    grid->addWidget(blend_, 0, 3);
    grid->addWidget(volume_, 1, 3);
    grid->addWidget(rate_, 2, 3);
    blend_->setObjectName("blend");
    blend_->setToolTip(tr("Run the chain on each channel, and add them up in colour"));
    volume_->setObjectName("volume");
    volume_->setToolTip(tr("Give the chain all slices at once, and not only the one on show"));
    rate_->setObjectName("speed");
    rate_->setRange(1, 60);
    rate_->setValue(20);
    rate_->setSuffix(tr(" frames/s"));
    rate_->setToolTip(tr("How fast it plays"));
    play_->setCheckable(true);
    play_->setShortcut(Qt::Key_P);
    tick_.setTimerType(Qt::PreciseTimer);

    for (const QCheckBox* box : {blend_, volume_})
        connect(box, &QCheckBox::clicked, this, &AxisBar::select);
    connect(play_, &QAction::toggled, this, &AxisBar::setPlaying);
    connect(play_, &QAction::triggered, this, [this](bool playing) {
        if (bench_.isCamera())
            bench_.setCameraPlaying(playing);
    });
    connect(rate_, &QSpinBox::valueChanged, this, [this] { setPlaying(play_->isChecked()); });
    connect(&tick_, &QTimer::timeout, this, &AxisBar::advance);
}

AxisBar::Axis AxisBar::addAxis(QGridLayout& grid, const QString& name, const char* objectName,
                               const QString& term)
{
    const Axis axis{plainLabel(name), new QSlider(Qt::Horizontal), plainLabel(), term};
    const int row = grid.count() / 3;
    axis.slider->setObjectName(objectName);
    axis.place->setObjectName(objectName + QString(" place"));
    grid.addWidget(axis.name, row, 0);
    grid.addWidget(axis.slider, row, 1);
    grid.addWidget(axis.place, row, 2);
    connect(axis.slider, &QSlider::valueChanged, this, &AxisBar::select);
    return axis;
}

void AxisBar::setLength(const Axis& axis, qint64 length, qint64 origin)
{
    const QSignalBlocker quiet(axis.slider);
    axis.slider->setMaximum(static_cast<int>(length - 1));
    axis.slider->setPageStep(static_cast<int>(std::max(length / 10, qint64{1})));
    const auto place = [&](qint64 index) {
        return tr("%1 %2 (%3 to %4)").arg(axis.term).arg(origin + index).arg(origin).arg(origin + length - 1);
    };
    axis.place->setText(place(axis.slider->value()));
    axis.place->setMinimumWidth(fontMetrics().horizontalAdvance(place(length - 1) + ' '));
    for (QWidget* widget : std::initializer_list<QWidget*>{axis.name, axis.slider, axis.place})
        widget->setVisible(length > 1);
}

void AxisBar::setSlice(qint64 slice)
{
    if (bench_.job().selection.allSlices && z_.slider->maximum() > 0)
        z_.slider->setValue(static_cast<int>(slice));
}

bool AxisBar::isBlended() const
{
    return bench_.job().selection.allChannels && traits(bench_.report().image.format).channels <= 1;
}

void AxisBar::select()
{
    Selection selection = bench_.job().selection;
    if (selection.channel != channel_.slider->value() &&
        isBlended()) // Whoever picks a channel wants to see it.
        blend_->setChecked(false);
    selection.channel = channel_.slider->value();
    selection.time = time_.slider->value();
    selection.allChannels = blend_->isChecked();
    selection.allSlices = volume_->isChecked();
    selection.z =
        selection.allSlices ? 0 : std::min<qint64>(z_.slider->value(), bench_.axes().extent.depth - 1);
    if (selection != bench_.job().selection)
        bench_.select(selection);
    sliceChosen_(z_.slider->value());
    refresh();
}

void AxisBar::refresh()
{
    const Selection& selection = bench_.job().selection;
    const StackDesc desc = bench_.axes();
    if (source_ != selection.source) {
        source_ = selection.source;
        blend_->setChecked(selection.allChannels);
        volume_->setChecked(selection.allSlices);
        for (const Axis& axis : {channel_, z_, time_})
            setLength(axis, 1);
        play_->setChecked(false);
    }
    if (bench_.isCamera())
        play_->setChecked(bench_.job().camera.isPlaying);
    const bool isWhole = selection.allSlices && bench_.report().source == selection.source;
    const qint64 slices = isWhole ? bench_.report().image.extent.depth : desc.extent.depth;
    if (selection.allSlices && z_.slider->maximum() == 0 && slices > 1) {
        setLength(z_, slices);
        const QSignalBlocker quiet(z_.slider);
        z_.slider->setValue(static_cast<int>(slices / 2));
        sliceChosen_(slices / 2);
    }
    const PlaneIndex origin =
        bench_.report().source == selection.source ? bench_.report().origin : PlaneIndex();
    // An edit of the chain can shorten an axis and lengthen it again, while the selection stays.
    for (const auto& [axis, place] : {std::pair(channel_, selection.channel),
                                      {time_, selection.time},
                                      {z_, selection.allSlices ? z_.slider->value() : selection.z}}) {
        const QSignalBlocker quiet(axis.slider);
        axis.slider->setMaximum(std::max(axis.slider->maximum(), static_cast<int>(place)));
        axis.slider->setValue(static_cast<int>(place));
    }
    setLength(channel_, desc.channels, origin.channel);
    setLength(z_, slices, origin.z);
    setLength(time_, desc.time_points, origin.time);
    bench_.setSliceOnShow(z_.slider->value());

    if (isBlended())
        channel_.place->setText(tr("all %1").arg(desc.channels));
    else if (!desc.channel_names.empty())
        channel_.place->setText(channel_.place->text() + ": " +
                                qt(desc.channel_names[static_cast<std::size_t>(channel_.slider->value())]));
    blend_->setVisible(desc.channels > 1 && desc.channels <= maxChannels &&
                       traits(desc.format).channels == 1);
    volume_->setVisible(desc.extent.depth > 1);
    const bool canPlay = desc.time_points > 1 || slices > 1;
    rate_->setVisible(selection.source && (desc.time_points > 1 || (canPlay && play_->isChecked())));
    play_->setEnabled(bench_.isCamera() ? !bench_.isRecording() : canPlay);
    setVisible(canPlay || desc.planes() > 1);

    if (bench_.state() == WorkbenchState::deviceLost || bench_.state() == WorkbenchState::stopped) {
        tick_.stop(); // Only the user's next change ends those states.
    } else if (play_->isChecked() && !tick_.isActive()) {
        setPlaying(true);
    } else if (isDue_) {
        advance();
    }
}

void AxisBar::setPlaying(bool playing)
{
    play_->setText(playing ? tr("&Pause") : tr("&Play"));
    isDue_ = false;
    tick_.stop();
    if (playing && !bench_.isCamera())
        tick_.start(1000 / rate_->value());
}

void AxisBar::advance()
{
    if (QApplication::activeModalWidget())
        return; // The dialog's command is for the frame on show, or chooses the frames itself.
    // A slow chain slows the stream. No frame of a file is left out, since state and plots follow each.
    isDue_ = bench_.engine().isBusy() || isFrameWanted_();
    if (isDue_)
        return;
    QSlider* slider = time_.slider->maximum() > 0 ? time_.slider : z_.slider;
    slider->setValue(slider->value() == slider->maximum() ? 0 : slider->value() + 1);
}

} // namespace kernlight::viewer
