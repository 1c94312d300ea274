#include "launcher.hpp"

#include "recovery.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::cli {

namespace {

ImageDesc desc_of(const Image& image)
{
    return image ? ImageDesc{.format = image.format(), .extent = image.extent()} : ImageDesc();
}

} // namespace

Launcher::Launcher(const Work& work)
    : work_(work), device_(device_of(work.kernel)), keeps_pixels_(survives_losses(work)),
      invocation_(work.invocation()), inputs_(work.batch.inputs.size())
{
}

void Launcher::launch(Piece& piece)
{
    const Batch& batch = work_.batch;
    Plan& plan = *piece.part.plan;
    const bool adds_up = plan.slabs && plan.slabs->adds_up;
    if (adds_up && !summing_) {
        summing_ = work_.invocation();
        summing_->set("mode", "sum");
        summing_->set("dst", "r64f:sums");
    }
    Invocation& invocation = adds_up ? *summing_ : invocation_;
    if (std::exchange(job_, piece.part.job) != piece.part.job)
        for (const BatchOutput& output : batch.outputs)
            if (output.per_job)
                state_.erase(output.name);

    piece.images.resize(batch.outputs.size());
    piece.tables.assign(batch.outputs.size(), {});
    for (std::int64_t channel = 0; channel < plan.whole.channels; ++channel) {
        for (std::size_t index = 0; index < inputs_.size(); ++index)
            if (!goes_on(batch.inputs[index].name))
                invocation.set_input(batch.inputs[index].name, upload(piece, index, channel));
        invocation.prepare();
        const std::vector<Invocation::Output> outputs = invocation.outputs();
        if (plan.outputs.empty()) {
            std::vector<ImageDesc> descs(outputs.size());
            std::ranges::transform(outputs, descs.begin(), desc_of, &Invocation::Output::image);
            set_outputs(work_, *job_, descs, plan);
        }
        start_outputs(outputs);
        run(invocation, outputs, piece, channel);
        for (std::size_t index = 0; index < outputs.size(); ++index)
            if (outputs[index].table)
                piece.tables[index].push_back(outputs[index].table.read());
    }
}

Image Launcher::upload(const Piece& piece, std::size_t input, std::int64_t channel)
{
    const PlannedInput& planned = piece.part.plan->inputs[input];
    const StackDesc& desc = planned.stack.desc();
    channel = desc.channels == 1 ? 0 : channel;
    Image resident;
    if (planned.resident) {
        auto& [pixels, images] = *planned.resident;
        if (keeps_pixels_ && !images.empty() && images.front().info().lost)
            images.clear();
        while (images.size() < pixels.size()) {
            images.push_back(to_device(device_, pixels[images.size()]));
            if (!keeps_pixels_)
                pixels[images.size() - 1] = {};
        }
        resident = images[static_cast<std::size_t>(channel)];
        if (!work_.batch.inputs[input].is_written)
            return resident;
    }

    const Planes& planes = piece.inputs[input];
    const Extent extent{desc.extent.width, desc.extent.height, resident ? desc.extent.depth : planes.slices};
    Image& image = inputs_[input];
    if (!image || image.format() != desc.format || image.extent() != extent)
        image = device_.create_image(desc.format, extent);
    if (resident)
        image.copy_from(resident);
    else
        image.upload_async(planes.buffer, {}, planes.layout_of(channel));
    return image;
}

/// An image that is used again must start as zeros, as a new one does, unless all of it is sure to be
/// written.
void Launcher::start_outputs(const std::vector<Invocation::Output>& outputs)
{
    const bool writes_all = std::ranges::all_of(work_.recipe, &Step::built_in);
    for (const Invocation::Output& output : outputs) {
        const bool is_read = std::ranges::count(work_.batch.inputs, output.name, &BatchInput::name) > 0;
        if (output.image && !is_read && !goes_on(output.name) && (output.is_state || !writes_all))
            output.image.fill(0);
        if (!output.is_state)
            continue;
        const Image& earlier = state_.emplace(output.name, output.image).first->second;
        if (earlier.get() == output.image.get())
            continue;
        const std::string wanted = support::describe(desc_of(output.image));
        invocation_.set_input(output.name, earlier);
        support::refuse(work_.kernel.name() + ": " + support::in_quotes(output.name) + " is " +
                        support::describe(desc_of(earlier)) + " from the files before, but this one needs " +
                        wanted);
    }
}

void Launcher::run(Invocation& invocation, const std::vector<Invocation::Output>& outputs, Piece& piece,
                   std::int64_t channel) const
try {
    const Part& part = piece.part;
    std::vector<std::pair<Image, const Planes*>> downloads;
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const Image& image = outputs[index].image;
        if (!image || work_.batch.file_for(*job_, index).empty())
            continue;
        Region region{{}, image.extent()};
        if (part.plan->slabs && part.plan->outputs[index].join == Join::slices) {
            region.origin.z = part.before;
            region.extent.depth -= part.before + part.after;
        }
        Planes& planes = piece.images[index];
        planes.hold(device_, {image.format(), region.extent, part.plan->whole.channels}, region.extent.depth);
        downloads.emplace_back(image.view(region), &planes);
    }
    invocation.launch();
    for (const auto& [view, planes] : downloads)
        view.download_async(planes->buffer, {}, planes->layout_of(channel));
    device_.wait(work_.options.timeout_ms);
} catch (const Error& error) {
    if (error.code() != Result::timeout && error.code() != Result::time_limit)
        throw;
    const bool on_cpu = device_.info().kind == DeviceKind::cpu;
    throw Error(Result::timeout, work_.kernel.name() + " did not finish within the --timeout of " +
                                     support::number_text(work_.options.timeout_ms / 1000.0) + " s" +
                                     (on_cpu ? ", which on a CPU device may include compiling it" : ""));
}

} // namespace kernlight::cli
