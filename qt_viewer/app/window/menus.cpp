// The window's menus and tool bar.
#include "main_window.hpp"

#include "camera_bar.hpp"
#include "camera_dialog.hpp"
#include "chain_panel.hpp"
#include "dialogs.hpp"
#include "editor/kernel_editor.hpp"
#include "manual.hpp"
#include "measuring.hpp"
#include "picture_area.hpp"
#include "step_search.hpp"

#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>

namespace kernlight::viewer {

namespace {

QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& act)
{
    QAction* action = menu->addAction(text, menu, act);
    action->setShortcut(keys);
    return action;
}

} // namespace

bool MainWindow::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride || QApplication::activeModalWidget())
        return false;
    const auto* key = static_cast<const QKeyEvent*>(event);
    return key->modifiers().testFlag(Qt::ControlModifier) &&
           std::ranges::any_of(menuBar()->findChildren<QAction*>(), [key](const QAction* action) {
               return action->shortcut() == key->keyCombination() && action->parent()->objectName() != "edit";
           });
}

void MainWindow::addEditMenu()
{
    // For whichever text has the focus, or else for the chain.
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->setObjectName("edit");
    const std::tuple<QString, QKeySequence::StandardKey, const char*> edits[] = {
        {tr("&Undo"), QKeySequence::Undo, "undo"},
        {tr("&Redo"), QKeySequence::Redo, "redo"},
        {tr("Cu&t"), QKeySequence::Cut, "cut"},
        {tr("&Copy"), QKeySequence::Copy, "copy"},
        {tr("&Paste"), QKeySequence::Paste, "paste"},
        {tr("Select &All"), QKeySequence::SelectAll, "selectAll"}};
    for (const auto& [text, keys, slot] : edits)
        add(edit, text, keys, [this, name = slot, key = keys] {
            QWidget* focus = QApplication::focusWidget();
            if (focus && (focus->inherits("QPlainTextEdit") || focus->inherits("QLineEdit")))
                QMetaObject::invokeMethod(focus, name);
            else if (measuring_->edit(key))
                return;
            else if (key == QKeySequence::Undo)
                bench_.undo();
            else if (key == QKeySequence::Redo)
                bench_.redo();
        });
    edit->addSeparator();
    add(edit, tr("&Find in Kernel"), QKeySequence::Find, [this] {
        if (editor_->files().isEmpty())
            return;
        editorDock_->show();
        editorDock_->raise();
        editor_->beginSearch();
    });
}

void MainWindow::addMenus()
{
    addFileMenu();
    addEditMenu();
    addCameraMenu();
    addChainMenu();
    QCoreApplication::instance()->installEventFilter(this);
    QToolBar* tools = addToolBar(tr("Tools"));
    tools->setObjectName("tools");
    addViewMenu(*tools);
    addDeviceMenu();
    addHelpMenu();
}

void MainWindow::addCameraMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("Came&ra"));
    add(menu, tr("&Choose Camera..."), {}, [this] {
        if (const QString source = askForCamera(this, bench_); !source.isEmpty())
            openCamera(source);
    });
    add(menu, tr("Re&play a File..."), {}, [this] {
        for (const QString& path : askToOpen(this, tr("Replay a File"), imageFilter()))
            openCamera("replay:" + path);
    });
    add(menu, tr("F&ollow a Folder..."), {}, [this] {
        if (const QString path = QFileDialog::getExistingDirectory(this, tr("Follow a Folder"));
            !path.isEmpty())
            openCamera("folder:" + path);
    });
    const QList<QAction*> sources = menu->actions();
    connect(menu, &QMenu::aboutToShow, this, [this, sources] {
        for (QAction* action : sources)
            action->setEnabled(!bench_.isRecording());
    });
    menu->addSeparator();
    cameraBar_->addActionsTo(*menu);
}

