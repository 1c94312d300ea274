#include "options.hpp"

#include "text.hpp"

#include <CLI/CLI.hpp>
#include <QFileInfo>

namespace kernlight::viewer {

std::variant<Options, int> parseOptions(int argc, const char* const* argv, std::ostream& mistakes)
{
    Options options;
    std::vector<std::string> words;
    CLI::App app("Shows an image, or what a kernel makes of it. With no FILE, a simulated camera.",
                 "kernlight-viewer");
    app.allow_windows_style_options(false); // A path may start with a slash.
    app.add_option("ARGUMENTS", words,
                   "[FILE...], an image, a series, its folder, a work file or camera:SOURCE, then "
                   "[NAME=VALUE...] for the kernel")
        ->type_name("");
    app.add_option("--image", options.open.image,
                   "Which of a file's images, such as positions, counted from 0")
        ->type_name("N");
    app.add_option("--axes", options.open.axes, "The axes of an NPY array, as in zcyx or tyxc")
        ->type_name("LETTERS");
    app.add_flag("--as-stored", options.open.as_stored,
                 "Ignore what a file says of its axes, values and orientation");
    app.add_option("--kernel", "A built-in operation, a chain, or FILE[:KERNEL]")
        ->type_name("WHAT")
        ->each([&](const std::string& text) { options.kernel = parse_kernel_name(text); });
    app.add_option("--show", options.show, "The output image to show; by default the last step's first")
        ->type_name("NAME");
    app.add_option("--size", "Size of the kernel's outputs; by default the input's, or 768x512")
        ->type_name("W[xH[xD]]")
        ->each([&](const std::string& text) { options.outputs.size = parse_size(text); });
    app.add_option("--format", "Their format, such as r16; by default one that holds the result")
        ->type_name("F")
        ->each([&](const std::string& text) { options.outputs.format = parse_format(text); });
    app.add_option("--device", options.device,
                   "Such as cuda:0; by default KERNLIGHT_DEVICE, or the display's")
        ->type_name("D");
    app.add_option("--timeout", "How long a step may run; by default 10, or 60 on a CPU")
        ->type_name("SECONDS")
        ->each([&](const std::string& text) { options.timeLimitMs = parse_timeout(text); });
    app.add_flag("--in-process", options.inProcess,
                 "Run kernels in the viewer itself, and not in a worker process");
    app.add_option("--screenshot", options.screenshot, "Save the window and exit")->type_name("OUT.png");
    try {
        app.parse(argc, argv);
        for (const std::string& word : words) {
            const QString path = QString::fromStdString(word);
            if (cameraNamed(path)) {
                options.files.push_back(word);
                continue;
            }
            if (path.contains('=') &&
                !QFileInfo::exists(path)) { // A file's name may hold an equals sign too.
                options.assignments.push_back(word);
                continue;
            }
            const KernelName what = parse_kernel_name(word);
            const FileKind kind = kindOfFile(qt(what.file));
            if (!options.kernel && (kind == FileKind::kernel || kind == FileKind::chain))
                options.kernel = what;
            else if (kind == FileKind::kernel || kind == FileKind::chain)
                throw CLI::ValidationError(word,
                                           "only one kernel or chain can be given: add others in the window");
            else
                options.files.push_back(word);
        }
        const bool isForKernel = !options.assignments.empty() || !options.show.empty() ||
                                 options.outputs.size || options.outputs.format;
        const auto isWork = [](const std::string& file) { return kindOfFile(qt(file)) == FileKind::work; };
        if (std::ranges::any_of(options.files, isWork) && words.size() + app.count("--kernel") > 1)
            throw CLI::ValidationError("a work file has its own source and chain: give it alone");
        const auto isCamera = [](const std::string& file) { return cameraNamed(qt(file)).has_value(); };
        if (std::ranges::any_of(options.files, isCamera) && options.files.size() > 1)
            throw CLI::ValidationError("a camera is the whole source: give no other camera or image with it");
        if (isForKernel && !options.kernel)
            throw CLI::ValidationError("NAME=VALUE, --show, --size and --format need --kernel");
    } catch (const CLI::ParseError& error) {
        return app.exit(error, std::cout, mistakes) == 0 ? 0 : 2;
    } catch (const Error& error) {
        app.exit(CLI::ValidationError(error.what()), std::cout, mistakes);
        return 2;
    }
    return options;
}

} // namespace kernlight::viewer
