// What the window asks of a camera, and what it hears back. They travel in a Job and a Report.
#pragma once

#include "chain/document.hpp"

#include <kernlight/abi/camera.hpp>

namespace kernlight::viewer {

inline constexpr char simulatedCamera[] = "simulated";
/// How many raw frames make a dark or a flat frame.
inline constexpr int framesToAverage = 16;

/// In place of a value.
inline constexpr char runCommand[] = "<run>";

struct FeatureValue {
    QString name;
    QString text;

    bool operator==(const FeatureValue&) const = default;
};

/// A camera, as a work file keeps it.
struct CameraChoice {
    QString source = simulatedCamera;
    QList<FeatureValue> features{}; ///< That the user has set, the latest last.
    bool keepsMosaic = false;       ///< As in StreamOptions.

    /// Such as "Simulated camera" or "Replay of run.tif".
    QString title() const;
    /// The file of a replay, or the folder or wildcard that is followed; otherwise empty.
    QString path() const;
    /// Does nothing if it has none.
    void changePath(const std::function<QString(const QString&)>& change);
    bool operator==(const CameraChoice&) const = default;
};

struct RecordingWish {
    QString stack{}; ///< Empty if only tables are recorded.
    bool isRaw = false;
    QMap<QString, QString> tables{}; ///< The files, by the tables' names in the chain.
    bool replaces = false;
    bool turnsToMosaic = false; ///< It sets CameraChoice::keepsMosaic.

    /// To `path`, a stack or a CSV file, and each of these tables to a file beside it.
    static RecordingWish ofResult(const QString& path, const QStringList& tableNames);
    /// All that it writes, the stack first.
    QStringList files() const;
};

struct AveragingWish {
    QString input; ///< Of flat_field: "dark" or "flat".
    QString path;
    QString noFlatPath{}; ///< If not empty, gets a flat frame that corrects nothing.
};

struct CameraWish {
    CameraChoice choice;
    quint64 opening = 1; ///< When it changes, the camera is opened afresh, and given the features.
    bool isPlaying = true;
    /// Each of these two begins when it is new, and ends when it is null.
    std::shared_ptr<const RecordingWish> recording;
    std::shared_ptr<const AveragingWish> averaging;
    quint64 recordings = 0; ///< That were asked for so far, which tells the jobs from before the latest.
};

/// Of the latest recording.
struct RecordingStatus {
    std::shared_ptr<const RecordingWish> wish{};
    bool isActive = false;
    quint64 written = 0;
    quint64 dropped = 0; ///< On their way to the disk.
    quint64 missed = 0;  ///< Lost or incomplete before that.
    QString error{};

    bool operator==(const RecordingStatus&) const = default;
};

/// Of the latest dark or flat frame.
struct AveragingStatus {
    std::shared_ptr<const AveragingWish> wish{};
    int frames = 0; ///< With framesToAverage, its file is written.
    QString error{};

    bool operator==(const AveragingStatus&) const = default;
};

struct CameraStatus {
    quint64 opening = 0;
    quint64 acquisition = 0;                                    ///< As in Selection.
    std::shared_ptr<const std::vector<FeatureInfo>> features{}; ///< Null unless it is open.
    bool hasEnded = false;                                      ///< As a replay does, or with `error`.
    QString error{};
    QStringList refusals{}; ///< Of the choice's features.

    quint64 frames = 0; ///< That went through the chain.
    quint64 lost = 0;
    quint64 incomplete = 0;
    QString whyIncomplete{};
    double framesPerSecond = 0;
    int silentSeconds = 0; ///< How long it has waited for the next frame.

    RecordingStatus recording{};
    AveragingStatus averaging{};

    /// Empty if it has no such feature.
    QString valueOf(const char* feature) const;
    bool isBayer() const { return valueOf("PixelFormat").startsWith("Bayer"); }
    /// What a camera that plays is waiting for, if that is worth telling.
    QString waitText() const;
    bool operator==(const CameraStatus&) const = default;
};

} // namespace kernlight::viewer
