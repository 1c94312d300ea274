// The options of the commands that read image files. CLI11 is slow to compile, so only main.cpp includes it.
#pragma once

#include "commands.hpp"

#include <kernlight/option_text.hpp>

#include <CLI/CLI.hpp>

namespace kernlight::cli {

using ReadText = std::function<void(const std::string&)>;

/// A callback for an option's text, whose refusal is an error of usage.
inline ReadText reading(ReadText read)
{
    return [read = std::move(read)](const std::string& text) {
        try {
            read(text);
        } catch (const Error& error) {
            throw CLI::ValidationError(error.what());
        }
    };
}

inline CLI::Option* add_value(CLI::App& command, const char* name, const char* value, const std::string& help,
                              ReadText read)
{
    return command.add_option(name, help)->type_name(value)->each(reading(std::move(read)));
}

inline void add_device_option(CLI::App& command, std::string& device)
{
    add_value(command, "--device", "D", "Such as cuda:0 or opencl; default: KERNLIGHT_DEVICE, or the best",
              [&](const std::string& text) { device = text; });
}

/// Those that a host's texts have too.
template <class Options>
void add_options(CLI::App& command, Options& place)
{
    const TextOptions options = options_for(place);
    for (const TextOption& option : options) {
        if (!option.value)
            command.add_flag_callback(
                option.name, [read = option.read] { read({}); }, option.help);
        else if (CLI::Option* added = add_value(command, option.name, option.value, option.help, option.read);
                 option.repeats)
            added->take_all();
    }
    for (const TextOption& option : options) {
        if (option.needs)
            command.get_option(option.name)->needs(option.needs);
        if (option.excludes)
            command.get_option(option.name)->excludes(option.excludes);
    }
}

inline void add_feature_options(CLI::App& command, CameraOptions& camera)
{
    add_value(command, "--set", "FEATURE=VALUE",
              "Set a camera's feature, as in ExposureTime=5000; repeat it for more",
              [&](const std::string& text) { camera.features.push_back(parse_assignment(text)); })
        ->take_all();
    command.add_flag("--keep-mosaic", camera.stream.keeps_mosaic,
                     "Leave a camera's Bayer frames as they are");
}

inline void add_camera_options(CLI::App& command, CameraOptions& camera)
{
    add_value(command, "--frames", "N", "End after so many of a camera's frames; default: at Ctrl-C",
              [&](const std::string& text) { camera.frames = parse_count(text, 1, INT64_MAX); });
    add_value(command, "--seconds", "SECONDS", "End a run on a camera after so long",
              [&](const std::string& text) { camera.duration_ms = parse_timeout(text); });
    add_feature_options(command, camera);
    add_value(command, "--frame-timeout", "SECONDS",
              "Fail if a camera gives no frame for so long; default: 10",
              [&](const std::string& text) { camera.frame_timeout_ms = parse_timeout(text); });
    add_value(command, "--buffers", "N", "How many of a camera's frames can wait; default: 256 MiB, up to 64",
              [&](const std::string& text) {
                  camera.stream.buffers = static_cast<std::uint32_t>(parse_count(text, 2, 65536));
              });
}

inline void add_run_options(CLI::App& command, RunOptions& run)
{
    BatchOptions& options = run.batch;
    add_device_option(command, run.device);
    CLI::Option* isolated = command.add_flag(
        "--isolated", run.isolated, "Use a worker process also for a built-in operation on one file");
    command
        .add_flag("--in-process", run.in_process, "Run kernels in this process, for a debugger or profiler")
        ->excludes(isolated);
    add_options(command, options.wish);
    add_value(command, "--timeout", "SECONDS", "Fail if a launch takes longer; default: no limit",
              [&](const std::string& text) { options.timeout_ms = parse_timeout(text); });
    command.add_flag("--skip-done", options.skip_done, "Keep the results that this same command has made");
    command.add_flag("--each-slice", options.each_slice, "Take each slice of a stack as an image of its own");
    add_value(command, "--memory", "SIZE",
              "The most that a launch's images may take, as in 2G; default: the device's",
              [&](const std::string& text) { options.memory = parse_memory(text); });
    command.add_flag("--keep-pixel-size", options.keep_pixel_size,
                     "Your own kernels neither scale nor turn the image");
    add_camera_options(command, options.camera);
    command.add_flag("--overwrite", options.camera.overwrite, "Let a run on a camera replace files");
    add_options(command, options.read);
    add_options(command, options.write);
    add_options(command, options.compile);
    add_value(command, "--constant", "NAME=VALUE",
              "Write a CUDA __constant__ variable from a file, or from numbers: f32:1,2",
              [&](const std::string& text) { options.constants.push_back(parse_assignment(text)); })
        ->take_all();
    add_options(command, options.launch);
}

} // namespace kernlight::cli
