#include "camera_run.hpp"

#include "camera_outputs.hpp"
#include "device_stage.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/deadline.hpp>
#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::workflow {

using support::refuse;

namespace {

std::shared_ptr<Plan> plan_for_a_frame(const BatchSetup& setup)
{
    Planner planner(setup);
    const InputSet inputs = planner.open_inputs(setup.list.jobs.front());
    for (const InputSet::Input& input : inputs.inputs())
        for (const StackAxis axis : {channel_axis, time_axis})
            if (length_along(input.stack.desc(), axis) > 1)
                refuse(input.stack.subject() + " has several planes along " + stack_axis_names[axis] +
                       ", but beside a camera it must have one: choose it, as in " + input.name + "=" +
                       stack_axis_names[axis][0] + "0:" + input.stack.name());
    for (const InputSource& source : setup.invocation().input_sources())
        if (const InputSet::Input* input = inputs.find(source.name);
            input && setup.is_camera(*input) && !source.channel.empty() && source.channel != "0")
            refuse(support::in_quotes(source.name) + " reads channel " + support::in_quotes(source.channel) +
                   ", but a camera has only 0: give it a file, or take that channel out of the chain");
    if (planner.describe(inputs).reach.flags & Reach::projects_one_slice)
        refuse("a projection along z would leave each of a camera's frames as it is: give axis=time");
    std::shared_ptr<Plan> plan = planner.plan(setup.list.jobs.front());
    if (plan->slabs)
        refuse("the stacks beside the camera are too large for the device to take at once");
    return plan;
}

class CameraRun {
public:
    CameraRun(const BatchSetup& setup, CameraInput& camera, BatchObserver& observer,
              const std::atomic<bool>& cancel)
        : options_(setup.options.camera), camera_(camera), observer_(observer), cancel_(cancel),
          plan_(plan_for_a_frame(setup)), stage_(setup, memory_), outputs_(setup, *plan_, observer)
    {
        piece_.part = {&setup.list.jobs.front(), plan_};
        piece_.frame = device_of(setup.kernel).create_image(camera.frame.format, camera.frame.extent);
        // Frames would be lost while it compiles.
        stage_.prepare(piece_, 0);
        for (const InputSet::Input& input : plan_->inputs.inputs())
            for (const std::string& note : input.stack.notes())
                observer.note(note);
    }

    void run()
    {
        observer_.progress({.files = 1});
        attempt([&] {
            outputs_.open();
            take_frames();
        });
        attempt([&] { camera_.stream.stop(); });
        // With no limit, Ctrl-C is the way to end a run.
        const bool is_interrupted =
            cancel_ && !is_cut_off_ && (options_.frames || options_.duration_ms != wait_forever);
        if (results_)
            attempt([&] { outputs_.save_last(*results_, failure_ || is_interrupted); });
        attempt([&] { outputs_.close(); });
        tell_of_the_end();
        if (failure_)
            std::rethrow_exception(failure_);
    }

private:
    using Clock = std::chrono::steady_clock;

    /// Keeps the first failure.
    void attempt(const std::function<void()>& step)
    try {
        step();
    } catch (const std::exception&) {
        failure_ = failure_ ? failure_ : std::current_exception();
    }

    void take_frames()
    {
        camera_.stream.start();
        const Clock::time_point start = Clock::now();
        if (options_.duration_ms != wait_forever)
            end_ = start + std::chrono::milliseconds(options_.duration_ms);
        while (!is_cut_off_) {
            const StreamFrame frame = next_frame();
            if (!frame)
                break;
            progress_.missing += frame.info.missed;
            is_cut_off_ = std::chrono::nanoseconds(frame.info.arrival_ns) > end_.time_since_epoch();
            if (!is_cut_off_)
                process(frame);
            is_cut_off_ = is_cut_off_ || progress_.frames == options_.frames;
        }
        if (progress_.frames > 0)
            return;
        if (!cancel_ && Clock::now() >= end_)
            throw camera_.stream.timeout_error(options_.duration_ms);
        throw Error(Result::failed, cancel_ ? "interrupted before the camera's first frame"
                                            : "the camera's frames ended before the first whole one");
    }

