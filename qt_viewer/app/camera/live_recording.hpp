// The files of one recording: a stack, and a CSV file for each table. Everything throws Error.
#pragma once

#include "camera_wish.hpp"

#include <kernlight/camera_recording.hpp>

namespace kernlight::viewer {

class Session;

class LiveRecording {
public:
    explicit LiveRecording(std::shared_ptr<const RecordingWish> wish) : wish_(std::move(wish)) {}

    bool isRaw() const { return wish_->isRaw; }
    bool isOpen() const { return isOpen_; }
    /// Makes the files and takes the memory, which takes a while. `frame` is what the camera gives, of that
    /// `region`. A result is like the image that the session shows, and stays that one.
    void open(const Session& session, const ImageDesc& frame, const std::string& region);
    /// Whether the stack can take a frame, after waiting that long for it.
    bool waitForRoom(std::uint32_t timeoutMs) const { return !stack_ || stack_->wait_for_room(timeoutMs); }
    /// The frame, or what the session's last run has made of it. The recording must be open.
    void add(const Session& session, const Image& frame, const FrameInfo& info);
    /// Completes all the files that it can, and gives the first failure in place of throwing it.
    QString finish();
    RecordingStatus status() const;

private:
    std::shared_ptr<const RecordingWish> wish_;
    bool isOpen_ = false;
    QString image_; ///< In the chain.
    std::optional<ImageRecording> stack_;
    std::map<QString, TableRecording> tables_;
    quint64 frames_ = 0;
    quint64 missed_ = 0;
};

} // namespace kernlight::viewer
