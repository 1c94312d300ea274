// What the window opens and saves.
#include "main_window.hpp"

#include "batch_dialog.hpp"
#include "chain_panel.hpp"
#include "dialogs.hpp"
#include "each_frame.hpp"
#include "editor/kernel_editor.hpp"
#include "figure_export.hpp"
#include "picture_area.hpp"

#include "embedded/new_colour_kernel_knl.hpp"
#include "embedded/new_kernel_knl.hpp"

#include <kernlight/qt/measuring_panel.hpp>

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QDropEvent>
#include <QMimeData>
#include <QStatusBar>

namespace kernlight::viewer {

namespace {

constexpr int firstFrameSeconds = 10;
constexpr int recentCount = 10;
constexpr int noticeMilliseconds = 4000;

QStringList localFiles(const QDropEvent& event)
{
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

/// A field gives its value to the chain when it loses the focus.
void finishTyping()
{
    if (QWidget* focus = QApplication::focusWidget(); focus && focus->inherits("QLineEdit"))
        focus->clearFocus();
}

void awaitLastEdit(const Workbench& bench)
{
    handleEventsUntil([&] { return !bench.isBehind(); });
}

} // namespace

void MainWindow::start()
{
    const QString lastWork = settings_ ? settings_->value("work").toString() : QString();
    const bool goesOn = options_.files.empty() && !options_.kernel && QFileInfo::exists(lastWork);
    open(goesOn ? QStringList{lastWork} : qt(options_.files));
    bench_.start(options_);
    if (options_.kernel)
        chainDock_->raise();
    options_.kernel.reset();
    changed(false);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFiles(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction); // After a move, the file manager would delete it.
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // A question inside the drop would hold up the program that it came from.
    QMetaObject::invokeMethod(
        this, [this, paths = localFiles(*event)] { open(paths); }, Qt::QueuedConnection);
}

void MainWindow::open(const QStringList& paths)
{
    QStringList images;
    for (const QString& given : paths) {
        if (const std::optional<QString> source = cameraNamed(given))
            return openCamera(*source);
        const QString path = QFileInfo(given).absoluteFilePath();
        switch (kindOfFile(path)) {
        case FileKind::work:
            if (mayDropWork())
                work_->open(path);
            break;
        case FileKind::chain:
            if (mayReplaceChain())
                bench_.openChain(path);
            break;
        case FileKind::kernel:
            if (!stepFiles_.contains(path))
                chain_->addStep({{"file", path}});
            [[fallthrough]];
        case FileKind::header:
            edit(path);
            remember(path);
            break;
        default:
            images << given;
        }
    }
    if (paths.size() == 1 && images.size() == 1 && !opensAlone(images.first()))
        return;
    if (images.size() == 1 && kindOfFile(images.first()) == FileKind::raw && settings_ &&
        QFileInfo(images.first()).isFile())
        openRaw(images.first());
    else if (!images.isEmpty())
        openSource(images);
}

bool MainWindow::opensAlone(const QString& image)
{
    const QString beside = WorkKeeper::pathBeside(image);
    const bool isAtWork = options_.kernel || !bench_.document().steps().empty() || work_->isModified();
    if (!settings_ || isAtWork || !QFileInfo::exists(beside) ||
        !choose(this, tr("%1 has earlier work on this file.").arg(QFileInfo(beside).fileName()),
                tr("Open the &Work"), tr("Only the &Image")))
        return true;
    work_->open(beside);
    return false;
}

void MainWindow::openSource(const QStringList& paths, SourceOptions options)
{
    const std::optional<PixelSize> scale = bench_.job().selection.pixelSize;
    if (scale && choose(this, tr("You have set the scale yourself. Does it hold for the new source too?"),
                        tr("&Keep My Scale"), tr("Use the &File's Own")))
        options.pixelSize = scale;
    options.open = options_.open;
    bench_.openSource(paths, options);
    chainDock_->raise();
}

void MainWindow::openCamera(const QString& source)
{
    if (bench_.job().selection.pixelSize &&
        !choose(this, tr("The scale that you have set will be dropped."), tr("&Go On"), tr("Cancel")))
        return;
    bench_.openCamera(source);
    if (!options_.kernel) {
        cameraDock_->show();
        cameraDock_->raise();
    }
}

void MainWindow::openRaw(const QString& path)
{
    if (const std::optional<RawLayout> layout = askRawLayout(this, path, rawLayout_)) {
        rawLayout_ = *layout;
        openSource({path}, {.raw = layout});
    }
}

void MainWindow::edit(const QString& path)
{
    try {
        editor_->open(path);
        editorDock_->show();
        editorDock_->raise();
    } catch (const Error& error) {
        statusBar()->showMessage(error.what(),
                                 noticeMilliseconds); // Its step tells the same, and for longer.
    }
}

void MainWindow::remember(const QString& path)
{
    if (!settings_ || path.isEmpty())
        return;
    QStringList recent = QStringList{path} + settings_->value("recent").toStringList();
    recent.removeDuplicates();
    settings_->setValue("recent", recent.mid(0, recentCount));
}

QDir MainWindow::saveFolder() const
{
    return bench_.paths().isEmpty() ? QDir::current() : QFileInfo(bench_.paths().first()).dir();
}

void MainWindow::newKernel()
{
    const QString path =
        askToSave(this, tr("New Kernel"), tr("Kernels (*.knl)"), saveFolder().filePath("new_kernel.knl"));
    const bool isColour = traits(bench_.report().image.format).channels > 1;
    if (!path.isEmpty() && reporting(this, [&] {
            writeFile(path, isColour ? embedded::new_colour_kernel_knl : embedded::new_kernel_knl);
        })) {
        open({path});
        reporting(this, [&] { editor_->open(path, 1); });
    }
}

void MainWindow::save()
{
    const quint64 reloads = bench_.job().version.reloads;
    const bool isEditing = editor_->isAncestorOf(QApplication::focusWidget());
    editor_->saveAll();
    watch_.check();
    if (bench_.job().version.reloads == reloads && bench_.state() == WorkbenchState::deviceLost)
        bench_.reload();
    if (!isEditing || !work_->path().isEmpty())
        saveWork(false);
}

bool MainWindow::saveWork(bool asksForName)
{
    finishTyping();
    handleEventsUntil([&] { return !bench_.isSettingFeatures(); });
    if (!work_->save(asksForName))
        return false;
    if (settings_) {
        settings_->setValue("work", work_->path());
        settings_->sync();
    }
    refreshTitle();
    statusBar()->showMessage(tr("Saved %1").arg(work_->path()), noticeMilliseconds);
    return true;
}

bool MainWindow::saveChain(bool asksForName)
{
    finishTyping();
    if (std::ranges::any_of(bench_.document().steps(), &StepEntry::isBypassed) &&
        !choose(this,
                tr("A chain's file holds only the steps that run, so the bypassed ones will be left out."),
                tr("&Save Without Them"), tr("Cancel")))
        return false;
    QString path = bench_.document().path();
    if (asksForName || path.isEmpty())
        path = askToSave(this, tr("Save Chain"), chainFilter(),
                         path.isEmpty() ? saveFolder().filePath("chain.json") : path);
    if (!path.isEmpty())
        awaitLastEdit(bench_); // A new step gets its arguments only once its kernel has compiled.
    if (path.isEmpty() || !reporting(this, [&] { bench_.saveChain(path); }))
        return false;
    remember(path);
    statusBar()->showMessage(tr("Saved %1").arg(path), noticeMilliseconds);
    return true;
}

bool MainWindow::mayReplaceChain()
{
    finishTyping();
    return work_->hasUnsavedInputs() ? mayDropWork() : mayDropChainEdits();
}

bool MainWindow::mayDropChainEdits()
{
    return !bench_.document().isModified() ||
           mayDiscard(this, tr("Save the changes to the chain?"), [this] { return saveChain(false); });
}

bool MainWindow::mayDropWork()
{
    finishTyping();
    // The changes to a chain that has a file of its own belong there.
    const bool isChainFile = work_->path().isEmpty() && !bench_.document().path().isEmpty();
    if (isChainFile && !mayDropChainEdits())
        return false;
    return !work_->isModified(isChainFile) ||
           mayDiscard(this,
                      tr("Save your work? Its file keeps the source, the chain, the regions and the view."),
                      [this] { return saveWork(false); });
}

void MainWindow::withResult(const std::function<QString()>& action)
{
    finishTyping();
    awaitLastEdit(bench_);
    reporting(this, [&] { statusBar()->showMessage(action(), noticeMilliseconds); });
}

QString MainWindow::suggestedName(const QString& ending) const
{
    const QString file = bench_.fileOnShow();
    return saveFolder().filePath((file.isEmpty() ? "camera" : QFileInfo(file).completeBaseName()) + ending);
}

void MainWindow::saveResult()
{
    withResult([this] {
        if (const QString obstacle = bench_.report().obstacleToSaving(); !obstacle.isEmpty())
            throw Error(Result::failed, obstacle.toStdString());
        const QString path = askToSave(this, tr("Save Result"), resultFilter(), suggestedName("_result.tif"));
        if (!path.isEmpty())
            bench_.saveImage(path, [this, path](const QString& note) {
                note.isEmpty() ? statusBar()->showMessage(tr("Saved %1").arg(path), noticeMilliseconds)
                               : tell(this, tr("Saved, but %1.").arg(note));
            });
        return QString();
    });
}

void MainWindow::saveAllResults(bool isFolder)
{
    withResult([=, this] {
        runBatchDialog(this, bench_, saveFolder(), isFolder);
        return QString();
    });
}

void MainWindow::saveFigure()
{
    withResult([this] { return exportFigure(this, bench_, *picture_, suggestedName("_figure.png")); });
}

void MainWindow::savePicture()
{
    const QImage picture = picture_->screenshot();
    if (const QString path =
            askToSave(this, tr("Save Screenshot"), "PNG (*.png)", saveFolder().filePath("screenshot.png"));
        !path.isEmpty())
        reporting(this, [&] {
            bench_.refuseInputs({path});
            writePng(path, picture);
        });
}

QString MainWindow::saveScreenshot(const QString& path)
{
    // A camera gives one frame, and then stands still.
    const CameraStatus& camera = bench_.report().camera;
    handleEventsUntil([&] {
        if (bench_.isCamera())
            bench_.setCameraPlaying(false);
        return !bench_.engine().isBusy() &&
               (!bench_.isCamera() || camera.frames > 0 || camera.hasEnded ||
                camera.silentSeconds >= firstFrameSeconds || !bench_.report().error.isEmpty());
    });
    QTimer glance;
    glance.start(10);
    // Each round draws the picture, which the panels and the status bar hear of from the event loop.
    for (int round = 0; round < 2; ++round) {
        do
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        while (!isSettled() ||
               std::ranges::any_of(findChildren<MeasuringPanel*>(), &MeasuringPanel::isMeasuring));
        picture_->screenshot();
    }
    for (const QString& failure : {failure_, camera.error, bench_.report().error, picture_->errorText()})
        if (!failure.isEmpty())
            throw Error(Result::failed, failure.toStdString());
    if (bench_.isCamera() && camera.frames == 0)
        throw Error(Result::timeout, "the camera gave no frame. " + camera.waitText().toStdString());
    if (picture_->interopText().isEmpty())
        throw Error(Result::failed, "the window was never drawn");
    writePng(path, grab().toImage());
    return QString("%1 (%2): %3")
        .arg(bench_.report().selector, bench_.report().deviceName, picture_->interopText());
}

} // namespace kernlight::viewer
