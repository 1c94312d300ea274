#include "batch_dialog.hpp"

#include "dialogs.hpp"
#include "each_frame.hpp"
#include "engine/viewer_batch.hpp"

#include <kernlight/file_lists.hpp>
#include <kernlight/file_types.hpp>

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QRegularExpression>

#include <future>

namespace kernlight::viewer {

namespace {

constexpr int progressSteps = 1000;
constexpr qsizetype mostFailuresListed = 8;

/// Only the counts may be read while the batch runs.
struct BatchWatcher : BatchObserver {
    std::atomic<int> steps = 0;
    std::atomic<std::size_t> files = 0;
    std::atomic<std::size_t> ended = 0;
    QStringList notes;
    QStringList failures;

    void progress(const BatchProgress& now) override
    {
        files = now.files;
        ended = now.ended;
        steps = static_cast<int>(progressSteps * (static_cast<double>(now.ended) + now.part) /
                                 static_cast<double>(std::max<std::size_t>(now.files, 1)));
    }
    void note(const std::string& text) override { notes << QObject::tr("Note: %1.").arg(qt(text)); }
    void file_failed(const std::string& file, const std::exception& failure) override
    {
        failures << QFileInfo(qt(file)).fileName() + ": " + failure.what();
    }
};

class BatchDialog : public QDialog {
public:
    BatchDialog(QWidget* parent, const Workbench& bench, const QDir& folder, bool isFolder)
        : QDialog(parent), form_(new QFormLayout(this))
    {
        setWindowTitle(isFolder ? tr("Run on a Folder") : tr("Save All Results"));
        setMinimumWidth(560);
        if (isFolder)
            addFiles(folder, QFileInfo(bench.paths().value(0, "*.tif")).suffix());
        target_ = addFolder(tr("Save &in"), "target", isFolder ? folder.filePath("results") : folder.path());
        addResults(bench);
        ending_->setObjectName("ending");
        ending_->addItems(QStringList{".tif", ".ome.tif"} +
                          qt(writable_extensions()).filter(QRegularExpression("^(?!.*tif)")));
        form_->addRow(tr("Images &as"), ending_);
        if (const QStringList terms = ViewerBatch::terms(bench.job(), bench.report(), isFolder);
            !terms.isEmpty())
            form_->addRow(plainLabel(terms.join('\n')));
        buttons_ = addOkAndCancel(*this, *form_, isFolder ? tr("&Run") : tr("&Save"));
        connect(ending_, &QComboBox::activated, this, &BatchDialog::refresh);
        example_ = QFileInfo(bench.paths().value(0)).completeBaseName();
        refresh();
    }

    BatchWish wish() const
    {
        BatchWish wish{source_ ? QDir(pathIn(*source_)).absoluteFilePath(names_->text().trimmed())
                               : QString(),
                       pathIn(*target_),
                       ending_->currentText(),
                       {}};
        for (const auto& [box, result] : results_)
            if (box->isChecked())
                wish.results.push_back(result);
        return wish;
    }

private:
    /// Windows' Copy as Path puts quotes around it.
    static QString pathIn(const QLineEdit& field)
    {
        return QDir::fromNativeSeparators(field.text().trimmed().remove(QRegularExpression("^\"|\"$")));
    }

    QLineEdit* addFolder(const QString& label, const char* name, const QString& path)
    {
        auto* field = new QLineEdit(QDir::toNativeSeparators(path));
        field->setObjectName(name);
        auto* browse = new QPushButton(tr("Browse..."));
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this, [this, field] {
            if (const QString chosen = QFileDialog::getExistingDirectory(this, {}, pathIn(*field));
                !chosen.isEmpty()) {
                field->setText(QDir::toNativeSeparators(chosen));
                field->setModified(true);
            }
        });
        connect(field, &QLineEdit::textChanged, this, &BatchDialog::refresh);
        auto* row = new QHBoxLayout;
        row->addWidget(field);
        row->addWidget(browse);
        auto* title = new QLabel(label);
        title->setBuddy(field);
        form_->addRow(title, row);
        return field;
    }

    void addFiles(const QDir& folder, const QString& suffix)
    {
        source_ = addFolder(tr("&Folder"), "folder", folder.path());
        names_ = new QLineEdit("*." + suffix);
        names_->setObjectName("names");
        names_->setToolTip(tr("* stands for any text, and */*.tif takes the files of each folder in it"));
        count_ = plainLabel();
        count_->setObjectName("count");
        form_->addRow(tr("Fi&les"), names_);
        form_->addRow(QString(), count_);
        connect(names_, &QLineEdit::textChanged, this, &BatchDialog::refresh);
        connect(source_, &QLineEdit::textChanged, this, [this] {
            if (!target_->isModified())
                target_->setText(QDir::toNativeSeparators(QDir(pathIn(*source_)).filePath("results")));
        });
    }

