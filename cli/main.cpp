// The command line's grammar and exit status.
#include "commands.hpp"
#include "options.hpp"
#include "terminal.hpp"

#include <kernlight/console.hpp>

#include <boost/nowide/args.hpp>

#include <iostream>

namespace kernlight::cli {

namespace {

constexpr int bad_usage = 2;

/// What the command line says, for whichever command it names.
struct Request {
    bool as_json = false;
    bool searches_network = false;
    std::string name;
    RunOptions run;
    ConvertOptions convert;
    CameraOptions camera;
};

/// One positional argument that takes all the words that are left.
CLI::Option* add_words(CLI::App& command, const char* name, const char* help, ReadText read)
{
    return add_value(command, name, "", help, std::move(read))->expected(0, -1)->allow_extra_args();
}

void add_devices(CLI::App& app, Request& request)
{
    CLI::App* command = app.add_subcommand("devices", "List the devices, and say why a backend is absent");
    command->add_flag("--json", request.as_json, "Print JSON");
    command->footer("Example:\n  kernlight devices --json");
    command->callback([&] { list_devices(request.as_json); });
}

void add_cameras(CLI::App& app, Request& request)
{
    CLI::App* command = app.add_subcommand("cameras", "List the cameras, or the features of one");
    CLI::Option* source = add_value(*command, "SOURCE", "", "Such as simulated or replay:FILE",
                                    [&](const std::string& text) { request.name = text; });
    command->add_flag("--network", request.searches_network, "Also search every network, by a broadcast")
        ->excludes(source);
    command->add_flag("--json", request.as_json, "Print JSON");
    add_feature_options(*command, request.camera);
    command->get_option("--set")->needs(source);
    command->footer("Examples:\n  kernlight cameras\n  kernlight cameras simulated --set PixelFormat=Mono8");
    command->callback([&] {
        if (!request.name.empty())
            return describe_camera(request.name, request.camera, request.as_json);
        cli::list_cameras(request.searches_network ? CameraSearch::network : CameraSearch::local,
                          request.as_json);
    });
}

void add_ops(CLI::App& app, Request& request)
{
    CLI::App* command = app.add_subcommand("ops", "List the built-in operations, or the parameters of one");
    add_value(*command, "NAME", "", "An operation, a chain or FILE[:KERNEL]",
              [&](const std::string& text) { request.name = text; });
    add_device_option(*command, request.run.device);
    command->footer("Example:\n  kernlight ops gaussian");
    command->callback([&] {
        request.name.empty() ? list_operations(request.run.device)
                             : list_parameters(request.name, request.run.device);
    });
}

void add_info(CLI::App& app, Request& request)
{
    ConvertOptions& options = request.convert;
    CLI::App* command =
        app.add_subcommand("info", "Tell the size, axes, format and pixel size of image files");
    add_words(*command, "FILE", "Files, wildcards or folders, or camera:SOURCE",
              [&](const std::string& text) { options.inputs.push_back(text); })
        ->required();
    command->add_flag("--json", request.as_json, "Print JSON");
    add_options(*command, options.read);
    command->footer("Examples:\n  kernlight info cells.tif\n  kernlight info frames --json");
    command->callback([&] {
        names_a_camera(options.inputs) ? describe_camera(options.inputs.front(), {}, request.as_json)
                                       : describe_files(options.inputs, options.read, request.as_json);
    });
}

void add_convert(CLI::App& app, ConvertOptions& options, CameraOptions& camera)
{
    CLI::App* command =
        app.add_subcommand("convert", "Write images as another type of file, a stack or a series");
    add_words(*command, "FILES", "IN... OUT: files, wildcards or folders, then a file or a template",
              [&](const std::string& text) { options.inputs.push_back(text); })
        ->required();
    command->add_flag("--skip-done", options.skip_done, "Keep the outputs that this same command has made");
    command->add_flag("--overwrite", options.overwrite,
                      "Replace OUT even if it looks like one more input, or IN is a camera");
    add_options(*command, options.read);
    add_options(*command, options.write);
    add_camera_options(*command, camera);
    command->footer("Examples:\n"
                    "  kernlight convert cells.tif cells.npy\n"
                    "  kernlight convert \"frames/*.tif\" \"png/{name}.png\"\n"
                    "  kernlight convert frames movie.tif --slices-are time --pixel-size 0.65um\n"
                    "  kernlight convert stack.tif \"slices/z{z}.png\" --z 0-2\n"
                    "  kernlight convert camera:simulated raw.tif --frames 3\n"
                    "  kernlight convert camera.raw camera.tif --raw-size 640x480 --raw-format r16");
    command->callback([&] {
        if (options.inputs.size() < 2)
            throw CLI::ValidationError(
                "convert needs IN and OUT, as in: kernlight convert cells.tif cells.npy");
        options.output = options.inputs.back();
        options.inputs.pop_back();
        convert(options, camera);
    });
}

void add_run(CLI::App& app, RunOptions& options)
{
    CLI::App* command =
        app.add_subcommand("run", "Run a built-in operation, a chain or a kernel on image files or a camera");
    add_value(*command, "WHAT", "",
              "A built-in operation, a chain in .json, or FILE[:KERNEL] in .knl, .cu, .ptx, .cubin or .cl",
              [&](const std::string& text) { options.batch.what = text; })
        ->required();
    add_words(*command, "ARGUMENTS",
              "NAME=VALUE for each parameter; an image's is a file, a wildcard, a folder, a template or "
              "camera:SOURCE",
              [&options, command](const std::string& text) {
                  if (command->remaining().empty()) // Otherwise this may be an unknown option's value.
                      parse_assignment(text);
                  options.batch.assignments.push_back(text);
              });
    add_run_options(*command, options);
    command->footer(
        "Examples:\n"
        "  kernlight run gaussian src=cells.tif dst=smooth.tif sigma=2\n"
        "  kernlight run flat_field src=frames dark=dark.tif flat=flat.tif \"dst=even/{name}.tif\"\n"
        "  kernlight run statistics \"src=frames/*.tif\" result=all.csv --skip-done\n"
        "  kernlight run project src=stack.tif dst=top.tif --z 0-2\n"
        "  kernlight run median src=camera:simulated dst=run.tif --frames 10\n"
        "  kernlight run scale.knl in=cells.tif out=scaled.npy gain=1.5");
    command->callback([&] { run(options); });
}

void add_bench(CLI::App& app, Request& request)
{
    CLI::App* command = app.add_subcommand("bench", "Time Kernlight against hand-written CUDA host code");
    add_value(*command, "NAME", "", "Run only the benchmarks with this in their name",
              [&](const std::string& text) { request.name = text; });
    command->add_flag("--json", request.as_json, "Print JSON");
    command->footer("Example:\n  kernlight bench upload --json");
    command->callback([&] { bench(request.name, request.as_json); });
}

int execute(std::vector<std::string> words)
{
    CLI::App app("Runs GPU kernels on images.", "kernlight");
    app.allow_windows_style_options(false); // A path may start with a slash.
    Request request;
    add_devices(app, request);
    add_cameras(app, request);
    add_ops(app, request);
    add_info(app, request);
    add_convert(app, request.convert, request.camera);
    add_run(app, request.run);
    add_bench(app, request);
    app.set_version_flag(
        "--version", [] { return runtime().version(); }, "Print the version");
    app.require_subcommand(0, 1);
    app.footer("Examples:\n"
               "  kernlight help run\n"
               "  kernlight devices\n"
               "  kernlight ops\n"
               "  kernlight run gaussian src=cells.tif dst=smooth.tif sigma=2");
    if (!words.empty() && words[0] == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    std::ranges::reverse(words); // As CLI11 takes them.
    try {
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        if (app.exit(error) == 0)
            return 0;
        if (!app.get_subcommands().empty())
            return bad_usage;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return bad_usage;
    }
    if (!std::cout.flush())
        throw Error(Result::file_error, "cannot write to standard output");
    return 0;
}

} // namespace

} // namespace kernlight::cli

int main(int argc, char** argv)
try {
    const boost::nowide::args as_utf8(argc, argv);
    kernlight::use_utf8_console();
    return kernlight::cli::execute({argv + 1, argv + argc});
} catch (const std::exception& error) {
    kernlight::cli::tell_failure(error);
    return kernlight::cli::failure_status;
}