    /// Once the time is up, or the user has had enough, it gives the frames that the camera took until then.
    StreamFrame next_frame()
    {
        constexpr std::uint32_t slice_ms = 50;
        const auto image_for = [&](const ImageDesc& desc) {
            if (desc.format != camera_.frame.format || desc.extent != camera_.frame.extent)
                refuse("the camera's frames have changed from " + support::describe(camera_.frame) + " to " +
                       support::describe(desc));
            return piece_.frame;
        };
        for (const support::Deadline deadline(camera_.frame_timeout_ms);;) {
            if (cancel_ || Clock::now() >= end_)
                camera_.stream.stop();
            if (auto frame = camera_.stream.try_grab(std::min(deadline.left(), slice_ms), {}, image_for))
                return std::move(*frame);
            observer_.camera_progress(progress_);
            if (deadline.left() == 0)
                throw Error(Result::timeout, camera_.stream.timeout_error(camera_.frame_timeout_ms).what() +
                                                 std::string("; --frame-timeout waits longer"));
        }
    }

    void process(const StreamFrame& frame)
    {
        results_.reset(); // After a failure the state is not to be trusted.
        results_ = stage_.launch_channel(piece_, 0);
        ++progress_.frames;
        outputs_.add(*results_, frame.info);
        observer_.camera_progress(progress_);
    }

    void tell_of_missing_frames() const
    {
        const StreamCounts counts = camera_.stream.counts();
        // A camera that was cut off has gone on meanwhile, and what it lost then is no part of the run.
        const std::uint64_t all = counts.lost + counts.incomplete;
        const std::uint64_t missing = is_cut_off_ ? progress_.missing : all;
        if (missing == 0)
            return;
        std::string text = frames_text(progress_.frames) + " taken, ";
        if (counts.lost > 0 && counts.incomplete > 0 && missing == all)
            text += std::to_string(counts.lost) + " lost and " + std::to_string(counts.incomplete) +
                    " incomplete";
        else
            text += std::to_string(missing) + (counts.incomplete == 0 ? " lost"
                                               : counts.lost == 0     ? " incomplete"
                                                                      : " lost or incomplete");
        if (counts.incomplete > 0)
            text += " (" + counts.problem + ")";
        observer_.note(text + "; the column 'frame' shows the gaps");
    }

    void tell_of_the_end() const
    {
        tell_of_missing_frames();
        const bool is_short = options_.frames && progress_.frames < *options_.frames;
        if (progress_.frames == 0 || !(failure_ || cancel_ || is_short))
            return;
        const std::vector<std::string> contents = outputs_.contents();
        observer_.note("the run ended after " + frames_text(progress_.frames) +
                       (is_short ? " of " + std::to_string(*options_.frames) : "") +
                       (contents.empty() ? "" : ": " + support::joined(contents)));
    }

    const CameraOptions& options_;
    CameraInput& camera_;
    BatchObserver& observer_;
    const std::atomic<bool>& cancel_;
    const std::shared_ptr<Plan> plan_;
    PixelMemory memory_;
    DeviceStage stage_;
    CameraOutputs outputs_;
    Piece piece_;
    std::optional<CameraOutputs::Results> results_; ///< Of the latest frame.
    Clock::time_point end_ = Clock::time_point::max();
    CameraProgress progress_;
    bool is_cut_off_ = false; ///< By --frames or --seconds, and not by the end of its frames.
    std::exception_ptr failure_;
};

} // namespace

void run_on_camera(const BatchSetup& setup, CameraInput& camera, BatchObserver& observer,
                   const std::atomic<bool>& cancel)
{
    CameraRun(setup, camera, observer, cancel).run();
}

} // namespace kernlight::workflow
