#include "main_window.hpp"

#include "camera_bar.hpp"
#include "camera_panel.hpp"
#include "chain_panel.hpp"
#include "dialogs.hpp"
#include "each_frame.hpp"
#include "editor/kernel_editor.hpp"
#include "measuring.hpp"
#include "picture_area.hpp"
#include "step_search.hpp"
#include "tables_panel.hpp"

#include <kernlight/qt/histogram_panel.hpp>

#include <QAction>
#include <QCloseEvent>
#include <QComboBox>
#include <QDir>
#include <QDockWidget>
#include <QFileInfo>
#include <QLabel>
#include <QLayout>
#include <QScreen>
#include <QStatusBar>

namespace kernlight::viewer {

namespace {

/// Figures that changed with every frame could not be read, and would cost more than the picture.
constexpr int routineMilliseconds = 250;
/// Places that were kept for another set of docks are passed over.
constexpr int docksVersion = 3;

} // namespace

MainWindow::MainWindow(const Options& options)
    : options_(options),
      settings_(
          options.screenshot.empty()
              ? std::make_unique<QSettings>(QSettings::IniFormat, QSettings::UserScope, "Kernlight", "viewer")
              : nullptr),
      bench_(options,
             {[this](bool isRoutine) { changed(isRoutine); },
              [this](const Report& report) {
                  picture_->setLevels(report);
                  work_->followLevels(report);
              },
              [this](const QString& path) { remember(path); }, [this](const QString& text) { fail(text); }}),
      watch_([this](const QStringList& paths) {
          if (std::ranges::any_of(paths, [this](const QString& path) { return stepFiles_.contains(path); }))
              bench_.reload();
          for (const QString& path : paths)
              editor_->reload(path);
      }),
      picture_(new PictureArea(bench_, [this] { refreshStatus(); })),
      chain_(new ChainPanel(bench_, [this](const QString& path) { edit(path); })),
      editor_(new KernelEditor([this] { changed(false); })), measuring_(new Measuring(bench_, *picture_)),
      cameraBar_(new CameraBar(bench_, [this] { chain_->search().load(); })),
      cameraPanel_(new CameraPanel(bench_)), images_(new QComboBox)
{
    picture_->layout()->addWidget(cameraBar_);
    setCentralWidget(picture_);
    setAcceptDrops(true);
    addDocks();
    addMenus();
    addStatusBar();
    work_ = std::make_unique<WorkKeeper>(this, bench_, *picture_, *measuring_,
                                         *findChild<QAction*>("lockLevels"));
    connect(measuring_->regions->regionSet().get(), &RegionSet::changed, this, &MainWindow::refreshTitle,
            Qt::QueuedConnection);
    connect(picture_->view(), &ImageView::sliceChanged, this, &MainWindow::refreshTitle);
    bench_.engine().onSlow([this] { refreshStatus(); });
    refreshSoon_.setSingleShot(true);
    connect(&refreshSoon_, &QTimer::timeout, this, &MainWindow::refresh);

    resize(QSize(1400, 900).boundedTo(screen()->availableSize()));
    if (settings_) {
        restoreGeometry(settings_->value("geometry").toByteArray());
        restoreState(settings_->value("docks").toByteArray(), docksVersion);
    }
    // These come with their contents.
    editorDock_->hide();
    tablesDock_->hide();
    picture_->view()->setFocus();
}

/// The widgets use the workbench, which as a member would otherwise go first.
MainWindow::~MainWindow()
{
    for (QDockWidget* dock : findChildren<QDockWidget*>())
        delete dock;
    delete picture_;
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* contents,
                                 Qt::DockWidgetArea area)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(contents);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addDocks()
{
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    auto* histogram = new HistogramPanel;
    histogram->setView(picture_->view());
    chainDock_ = addDock("chain", tr("Chain"), chain_, Qt::LeftDockWidgetArea);
    QDockWidget* levels = addDock("histogram", tr("Histogram"), histogram, Qt::RightDockWidgetArea);
    editorDock_ = addDock("kernel", tr("Kernel"), editor_, Qt::BottomDockWidgetArea);
    tablesDock_ = addDock("tables", tr("Tables"), measuring_->tables, Qt::BottomDockWidgetArea);
    QDockWidget* regions = addDock("region", tr("Regions"), measuring_->regions, Qt::RightDockWidgetArea);
    cameraDock_ = addDock("camera", tr("Camera"), cameraPanel_, Qt::LeftDockWidgetArea);
    tabifyDockWidget(chainDock_, cameraDock_);
    chainDock_->raise();
    connect(chain_->addStepAction(), &QAction::triggered, chainDock_, &QWidget::raise);
    tabifyDockWidget(editorDock_, tablesDock_);
    tabifyDockWidget(regions,
                     addDock("profile", tr("Profile"), measuring_->profile, Qt::RightDockWidgetArea));
    resizeDocks({chainDock_, levels}, {270, 340}, Qt::Horizontal);
    regions->raise();
    resizeDocks({editorDock_, tablesDock_, levels, regions}, {280, 280, 340, 460}, Qt::Vertical);
}

void MainWindow::addStatusBar()
{
    for (const char* name : {"probe", "image", "zoom", "times", "rate", "device"}) {
        QLabel* label = status_[name] = plainLabel();
        label->setObjectName(name);
        label->setMinimumWidth(1); // It gives way in a narrow window, and its tool tip tells the rest.
        label->setContentsMargins(4, 0, 4, 0);
        if (status_.size() <= 4)
            statusBar()->addWidget(label);
        else
            statusBar()->addPermanentWidget(label);
    }
    status_["probe"]->setFixedWidth(fontMetrics().horizontalAdvance("x 0000, y 0000: 000, 000, 000, 000 "));
    connect(picture_->view(), &ImageView::probeChanged, status_["probe"], &QLabel::setText);
}

void MainWindow::changed(bool isRoutine)
{
    picture_->axes()->refresh();
    if (!isRoutine)
        refresh();
    else if (!refreshSoon_.isActive())
        refreshSoon_.start(routineMilliseconds);
}

void MainWindow::refreshTitle()
{
    const QStringList& paths = bench_.paths();
    const QString file = bench_.fileOnShow();
    QStringList title{paths.isEmpty() ? bench_.job().camera.choice.title() : QFileInfo(file).fileName(),
                      QFileInfo(work_->path()).fileName(), QFileInfo(bench_.document().path()).fileName(),
                      "Kernlight"};
    if (paths.size() > 1)
        title[0] += tr(" (one of %1)").arg(paths.size());
    title.removeAll(QString());
    setWindowTitle(title.join(" - ").replace("[*]", "[*][*]") + "[*]");
    setWindowModified(work_->isModified());
}

void MainWindow::refresh()
{
    refreshSoon_.stop();
    refreshTitle();
    picture_->refresh();
    cameraBar_->refresh();
    cameraPanel_->refresh();
    deviceMenu_->setEnabled(!bench_.isRecording());
    chain_->refresh();
    measuring_->refresh(saveFolder());
    if (const bool hasTables = !bench_.report().tables.empty();
        bench_.report().error.isEmpty() && hasTables != std::exchange(hadTables_, hasTables)) {
        tablesDock_->setVisible(hasTables);
        // They share their place, and whoever is at a kernel of their own keeps seeing it.
        const StepEntry* step = chain_->current();
        if (hasTables)
            (step && step->json.contains("file") && !editorDock_->isHidden() ? editorDock_ : tablesDock_)
                ->raise();
    }
    refreshKernels();
    refreshImages();
    refreshStatus();
}

void MainWindow::refreshKernels()
{
    QStringList files;
    QList<Diagnostic> diagnostics;
    for (const StepEntry& step : bench_.document().steps()) {
        const QString own =
            step.json.contains("file") ? bench_.document().absolute(step.json["file"].toString()) : QString();
        if (!own.isEmpty() && !stepFiles_.contains(own))
            edit(own);
        files << own;
        const auto told = bench_.report().steps.find(step.id);
        if (told == bench_.report().steps.end())
            continue;
        files << told->second.files;
        for (const Diagnostic& diagnostic : told->second.diagnostics) {
            files << diagnostic.file; // A header that has never compiled is known only from its errors.
            if (!diagnostics.contains(diagnostic))
                diagnostics << diagnostic;
        }
    }
    files.removeAll(QString());
    stepFiles_ = files;
    watch_.setFiles(files + editor_->files());
    editor_->setDiagnostics(diagnostics);
    editor_->setPrinted(bench_.report().printed);
}

void MainWindow::refreshImages()
{
    const WiredChain chain = bench_.document().wire();
    QList<QPair<QString, QString>> images{{tr("Result"), {}}, {tr("Source"), chain.input}};
    for (const QJsonValue parameter : chain.parameters) {
        const QString name = parameter["name"].toString();
        const QString channel = chain.files.contains(name) ? QString() : valueText(parameter["channel"]);
        if (name == chain.input && !channel.isEmpty())
            images[1].first = tr("Source, channel %1").arg(channel);
        else if (name != chain.input && parameter["kind"] == "input")
            images.append(
                {channel.isEmpty() ? tr("Input %1").arg(name) : tr("Source, channel %1").arg(channel), name});
    }
    for (const StepResult& result : bench_.document().resultsOf(chain.steps))
        if (!result.isTable)
            images.append({result.title, result.name});
    while (images_->count() > images.size())
        images_->removeItem(images_->count() - 1);
    for (int index = 0; index < images.size(); ++index) {
        if (index == images_->count())
            images_->addItem({});
        images_->setItemText(index, images[index].first);
        images_->setItemData(index, images[index].second);
    }
    images_->setCurrentIndex(std::max(images_->findData(bench_.job().show), 0));
}

void MainWindow::refreshStatus()
{
    const Report& report = bench_.report();
    const int letter = fontMetrics().averageCharWidth();
    int room = width() - status_["probe"]->width() - 6 * letter;
    const auto set = [&](const char* name, const QString& text, int mostLetters) {
        status_[name]->setText(fontMetrics().elidedText(text, Qt::ElideRight, mostLetters * letter));
        status_[name]->setToolTip(plainTip(text));
        room -= status_[name]->sizeHint().width() + letter;
    };
    QStringList times;
    for (const StepEntry& step : bench_.document().steps())
        if (const auto told = report.steps.find(step.id);
            told != report.steps.end() && told->second.milliseconds)
            times << step.title() + ' ' + timeText(told->second.milliseconds.value_or(0));
    set("image",
        report.shown.isEmpty() ? ""
                               : qt(to_string(report.image.extent)) + ", " + formatText(report.storedFormat),
        40);
    set("zoom", picture_->zoomText(), 20);
    set("times", bench_.engine().isSlow() ? tr("Working...") : times.join(", "), 100);
    set("rate",
        picture_->axes()->playAction()->isChecked() && !report.isLost
            ? tr("%1 frames/s").arg(picture_->framesPerSecond(), 0, 'f', 0)
            : "",
        20);
    set("device", report.deviceName, std::max(room / letter, 16));
    const QString interop = picture_->interopText();
    status_["device"]->setToolTip(
        plainTip(QString("%1 (%2)").arg(report.selector, report.deviceName) +
                 (interop.isEmpty() ? "" : tr("\nThe picture's way to OpenGL is %1").arg(interop))));
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/)
{
    refreshStatus();
}

void MainWindow::fail(const QString& text)
{
    if (settings_)
        showError(this, text);
    else if (failure_.isEmpty())
        failure_ = text;
}

bool MainWindow::isSettled()
{
    return !bench_.engine().isBusy() && !refreshSoon_.isActive() && bench_.engine().after->flush(0);
}

bool MainWindow::mayEndRecording()
{
    if (!bench_.isRecording())
        return true;
    if (!choose(this, tr("The camera is being recorded."), tr("&Stop and Quit"), tr("&Go On Recording")))
        return false;
    bench_.stopRecording();
    handleEventsUntil([this] { return !bench_.isRecording(); });
    // A failure stays on show, and the next attempt to quit goes through.
    return bench_.report().camera.recording.error.isEmpty();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!mayEndRecording() || !editor_->mayClose() || !mayDropWork() ||
        (bench_.isSaving() &&
         !choose(this, tr("A result is still being saved."), tr("&Quit Without It"), tr("&Wait"))))
        return event->ignore();
    if (bench_.isCamera())
        bench_.setCameraPlaying(false);
    if (settings_) {
        settings_->setValue("geometry", saveGeometry());
        settings_->setValue("docks", saveState(docksVersion));
        settings_->setValue("work", work_->path());
        settings_->sync();
    }
}

} // namespace kernlight::viewer
