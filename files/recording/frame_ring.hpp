// A ring of buffers between the threads that offer frames and one that writes them. The lock is never held
// during a copy or a write.
#pragma once

#include "recording_files.hpp"

#include <kernlight/recorder.hpp>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

namespace kernlight::files {

/// The memory for one frame: `pinned` if the recorder has a device, and otherwise `plain`.
struct FrameBuffer {
    enum class Stage { filling, in_memory, downloading, abandoned };

    std::byte* pixels() { return pinned ? pinned.data<std::byte>() : plain.data(); }

    std::vector<std::byte> plain;
    HostBuffer pinned;
    Event downloaded;
    Stage stage = Stage::filling;
    FrameTimes times;
};

class FrameRing {
public:
    FrameRing(const std::string& path, const ImageDesc& desc, const RecorderOptions& options);

    /// `fill` is given a free buffer, if there is one, and returns its next stage.
    bool add(double timestamp, const std::function<FrameBuffer::Stage(FrameBuffer&)>& fill);
    bool wait_for_room(std::uint32_t timeout_ms);
    void set_next_number(std::uint64_t number);
    /// The writing thread's loop. It returns once the recording is finished.
    void write_all();
    RecorderCounts counts();
    void finish(std::uint32_t timeout_ms);
    /// Finishes and waits, unless `finish` was called. It reports no failure.
    void finish_if_forgotten();

    const ImageDesc frame;
    const std::uint64_t frame_bytes;
    const bool takes_images;

private:
    /// Runs `work` without the lock, unless something has failed, and keeps its failure.
    void run_unlocked(std::unique_lock<std::mutex>& lock, const std::function<void()>& work);

    std::vector<FrameBuffer> buffers_;
    RecordingFiles files_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t oldest_ = 0;
    std::uint64_t offered_ = 0;
    RecorderCounts counts_;
    bool finishing_ = false;
    bool finished_ = false;
    std::optional<Error> failure_;
};

} // namespace kernlight::files
