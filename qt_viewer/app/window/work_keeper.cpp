#include "work_keeper.hpp"

#include "dialogs.hpp"
#include "engine/work_file.hpp"
#include "measuring.hpp"
#include "picture_area.hpp"
#include "view_json.hpp"

#include <QAction>
#include <QDir>

namespace kernlight::viewer {

namespace {

/// Empty if the user gives up.
std::optional<Work> withSourceFound(QWidget* parent, const QString& path)
{
    const auto isMissing = [](const QString& file) { return !QFileInfo::exists(file); };
    Work work = readWork(path);
    const auto missing = std::ranges::find_if(work.paths, isMissing);
    if (missing == work.paths.end())
        return work;
    const QString question = QObject::tr("The source of %1 is missing:\n%2\n\nFind it, or choose another "
                                         "image for this chain and these regions.")
                                 .arg(QFileInfo(path).fileName(), QDir::toNativeSeparators(*missing));
    const QStringList chosen =
        choose(parent, question, QObject::tr("&Find It..."), QObject::tr("Cancel"))
            ? askToOpen(parent, QObject::tr("Find %1").arg(QFileInfo(*missing).fileName()), imageFilter(),
                        true)
            : QStringList();
    if (chosen.isEmpty())
        return {};
    const bool isSameName = std::ranges::any_of(work.paths, [&](const QString& file) {
        return QFileInfo(file).fileName() == QFileInfo(chosen.first()).fileName();
    });
    work = readWork(path, QFileInfo(chosen.first()).path());
    if (!isSameName || std::ranges::any_of(work.paths, isMissing))
        work.paths = chosen;
    return work;
}

} // namespace

WorkKeeper::WorkKeeper(QWidget* window, Workbench& bench, PictureArea& picture, Measuring& measuring,
                       QAction& lockLevels)
    : window_(window), bench_(bench), picture_(picture), measuring_(measuring), lockLevels_(lockLevels)
{
}

QString WorkKeeper::pathBeside(const QString& source)
{
    const QFileInfo file(source);
    return file.absoluteDir().filePath(file.completeBaseName() + '.' + workSuffix);
}

bool WorkKeeper::isModified(bool exceptChain) const
{
    const QJsonArray regions = measuring_.state()["regions"].toArray();
    const std::optional<PixelSize>& scale = bench_.job().selection.pixelSize;
    if (!path().isEmpty())
        return bench_.userEdits() != keptEdits_ || regions != keptRegions_ || scale != keptScale_ ||
               bench_.job().camera.choice != keptCamera_;
    return (!regions.isEmpty() && regions != keptRegions_) || (scale && scale != keptScale_) ||
           hasUnsavedInputs() || (bench_.document().isModified() && !exceptChain);
}

bool WorkKeeper::hasUnsavedInputs() const
{
    return bench_.userEdits() != keptEdits_ && !bench_.document().wire().files.isEmpty();
}

void WorkKeeper::markKept(const QString& path)
{
    path_ = QFileInfo(path).absoluteFilePath();
    keptSource_ = bench_.sourceNames();
    keptCamera_ = bench_.job().camera.choice;
    keptEdits_ = bench_.userEdits();
    keptRegions_ = measuring_.state()["regions"].toArray();
    keptScale_ = bench_.job().selection.pixelSize;
}

void WorkKeeper::open(const QString& path)
{
    std::optional<Work> found;
    if (!reporting(window_, [&] { found = withSourceFound(window_, path); }) || !found)
        return;
    bench_.openWork(*found, path, [this, path, work = *found] {
        lockLevels_.setChecked(work.view["lock_levels"].toBool());
        awaitedView_ = work.view;
        // Then Save asks for a name, so that the file keeps what could not be used.
        const bool isWhole = reporting(window_, [&] { measuring_.restore(work.measuring); });
        markKept(isWhole ? path : QString());
    });
}

bool WorkKeeper::save(bool asksForName)
{
    QString file = path();
    if (asksForName || file.isEmpty())
        file = askToSave(window_, QObject::tr("Save Work"), workFilter(),
                         file.isEmpty() ? pathBeside(bench_.paths().value(0, "camera")) : file);
    QJsonObject view = awaitedView_.value_or(viewJson(picture_));
    view["lock_levels"] = lockLevels_.isChecked();
    if (file.isEmpty() || !reporting(window_, [&] { bench_.saveWork(file, view, measuring_.state()); }))
        return false;
    markKept(file);
    return true;
}

void WorkKeeper::followLevels(const Report& report)
{
    if (keptSource_ != bench_.sourceNames())
        awaitedView_.reset();
    if (!awaitedView_)
        return;
    // After the window has taken the report. A result over time gets new levels once more, when it is whole.
    QMetaObject::invokeMethod(
        window_, [this, view = *awaitedView_] { restoreView(picture_, view); }, Qt::QueuedConnection);
    if (!report.isShownOverTime || report.progress.isComplete())
        awaitedView_.reset();
}

} // namespace kernlight::viewer
