#include "source.hpp"

#include "embedded/simulated_camera_knl.hpp"

#include <kernlight/image_files.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace kernlight::viewer {

namespace {

constexpr Extent cameraSize{768, 512};
/// The camera's time starts again before a float grows too coarse for smooth motion.
constexpr double cameraPeriodSeconds = 3600;

/// The parameter that the file or the camera feeds; empty if the kernel reads no image.
std::string firstInput(const Kernel& kernel)
{
    for (const Parameter& parameter : kernel.parameters())
        if (parameter.kind == ParameterKind::image && parameter.direction == Direction::in)
            return parameter.name;
    return {};
}

/// The options' overrides, with a size if there is no input to give one. Refuses what cannot be shown.
OutputOverrides overridesFor(const Kernel& kernel, const Options& options)
{
    const Invocation step(kernel, options.assignments);
    const auto outputs = step.outputs();
    if (std::ranges::count(outputs, ParameterKind::image, &Invocation::Output::kind) == 0)
        throw Error(Result::invalid_argument,
                    kernel.name() + " writes no image to show: run it with `kernlight run`");
    for (const Invocation::Output& output : outputs)
        if (!output.path.empty())
            throw Error(Result::invalid_argument, "the viewer writes no file for '" + output.name +
                                                      "': leave it out, or use `kernlight run`");
    OutputOverrides overrides = options.overrides;
    if (!overrides.size && !step.has_input())
        overrides.size = cameraSize;
    return overrides;
}

/// Whether the only output is grey integers that a float holds exactly, in a format that the kernel left
/// open.
bool suitsFloat(const Invocation& step)
{
    const Format format = step.first_output().format();
    return !(step.kernel().info().flags & KernelInfo::native) && step.outputs().size() == 1 &&
           (format == Format::r8 || format == Format::r16 || format == Format::r16i);
}

Invocation invoke(const FoundKernel& found, const Options& options, OutputOverrides overrides,
                  const Image& input)
{
    const auto prepared = [&] {
        Invocation step(found.kernel, options.assignments, overrides);
        if (input)
            step.set_first_input(input);
        step.prepare();
        return step;
    };
    Invocation step = prepared();
    if (overrides.format || !found.program || !suitsFloat(step))
        return step;
    // In the input's format, a ratio or a difference would be rounded and clipped to black.
    overrides.format = Format::r32f;
    try {
        return prepared();
    } catch (const Error&) {
        return step; // The kernel needs integers.
    }
}

} // namespace

Source::Source(Device device, const Options& options) : device_(std::move(device))
{
    bool needsInput = true;
    FoundKernel found;
    OutputOverrides overrides;
    if (!options.kernel.empty()) {
        found = find_kernel(device_, options.kernel);
        std::cerr << found.warnings;
        overrides = overridesFor(found.kernel, options);
        const std::string input = firstInput(found.kernel);
        needsInput =
            !input.empty() && std::ranges::none_of(options.assignments, [&](const std::string& text) {
                return parse_assignment(text).name == input;
            });
    }
    if (!options.file.empty()) {
        input_ = to_device(device_, read_image(options.file));
    } else if (needsInput) {
        input_ = device_.create_image(Format::r16, cameraSize);
        camera_ = device_.create_program(embedded::simulated_camera_knl, "simulated_camera.knl").kernel();
    }
    if (found.kernel)
        step_ = invoke(found, options, overrides, input_);
}

Image Source::frame(double seconds)
{
    if (camera_)
        camera_(input_, static_cast<float>(std::fmod(seconds, cameraPeriodSeconds)));
    if (step_)
        step_->launch();
    // A wait is where a kernel's bad store is reported, and it keeps frames from piling up in the queue.
    device_.wait();
    return step_ ? step_->first_output() : input_;
}

} // namespace kernlight::viewer
