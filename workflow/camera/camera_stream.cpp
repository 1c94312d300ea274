#include <kernlight/camera_stream.hpp>

#include "upload_ring.hpp"

#include <kernlight/support/deadline.hpp>
#include <kernlight/support/text.hpp>

#include <atomic>
#include <mutex>

namespace kernlight {

namespace {

/// A grab waits in pieces of this length, so that it holds up no other thread for longer.
constexpr std::uint32_t grab_slice_ms = 50;
constexpr std::uint32_t layout_poll_ms = 10;

} // namespace

/// `control` is locked before `grabbing`, and no wait for a frame holds `control`.
struct CameraStream::State {
    enum class Phase { untouched, starting, running, stopped };

    State(Camera its_camera, Device its_device, const StreamOptions& its_options)
        : camera(std::move(its_camera)), device(std::move(its_device)), default_queue(device.default_queue()),
          options(its_options), ring(device, options)
    {
    }

    /// Throws any other failure. The camera's own words tell what it waits for.
    bool has_timed_out(Result result)
    {
        if (result != Result::timeout) {
            check(result, camera.get());
            return false;
        }
        const std::scoped_lock lock(timeout_mutex);
        timeout_text = camera.get()->last_error();
        return true;
    }

    std::optional<FrameLayout> known_layout()
    {
        FrameLayout layout;
        return has_timed_out(camera.get()->get_layout(&layout)) ? std::nullopt : std::optional(layout);
    }

    // These four need `control`.

    StreamCounts counts() const
    {
        if (!has_frames)
            return earlier;
        const std::uint64_t grabbed = grabbed_since_start; // First, so that it is no more than `whole`.
        const CameraCounts now = camera.counts();
        return {earlier.grabbed + grabbed, now.whole - grabbed, earlier.lost + now.lost,
                earlier.incomplete + now.incomplete, now.problem[0] ? now.problem : earlier.problem};
    }

    void stop(Phase next)
    {
        phase = next;
        camera.stop();
    }

    /// False while the layout is not known.
    bool finish_starting()
    {
        if (phase == Phase::running || phase == Phase::stopped)
            return true;
        const std::optional<FrameLayout> layout = known_layout();
        if (!layout)
            return false;
        const std::scoped_lock lock(grabbing);
        ring.restart(*layout);
        earlier = counts();
        earlier.lost += std::exchange(earlier.waiting, 0);
        grabbed_since_start = 0;
        has_frames = false;
        camera.start(device, options.buffers, 0);
        has_frames = true;
        ++starts;
        phase = Phase::running;
        return true;
    }

    void change(const std::string& name, const std::function<void()>& set)
    {
        if (phase != Phase::running || !(camera.feature(name).flags & FeatureInfo::needs_stop))
            return set();
        stop(Phase::starting);
        set(); // If it is refused, the next grab starts the camera.
        finish_starting();
    }

    // These three need `grabbing`.

    std::optional<StreamFrame> next(const support::Deadline& deadline, const Queue& queue,
                                    const ImageFor& image_for)
    {
        if (!ring.make_room(deadline.left()))
            return {};
        if (!ring.has_waiting()) {
            Ref<ICameraFrame> frame;
            if (has_timed_out(camera.get()->grab(deadline.left(), frame.put())))
                return {};
            if (!frame)
                return StreamFrame();
            ring.add(CameraFrame(std::move(frame)));
            // The wait may have been long, and a frame with none before it takes a quicker way.
            ring.make_room(0);
        }
        StreamFrame result = ring.give(queue, image_for);
        ++grabbed_since_start;
        upload_ahead();
        return result;
    }

    std::optional<StreamFrame> next_also_after_a_loss(const support::Deadline& deadline, const Queue& queue,
                                                      const ImageFor& image_for)
    try {
        return next(deadline, queue, image_for);
    } catch (const Error& error) {
        if (error.code() != Result::contents_lost)
            throw;
        ring.forget_device_work();
        return next(deadline, queue, image_for);
    }