    void addResults(const Workbench& bench)
    {
        const std::vector<StepResult> all = bench.document().resultsOf(bench.document().wire().steps);
        const auto lastImage =
            std::find_if(all.rbegin(), all.rend(), [](const StepResult& each) { return !each.isTable; });
        const bool showsResult = std::ranges::count(all, bench.report().shown, &StepResult::name) > 0;
        for (const StepResult& result : all) {
            auto* box = new QCheckBox;
            box->setObjectName(result.name);
            box->setChecked(result.isTable ||
                            result.name == (showsResult ? bench.report().shown : lastImage->name));
            connect(box, &QCheckBox::toggled, this, &BatchDialog::refresh);
            form_->addRow(results_.empty() ? tr("Results") : QString(), box);
            results_.emplace_back(box, result);
        }
    }

    void refresh()
    {
        const BatchWish now = wish();
        bool hasFiles = true;
        try {
            if (source_) {
                const std::vector<std::string> files = files_named({now.files.toStdString()});
                const QFileInfo first(qt(files.front()));
                hasFiles = first.exists();
                example_ = first.completeBaseName();
                count_->setText(!hasFiles ? tr("No such file")
                                : files.size() == 1
                                    ? first.fileName()
                                    : tr("%1 and %2 more").arg(first.fileName()).arg(files.size() - 1));
            }
        } catch (const Error&) {
            hasFiles = false;
            count_->setText(tr("No such file"));
        }
        for (const auto& [box, result] : results_)
            box->setText(withoutMnemonic(
                tr("%1, as %2")
                    .arg(result.title, ViewerBatch::fileName(now, result)
                                           .replace("{name}", example_.section(".ome", 0, 0)))));
        buttons_->button(QDialogButtonBox::Ok)
            ->setEnabled(hasFiles && !now.folder.isEmpty() && !now.results.empty());
    }

    QFormLayout* form_;
    QLineEdit* source_ = nullptr; ///< These three are only for a folder.
    QLineEdit* names_ = nullptr;
    QLabel* count_ = nullptr;
    QLineEdit* target_ = nullptr;
    QComboBox* ending_ = new QComboBox;
    QDialogButtonBox* buttons_ = nullptr;
    std::vector<std::pair<QCheckBox*, StepResult>> results_;
    QString example_; ///< The name of the first input.
};

void runWithProgress(QWidget* parent, const QString& title, const ViewerBatch& batch, bool replacesFiles,
                     BatchWatcher& watcher)
{
    const std::unique_ptr<QProgressDialog> progress = showProgress(parent, title, progressSteps);
    QCoreApplication::processEvents(); // So that it is on the screen before the batch takes the cores.
    std::atomic<bool> cancel = progress->wasCanceled();
    auto result = std::async(std::launch::async, [&] { return batch.run(replacesFiles, watcher, cancel); });
    handleEventsUntil([&] {
        cancel = progress->wasCanceled();
        if (!cancel && watcher.files > 1)
            progress->setLabelText(
                QObject::tr("%1 of %2 files").arg(watcher.ended.load()).arg(watcher.files.load()));
        if (!cancel)
            progress->setValue(watcher.steps);
        return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    result.get();
}

QString outcomeOf(const BatchWatcher& watcher, const QString& folder)
{
    const auto saved = static_cast<qsizetype>(watcher.ended) - watcher.failures.size();
    QStringList lines{watcher.files == 1 && saved == 1
                          ? QObject::tr("Saved the results in %1").arg(folder)
                          : QObject::tr("Saved the results of %1 of %2 files in %3")
                                .arg(saved)
                                .arg(watcher.files.load())
                                .arg(folder)};
    if (!watcher.failures.isEmpty())
        lines << QObject::tr("Failed: %1").arg(watcher.failures.size())
              << watcher.failures.mid(0, mostFailuresListed);
    return (lines + watcher.notes.mid(0, mostFailuresListed)).join("\n\n");
}

} // namespace

void runBatchDialog(QWidget* parent, const Workbench& bench, const QDir& folder, bool isFolder)
{
    if (bench.document().resultsOf(bench.document().wire().steps).empty())
        throw Error(Result::failed, "there are no results to save yet: add a step to the chain first");
    if (!bench.report().error.isEmpty())
        throw Error(Result::failed, "there are no results to save until the chain runs without an error");
    if (!isFolder && !bench.job().selection.source)
        throw Error(Result::failed,
                    "a camera has no last frame: use Record Result, or save one frame with Save Result");
    BatchDialog dialog(parent, bench, folder, isFolder);
    if (!dialog.exec())
        return;
    const BatchWish wish = dialog.wish();
    const ViewerBatch batch(bench.job(), bench.report(), bench.engine().rules(), wish);
    const QString place = QDir::toNativeSeparators(QDir(wish.folder).absolutePath());
    for (const bool replacesFiles : {false, true}) {
        BatchWatcher watcher;
        try {
            runWithProgress(parent, dialog.windowTitle(), batch, replacesFiles, watcher);
            return tell(parent, outcomeOf(watcher, place), watcher.failures.join('\n'));
        } catch (const OutputsExist& error) {
            if (!choose(parent,
                        QObject::tr("%1. A table that is replaced keeps none of its rows.").arg(error.what()),
                        QObject::tr("&Replace"), QObject::tr("Cancel")))
                return;
        } catch (const BatchCancelled&) {
            return tell(
                parent,
                QObject::tr("Cancelled. No file is left half written. Input files that were finished: %1")
                    .arg(watcher.ended.load()));
        }
    }
}

} // namespace kernlight::viewer
