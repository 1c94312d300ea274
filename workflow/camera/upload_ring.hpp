// The frames that are on their way to the device. Each keeps its camera's buffer until it has arrived.
#pragma once

#include "unpacker.hpp"

#include <array>
#include <deque>

namespace kernlight::workflow {

/// A frame is first *waiting*, when it may be uploaded ahead on a queue of the ring's own, and then *given*
/// to the caller's queue. One thread at a time may use the ring.
class UploadRing {
public:
    UploadRing(const Device& device, const StreamOptions& options);

    /// Drops the waiting frames, and gets ready for those of a new start.
    void restart(const FrameLayout& layout);

    bool has_waiting() const { return given_ < held_.size(); }
    bool is_full() const { return held_.size() >= depth_; }
    /// Gives the camera the buffers of the frames that have arrived. If no further frame can be given yet,
    /// it waits for the oldest, and gives false after the timeout.
    bool make_room(std::uint32_t timeout_ms);
    void add(CameraFrame frame);
    /// Starts the upload of the frame that was added last.
    void upload_ahead() { upload(held_.back()); }
    /// Queues the writing of the oldest waiting frame.
    StreamFrame give(const Queue& queue, const CameraStream::ImageFor& image_for);
    /// After a lost device was recovered. The waiting frames are uploaded again.
    void forget_device_work();

private:
    struct Slot {
        CameraFrame frame;
        Image image; ///< For its bytes, unless they go straight to the result.
        Event uploaded;
        Event taken; ///< From there on, neither the frame's buffer nor `image` is needed.
        bool is_uploaded = false;
    };

    void fit(Image& image, const ImageDesc& desc) const;
    void upload(Slot& slot);

    const Device device_;
    /// They take turns, so that no gap between one upload, its event and the next leaves the bus idle.
    std::array<Queue, 2> uploads_;
    const Unpacker unpacker_;
    const std::uint32_t buffers_;
    std::size_t depth_ = 1;
    std::deque<Slot> held_; ///< The oldest first.
    std::size_t given_ = 0; ///< How many of them.
    std::vector<Slot> spare_;
    Image own_image_;
};

} // namespace kernlight::workflow
