#include "commands.hpp"

#include "terminal.hpp"

#include <kernlight/argument_text.hpp>
#include <kernlight/fallback_note.hpp>
#include <kernlight/imaging.hpp>
#include <kernlight/support/guard_bytes.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <cstdlib>

namespace kernlight::cli {

namespace {

/// CUDA sets up eight hardware queues while it starts, and a batch needs two. Call it before any thread
/// starts.
void shorten_cuda_start()
{
#ifndef _WIN32
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);
#endif
}

Device open_for_run(const RunOptions& options, bool has_many_files, Terminal& terminal)
{
    const std::uint32_t timeout_ms = options.batch.timeout_ms;
    // With a worker, a batch goes on after a lost device, and its end need not wait for the driver's.
    const bool isolated =
        options.isolated || (!options.in_process && (has_many_files || has_user_code(options.batch.what)));
    Device device = open_device(
        options.device, {.flags = (isolated ? DeviceOptions::isolated : 0) | support::guard_native_kernels,
                         .wait_limit_ms = timeout_ms == wait_forever ? 0 : timeout_ms});
    if (options.device.empty() && support::environment("KERNLIGHT_DEVICE").empty())
        if (const std::string note = fallback_note(device.info()); !note.empty())
            terminal.note(note);
    if (device.info().kind != DeviceKind::cpu)
        terminal.exit_on_success();
    terminal.listen_to(device);
    return device;
}

} // namespace

bool has_user_code(const std::string& what)
{
    const KernelName name = parse_kernel_name(what);
    return name.kind == KernelName::Kind::source ||
           (name.kind == KernelName::Kind::chain && chain_has_user_code(name.file));
}

bool names_a_camera(const std::vector<std::string>& inputs)
{
    const bool has_one = std::ranges::any_of(
        inputs, [](const std::string& input) { return camera_source(input).has_value(); });
    if (has_one && inputs.size() > 1)
        throw Error(Result::invalid_argument, "a camera must be this command's only input");
    return has_one;
}

void run(const RunOptions& options)
{
    shorten_cuda_start();
    Terminal terminal;
    const auto open = [&](bool has_many_files) { return open_for_run(options, has_many_files, terminal); };
    check_all_succeeded(run_batch(open, options.batch, terminal, Terminal::interrupted()));
}

void convert(const ConvertOptions& options, const CameraOptions& camera)
{
    if (names_a_camera(options.inputs)) {
        RunOptions copy;
        copy.batch = {.what = "convert",
                      .assignments = {"src=" + options.inputs.front(), "dst=out:" + options.output},
                      .read = options.read,
                      .write = options.write,
                      .skip_done = options.skip_done,
                      .camera = camera};
        copy.batch.camera.overwrite = options.overwrite;
        copy.batch.camera.keeps_format = true;
        return run(copy);
    }
    camera.refuse_if_given();
    Terminal terminal;
    check_all_succeeded(convert_files(options, terminal, Terminal::interrupted()));
}

} // namespace kernlight::cli
