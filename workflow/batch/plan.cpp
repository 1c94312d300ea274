#include "plan.hpp"

#include "memory_need.hpp"
#include "projection_check.hpp"

#include <kernlight/camera_region.hpp>
#include <kernlight/picture_format.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::workflow {

using support::in_quotes;
using support::refuse;

Planner::Planner(const BatchSetup& setup) : setup_(setup), invocation_(setup.invocation())
{
    for (const BatchInput& input : setup.list.inputs) {
        try {
            if (setup.camera && setup.camera->name() == input.path)
                shared_.emplace(input.name, *setup.camera);
            else if (!input.shared.empty())
                shared_.emplace(input.name, open_whole_stack(input.shared, setup.options.read));
        } catch (const Error& error) {
            throw Error(error.code(), setup.kernel.name() + ": " + in_quotes(input.name) +
                                          " needs an image file: " + error.what());
        }
    }
}

InputSet Planner::open_inputs(const Job& job) const
try {
    const JobList& list = setup_.list;
    std::vector<InputSource> sources = invocation_.input_sources();
    for (std::size_t index = 0; index < list.inputs.size(); ++index) {
        const BatchInput& given = list.inputs[index];
        InputSource& source = *std::ranges::find(sources, given.name, &InputSource::name);
        if (!given.shared.empty())
            source.open = shared_.at(given.name);
        else if (job.inputs[index].empty())
            refuse(in_quotes(given.name) + " has no partner for this file among " + in_quotes(given.path));
        else
            source.files = {job.inputs[index]};
    }
    InputSet inputs(sources, setup_.options.read, list.inputs.empty() ? "" : list.inputs[list.leader].name);
    if (setup_.options.each_slice)
        inputs.check_slices_match();
    for (const InputSet::Input& input : inputs.inputs())
        check_camera_region(input.stack.subject(), input.stack.desc().camera_region,
                            inputs.leader()->stack.desc().camera_region, inputs);
    return inputs;
} catch (const Error& error) {
    throw Error(error.code(), setup_.kernel.name() + ": " + error.what());
}

LaunchDescription Planner::describe(const InputSet& inputs) const
{
    const std::int64_t depth = setup_.options.each_slice ? 1 : inputs.axes().extent.depth;
    std::vector<InputInfo> infos;
    for (const InputSet::Input& input : inputs.inputs()) {
        infos.push_back(input.info);
        if (setup_.options.keep_pixel_size)
            infos.back().flags |= InputInfo::kernels_keep_spacing;
        if (setup_.is_camera(input))
            infos.back().flags |= InputInfo::time_point;
    }
    LaunchDescription description = invocation_.describe(inputs, infos, depth);

    // A kernel prefers its first input's pixel size, but a batch's results are named after the leader.
    const InputSet::Input* leader = inputs.leader();
    if (leader && leader != &inputs.inputs().front() && leader->info.spacing.x > 0) {
        for (std::size_t index = 0; index < infos.size(); ++index)
            if (&inputs.inputs()[index] != leader)
                infos[index].spacing = {};
        const LaunchDescription from_leader = invocation_.describe(inputs, infos, depth);
        for (std::size_t index = 0; index < description.outputs.size(); ++index)
            if (from_leader.outputs[index].spacing.x > 0)
                description.outputs[index].spacing = from_leader.outputs[index].spacing;
    }
    return description;
}

std::optional<LaunchDescription> Planner::describe_any_job() const
{
    for (const Job& job : setup_.list.jobs) {
        try {
            return describe(open_inputs(job));
        } catch (const Error&) {
            continue; // The job fails with this when its turn comes.
        }
    }
    return {};
}

std::shared_ptr<Plan> Planner::plan(const Job& job)
{
    auto plan = std::make_shared<Plan>();
    plan->inputs = open_inputs(job);
    const LaunchDescription description = describe(plan->inputs);
    check_projections(setup_, plan->inputs, description);
    divide(description, *plan);
    plan_outputs(job, description, *plan);
    keep_resident(*plan);
    return plan;
}

