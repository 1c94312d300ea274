// The viewer's window. main_window.cpp lays it out and keeps it up to date, menus.cpp has its actions, and
// files.cpp what opens and saves.
#pragma once

#include "editor/file_watch.hpp"
#include "work_keeper.hpp"

#include <QMainWindow>
#include <QSettings>

class QComboBox;
class QDir;
class QLabel;

namespace kernlight::viewer {

class CameraBar;
class CameraPanel;
class ChainPanel;
class KernelEditor;
class Measuring;
class PictureArea;

class MainWindow : public QMainWindow {
public:
    /// With a screenshot to take, it asks nothing, and neither reads nor writes the user's settings.
    explicit MainWindow(const Options& options);
    ~MainWindow() override;

    /// Opens what the options name. Call it once the window is shown.
    void start();
    /// Whether all that was asked for is on show.
    bool isSettled();
    const Workbench& workbench() const { return bench_; }
    /// Saves the whole window once it is settled, and gives the device and how its picture reached GL. Throws
    /// Error if anything has failed.
    QString saveScreenshot(const QString& path);

protected:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    /// Keeps the menus' shortcuts from the text fields, some of which have other uses for them.
    bool eventFilter(QObject* watched, QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addDock(const char* name, const QString& title, QWidget* contents, Qt::DockWidgetArea area);
    void addDocks();
    void addStatusBar();
    void changed(bool isRoutine);
    void refresh();
    void refreshTitle();
    void refreshStatus();
    void refreshKernels();
    void refreshImages();
    void fail(const QString& text);

    void addMenus();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu(QToolBar& tools);
    void addCameraMenu();
    void addChainMenu();
    void addDeviceMenu();
    void addHelpMenu();

    /// Images, folders, kernels, chains and work files, by their extensions, and camera:SOURCE.
    void open(const QStringList& paths);
    /// False if the user takes the work that lies beside that file instead.
    bool opensAlone(const QString& image);
    void openSource(const QStringList& paths, SourceOptions options = {});
    void openCamera(const QString& source);
    void openRaw(const QString& path);
    void edit(const QString& path);
    /// Where every dialog that saves starts: beside the source.
    QDir saveFolder() const;
    void newKernel();
    /// The kernels, and the work too unless the user is only editing a kernel.
    void save();
    bool saveWork(bool asksForName);
    bool saveChain(bool asksForName);
    bool mayReplaceChain();
    bool mayDropChainEdits();
    bool mayDropWork();
    /// Ends it whole, unless the user would rather go on.
    bool mayEndRecording();
    /// Once what was typed has taken effect. `action` may throw Error, and gives a line for the status bar.
    void withResult(const std::function<QString()>& action);
    /// Such as cells_result.tif, beside the source.
    QString suggestedName(const QString& ending) const;
    void saveResult();
    void saveAllResults(bool isFolder);
    void saveFigure();
    void savePicture();
    void remember(const QString& path);

    Options options_;
    std::unique_ptr<QSettings> settings_;
    Workbench bench_;
    FileWatch watch_;
    QTimer refreshSoon_;
    QString failure_; ///< The first, for a screenshot.
    RawLayout rawLayout_{Format::r16, {512, 512, 0}};
    QStringList stepFiles_;

    PictureArea* picture_;
    ChainPanel* chain_;
    KernelEditor* editor_;
    Measuring* measuring_;
    CameraBar* cameraBar_;
    CameraPanel* cameraPanel_;
    std::unique_ptr<WorkKeeper> work_;
    QComboBox* images_;
    QMenu* deviceMenu_ = nullptr;
    QDockWidget* chainDock_ = nullptr;
    QDockWidget* cameraDock_ = nullptr;
    QDockWidget* editorDock_ = nullptr;
    QDockWidget* tablesDock_ = nullptr;
    bool hadTables_ = false;
    QMap<QString, QLabel*> status_;
};

} // namespace kernlight::viewer
