#include "picture_area.hpp"

#include "banners.hpp"

#include <kernlight/qt/volume_controls.hpp>
#include <kernlight/qt/volume_view.hpp>

#include <QAction>
#include <QComboBox>
#include <QPainter>
#include <QShortcut>
#include <QStackedWidget>
#include <QVBoxLayout>
#include <QWidgetAction>

#include <cmath>

namespace kernlight::viewer {

/// On the picture, so that a screenshot says so too.
class PictureArea::Captions : public Overlay {
public:
    Captions(const Workbench& bench, QObject* parent) : Overlay(parent), bench_(bench) {}

    void paintFigure(QPainter& /*painter*/, const ImageView& /*view*/) override {}
    void paint(QPainter& painter, const ImageView& view) override
    {
        QStringList captions;
        if (const CameraChoice& camera = bench_.job().camera.choice;
            !bench_.report().source && !bench_.report().shown.isEmpty() &&
            (camera.source == simulatedCamera || camera.source.startsWith("replay:")))
            captions << camera.title();
        if (bench_.report().failedStep != 0)
            captions << tr("Before the step that failed");
        if (const TimeProgress progress = bench_.report().progress; bench_.report().isShownOverTime)
            captions << (!bench_.report().source ? tr("The frames so far")
                         : progress.isComplete()
                             ? tr("All %1 time points").arg(progress.total)
                             : tr("%1 of %2 time points so far").arg(progress.done).arg(progress.total));
        if (const Report& report = bench_.report(); report.objects.name.isEmpty()) {
            if (bench_.job().look.outlines && report.hasObjects)
                captions << tr(
                    "No outlines: the objects were found before or after a step that moves pixels");
        } else if (bench_.job().selection.allChannels && report.axes && report.axes->channels > 1) {
            captions << tr("Objects of channel %1")
                            .arg(report.origin.channel + static_cast<qint64>(report.objects.run));
        }
        if (captions.isEmpty())
            return;
        const QString text = captions.join(". ");
        QRect box = painter.fontMetrics().boundingRect(text).adjusted(-6, -3, 6, 3);
        box.moveCenter({view.width() / 2, 6 + box.height() / 2});
        painter.fillRect(box, QColor(0, 0, 0, 160));
        painter.setPen(QColor(255, 210, 90));
        painter.drawText(box, Qt::AlignCenter, text);
    }

private:
    const Workbench& bench_;
};

PictureArea::PictureArea(Workbench& bench, std::function<void()> drawn)
    : bench_(bench), drawn_(std::move(drawn)), banners_(new Banners(bench)), pages_(new QStackedWidget),
      view_(new ImageView), axes_(new AxisBar(bench, [this](qint64 slice) { setSlice(slice); })),
      compare_(new QAction(tr("&Compare"), this)), asVolume_(new QAction(tr("&3D"), this)),
      outlines_(new QAction(tr("O&utlines"), this)), colourBar_(new QAction(tr("Colour &Bar"), this)),
      complexParts_(new QComboBox), complexAction_(new QWidgetAction(this))
{
    view_->setSource(bench.engine().after);
    view_->setDecorations(ImageView::ColourBar | ImageView::ScaleBar);
    view_->addOverlay(new Captions(bench, this));
    pages_->addWidget(view_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(banners_);
    layout->addWidget(pages_, 1);
    layout->addWidget(axes_);

    compare_->setCheckable(true);
    compare_->setShortcut(Qt::Key_C);
    compare_->setToolTip(tr("The source on the left of a line that you can drag (C)"));
    connect(compare_, &QAction::toggled, this, [this](bool on) {
        if (!on)
            view_->setComparison(nullptr);
        bench_.setCompares(on);
    });
    asVolume_->setCheckable(true);
    asVolume_->setShortcut(Qt::Key_V);
    asVolume_->setToolTip(tr("Orthogonal slices and ray casting, for a whole volume (V)"));
    connect(asVolume_, &QAction::toggled, this, &PictureArea::refresh);
    connect(new QShortcut(Qt::Key_Space, pages_, nullptr, nullptr, Qt::WidgetWithChildrenShortcut),
            &QShortcut::activated, axes_->playAction(), &QAction::trigger);
    connect(view_, &ImageView::sliceChanged, this, [this] {
        if (!showsVolume())
            axes_->setSlice(view_->slice());
    });
    connect(view_, &ImageView::zoomChanged, this, drawn_);
    connect(view_, &ImageView::interopChanged, this, drawn_);
    connect(view_, &ImageView::framePainted, this, &PictureArea::countPaint);
    addLookControls();
    clock_.start();
}

void PictureArea::addLookControls()
{
    outlines_->setCheckable(true);
    outlines_->setShortcut(Qt::Key_O);
    outlines_->setToolTip(tr("Draw the chain's labels or mask as outlines over the image (O)"));
    complexParts_->setObjectName("complex");
    complexParts_->addItems(
        {tr("Magnitude"), tr("Log magnitude"), tr("Phase"), tr("Real part"), tr("Imaginary part")});
    complexParts_->setToolTip(tr("The part of this complex image to show and measure"));
    complexAction_->setDefaultWidget(complexParts_);
    complexAction_->setVisible(false);
    const auto choose = [this] {
        bench_.setLook({outlines_->isChecked(), static_cast<ComplexPart>(complexParts_->currentIndex()),
                        bench_.job().look.table});
    };
    connect(outlines_, &QAction::triggered, this, [this, choose] {
        choose();
        asVolume_->setChecked(false);
    });
    connect(complexParts_, &QComboBox::activated, this, choose);

    colourBar_->setCheckable(true);
    colourBar_->setChecked(true);
    connect(colourBar_, &QAction::toggled, this, [this](bool on) {
        view_->setDecorations(view_->decorations().setFlag(ImageView::ColourBar, on));
        if (volume_)
            volume_->setColourBarVisible(on);
    });
}

QAction* PictureArea::complexAction() const
{
    return complexAction_;
}

QString PictureArea::timeStamp() const
{
    const Frame frame = view_->source()->latest();
    const StackDesc axes = bench_.axes();
    if (!frame.place.index || axes.time_points == 1 || bench_.report().isShownOverTime)
        return {};
    if (!(axes.frame_interval > 0))
        return tr("frame %1").arg(*frame.place.index);
    // As many decimals in every frame, and enough to tell each from the next.
    int decimals = 0;
    for (double step = axes.frame_interval; step < 100 && std::abs(step - std::round(step)) > 1e-3 * step;
         step *= 10)
        ++decimals;
    return tr("%1 s").arg(frame.time, 0, 'f', decimals);
}

void PictureArea::addVolumeView()
{
    volume_ = new VolumeView;
    volume_->setSource(view_->source());
    volume_->setSettings(view_->settings());
    volume_->setColourBarVisible(colourBar_->isChecked());
    connect(volume_, &VolumeView::interopChanged, this, drawn_);
    connect(volume_, &VolumeView::framePainted, this, &PictureArea::countPaint);
    connect(volume_, &VolumeView::crosshairMoved, this, [this](qint64, qint64, qint64 z) {
        view_->setSlice(z);
        axes_->setSlice(z);
    });
    connect(volume_, &VolumeView::frameSwapped, this, &PictureArea::moveCrosshairToSlice,
            Qt::QueuedConnection);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(new VolumeControls(*volume_));
    layout->addWidget(volume_, 1);
    pages_->addWidget(page);
}

void PictureArea::setSlice(qint64 slice)
{
    view_->setSlice(slice);
    moveCrosshairToSlice();
}

/// The hidden view's slice is the one that the panels measure.
void PictureArea::moveCrosshairToSlice()
{
    if (showsVolume() && volume_->frame().extent() == view_->source()->latest().extent() &&
        volume_->crosshair().z != view_->slice())
        volume_->setCrosshair({volume_->crosshair().x, volume_->crosshair().y, view_->slice()});
}

void PictureArea::fit()
{
    view_->zoomToFit();
    if (volume_)
        volume_->resetView();
}

bool PictureArea::showsVolume() const
{
    return pages_->currentIndex() == 1;
}

void PictureArea::refresh()
{
    const Report& report = bench_.report();
    banners_->refresh();

    // Frames of one size keep the zoom, so that they can be compared.
    const Extent plane{report.image.extent.width, report.image.extent.height};
    if (plane.width > 0 && std::exchange(plane_, plane) != plane)
        fit();
    const PixelSize& size = report.pixelSize;
    view_->source()->setCalibration(
        size.x > 0 ? Calibration{size.x, size.y, size.z > 0 ? size.z : size.x, qt(size.unit), size.z > 0}
                   : Calibration());
    asVolume_->setEnabled(report.image.extent.depth > 1);
    const bool isVolume = asVolume_->isEnabled() && asVolume_->isChecked();
    if (isVolume && !volume_)
        addVolumeView();
    if (volume_)
        volume_->setShowsLabels(report.objectLook.style == ObjectLook::Style::Colours);
    pages_->setCurrentIndex(isVolume ? 1 : 0);
    compare_->setEnabled(!isVolume);
    outlines_->setEnabled(report.hasObjects);
    // 3D draws none, and would pass the image under them off as the result.
    if (isVolume)
        bench_.setLook({false, bench_.job().look.complexPart, bench_.job().look.table});
    outlines_->setChecked(bench_.job().look.outlines);
    complexParts_->setCurrentIndex(static_cast<int>(bench_.job().look.complexPart));
    complexAction_->setVisible(report.drawn.part.has_value());
}

void PictureArea::setLevels(const Report& report)
{
    const auto apply = [&](DisplaySettings& settings, const std::vector<Levels>& levels) {
        if (levels.size() == 1)
            settings.setLevels(levels.front());
        for (int index = 0; levels.size() > 1 && index < std::ssize(levels); ++index) {
            ChannelDisplay channel = settings.channel(index);
            channel.levels = levels[static_cast<std::size_t>(index)];
            settings.setChannel(index, channel);
        }
    };
    apply(*view_->settings(), report.levels);
    if (report.inputLevels.empty() || !compare_->isChecked())
        return;
    // Alike is the fair way to compare, unless the source would then be all black or white, as beside a mask.
    const Levels own = report.inputLevels.front();
    const Levels shown = view_->settings()->levels(0, report.image.format);
    const bool areAlike =
        traits(report.input.format).channels == traits(report.image.format).channels &&
        std::abs(own.low - shown.low) + std::abs(own.high - shown.high) < own.high - own.low &&
        own.high - own.low < 3 * (shown.high - shown.low);
    const auto before = areAlike ? nullptr : std::make_shared<DisplaySettings>();
    if (before)
        apply(*before, report.inputLevels);
    view_->setComparison(bench_.engine().before, before);
}

QString PictureArea::interopText() const
{
    const QString reason = showsVolume() ? volume_->stagingReason() : view_->stagingReason();
    const bool isShared = showsVolume() ? volume_->isShared() : view_->isShared();
    return isShared ? "shared" : reason.isEmpty() ? reason : "staged: " + reason;
}

QString PictureArea::errorText() const
{
    return showsVolume() ? volume_->errorText() : view_->errorText();
}

QString PictureArea::zoomText() const
{
    const double percent = 100 * view_->zoom();
    return showsVolume() || !view_->frame() ? QString()
                                            : QString::number(percent, 'f', percent < 10 ? 1 : 0) + '%';
}

QImage PictureArea::screenshot()
{
    return showsVolume() ? volume_->screenshot() : view_->screenshot();
}

double PictureArea::framesPerSecond() const
{
    return static_cast<double>(
        std::ranges::count_if(paintTimes_, [this](qint64 time) { return time > clock_.elapsed() - 1000; }));
}

void PictureArea::countPaint()
{
    paintTimes_.removeIf([this](qint64 time) { return time <= clock_.elapsed() - 1000; });
    paintTimes_ << clock_.elapsed();
}

} // namespace kernlight::viewer