void Planner::plan_outputs(const Job& job, const LaunchDescription& description, Plan& plan) const
{
    const JobList& list = setup_.list;
    for (std::size_t index = 0; index < list.outputs.size(); ++index) {
        const BatchOutput& output = list.outputs[index];
        const OutputInfo& info = description.outputs[output.parameter];
        const bool over_time = info.flags & OutputInfo::over_time;

        StackDesc desc = plan.axes();
        desc.format = info.format;
        desc.extent = info.extent;
        desc.pixel_size = plan.inputs.pixel_size(info.spacing);
        if (const InputSet::Input* leader = plan.inputs.leader()) {
            const StackDesc& frames = leader->stack.desc();
            desc.camera_region = region_of_result(info.extent, frames.extent, frames.camera_region);
        }
        if (setup_.options.each_slice) {
            desc.extent.depth *= plan.axes().extent.depth;
            if (info.extent.depth > 1)
                desc.pixel_size.z = 0;
        }
        if (over_time || output.is_state) {
            desc.time_points = 1;
            desc.frame_interval = 0;
        }
        plan.outputs.push_back({info, desc, over_time || output.is_state});

        if (const std::string& file = list.file_for(job, index); !output.is_table && !file.empty()) {
            if (!output.has_given_format)
                desc.format = format_for_file(file, desc.format, plan.leading_format());
            check_writable(file, desc, setup_.options.write);
        }
    }
}

void Planner::divide(const LaunchDescription& description, Plan& plan) const
{
    const BatchOptions& options = setup_.options;
    const DeviceInfo device = device_of(setup_.kernel).info();
    const std::int64_t depth = plan.axes().extent.depth;
    plan.step = options.each_slice ? 1 : depth;

    MemoryNeed need{{},
                    static_cast<double>(std::min(options.memory.value_or(device.memory), device.memory)),
                    static_cast<double>(device.max_image_bytes)};
    for (const InputSet::Input& input : plan.inputs.inputs())
        need.images.push_back({.format = input.stack.desc().format, .extent = input.stack.desc().extent});
    need = need.cut_to(plan.step);
    for (const BatchOutput& output : setup_.list.outputs)
        if (const OutputInfo& info = description.outputs[output.parameter]; !output.is_table)
            need.images.push_back({.format = info.format, .extent = info.extent});

    if (plan.step > 1 && (!need.fits() || (!options.memory && need.bytes() > MemoryNeed::slab_bytes))) {
        Slabs slabs = slabs_for(invocation_, description, plan.inputs);
        if (!slabs.obstacle.empty() && !need.fits())
            need.fail(setup_.kernel.name() + ": the stack",
                      ", and cannot be taken in parts: " + slabs.obstacle +
                          ". --z takes fewer slices, and --each-slice takes each as an image of its own");
        if (const std::int64_t step = need.slices_of_a_slab(slabs, plan.axes().channels);
            slabs.obstacle.empty() && step < depth) {
            plan.step = step;
            need = need.cut_to(step + 2 * slabs.overlap);
            plan.slabs = std::move(slabs);
        }
    }
    if (!need.fits())
        need.fail(setup_.kernel.name() + ": the smallest part that it can work on", "");
    plan.launch_bytes = static_cast<std::uint64_t>(need.bytes());
}

void Planner::keep_resident(Plan& plan)
{
    const bool has_parts =
        plan.step < plan.axes().extent.depth || plan.axes().time_points > 1 || setup_.camera;
    for (const InputSet::Input& input : plan.inputs.inputs()) {
        const StackDesc& desc = input.stack.desc();
        const bool is_shared =
            setup_.list.jobs.size() > 1 && std::ranges::any_of(shared_, [&](const auto& shared) {
                return shared.second.name() == input.stack.name();
            });
        std::shared_ptr<Resident>& resident = plan.residents.emplace_back();
        if (plan.cuts(input) || setup_.is_camera(input) || desc.time_points > 1 || !(has_parts || is_shared))
            continue;

        // With --slices-are z, the axes of a shared file depend on those of the job's own.
        const std::string planes =
            to_string(Extent{desc.channels, desc.extent.depth}) + " " + input.stack.name();
        if (const auto kept = kept_.find(input.name);
            is_shared && kept != kept_.end() && kept->second.planes == planes) {
            resident = kept->second.resident;
            continue;
        }
        resident = std::make_shared<Resident>();
        for (std::int64_t channel = 0; channel < desc.channels; ++channel)
            resident->pixels.push_back(input.read(channel, 0));
        if (is_shared)
            kept_[input.name] = {planes, resident};
    }
}

} // namespace kernlight::workflow
