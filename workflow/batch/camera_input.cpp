#include "camera_input.hpp"

#include "inputs/wildcards.hpp"
#include "name_templates.hpp"
#include "overwriting.hpp"

#include <kernlight/camera_recording.hpp>
#include <kernlight/camera_region.hpp>
#include <kernlight/file_lists.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/deadline.hpp>
#include <kernlight/support/text.hpp>

#include <cmath>

namespace kernlight::workflow {

using support::in_quotes;
using support::refuse;

namespace {

void refuse_options_for_files(const BatchOptions& options)
{
    const ReadOptions& read = options.read;
    for (const auto& [is_given, name] : {std::pair{options.skip_done, "--skip-done"},
                                         {options.each_slice, "--each-slice"},
                                         {read.slices_are.has_value(), "--slices-are"},
                                         {!read.planes[time_axis].empty(), "--time"}})
        if (is_given)
            refuse(std::string(name) +
                   " is for files, and not for a camera: --frames and --seconds end a run "
                   "on one, and words such as t0: choose a part of another input");
}

void refuse_many_files(const Invocation& invocation, const BatchOptions& options)
{
    for (const Invocation::Input& input : invocation.inputs())
        if (!camera_source(input.path) &&
            (is_template(input.path) || (names_many(input.path) && !options.read.series)))
            refuse(in_quotes(input.path) +
                   " stands for many files, but beside a camera an input is one file");
    for (const Invocation::Output& output : invocation.outputs()) {
        if (is_template(output_pattern(output.path, "tif")))
            refuse(in_quotes(output.path) +
                   " stands for many files, but a camera's frames go into one, as in " + output.name +
                   (output.kind == ParameterKind::table ? "=run.csv" : "=run.tif"));
        for (const Invocation::Input& input : invocation.inputs())
            if (output.is_state && input.name == output.name && camera_source(input.path))
                refuse(in_quotes(output.name) + " is state, so it cannot come from a camera");
    }
}

/// Long enough for the slowest frame that its features ask for.
std::uint32_t usual_frame_timeout_ms(const Camera& camera)
{
    if (camera.info().flags & CameraInfo::waits)
        return wait_forever;
    const auto number = [&](const char* name) { return camera.has(name) ? camera.feature(name).number : 0; };
    const double rate = number("AcquisitionFrameRate");
    const double seconds =
        10 + std::floor(2 * std::max(number("ExposureTime") / 1e6, rate > 0 ? 1 / rate : 0));
    return static_cast<std::uint32_t>(std::min<double>(1000 * seconds, wait_forever));
}

} // namespace

std::string camera_among(const Invocation& invocation, const BatchOptions& options)
{
    for (const Invocation::Output& output : invocation.outputs())
        if (camera_source(output.path))
            refuse(in_quotes(output.name) + " is written, so it cannot be a camera" +
                   (output.may_be_input ? ": to read it, write in:" + output.path : ""));
    std::string name;
    for (const Invocation::Input& input : invocation.inputs()) {
        if (!camera_source(input.path))
            continue;
        if (!name.empty() && name != input.path)
            refuse("a run takes one camera, but has " + in_quotes(name) + " and " + in_quotes(input.path));
        name = input.path;
    }
    if (name.empty()) {
        options.camera.refuse_if_given();
    } else {
        refuse_options_for_files(options);
        refuse_many_files(invocation, options);
    }
    return name;
}

CameraInput::CameraInput(const std::string& name, const Device& device, const CameraOptions& options,
                         BatchObserver& observer, const std::atomic<bool>& cancel)
    : stream(options.open(name), device, options.stream),
      frame_timeout_ms(options.frame_timeout_ms.value_or(usual_frame_timeout_ms(stream.camera()))),
      name_(name)
{
    std::optional<ImageDesc> known = stream.frame_desc();
    if (!known)
        observer.note("waiting for the first frame of " + in_quotes(name));
    const std::uint32_t patience_ms = std::min(frame_timeout_ms, options.duration_ms);
    for (const support::Deadline deadline(patience_ms); !known; known = stream.frame_desc()) {
        if (cancel)
            throw BatchCancelled();
        if (deadline.left() == 0)
            throw stream.timeout_error(patience_ms);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    frame = *known;
}

ChosenStack CameraInput::stack() const
{
    StackDesc desc{frame.format, frame.extent};
    desc.camera_region = region_of(stream.camera());
    return {name_, StackReader::without_pixels(desc)};
}

} // namespace kernlight::workflow

namespace kernlight {

void refuse_input_of_camera(const std::string& name, const std::string& output)
{
    using namespace workflow;
    const std::string source = camera_source(name).value_or(name);
    const std::size_t colon = source.find(':');
    if (colon == std::string::npos)
        return;
    const std::string address = source.substr(colon + 1);
    FileSet read;
    read.add(address, "");
    if (source.starts_with("replay:") && is_present(output))
        read.add(Recorder::files_of(address).back(), "");
    refuse_input(output, "the run", read);
    if (has_wildcard(address))
        read.add(fields_of(address)["path"], "");
    if (read.find(fields_of(output)["path"]) &&
        could_list(address, support::to_utf8(support::to_path(output).filename())))
        support::refuse(support::in_quotes(output) + " lies in the folder that " + support::in_quotes(name) +
                        " reads, and could become its next frame: write to another folder");
}

Camera CameraOptions::open(const std::string& name) const
{
    Camera camera = open_camera(camera_source(name).value_or(name));
    for (const Assignment& feature : features)
        camera.set(feature.name, feature.value);
    return camera;
}

void CameraOptions::refuse_if_given() const
{
    for (const auto& [is_given, name] : {std::pair{frames.has_value(), "--frames"},
                                         {duration_ms != wait_forever, "--seconds"},
                                         {!features.empty(), "--set"},
                                         {frame_timeout_ms.has_value(), "--frame-timeout"},
                                         {stream.buffers > 0, "--buffers"},
                                         {stream.keeps_mosaic, "--keep-mosaic"}})
        if (is_given)
            support::refuse(std::string(name) + " needs an input that is a camera, such as camera:simulated; "
                                                "--time takes some frames of a file");
}

} // namespace kernlight