    /// So that the bus stays busy also for a caller that waits for each frame's result.
    void upload_ahead()
    try {
        while (!ring.is_full() && camera.counts().waiting > 0) {
            std::optional<CameraFrame> frame = camera.try_grab(0);
            if (!frame || !*frame)
                return;
            ring.add(std::move(*frame));
            ring.upload_ahead();
        }
    } catch (const Error&) {
        return; // The caller must get the frame that it was given, and the failure comes again in its turn.
    }

    const Camera camera;
    const Device device;
    const Queue default_queue;
    const StreamOptions options;

    std::mutex control;
    Phase phase = Phase::untouched;
    std::uint64_t starts = 0;
    bool has_frames = false; ///< The latest start has succeeded.
    StreamCounts earlier;    ///< Before the latest start.

    std::timed_mutex grabbing;
    workflow::UploadRing ring;
    std::atomic<std::uint64_t> grabbed_since_start = 0;

    std::mutex timeout_mutex;
    std::string timeout_text = "timeout: the camera gave no frame in time";
};

CameraStream::CameraStream(Camera camera, Device device, const StreamOptions& options)
    : state_(std::make_unique<State>(std::move(camera), std::move(device), options))
{
    state_->camera.stop();
}

CameraStream::~CameraStream()
{
    // Before the ring lets go of buffers that are still being read.
    state_->camera.get()->stop();
}

const Camera& CameraStream::camera() const
{
    return state_->camera;
}

void CameraStream::set(const std::string& name, const std::string& text)
{
    const std::scoped_lock lock(state_->control);
    state_->change(name, [&] { camera().set(name, text); });
}

void CameraStream::set(const std::string& name, double number)
{
    const std::scoped_lock lock(state_->control);
    state_->change(name, [&] { camera().set(name, number); });
}

std::optional<ImageDesc> CameraStream::frame_desc() const
{
    const std::optional<FrameLayout> layout = state_->known_layout();
    return layout ? std::optional(image_desc_of(*layout, state_->options)) : std::nullopt;
}

void CameraStream::start()
{
    const std::scoped_lock lock(state_->control);
    state_->stop(State::Phase::starting);
    state_->finish_starting();
}

void CameraStream::stop()
{
    const std::scoped_lock lock(state_->control);
    state_->stop(State::Phase::stopped);
}

std::optional<StreamFrame> CameraStream::try_grab(std::uint32_t timeout_ms, const Queue& queue,
                                                  const ImageFor& image_for)
{
    State& state = *state_;
    const support::Deadline deadline(timeout_ms);
    do {
        std::unique_lock control(state.control);
        const bool is_known = state.finish_starting();
        const std::uint64_t starts = state.starts;
        const bool has_frames = state.has_frames;
        control.unlock();
        if (!is_known) {
            std::this_thread::sleep_for(std::chrono::milliseconds(std::min(deadline.left(), layout_poll_ms)));
            continue;
        }
        if (!has_frames)
            return StreamFrame();

        const support::Deadline slice(std::min(deadline.left(), grab_slice_ms));
        std::optional<StreamFrame> frame;
        if (const std::unique_lock turn(state.grabbing, slice.end()); turn)
            frame = state.next_also_after_a_loss(slice, queue ? queue : state.default_queue, image_for);
        if (!frame)
            continue;
        if (*frame)
            return frame;
        // Another thread's new start is no end.
        control.lock();
        if (state.starts == starts && state.phase != State::Phase::starting)
            return frame;
    } while (deadline.left() > 0);
    return {};
}

StreamFrame CameraStream::grab(std::uint32_t timeout_ms, const Queue& queue, const ImageFor& image_for)
{
    if (std::optional<StreamFrame> frame = try_grab(timeout_ms, queue, image_for))
        return std::move(*frame);
    throw timeout_error(timeout_ms);
}

Error CameraStream::timeout_error(std::uint32_t timeout_ms) const
{
    const std::string waited = " (after " + support::number_text(timeout_ms / 1000.0) + " s)";
    if (counts().waiting > 0)
        return {Result::timeout, "timeout: the device has not finished the camera's earlier frames" + waited};
    const std::scoped_lock lock(state_->timeout_mutex);
    return {Result::timeout, state_->timeout_text + waited};
}

StreamCounts CameraStream::counts() const
{
    const std::scoped_lock lock(state_->control);
    return state_->counts();
}

} // namespace kernlight
