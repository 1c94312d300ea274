// The command line's grammar and exit status.
#include "commands.hpp"

#include <CLI/CLI.hpp>

#include <cstdlib>
#include <iostream>

namespace kernlight::cli {

namespace {

constexpr int failure = 1;
constexpr int bad_usage = 2;

/// A callback for an option's text, whose refusal is an error of usage.
template <class Read>
auto reading(Read read)
{
    return [=](const std::string& text) {
        try {
            read(text);
        } catch (const Error& error) {
            throw CLI::ValidationError(error.what());
        }
    };
}

CLI::App* add_devices(CLI::App& app, bool& as_json)
{
    CLI::App* command = app.add_subcommand("devices", "List the devices, and say why a backend is absent");
    command->add_flag("--json", as_json, "Print JSON");
    return command->footer("Example:\n  kernlight devices --json");
}

CLI::App* add_run(CLI::App& app, RunOptions& options)
{
    CLI::App* command = app.add_subcommand("run", "Run a built-in operation or a kernel on image files");
    command->add_option("WHAT", options.what, "A built-in operation, or FILE[:KERNEL]")
        ->required()
        ->type_name("");
    command->add_option("ARGUMENTS", "NAME=VALUE for each parameter; an image's value is a file name")
        ->expected(0, -1)
        ->allow_extra_args()
        ->type_name("")
        ->each(reading([&](const std::string& text) {
            parse_assignment(text);
            options.assignments.push_back(text);
        }));
    command
        ->add_option("--device", options.device,
                     "Such as cuda:0 or opencl; default: KERNLIGHT_DEVICE, or the best")
        ->type_name("D");
    command->add_option("--size", "Size of the output images; default: the first input's")
        ->type_name("WxH[xD]")
        ->each(reading([&](const std::string& text) { options.overrides.size = parse_size(text); }));
    command->add_option("--format", "Format of the output images, such as r32f; default: the first input's")
        ->type_name("F")
        ->each(reading([&](const std::string& text) { options.overrides.format = parse_format(text); }));
    command->add_option("--timeout", "Fail if the kernel takes longer; default: no limit")
        ->type_name("SECONDS")
        ->each(reading([&](const std::string& text) { options.timeout_ms = parse_timeout(text); }));
    return command->footer(
        "Examples:\n"
        "  kernlight run gaussian src=cells.tif dst=smooth.tif sigma=2\n"
        "  kernlight run statistics src=cells.tif\n"
        "  kernlight run flat_field.knl raw=a.tif dark=b.tif out=c.npy gain=1.5 --format r32f");
}

int execute(int argc, char** argv)
{
    CLI::App app("Runs GPU kernels on images.", "kernlight");
    bool as_json = false;
    RunOptions run_options;
    const CLI::App* devices = add_devices(app, as_json);
    add_run(app, run_options);
    app.require_subcommand(0, 1);
    app.footer("Examples:\n"
               "  kernlight devices\n"
               "  kernlight run gaussian src=cells.tif dst=smooth.tif sigma=2");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_usage;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return bad_usage;
    }

    if (devices->parsed())
        list_devices(as_json);
    else
        run(run_options);
    if (!std::cout.flush())
        throw Error(Result::file_error, "cannot write to standard output");
    return 0;
}

} // namespace

} // namespace kernlight::cli

int main(int argc, char** argv)
try {
    return kernlight::cli::execute(argc, argv);
} catch (const std::exception& error) {
    std::cerr << "kernlight: " << error.what() << '\n';
    // After a timeout the kernel is still running, and a driver's exit handlers would wait for it.
    const auto* own = dynamic_cast<const kernlight::Error*>(&error);
    if (own && own->code() == kernlight::Result::timeout)
        std::_Exit(kernlight::cli::failure);
    return kernlight::cli::failure;
}
