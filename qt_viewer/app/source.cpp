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

Invocation invoke(const Device& device, const Options& options)
{
    const FoundKernel found = find_kernel(device, options.kernel);
    std::cerr << found.warnings;
    const bool generates = firstInput(found.kernel).empty();
    Invocation step(found.kernel, options.assignments,
                    generates ? OutputOverrides{.size = cameraSize} : OutputOverrides{});
    const auto outputs = step.outputs();
    if (std::ranges::count(outputs, ParameterKind::image, &Invocation::Output::kind) == 0)
        throw Error(Result::invalid_argument,
                    found.kernel.name() + " writes no image to show: run it with `kernlight run`");
    for (const Invocation::Output& output : outputs)
        if (!output.path.empty())
            throw Error(Result::invalid_argument, "the viewer writes no file for '" + output.name +
                                                      "': leave it out, or use `kernlight run`");
    return step;
}

} // namespace

Source::Source(Device device, const Options& options) : device_(std::move(device))
{
    bool needsInput = true;
    if (!options.kernel.empty()) {
        const std::string input = firstInput(step_.emplace(invoke(device_, options)).kernel());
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
    if (step_ && input_)
        step_->set_first_input(input_);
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
