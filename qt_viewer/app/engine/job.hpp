// What the window asks of the processing thread, and what it hears back. Both are plain copies.
#pragma once

#include "chain/document.hpp"

#include <kernlight/qt/levels.hpp>
#include <kernlight/stack_files.hpp>

#include <QStringList>

namespace kernlight::viewer {

/// Which pixels go into the chain.
struct Selection {
    std::shared_ptr<const StackReader> stack{}; ///< Null: the simulated camera.
    double seconds = 0;                         ///< The camera's.
    qint64 channel = 0;
    qint64 z = 0;
    qint64 time = 0;
    bool allChannels = false; ///< Each through the chain by itself.
    bool allSlices = false;   ///< As one volume.

    bool operator==(const Selection&) const = default;
};

struct Job {
    std::string device;
    Document document;
    quint64 edits = 0;   ///< Changes with the document.
    quint64 reloads = 0; ///< Changes with the kernels' files.
    Selection selection;
    QString show;          ///< An image of the chain; empty for its result.
    bool compiles = false; ///< And runs nothing.
    bool compares = false; ///< Whether the input is shown too.
    bool findsLevels = false;
};

struct StepReport {
    QString messages;        ///< The compiler's errors or warnings.
    bool isStale = false;    ///< Its source has errors, so an earlier version runs, if there is one.
    QStringList files;       ///< Its source, and what that includes.
    QStringList kernelNames; ///< Of its source.
    QString kernelName;
    std::optional<double> milliseconds;
};

struct NamedTable {
    QString name;
    std::shared_ptr<const Measurements> values;
    std::string
        unit; ///< Of its lengths, areas and volumes; empty if it has none, or the source no pixel size.
};

struct Report {
    QString selector;
    QString deviceName;
    std::map<int, Parameters> parameters; ///< These two are by a step's id.
    std::map<int, StepReport> steps;
    ChosenFormats formats;

    QString error;          ///< Why the result is missing.
    int failedStep = 0;     ///< An id.
    bool isLost = false;    ///< The device was given up, and the chain waits for the user's next change.
    bool isRetried = false; ///< A kernel has compiled since, and runs, so the error may hold no more.

    std::shared_ptr<const StackReader> stack; ///< The job's.
    QString shown;                            ///< After an error, the last image that was made.
    ImageDesc input;
    ImageDesc image;
    PixelSize pixelSize;
    std::vector<NamedTable> tables;
    std::vector<Levels> levels; ///< These two have one for each channel, if they were asked for.
    std::vector<Levels> inputLevels;
};

} // namespace kernlight::viewer
