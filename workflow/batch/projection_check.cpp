#include "projection_check.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::workflow {

namespace {

bool projects_over_time(const LaunchDescription& description)
{
    return std::ranges::any_of(description.outputs, [](const OutputInfo& output) {
        return (output.flags & OutputInfo::over_time) != 0;
    });
}

bool projects_one_slice(const LaunchDescription& description)
{
    return description.reach.flags & Reach::projects_one_slice;
}

/// In its file, however few planes are chosen.
bool any_input_has(StackAxis axis, const InputSet& inputs)
{
    return std::ranges::any_of(inputs.inputs(),
                               [&](const InputSet::Input& input) { return input.stack.has_axis(axis); });
}

/// Whether there is state that neither a file nor a later job gets.
bool keeps_unsaved_state(const JobList& list)
{
    return std::ranges::any_of(list.outputs, [&](const BatchOutput& output) {
        return output.is_state && output.path.empty() && (output.per_job || list.jobs.size() == 1);
    });
}

std::string cure_for_one_slice(const BatchSetup& setup, const InputSet& inputs,
                               const LaunchDescription& description)
{
    std::string other_axis = projects_over_time(description)
                                 ? "take that step out of the chain, which projects over time already"
                                 : "give axis=time to project over time";
    if (any_input_has(z_axis, inputs))
        return "choose more than one slice, or " + other_axis;
    if (projects_over_time(description))
        return other_axis;
    return other_axis + (setup.options.read.slices_are ? ", or leave --slices-are out"
                                                       : ", or --slices-are z if the frames are slices");
}

/// Many programs save a time series as plain pages, which are read as slices.
std::string cure_for_no_time_axis(const BatchSetup& setup)
{
    if (setup.options.read.slices_are == z_axis)
        return "project only along z, or leave --slices-are out";
    return std::string("if they are frames, give --slices-are time; ") +
           (setup.list.is_many ? "if each file is one time point, give --series; " : "") +
           "otherwise project only along z";
}

} // namespace

void check_projections(const BatchSetup& setup, const InputSet& inputs, const LaunchDescription& description)
{
    inputs.check_projection(description.reach, cure_for_one_slice(setup, inputs, description));
    const auto deepest = std::ranges::max_element(
        inputs.inputs(), {}, [](const InputSet::Input& input) { return input.stack.desc().extent.depth; });
    if (deepest == inputs.inputs().end() || deepest->stack.desc().extent.depth == 1)
        return;
    const std::string has_slices =
        deepest->stack.subject() + " has " + std::to_string(deepest->stack.desc().extent.depth) + " slices";
    if (setup.options.each_slice && projects_one_slice(description))
        support::refuse(has_slices + ", but with --each-slice a projection along z would get them one by "
                                     "one, and leave each as it is: leave --each-slice out");
    if (projects_over_time(description) && !any_input_has(time_axis, inputs))
        support::refuse(has_slices +
                        " and no time axis, so a projection over time would leave it as it is: " +
                        cure_for_no_time_axis(setup));
    if (setup.options.each_slice && keeps_unsaved_state(setup.list) && !any_input_has(time_axis, inputs))
        support::refuse(
            has_slices + ", and " + setup.kernel.name() +
            " goes on from one frame to the next, but with --each-slice it would start afresh for "
            "each slice: leave that out, and if they are frames, give --slices-are time");
}

void check_projections_of_batch(const BatchSetup& setup, const Planner& planner, BatchObserver& observer)
{
    if (setup.list.jobs.size() < 2)
        return;
    std::optional<LaunchDescription> description;
    std::size_t planes = 0;
    // It opens more than the first file only for a projection, and only until it finds a stack.
    for (const Job& job : setup.list.jobs) {
        try {
            const InputSet inputs = planner.open_inputs(job);
            if (any_input_has(z_axis, inputs) || any_input_has(time_axis, inputs))
                return;
            if (!description)
                description = planner.describe(inputs);
        } catch (const Error&) {
            continue; // The job fails with this when its turn comes.
        }
        if (!projects_over_time(*description) && !projects_one_slice(*description))
            return;
        ++planes;
    }
    if (planes < 2 || !description)
        return;

    const bool over_time = projects_over_time(*description);
    const std::string text = "no file of " + support::in_quotes(setup.list.inputs[setup.list.leader].path) +
                             " has slices or time points, so a projection would leave each as it is: to "
                             "project the files into one image, give " +
                             (over_time ? "--series --slices-are time" : "--series");
    // A chain may start with a projection along z so that it serves stacks and planes alike.
    if (over_time || setup.kernel.origin() == KernelOrigin::built_in)
        support::refuse(text);
    observer.note(text);
}

} // namespace kernlight::workflow
