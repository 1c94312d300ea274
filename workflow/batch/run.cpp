#include <kernlight/batch.hpp>

#include "camera_run.hpp"
#include "collector.hpp"
#include "pipeline.hpp"
#include "projection_check.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::workflow {

namespace {

FoundKernel kernel_for(const Device& device, const BatchOptions& options, BatchObserver& observer)
{
    FoundKernel found = find_kernel(device, options.what, options.compile);
    if (!found.warnings.empty())
        observer.compiler_warnings(found.warnings);
    if (found.kernel.info().flags & KernelInfo::sizes_only)
        observer.note(found.kernel.name() +
                      " is compiled code, so only the sizes of its arguments can be checked");
    for (const Assignment& constant : options.constants)
        write_constant(found, constant);

    const LaunchDesc& shape = options.launch;
    found.kernel = found.kernel.over(shape.extent)
                       .in_groups(shape.group_size, shape.groups)
                       .with_local_bytes(shape.local_bytes);
    return found;
}

void tell_of_unused_channel_choice(const Invocation& invocation, const BatchOptions& options,
                                   BatchObserver& observer)
{
    const auto follows_the_option = [](const InputSource& source) {
        return source.has_file() && source.channel.empty() && source.planes[channel_axis].empty();
    };
    const std::vector<InputSource> sources = invocation.input_sources();
    const auto names_channel = [](const InputSource& source) { return !source.channel.empty(); };
    if (!options.read.planes[channel_axis].empty() && std::ranges::any_of(sources, names_channel) &&
        std::ranges::none_of(sources, follows_the_option))
        observer.note(
            "--channel has no effect, since the chain names the channel of each input: to choose another, "
            "write it before the input's file, as in " +
            sources.front().name + "=c1:FILE");
}

/// The observer hears of its end once the camera is closed, since it may exit there.
BatchProgress run_with_camera(const std::string& name, const FoundKernel& found, const Invocation& invocation,
                              BatchOptions options, Listings& listings, BatchObserver& observer,
                              const std::atomic<bool>& cancel)
try {
    invocation.check_values();
    CameraInput camera(name, device_of(found.kernel), options.camera, observer, cancel);
    if (options.camera.keeps_format)
        options.wish.format = camera.frame.format;
    DoneRecord record;
    const BatchSetup setup{options, found.kernel,
                           list_jobs(found, invocation, options, listings, record, observer), camera.stack()};
    run_on_camera(setup, camera, observer, cancel);
    return {.files = 1, .ended = 1};
} catch (const std::exception& failure) {
    observer.ending_early(failure);
    throw;
}

/// State goes on from file to file, unless it sums up one time series.
void settle_state(BatchSetup& setup, const Planner& planner)
{
    std::optional<LaunchDescription> description;
    for (BatchOutput& output : setup.list.outputs) {
        if (!output.is_state || output.per_job)
            continue;
        if (!description)
            description = planner.describe_any_job();
        if (!description)
            return;
        const std::string subject = setup.kernel.name() + ": " + support::in_quotes(output.name);
        output.per_job = description->outputs[output.parameter].flags & OutputInfo::over_time;
        if (output.per_job && !output.path.empty())
            support::refuse(subject + " starts afresh for each file, so its output needs {name}");
        if (!output.per_job && setup.options.skip_done)
            support::refuse(subject + " goes on from file to file, so none can be skipped");
        // Its results depend on the files before, so no other run may take them for its own.
        if (!output.per_job)
            for (Job& job : setup.list.jobs)
                job.work.add("after other files");
    }
}

} // namespace

} // namespace kernlight::workflow

kernlight::BatchProgress kernlight::run_batch(const Device& device, const BatchOptions& options,
                                              BatchObserver& observer, const std::atomic<bool>& cancel)
{
    return run_batch([&](bool /*has_many_files*/) { return device; }, options, observer, cancel);
}

kernlight::BatchProgress kernlight::run_batch(const std::function<Device(bool)>& open,
                                              const BatchOptions& options, BatchObserver& observer,
                                              const std::atomic<bool>& cancel)
{
    using namespace workflow;
    Listings listings(options.read);
    Decoding decoding(options, listings);
    const Device device = open(decoding.early.expects_many_files());
    const FoundKernel found = kernel_for(device, options, observer);
    const Invocation invocation(found.kernel, options.assignments, options.wish);
    if (const std::string camera = camera_among(invocation, options); !camera.empty()) {
        const BatchProgress result =
            run_with_camera(camera, found, invocation, options, listings, observer, cancel);
        observer.finished(result);
        return result;
    }
    DoneRecord record;
    BatchSetup setup{options, found.kernel,
                     list_jobs(found, invocation, options, listings, record, observer)};
    if (setup.list.is_many)
        invocation.check_values();
    tell_of_unused_channel_choice(invocation, options, observer);
    Planner planner(setup);
    check_projections_of_batch(setup, planner, observer);
    settle_state(setup, planner);

    Tally tally(setup.list.jobs.size(), observer, cancel);
    std::optional<Pipeline> pipeline; // It must outlive the pieces that the collector holds.
    std::optional<Collector> collector(std::in_place, setup, record, tally);
    pipeline.emplace(setup, planner, decoding);
    try {
        while (!collector->is_finished()) {
            // Neither a finished write nor a signal handler that cancels wakes this thread.
            const std::chrono::milliseconds patience(collector->is_writing() ? 1 : 50);
            if (std::shared_ptr<Piece> piece = pipeline->next(patience))
                collector->take(std::move(piece));
            collector->settle_written();
        }
    } catch (const std::exception& failure) {
        collector->save_finished_rows();
        collector.reset(); // With its unfinished files.
        observer.ending_early(failure);
        throw;
    }
    collector->finish();
    const BatchProgress result = tally.finish();
    observer.finished(result);
    return result;
}
