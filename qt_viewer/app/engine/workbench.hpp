// The viewer apart from its widgets: what is open, the chain, and the last report. Every change goes to the
// engine from here. workbench_state.hpp has its states, workbench_files.cpp what it opens and saves, and
// workbench_camera.cpp what it asks of a camera.
#pragma once

#include "chain/history.hpp"
#include "engine.hpp"
#include "options.hpp"
#include "work_file.hpp"
#include "workbench_state.hpp"

#include <QTemporaryDir>

namespace kernlight::viewer {

/// How much an edit of the chain changes.
enum class Change {
    number,    ///< The levels stay, so that its effect shows.
    meaning,   ///< The levels are set again.
    structure, ///< And the controls are made again.
};

class Workbench {
public:
    struct Listener {
        /// The job, or the report, has changed. `isRoutine`: only by the next frame of a stream.
        std::function<void(bool isRoutine)> changed;
        std::function<void(const Report&)> foundLevels;
        std::function<void(const QString& path)> opened;
        std::function<void(const QString& text)> failed;
    };

    Workbench(const Options& options, Listener listener);
    /// With the kernel or chain that the command line names, and its NAME=VALUE words.
    void start(const Options& options);

    WorkbenchState state() const { return state_; }
    const Job& job() const { return job_; }
    const Document& document() const { return job_.document; }
    const Report& report() const { return report_; }
    Engine& engine() { return engine_; }
    const Engine& engine() const { return engine_; }
    /// Whether the report is of an earlier chain.
    bool isBehind() const { return engine_.isBusy() && reportedVersion_ != job_.version; }
    /// Of the source; empty for the camera.
    const QStringList& paths() const { return paths_; }
    /// Those, or else the camera as the command line names it.
    QStringList sourceNames() const
    {
        return isCamera() ? QStringList{"camera:" + job_.camera.choice.source} : paths_;
    }
    /// The source's format, with the channels, slices and time points that the chain's inputs have together.
    StackDesc axes() const;
    /// What the user should know about the result, a sentence for each.
    QStringList notices() const;
    /// Counts the user's changes of the chain, such as opening another.
    quint64 userEdits() const { return userEdits_; }
    /// The one of `paths` that has the plane on show.
    QString fileOnShow() const;
    /// In a whole volume too, where the selection has none.
    qint64 sliceOnShow() const { return sliceOnShow_; }
    void setSliceOnShow(qint64 slice) { sliceOnShow_ = slice; }
    /// Changes with each Change::structure.
    quint64 structure() const { return structure_; }

    /// A file, a folder, or the files of a series.
    void openSource(const QStringList& paths, const SourceOptions& options = {});
    void openChain(const QString& path);
    /// From the file `path`. If its source can be read, `opened` follows, before the chain runs.
    void openWork(const Work& work, const QString& path, const std::function<void()>& opened);
    /// Throws Error.
    void saveWork(const QString& path, const QJsonObject& view, const QJsonObject& measuring);
    /// Throws Error. What `kernlight run` would refuse in it is told later, as a failure.
    void saveChain(const QString& path);
    /// The image on show, with its pixel size. On success `saved` gets a note, if there is one. Throws Error.
    void saveImage(const QString& path, const std::function<void(const QString& note)>& saved);
    /// Throws Error if one of these files is read by the chain.
    void refuseInputs(const QStringList& outputs) const;
    bool isSaving() const { return saves_.use_count() > 1; }

    bool isCamera() const { return !job_.selection.source; }
    /// Such as "simulated" or "replay:FILE". A failure is told in the report.
    void openCamera(const QString& source);
    /// A camera whose frames have ended is opened again.
    void setCameraPlaying(bool playing);
    /// The camera is opened again, and plays.
    void setKeepsMosaic(bool keeps);
    /// Or runs a command. `done` gets why the camera refused, or nothing.
    void setFeature(const FeatureValue& feature, const std::function<void(const QString&)>& done);
    bool isSettingFeatures() const { return !featuresToSet_.isEmpty(); }
    /// Begins to take the "dark" or "flat" frame, which then goes to flat_field. An empty name gives that up.
    void takeCorrection(const QString& input);
    /// Its file; empty if the chain has none.
    QString correctionFile(const QString& input) const;
    /// The chain then reads the copy. Throws Error.
    void saveCorrection(const QString& input, const QString& path);
    /// Until it has ended, the chain stays as it is, and its changes wait.
    void startRecording(const RecordingWish& wish);
    void stopRecording();
    /// Until its files are complete.
    bool isRecording() const { return recordedJob_.has_value(); }

    void edit(Change change, const std::function<void(Document&)>& action);
    /// Of the edits since the chain was opened or cleared.
    const History& history() const { return history_; }
    void undo();
    void redo();
    void clearChain();
    void select(const Selection& selection);
    /// Of the source, until another is opened. None goes back to the file's own.
    void setPixelSize(const std::optional<PixelSize>& size);
    void show(const QString& image);
    void setLook(const Look& look);
    void setCompares(bool compares);
    void setDevice(const std::string& selector);
    /// A kernel's file has changed.
    void reload();
    /// Stops going through a file's time points.
    void stop();
    void findLevels();
    /// Whether only `findLevels` sets the levels.
    void setLevelsLocked(bool locked) { areLevelsLocked_ = locked; }

private:
    void handle(WorkbenchEvent event) { state_ = stateAfter(state_, event); }
    void submit();
    void submitChange(bool setsLevels);
    void edited(Change change);
    void receiveCompiled(const Report& report);
    void receive(const Job& job, const Report& report);
    void takeKernels(const Report& report);
    bool applyCommandLine();

    void takeCamera(const CameraChoice& choice);
    void sendFeature();
    /// True if it has changed the job.
    bool followCamera(const Job& job, const CameraStatus& status);
    void useCorrection(const AveragingStatus& taken);
    void copyInputFile(const QString& name, const QString& path);
    /// Copies the frames that only the viewer holds beside a work file.
    void keepCorrections(const QString& workPath);

    void takeSource(const std::shared_ptr<const Source>& source);
    void takeDocument(const Document& document);
    void readChain(const QString& path);
    /// `task` reads a file. The workbench is `opening` until its answer has come.
    void postOpening(const Engine::Task& task);

    Listener listener_;
    WorkbenchState state_ = WorkbenchState::ready;
    int openings_ = 0; ///< How many are under way.
    /// Until every step's kernel has compiled, and so told what its NAME=VALUE words mean.
    std::optional<Options> commandLine_;
    Job job_;
    History history_;
    Report report_;
    ChainVersion reportedVersion_;
    QStringList paths_;
    bool isSourceReplaced_ = false; ///< Another source was opened since the chain was last edited.
    QStringList leftBehind_;        ///< As Work::leftBehind, until the work is saved again.
    quint64 structure_ = 0;
    quint64 userEdits_ = 0;
    qint64 sliceOnShow_ = 0;
    std::shared_ptr<int> saves_ = std::make_shared<int>(); ///< Each save that has not ended holds a copy.
    bool areLevelsLocked_ = false;

    /// The first is on its way. So a slider cannot pile up more than the camera can set.
    QList<std::pair<FeatureValue, std::function<void(const QString&)>>> featuresToSet_;
    std::optional<Job> recordedJob_;
    std::optional<QTemporaryDir> corrections_; ///< Holds the dark and flat frames until they are saved.
    int correctionsTaken_ = 0;
    quint64 editsAtCorrection_ = 0;
    Engine engine_;
};

} // namespace kernlight::viewer
