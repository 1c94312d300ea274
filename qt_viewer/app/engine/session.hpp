// An open device, and all that the viewer keeps on it. It lives on the processing thread.
#pragma once

#include "channel_run.hpp"

namespace kernlight::viewer {

/// Runs the chain on the frame that is selected, once for each channel. A result that sums up a file's time
/// points comes from a second set of runs, which goes through all of them.
class Session {
public:
    /// Every wait ends soon after `stopping` is set. Like each method, throws Error.
    Session(const std::string& selector, const DeviceRules& rules, const std::atomic<bool>& stopping);

    const Device& device() const { return device_.device(); }
    const Queue& queue() const { return device_.queue(); }
    const DeviceQueue& deviceQueue() const { return device_; }
    std::uint32_t timeLimitMs() const { return device_.timeLimitMs(); }

    /// Compiles the steps that are new or were reloaded, and tells the job's document their kernels. True if
    /// there were any.
    bool compile(Job& job, Report& report);
    /// Runs the chain, unless nothing has changed, and goes on through time for a moment if a result needs
    /// that. What fails in a step is reported, and not thrown, unless the device is gone. With an earlier
    /// session's `crash`, that step fails again without running.
    void run(const Job& job, const LiveFrame& frame, Report& report, const StepCrash* crash);
    /// Queues the last run again for the camera's next frame, and waits for nothing. False, having done
    /// nothing, if that frame needs a `run`. The next `run` of the same frame only waits and reports.
    bool runAhead(const LiveFrame& frame);
    bool isAhead() const { return isAhead_; }
    /// After a failure in those frames.
    void abandonFrames();
    /// How long the device took for the last run.
    double milliseconds() const;

    /// As Report::shown; empty unless the last run went without an error.
    QString shownName() const { return subject_ && report_.error.isEmpty() ? report_.shown : QString(); }
    /// Of the last run's first channel. It waits for the device.
    PlacedTable table(const QString& name) const;

    /// Of the last run, one for each channel that ran.
    std::vector<Image> images(const QString& name) const;
    std::vector<Image> sourceImages() const { return images(inputs_.sourceName()); }
    struct Picture {
        std::vector<Image> images;
        Image objects; ///< To be outlined over them; may be empty.
    };
    /// What is drawn for the report's `shown`, which the report is told. These are in session_picture.cpp.
    Picture picture(const Job& job, Report& report);
    /// With the chosen part in place of a complex image.
    std::vector<Image> realImages(std::vector<Image> images, const Look& look);
    /// The image that the last run showed, with all its channels. Refuses if that is no result. Gives a
    /// note if the values had to be rounded.
    QString save(const QString& path) const;

private:
    /// A chain and the pixels that went through it.
    struct Subject {
        ChainVersion version;
        Selection selection;

        bool operator==(const Subject&) const = default;
    };

    void runFrame(const RunContext& context, const std::optional<Subject>& before);
    void runChannels(const RunContext& context, bool keepsState);
    qint64 slicesNeededAround(const RunContext& context) const;
    void reportFrame(const RunContext& context);
    void goThroughTime(const RunContext& context);
    bool hasResultOverTime() const;
    /// From the run that holds the result of that name.
    ChainRun::Output output(std::size_t channel, const QString& name) const;
    TablePlaces placesOf(const Measurements& table, std::size_t run, const QString& name) const;
    /// And tells the report their columns.
    std::vector<NamedTable> readTables(const Document& document);

    DeviceQueue device_;
    StepKernels kernels_;
    ChainInputs inputs_;
    ComplexParts complexParts_;
    bool isCold_ = true; ///< Whether a kernel or the source is new, so that a driver may yet have to compile.

    std::optional<Subject> subject_; ///< Of `frameRuns_`; empty if they ended in an exception.
    bool isAhead_ = false;
    WiredChain chain_;
    std::vector<ChannelRun> frameRuns_;
    qint64 slice_ = 0;        ///< The selected one, with Whole volume off.
    qint64 slicesAround_ = 0; ///< How many the runs then get on each side of it.

    std::optional<Subject> timeSubject_; ///< Of `timeRuns_`, at time 0.
    std::vector<ChannelRun> timeRuns_;

    Report report_;
};

} // namespace kernlight::viewer
