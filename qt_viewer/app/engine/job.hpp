// What the window asks of the processing thread, and what it hears back. Both are plain copies.
#pragma once

#include "camera/camera_wish.hpp"
#include "editor/diagnostic.hpp"
#include "look.hpp"

#include <kernlight/placed_table.hpp>
#include <kernlight/qt/frame.hpp>
#include <kernlight/qt/levels.hpp>

#include <QStringList>

namespace kernlight::viewer {

/// How the paths of a source are read.
struct SourceOptions {
    std::optional<RawLayout> raw{};
    bool isNumbered = false; ///< The one path stands for the numbered series that it is part of.
    PlaneChoice planes{};    ///< The part of it that the command line chose.
    OpenOptions open{};
    std::optional<PixelSize> pixelSize{}; ///< That its Selection starts with.
};

/// An open file or series.
struct Source {
    std::vector<std::string> files;
    std::shared_ptr<const StackReader> reader;
    SourceOptions options{};
};

/// Which pixels go into the chain. The places count along the axes of the chain's inputs.
struct Selection {
    std::shared_ptr<const Source> source{}; ///< Null: the camera.
    quint64 acquisition = 0; ///< These two are of the camera's LiveFrame, and the engine sets them.
    quint64 frame = 0;
    qint64 channel = 0;
    qint64 z = 0;
    qint64 time = 0;
    bool allChannels = false;             ///< Each through the chain by itself.
    bool allSlices = false;               ///< As one volume.
    std::optional<PixelSize> pixelSize{}; ///< The user's, in place of the files' own.
    quint64 restarts = 0;                 ///< When it changes, the chain's state starts afresh.

    /// Whether all the channels are run, where there are that many.
    bool blends(qint64 channels) const { return allChannels && channels <= maxChannels; }
    bool operator==(const Selection&) const = default;
};

/// Changes whenever the chain may give another result for the same pixels.
struct ChainVersion {
    quint64 edits = 0;   ///< Of the document.
    quint64 reloads = 0; ///< Of the kernels' files.

    bool operator==(const ChainVersion&) const = default;
};

struct Job {
    std::string device;
    Document document;
    ChainVersion version;
    Selection selection;
    CameraWish camera; ///< If the selection has no source.
    QString show;      ///< An image of the chain; empty for its result.
    Look look;
    bool onlyCompiles = false;
    bool compares = false; ///< Whether the input is shown too.
    bool findsLevels = false;
};

struct StepReport {
    QList<Diagnostic> diagnostics;
    bool isStale = false;    ///< Its source has errors, so an earlier version runs, if there is one.
    QStringList files;       ///< Its source, and what that includes.
    QStringList kernelNames; ///< Of its source.
    QString kernelName;
    std::optional<double> milliseconds;
};

struct NamedTable {
    QString name;  ///< As in the chain, with its channel if there are several.
    QString title; ///< The same by its step, such as "regions, channel 1".
    std::shared_ptr<const PlacedTable> table;
    TablePlaces places;
};

/// How many of a file's time points have gone into the results that sum them all up, such as a projection
/// along time. Each job adds some. Both numbers are 0 if the chain has no such result.
struct TimeProgress {
    qint64 done = 0;
    qint64 total = 0;

    bool isComplete() const { return done == total; }
};

struct Report {
    QString selector;
    QString deviceName;
    std::map<int, KernelOutline> kernels; ///< These two are by a step's id.
    std::map<int, StepReport> steps;

    QString error;          ///< Why the result is missing.
    int failedStep = 0;     ///< An id.
    bool isLost = false;    ///< The device was given up.
    bool isRetried = false; ///< A kernel has compiled since, and runs, so the error may hold no more.
    QString notice;         ///< What the user should know of a result that is there.
    QString printed;        ///< By the kernels, for this frame.

    std::shared_ptr<const Source> source; ///< The job's.
    std::optional<StackDesc> axes;        ///< As InputSet::axes; unknown if the inputs could not be matched.
    PlaneIndex origin;                    ///< As InputSet::origin.
    TimeProgress progress;
    bool isSliceBySlice = false;  ///< The chain gets one slice of several, and none of its neighbours.
    bool slicesAreFrames = false; ///< Then its state goes on from slice to slice, for lack of time points.
    /// The steps whose state is not that of one series, and so goes on to a batch's next file.
    QStringList stepsWithLastingState;

    CameraStatus camera;

    QString shown;                      ///< After an error, the last image that was made.
    bool isShownOverTime = false;       ///< It sums up time points.
    Format storedFormat = Format::none; ///< Of `shown`.
    bool showsObjects = false;          ///< `shown` is labels or a mask.
    bool hasObjects = false;            ///< Some image of the chain is.
    DrawnImage drawn;
    PixelPlaces drawnPlaces;
    Objects objects; ///< That are drawn.
    ObjectLook objectLook;
    ImageDesc input;
    ImageDesc image; ///< These two are as they are drawn.
    PixelSize pixelSize;
    std::vector<NamedTable> tables;
    QMap<QString, QStringList> columns; ///< That each table has of its own, by its name in the chain.
    std::vector<Levels> levels;         ///< These two have one for each channel, if they were asked for.
    std::vector<Levels> inputLevels;

    /// Why the image on show cannot be saved as a result; empty if it can.
    QString obstacleToSaving() const
    {
        if (shown.isEmpty() || !error.isEmpty())
            return "there is no result to save until the chain runs without an error";
        if (isShownOverTime && !progress.isComplete())
            return QString("the result has only %1 of %2 time points so far: save it once it has them all")
                .arg(progress.done)
                .arg(progress.total);
        return {};
    }
};

} // namespace kernlight::viewer
