#pragma once

#include <kernlight/abi/camera_driver.hpp>
#include <kernlight/cpp/device.hpp>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

namespace kernlight::core {

/// ICameras::now_ns.
std::int64_t arrival_clock() noexcept;

/// The buffers of one start, and the thread that takes the driver's frames. Frames keep it alive.
class CameraRing : public std::enable_shared_from_this<CameraRing> {
public:
    /// Starts the driver, which must stay open until `stop`.
    CameraRing(ICameraDriver& driver, const FrameLayout& layout, std::uint64_t buffer_bytes,
               const Device& device, std::uint32_t count);

    /// Call it once, before the last owner goes. Gives what the driver's stop gave.
    Result stop() noexcept;

    const FrameLayout& layout() const { return layout_; }
    CameraCounts counts() const;
    /// Nothing if none comes in time, and otherwise as ICamera::grab.
    std::optional<Ref<ICameraFrame>> grab(std::uint32_t timeout_ms);
    /// Why no frame comes, if that is known.
    std::string awaited() const;
    /// What has ended the frames, if that was a failure.
    std::optional<Error> failure() const;

private:
    class Frame;
    struct Waiting {
        std::uint32_t buffer;
        FrameInfo info;
    };

    void receive() noexcept;
    /// False after the last frame.
    bool take(const DriverFrame& frame, std::int64_t arrival_ns);
    FrameInfo count_whole(const DriverFrame& frame, std::int64_t arrival_ns);
    void give_back(std::uint32_t buffer) noexcept;
    void end(Result result) noexcept;

    const FrameLayout layout_;
    std::vector<HostBuffer> pinned_;
    std::vector<std::vector<std::byte>> ordinary_;
    std::vector<void*> memory_;
    std::atomic<std::size_t> held_{0}; ///< By grabbed frames.

    std::mutex driver_mutex_; ///< Keeps a frame's release apart from the driver's stop.
    ICameraDriver* driver_;   ///< Null once it is stopped.
    std::thread thread_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Waiting> waiting_;
    CameraCounts counts_;
    std::string awaited_;
    bool has_ended_ = false;
    Result ending_ = Result::ok;
    char ending_text_[2048] = {};
    FrameInfo first_;
    FrameInfo latest_;
    std::uint64_t latest_own_number_ = 0;
    std::uint64_t known_missed_ = 0; ///< What the driver has reported since the latest whole frame.
};

} // namespace kernlight::core