void MainWindow::addChainMenu()
{
    StepSearch& search = chain_->search();
    search.offer(tr("&New Kernel..."), [this] { newKernel(); });
    search.offer(tr("Open &Kernel..."), [this] { open(askToOpen(this, tr("Open Kernel"), kernelFilter())); });
    search.offer(tr("Another C&hain..."), [this] {
        for (const QString& path : askToOpen(this, tr("Add a Chain as a Step"), chainFilter()))
            chain_->addStep({{"file", path}});
    });
    QMenu* chain = menuBar()->addMenu(tr("&Chain"));
    chain->addAction(chain_->addStepAction());
    QAction* undo = add(chain, tr("&Undo Edit"), {}, [this] { bench_.undo(); });
    QAction* redo = add(chain, tr("Re&do Edit"), {}, [this] { bench_.redo(); });
    connect(chain, &QMenu::aboutToShow, this, [=, this] {
        undo->setEnabled(bench_.history().canUndo());
        redo->setEnabled(bench_.history().canRedo());
    });
    add(chain, tr("&Run Again"), Qt::Key_F5, [this] { bench_.reload(); });
    add(chain, tr("&Clear"), {}, [this] {
        if (mayReplaceChain())
            bench_.clearChain();
    });
}

void MainWindow::addHelpMenu()
{
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    const std::tuple<QString, QKeySequence, const char*> pages[] = {
        {tr("&Manual"), Qt::Key_F1, "viewer.md"},
        {tr("&Operations"), {}, "operations.md"},
        {tr("&Cookbook"), {}, "cookbook.md"},
        {tr("&Kernel Language"), {}, "kernel-language.md"}};
    for (const auto& [text, keys, page] : pages)
        add(help, text, keys, [this, name = page] { reporting(this, [&] { showManual(this, name); }); });
    help->addSeparator();
    add(help, tr("&About"), {}, [this] {
        QMessageBox::about(
            this, "Kernlight",
            tr("Kernlight %1\n\nRuns GPU kernels on images and volumes, live.").arg(qt(runtime().version())));
    });
}

