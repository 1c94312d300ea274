#include "frame_ring.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/deadline.hpp>
#include <kernlight/support/extents.hpp>

#include <algorithm>
#include <utility>

namespace kernlight::files {

namespace {

std::vector<FrameBuffer> make_buffers(std::uint64_t frame_bytes, const RecorderOptions& options)
{
    if (options.buffers > 65536)
        throw Error(Result::limit_exceeded, "a recorder has at most 65536 buffers");
    if (frame_bytes > PTRDIFF_MAX)
        throw std::bad_alloc();
    const auto usual =
        static_cast<std::uint32_t>(std::clamp<std::uint64_t>((256 << 20) / frame_bytes, 4, 256));
    std::vector<FrameBuffer> buffers(options.buffers > 0 ? options.buffers : usual);
    for (FrameBuffer& buffer : buffers) {
        if (options.device) {
            buffer.pinned = options.device.create_host_buffer(frame_bytes);
            buffer.downloaded = options.device.create_event();
        } else {
            buffer.plain.resize(static_cast<std::size_t>(frame_bytes));
        }
    }
    return buffers;
}

/// False if the device was lost, and the frame with it. The recording goes on, since the device may recover.
bool await_download(const FrameBuffer& buffer)
try {
    // Not the event's wait, which would take a kernel's fault away from the queue's owner.
    support::Deadline(wait_forever).poll([&] { return buffer.downloaded.done(); });
    return true;
} catch (const Error& error) {
    if (!loses_device(error.code()) && error.code() != Result::contents_lost)
        throw;
    return false;
}

} // namespace

FrameRing::FrameRing(const std::string& path, const ImageDesc& desc, const RecorderOptions& options)
    : frame(desc), frame_bytes(support::byte_count(desc)), takes_images(options.device),
      buffers_(make_buffers(frame_bytes, options)), files_(path, desc, options)
{
}

bool FrameRing::add(double timestamp, const std::function<FrameBuffer::Stage(FrameBuffer&)>& fill)
{
    std::unique_lock lock(mutex_);
    if (failure_) {
        ++counts_.dropped;
        throw Error(*failure_);
    }
    if (finishing_)
        support::refuse("the recording is finished: make a new recorder for more frames");
    const std::uint64_t number = offered_++;
    if (counts_.waiting == buffers_.size()) {
        ++counts_.dropped;
        return false;
    }
    FrameBuffer& buffer = buffers_[static_cast<std::size_t>((oldest_ + counts_.waiting++) % buffers_.size())];
    buffer.stage = FrameBuffer::Stage::filling;
    buffer.times = {number, std::chrono::steady_clock::now(), timestamp};
    lock.unlock();

    const auto hand_over = [&](FrameBuffer::Stage stage) {
        lock.lock();
        buffer.stage = stage;
        changed_.notify_all();
    };
    try {
        hand_over(fill(buffer));
    } catch (...) {
        hand_over(FrameBuffer::Stage::abandoned);
        throw;
    }
    return true;
}

bool FrameRing::wait_for_room(std::uint32_t timeout_ms)
{
    std::unique_lock lock(mutex_);
    // Once it is finishing, `add` refuses at once, and the buffers may be going.
    return changed_.wait_until(lock, support::Deadline(timeout_ms).end(),
                               [&] { return finishing_ || counts_.waiting < buffers_.size(); });
}

void FrameRing::set_next_number(std::uint64_t number)
{
    const std::scoped_lock lock(mutex_);
    offered_ = number;
}

void FrameRing::write_all()
{
    std::unique_lock lock(mutex_);
    for (;; oldest_ = (oldest_ + 1) % buffers_.size()) {
        FrameBuffer& buffer = buffers_[oldest_];
        changed_.wait(lock, [&] {
            return counts_.waiting > 0 ? buffer.stage != FrameBuffer::Stage::filling : finishing_;
        });
        if (counts_.waiting == 0)
            break;
        bool written = false;
        const auto write = [&] {
            if (buffer.stage == FrameBuffer::Stage::downloading && !await_download(buffer))
                return;
            files_.append({buffer.pixels(), static_cast<std::size_t>(frame_bytes)}, buffer.times);
            written = true;
        };
        if (buffer.stage != FrameBuffer::Stage::abandoned)
            run_unlocked(lock, write);
        --counts_.waiting;
        ++(written ? counts_.written : counts_.dropped);
        changed_.notify_all();
    }
    run_unlocked(lock, [&] { files_.close(); });
    // The process may exit as soon as `finish` returns, so the pinned buffers go back to the driver first.
    lock.unlock();
    files_.leave();
    buffers_.clear();
    lock.lock();
    finished_ = true;
    changed_.notify_all();
}

RecorderCounts FrameRing::counts()
{
    const std::scoped_lock lock(mutex_);
    return counts_;
}

void FrameRing::finish(std::uint32_t timeout_ms)
{
    std::unique_lock lock(mutex_);
    finishing_ = true;
    changed_.notify_all();
    if (timeout_ms == wait_forever)
        changed_.wait(lock, [&] { return finished_; });
    else if (!changed_.wait_for(lock, std::chrono::milliseconds(timeout_ms), [&] { return finished_; }))
        throw Error(Result::timeout, "the recording was not complete after " + std::to_string(timeout_ms) +
                                         " ms: " + std::to_string(counts_.waiting) +
                                         " frames are still being written");
    if (failure_)
        throw Error(*failure_);
}

void FrameRing::finish_if_forgotten()
{
    std::unique_lock lock(mutex_);
    if (std::exchange(finishing_, true))
        return;
    changed_.notify_all();
    changed_.wait(lock, [&] { return finished_; });
}

void FrameRing::run_unlocked(std::unique_lock<std::mutex>& lock, const std::function<void()>& work)
{
    if (failure_)
        return;
    std::optional<Error> failure;
    lock.unlock();
    try {
        work();
    } catch (const Error& error) {
        failure = error;
    } catch (const std::bad_alloc&) {
        failure.emplace(Result::out_of_memory, "the recorder ran out of memory");
    } catch (const std::system_error& error) {
        failure.emplace(Result::failed, std::string("the recorder cannot start a thread: ") + error.what());
    }
    lock.lock();
    failure_ = failure;
}

} // namespace kernlight::files
