// The viewer's camera, with what takes each of its frames: a recording, and a dark or flat frame. It lives on
// the processing thread. What goes wrong with any of these is told in the status; only the device's
// failures are thrown.
#pragma once

#include "engine/session.hpp"
#include "frame_mean.hpp"
#include "live_recording.hpp"

#include <kernlight/camera_stream.hpp>

#include <QElapsedTimer>

namespace kernlight::viewer {

class LiveCamera {
public:
    /// Opens, plays, pauses and records as wished. Call `detach` before the session ends.
    void follow(const CameraWish& wish, const Session& session);
    /// Lets go of the device, and keeps the camera open. `why` ends a recording.
    void detach(const QString& why);
    void close();
    /// Throws Error. False for a command, which has no value to remember.
    bool set(const QString& feature, const QString& text);

    bool wantsFrames() const { return stream_ && !status_.hasEnded && (isPlaying_ || !frame_.image); }
    /// Takes the next frame, if one comes in time.
    bool next(std::uint32_t timeoutMs);
    /// Call it once for each frame, when the chain has been run on it, or has failed.
    void chainHasRun(const QString& error);
    /// Its image is empty until the first has come.
    const LiveFrame& frame() const { return frame_; }
    /// As it is now.
    const CameraStatus& status();

private:
    void open(const CameraWish& wish);
    void readFeatures();
    void readFeature(const std::string& name);
    void readCounts();
    void end(const QString& error);
    std::optional<StreamFrame> grab(std::uint32_t timeoutMs);
    void take(const StreamFrame& taken);
    /// The frames that have come so far and are yet to be taken. A source that waits has none that are old.
    quint64 backlog() const { return waits_ || !isStarted_ ? 0 : stream_->counts().waiting; }

    void startOrStop();
    void followRecording(const std::shared_ptr<const RecordingWish>& wish);
    void openRecording();
    void record();
    void endRecording(const QString& error);
    void beginAveraging();
    void average();

    const Session* session_ = nullptr;
    Camera camera_;
    bool waits_ = false; ///< As CameraInfo::waits.
    std::string region_;
    bool hasOldFeatures_ = false;
    std::optional<CameraStream> stream_;
    bool isPlaying_ = false;
    bool isStarted_ = false;
    LiveFrame frame_;
    FrameInfo info_;
    CameraStatus status_;

    quint64 skipped_ = 0;
    quint64 lostAtSkip_ = 0;
    std::int64_t openedNs_ = 0;
    QElapsedTimer sinceFrame_;
    QElapsedTimer sinceRate_;
    quint64 framesAtRate_ = 0;

    /// These numbers are of `status_.frames`.
    std::optional<LiveRecording> recording_;
    quint64 recordsAfter_ = 0;
    std::optional<quint64> recordsUntil_;
    std::optional<FrameMean> mean_;
    quint64 averagesAfter_ = 0;
};

} // namespace kernlight::viewer