void MainWindow::addFileMenu()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    add(file, tr("&Open..."), QKeySequence::Open, [this] {
        QStringList filters = imageFilter().split(";;");
        filters.first().replace(tr("Images ("), tr("Images and work files (*.%1 ").arg(workSuffix));
        filters.insert(1, QStringList{workFilter(), kernelFilter(), chainFilter()}.join(";;"));
        open(askToOpen(this, tr("Open"), filters.join(";;"), true));
    });
    add(file, tr("Open &Numbered Series..."), tr("Ctrl+Shift+O"), [this] {
        if (const QStringList one = askToOpen(this, tr("Any File of the Series"), imageFilter());
            !one.isEmpty())
            openSource(one, {.isNumbered = true});
    });
    add(file, tr("Open Ra&w..."), {}, [this] {
        for (const QString& path : askToOpen(this, tr("Open Raw"), tr("All files (*)")))
            openRaw(path);
    });
    QMenu* recent = file->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : settings_->value("recent").toStringList())
            add(recent, withoutMnemonic(path), {}, [this, path] { open({path}); });
        if (recent->isEmpty())
            recent->addAction(tr("None yet"))->setEnabled(false);
    });
    file->addSeparator();
    add(file, tr("&Save"), QKeySequence::Save, [this] { save(); });
    add(file, tr("Save Work As..."), {}, [this] { saveWork(true); });
    file->addSeparator();
    add(file, tr("Save R&esult..."), tr("Ctrl+E"), [this] { saveResult(); });
    add(file, tr("Save A&ll Results..."), {}, [this] { saveAllResults(false); });
    add(file, tr("Run on a &Folder..."), tr("Ctrl+B"), [this] { saveAllResults(true); });
    add(file, tr("E&xport Figure..."), tr("Ctrl+P"), [this] { saveFigure(); });
    add(file, tr("Save Screensho&t..."), tr("Ctrl+Shift+E"), [this] { savePicture(); });
    file->addSeparator();
    add(file, tr("Open C&hain..."), {}, [this] { open(askToOpen(this, tr("Open Chain"), chainFilter())); });
    add(file, tr("Save &Chain"), tr("Ctrl+Shift+S"), [this] { saveChain(false); });
    add(file, tr("Save Chain &As..."), {}, [this] { saveChain(true); });
    add(file, tr("New &Kernel..."), QKeySequence::New, [this] { newKernel(); });
    add(file, tr("Open Kernel..."), tr("Ctrl+K"),
        [this] { open(askToOpen(this, tr("Open Kernel"), kernelFilter())); });
    file->addSeparator();
    add(file, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::addViewMenu(QToolBar& tools)
{
    ImageView* view = picture_->view();
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    QAction* play = picture_->axes()->playAction();
    connect(play, &QAction::toggled, this, &MainWindow::refreshStatus);
    for (const QAction* mode : {picture_->compareAction(), picture_->volumeAction()})
        connect(mode, &QAction::toggled, this, &MainWindow::refresh);
    menu->addActions({play, picture_->compareAction(), picture_->volumeAction()});
    menu->addSeparator();
    add(menu, tr("Zoom &In"), QKeySequence::ZoomIn, [view] { view->zoomIn(); });
    add(menu, tr("Zoom &Out"), QKeySequence::ZoomOut, [view] { view->zoomOut(); });
    QAction* fit = add(menu, tr("&Fit"), tr("Ctrl+0"), [this] { picture_->fit(); });
    QAction* actual = add(menu, tr("&1:1"), tr("Ctrl+1"), [view] { view->zoomToActualSize(); });
    menu->addSeparator();
    QAction* levels = add(menu, tr("&Auto Levels"), Qt::Key_A, [this] { bench_.findLevels(); });
    levels->setToolTip(tr("Set the levels from the picture on show (A)"));
    QAction* lock = menu->addAction(tr("&Lock Levels"));
    lock->setObjectName("lockLevels");
    lock->setCheckable(true);
    lock->setToolTip(tr("Keep the levels when a file is opened or the chain changes"));
    connect(lock, &QAction::toggled, this, [this](bool on) { bench_.setLevelsLocked(on); });
    menu->addSeparator();
    measuring_->addActions(*menu, *menuBar()->addMenu(tr("&Measure")));
    menu->addSeparator();
    menu->addMenu(createPopupMenu())->setText(tr("Pa&nels"));

    images_->setObjectName("show");
    images_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    images_->setToolTip(tr("The image of the chain to show, measure and save"));
    connect(images_, &QComboBox::activated, this, [this] { bench_.show(images_->currentData().toString()); });
    for (const QList<QAction*>& group :
         {QList{play}, {fit, actual}, {levels, lock}, measuring_->drawActions()}) {
        tools.addActions(group);
        tools.addSeparator();
    }
    tools.addWidget(plainLabel(tr(" Show ")));
    tools.addWidget(images_);
    tools.addActions({picture_->complexAction(), picture_->outlinesAction(), picture_->compareAction(),
                      picture_->volumeAction()});
}

void MainWindow::addDeviceMenu()
{
    QMenu* menu = deviceMenu_ = menuBar()->addMenu(tr("&Device"));
    menu->setObjectName("devices");
    menu->setToolTipsVisible(true);
    menu->addAction(tr("Looking for devices..."))->setEnabled(false);
    const auto tick = [this, menu] {
        for (QAction* action : menu->actions())
            action->setChecked(action->data() == bench_.report().selector);
    };
    // Asking starts every driver, so it waits until somebody wants to know.
    const Engine::Task list = [=, this] {
        std::vector<DeviceInfo> devices;
        QMap<QString, QString> absent;
        for (const Backend& backend : runtime().backends()) {
            std::ranges::copy(backend.devices(), std::back_inserter(devices));
            if (!backend.absence().empty())
                absent[qt(backend.name())] = qt(backend.absence());
        }
        return [=, this] {
            menu->clear();
            for (const DeviceInfo& device : devices) {
                QAction* action =
                    add(menu, withoutMnemonic(QString("%1 (%2)").arg(device.selector, device.name)), {},
                        [this, selector = std::string(device.selector)] { bench_.setDevice(selector); });
                action->setCheckable(true);
                action->setData(QString(device.selector));
            }
            for (const QString& name : absent.keys()) {
                QAction* action = menu->addAction(tr("%1: not available").arg(withoutMnemonic(name)));
                action->setEnabled(false);
                action->setToolTip(plainTip(absent[name]));
            }
            tick();
        };
    };
    connect(
        menu, &QMenu::aboutToShow, this, [this, list] { bench_.engine().post(list); },
        Qt::SingleShotConnection);
    connect(menu, &QMenu::aboutToShow, this, tick);
}

} // namespace kernlight::viewer
