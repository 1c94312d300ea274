#include "plan.hpp"

#include "calibration.hpp"
#include "demand.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::cli {

using support::in_quotes;
using support::refuse;

void set_outputs(const Work& work, const Job& job, const std::vector<ImageDesc>& descs, Plan& plan)
{
    const Batch& batch = work.batch;
    const bool each_slice = work.options.each_slice;
    const StackDesc leader = plan.inputs.empty() ? StackDesc() : plan.inputs[batch.leader].stack.desc();
    const std::string leader_name = plan.inputs.empty() ? "" : batch.inputs[batch.leader].name;
    std::map<std::string, Extent> extents{{leader_name, leader.extent}};
    extents[leader_name].depth = each_slice ? 1 : leader.extent.depth;
    for (std::size_t index = 0; index < descs.size(); ++index)
        extents[batch.outputs[index].name] = descs[index].extent;
    auto sizes =
        pixel_sizes(work.recipe, leader_name, leader.pixel_size, extents, work.options.keep_pixel_size);

    std::vector<PlannedOutput> outputs;
    for (std::size_t index = 0; index < descs.size(); ++index) {
        const BatchOutput& output = batch.outputs[index];
        StackDesc desc = plan.whole;
        desc.format = descs[index].format;
        desc.extent = descs[index].extent;
        desc.pixel_size = sizes[output.name];
        if (output.is_state)
            desc.time_points = 1;
        else if (each_slice)
            desc.extent.depth *= plan.whole.extent.depth;
        if (each_slice && descs[index].extent.depth > 1)
            desc.pixel_size.z = 0;
        if (const std::string& file = batch.file_for(job, index); !output.is_table && !file.empty())
            check_writable(file, desc);
        outputs.push_back({desc, output.is_state ? Join::last
                                 : plan.slabs    ? plan.slabs->joins.at(output.name)
                                                 : Join::slices});
    }
    plan.outputs = std::move(outputs);
}

Planner::Planner(const Work& work) : work_(work), invocation_(work.invocation())
{
    for (const BatchInput& input : work.batch.inputs) {
        std::optional<PlannedInput> opened;
        if (!input.shared.empty())
            opened = {open(shared_.size(), input.shared)};
        shared_.push_back(std::move(opened));
    }
}

ChosenStack Planner::open(std::size_t input, const std::vector<std::string>& files) const
{
    const BatchInput& given = work_.batch.inputs[input];
    const std::string start = work_.kernel.name() + ": " + in_quotes(given.name);
    if (files[0].empty())
        refuse(start + " has no partner for this file among " + in_quotes(given.path));
    try {
        return open_stack(files, work_.options.read, given.planes, input != work_.batch.leader);
    } catch (const Error& error) {
        const bool is_choice = error.code() == Result::invalid_argument;
        throw Error(error.code(), start + (is_choice ? ": " : " needs an image file: ") + error.what());
    }
}

std::shared_ptr<Plan> Planner::plan(const Job& job)
{
    auto plan = std::make_shared<Plan>();
    for (std::size_t index = 0; index < shared_.size(); ++index)
        plan->inputs.push_back(shared_[index] ? *shared_[index]
                                              : PlannedInput{open(index, {job.inputs[index]})});
    match_axes(*plan);
    divide(job, *plan);
    keep_resident(*plan);
    return plan;
}

/// An input has all the planes along an axis, or one that serves them all. Along z, that is the kernel's
/// rule.
void Planner::match_axes(Plan& plan) const
{
    if (plan.inputs.empty())
        return;
    const ChosenStack& leader = plan.inputs[work_.batch.leader].stack;
    plan.origin = leader.origin();
    for (const StackAxis axis : stack_axes) {
        const ChosenStack* longest = &leader;
        for (const PlannedInput& input : plan.inputs)
            if (length_along(input.stack.desc(), axis) > length_along(longest->desc(), axis))
                longest = &input.stack;
        const std::int64_t length = length_along(plan.whole, axis) = length_along(longest->desc(), axis);
        place_along(plan.origin, axis) = place_along(longest->origin(), axis);
        if (axis == channel_axis)
            plan.whole.channel_names = longest->desc().channel_names;
        if (axis == time_axis)
            plan.whole.frame_interval = longest->desc().frame_interval;
        for (const PlannedInput& input : plan.inputs) {
            const std::int64_t own = length_along(input.stack.desc(), axis);
            if (own != 1 && own != length && (axis != z_axis || work_.options.each_slice))
                refuse(in_quotes(input.stack.name()) + " has " + std::to_string(own) + " planes along " +
                       stack_axis_names[axis] + ", but " + in_quotes(longest->name()) + " has " +
                       std::to_string(length) + ": it must have as many, or one that serves all");
        }
    }
    const auto state = std::ranges::find_if(work_.batch.outputs, &BatchOutput::is_state);
    if (state != work_.batch.outputs.end() && plan.whole.channels > 1)
        refuse(work_.kernel.name() + ": " + in_quotes(state->name) +
               " would mix the channels: choose one with --channel");
}

