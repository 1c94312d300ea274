// The viewer's state, apart from its widgets: what is open, the chain, and the last report. Every change goes
// to the engine from here.
#pragma once

#include "engine.hpp"
#include "options.hpp"

#include <QDeadlineTimer>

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
    /// With the kernel or chain that the options name.
    void start();

    const Job& job() const { return job_; }
    const Document& document() const { return job_.document; }
    const Report& report() const { return report_; }
    Engine& engine() { return engine_; }
    /// Whether the report is of an earlier chain.
    bool isBehind() const
    {
        return engine_.isBusy() && reportedVersion_ != std::pair(job_.edits, job_.reloads);
    }
    /// Of the stack; empty for the simulated camera.
    const QStringList& paths() const { return paths_; }
    /// Changes with each Change::structure.
    quint64 structure() const { return structure_; }

    /// A file, a folder, or the files of a series; with `isNumbered`, the series that one file is part of.
    /// None: the simulated camera.
    void openStack(const QStringList& paths, const std::optional<RawLayout>& raw = {},
                   bool isNumbered = false);
    void openChain(const QString& path);
    /// Throws Error. What `kernlight run` would refuse in it is told later, as a failure.
    void saveChain(const QString& path);
    /// The image on show, with its pixel size. `saved` follows on success.
    void saveImage(const QString& path, const std::function<void()>& saved);

    bool isSaving() const { return saves_.use_count() > 1; }

    void edit(Change change, const std::function<void(Document&)>& action);
    /// Of the edits since the chain was opened or cleared.
    bool canUndo() const { return !earlier_.empty(); }
    bool canRedo() const { return !later_.empty(); }
    void undo() { travel(earlier_, later_); }
    void redo() { travel(later_, earlier_); }
    void clearChain();
    void select(const Selection& selection);
    void show(const QString& image);
    void setCompares(bool compares);
    void setDevice(const std::string& selector);
    /// A kernel's file has changed.
    void reload();
    void findLevels();
    /// Whether only `findLevels` sets the levels.
    void setLevelsLocked(bool locked) { areLevelsLocked_ = locked; }

private:
    void submit(bool relevels);
    void receive(const Job& job, const Report& report);
    void receiveCompiled(const Report& report);
    void edited(Change change);
    void travel(std::deque<Document>& from, std::deque<Document>& to);
    void applyOptions();
    /// Nothing runs until it is done, since it would run on what is about to be replaced.
    void postOpening(const Engine::Task& task);

    Listener listener_;
    std::optional<Options> pending_; ///< Until the kernels have told what its words mean.
    Job job_;
    std::deque<Document> earlier_;
    std::deque<Document> later_;
    QDeadlineTimer tuning_; ///< Until then, a change of a number is undone with the last.
    Report report_;
    QStringList paths_;
    quint64 structure_ = 0;
    std::pair<quint64, quint64> reportedVersion_;
    int openings_ = 0;
    std::shared_ptr<int> saves_ = std::make_shared<int>(); ///< Each save that has not ended holds a copy.
    bool areLevelsLocked_ = false;
    Engine engine_;
};

} // namespace kernlight::viewer
