#include "device_stage.hpp"

#include "recovery.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::workflow {

namespace {

std::string shape_text(const StackDesc& desc)
{
    return support::describe({.format = desc.format, .extent = desc.extent}) +
           (desc.channels > 1 ? " in " + std::to_string(desc.channels) + " channels" : "");
}

} // namespace

DeviceStage::DeviceStage(const BatchSetup& setup, PixelMemory& memory)
    : setup_(setup), memory_(memory), device_(device_of(setup.kernel)),
      parameters_(setup.kernel.parameters()), keeps_pixels_(survives_losses(setup)),
      invocation_(setup.invocation())
{
}

void DeviceStage::launch(Piece& piece)
{
    const Part& part = piece.part;
    const Plan& plan = *part.plan;
    piece.images.resize(plan.outputs.size());
    piece.tables.assign(plan.outputs.size(), {});
    for (std::int64_t channel = 0; channel < plan.axes().channels; ++channel) {
        const std::vector<Invocation::Output> outputs = launch_channel(piece, channel);
        download(outputs, piece, channel);
        for (std::size_t index = 0; index < outputs.size(); ++index)
            if (outputs[index].table && part.gives(plan.outputs[index]))
                piece.tables[index].push_back(outputs[index].table.read());
    }
}

void DeviceStage::prepare(Piece& piece, std::int64_t channel)
{
    const Part& part = piece.part;
    const Plan& plan = *part.plan;
    if (std::exchange(job_, part.job) != part.job)
        start_job(part);
    for (const auto& [name, state] : state_)
        invocation_.set_input(name, state_for(name, part, channel));
    for (std::size_t index = 0; index < plan.residents.size(); ++index)
        if (const std::string& name = plan.inputs.inputs()[index].name; !state_for(name, part, channel))
            invocation_.set_input(name, upload(piece, index, channel));
    // The results can then have the inputs' memory.
    if (channel + 1 == plan.axes().channels)
        piece.inputs.clear();
    invocation_.prepare();
}

std::vector<Invocation::Output> DeviceStage::launch_channel(Piece& piece, std::int64_t channel)
{
    prepare(piece, channel);
    std::vector<Invocation::Output> outputs = invocation_.outputs();
    start_outputs(outputs, piece.part, channel);
    run();
    return outputs;
}

void DeviceStage::start_job(const Part& part)
{
    const Plan& plan = *part.plan;
    for (std::size_t index = 0; index < plan.outputs.size(); ++index) {
        const BatchOutput& output = setup_.list.outputs[index];
        const StackDesc& desc = plan.outputs[index].desc;
        const bool adds_up = plan.join_of(index) == Join::sum || plan.join_of(index) == Join::mean;
        invocation_.force_format(output.name, adds_up ? std::optional(Format::r64f) : std::nullopt);
        if (!output.is_state)
            continue;
        State& state = state_[output.name];
        if (output.per_job || state.images.empty())
            state = {desc, {}};
        if (shape_text(state.desc) != shape_text(desc))
            support::refuse(setup_.kernel.name() + ": " + support::in_quotes(output.name) + " is " +
                            shape_text(state.desc) + " from the files before, but this one needs " +
                            shape_text(desc));
    }
}

Image DeviceStage::state_for(const std::string& name, const Part& part, std::int64_t channel) const
{
    const auto state = state_.find(name);
    if (state == state_.end())
        return {};
    const auto image = state->second.images.find({channel, part.first});
    return image == state->second.images.end() ? Image() : image->second;
}

Image DeviceStage::upload(const Piece& piece, std::size_t input, std::int64_t channel)
{
    const Plan& plan = *piece.part.plan;
    if (setup_.is_camera(plan.inputs.inputs()[input]))
        return piece.frame;
    const std::string& name = plan.inputs.inputs()[input].name;
    const StackDesc& desc = plan.inputs.inputs()[input].stack.desc();
    channel = desc.channels == 1 ? 0 : channel;
    Image resident;
    if (plan.residents[input]) {
        auto& [pixels, images] = *plan.residents[input];
        if (keeps_pixels_ && !images.empty() && images.front().info().lost)
            images.clear();
        while (images.size() < pixels.size()) {
            images.push_back(to_device(device_, pixels[images.size()]));
            if (!keeps_pixels_)
                pixels[images.size() - 1] = {};
        }
        resident = images[static_cast<std::size_t>(channel)];
        if (std::ranges::find(parameters_, name, &Parameter::name)->direction == Direction::in)
            return resident;
    }

    const Extent extent{desc.extent.width, desc.extent.height,
                        resident ? desc.extent.depth : piece.inputs[input].slices};
    Image& image = inputs_[name];
    // State keeps its image, so the next channel needs another.
    if (!image || image.format() != desc.format || image.extent() != extent || state_.contains(name))
        image = device_.create_image(desc.format, extent);
    if (resident)
        image.copy_from(resident);
    else
        image.upload(piece.inputs[input].bytes(), {.layout = piece.inputs[input].layout_of(channel)});
    return image;
}

/// An image that is used again must start as zeros, as a new one does, unless all of it is sure to be
/// written.
void DeviceStage::start_outputs(const std::vector<Invocation::Output>& outputs, const Part& part,
                                std::int64_t channel)
{
    const bool is_built_in = setup_.kernel.origin() == KernelOrigin::built_in;
    for (const Invocation::Output& output : outputs) {
        const bool is_overwritten =
            is_built_in || (parameters_[output.index].flags & ParameterInfo::overwritten);
        if (output.is_state)
            state_.at(output.name).images[{channel, part.first}] = output.image;
        else if (output.image && !is_overwritten && !part.plan->inputs.find(output.name))
            output.image.fill(0);
    }
}

void DeviceStage::download(const std::vector<Invocation::Output>& outputs, Piece& piece, std::int64_t channel)
{
    const Part& part = piece.part;
    const Plan& plan = *part.plan;
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const Image& image = outputs[index].image;
        if (!image || setup_.list.file_for(*job_, index).empty() || !part.gives(plan.outputs[index]))
            continue;
        Region region{{}, image.extent()};
        if (plan.slabs && plan.join_of(index) == Join::slices) {
            region.origin.z = part.before / plan.slabs->multiple;
            region.extent.depth = part.count / plan.slabs->multiple;
        }
        Planes& planes = piece.images[index];
        if (!planes.buffer) {
            planes = {{image.format(), region.extent, plan.axes().channels}, region.extent.depth};
            planes.allocate(memory_);
        }
        image.view(region).download_to(planes.buffer.get(), planes.byte_count(),
                                       {.layout = planes.layout_of(channel)});
    }
}

void DeviceStage::run()
try {
    invocation_.launch();
    device_.wait(setup_.options.timeout_ms);
} catch (const Error& error) {
    if (error.code() != Result::timeout && error.code() != Result::time_limit)
        throw;
    const bool on_cpu = device_.info().kind == DeviceKind::cpu;
    throw Error(Result::timeout, setup_.kernel.name() + " did not finish within the --timeout of " +
                                     support::number_text(setup_.options.timeout_ms / 1000.0) + " s" +
                                     (on_cpu ? ", which on a CPU device may include compiling it" : ""));
}

} // namespace kernlight::workflow