void Planner::divide(const Job& job, Plan& plan)
{
    const RunOptions& options = work_.options;
    const DeviceInfo device = device_of(work_.kernel).info();
    const std::int64_t depth = plan.whole.extent.depth;
    Demand demand{{},
                  static_cast<double>(std::min(options.memory.value_or(device.memory), device.memory)),
                  static_cast<double>(device.max_image_bytes)};
    std::set<std::string> stacks;
    bool has_colour = false;
    bool depths_agree = true;
    for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        const StackDesc& desc = plan.inputs[index].stack.desc();
        demand.images.push_back({.format = desc.format, .extent = desc.extent});
        if (desc.extent.depth > 1)
            stacks.insert(work_.batch.inputs[index].name);
        has_colour = has_colour || traits(desc.format).channels > 1;
        depths_agree = depths_agree && (desc.extent.depth == 1 || desc.extent.depth == depth);
    }
    plan.step = options.each_slice ? 1 : depth;
    demand = demand.cut_to(plan.step);
    // A native kernel's outputs are known only once it has real images.
    const bool is_native = work_.kernel.info().flags & KernelInfo::native;
    const std::vector<ImageDesc> outputs =
        is_native ? std::vector<ImageDesc>() : invocation_.describe_outputs(demand.images);
    demand.images.insert(demand.images.end(), outputs.begin(), outputs.end());

    if (plan.step > 1 && (!demand.fits() || (!options.memory && demand.bytes() > Demand::slab_bytes))) {
        Slabs slabs = slabs_for(work_.recipe, stacks, has_colour);
        if (!depths_agree)
            slabs.obstacle = "the inputs differ in depth";
        if (!slabs.obstacle.empty() && !demand.fits())
            demand.fail(work_.kernel.name() + ": the stack",
                        ", and cannot be taken in parts: " + slabs.obstacle +
                            ". --z takes fewer slices, and --each-slice takes each as an image of its own");
        if (const std::int64_t step = demand.slices_of_a_slab(slabs, plan.whole.channels);
            slabs.obstacle.empty() && step < depth) {
            plan.step = step;
            demand = demand.cut_to(step + 2 * slabs.overlap);
            plan.slabs = std::move(slabs);
        }
    }
    if (!demand.fits())
        demand.fail(work_.kernel.name() + ": the smallest part that it can work on", "");
    plan.launch_bytes = static_cast<std::uint64_t>(demand.bytes());
    for (PlannedInput& input : plan.inputs)
        input.is_cut = plan.step < depth && input.stack.desc().extent.depth > 1;
    if (!is_native)
        set_outputs(work_, job, outputs, plan);
}

void Planner::keep_resident(Plan& plan)
{
    const bool has_parts = plan.step < plan.whole.extent.depth || plan.whole.time_points > 1;
    for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        PlannedInput& input = plan.inputs[index];
        const bool serves_many = has_parts || (shared_[index] && work_.batch.jobs.size() > 1);
        if (input.is_cut || input.stack.desc().time_points > 1 || !serves_many) {
            input.resident.reset();
        } else if (!input.resident) {
            input.resident = std::make_shared<Resident>();
            for (std::int64_t channel = 0; channel < input.stack.desc().channels; ++channel) {
                ChosenStack one = input.stack;
                one.narrow(channel_axis, channel, 1);
                input.resident->pixels.push_back(one.read_all());
            }
            if (shared_[index])
                shared_[index]->resident = input.resident;
        }
    }
}

} // namespace kernlight::cli
