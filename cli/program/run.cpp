#include "commands.hpp"

#include <kernlight/image_files.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <iostream>

namespace kernlight::cli {

namespace {

namespace fs = std::filesystem;
using Output = Invocation::Output;
using support::in_quotes;
using support::refuse;

/// Under any two names, and also before it exists.
bool same_file(const std::string& first, const std::string& second)
{
    const auto resolved = [](const std::string& path) {
        std::error_code error;
        const fs::path absolute = fs::absolute(support::to_path(path));
        const fs::path canonical = fs::weakly_canonical(absolute, error);
        return error ? absolute : canonical;
    };
    std::error_code missing;
    return resolved(first) == resolved(second) || fs::equivalent(resolved(first), resolved(second), missing);
}

void check_something_is_kept(const Invocation& invocation)
{
    const std::vector<Output> outputs = invocation.outputs();
    const auto is_kept = [](const Output& output) {
        return !output.path.empty() || output.kind == ParameterKind::table;
    };
    const auto is_writable = [](const Parameter& parameter) { return parameter.direction != Direction::in; };
    if (outputs.empty() && std::ranges::any_of(invocation.kernel().parameters(), is_writable))
        refuse(invocation.kernel().name() + ": no output has a file: add NAME=out:FILE");
    if (!outputs.empty() && std::ranges::none_of(outputs, is_kept))
        refuse(invocation.kernel().name() + ": no output has a file: add " + outputs[0].name + "=FILE");
}

void check_nothing_is_overwritten(const Invocation& invocation, std::vector<std::string> inputs)
{
    std::ranges::copy(invocation.input_files(), std::back_inserter(inputs));
    std::vector<std::string> taken;
    for (const Output& output : invocation.outputs()) {
        if (output.path.empty())
            continue;
        const auto is_same = [&](const std::string& other) { return same_file(output.path, other); };
        const std::string start = invocation.kernel().name() + ": " + in_quotes(output.name) +
                                  " would overwrite " + in_quotes(output.path);
        if (std::ranges::any_of(inputs, is_same))
            refuse(start + ", which is an input: name another file");
        if (std::ranges::any_of(taken, is_same))
            refuse(start + ", which another output goes to: name another file");
        taken.push_back(output.path);
    }
}

void check_file_types(const Invocation& invocation)
{
    for (const Output& output : invocation.outputs())
        if (output.image && !output.path.empty())
            check_writable(output.path, output.image.format(), output.image.extent());
}

void launch_and_wait(Invocation& invocation, std::uint32_t timeout_ms)
try {
    invocation.launch();
    device_of(invocation.kernel()).wait(timeout_ms);
} catch (const Error& error) {
    if (error.code() != Result::timeout)
        throw;
    throw Error(Result::timeout, invocation.kernel().name() + " did not finish within the --timeout of " +
                                     support::number_text(timeout_ms / 1000.0) + " s");
}

/// No file appears until all are written.
void write_outputs(const Invocation& invocation)
{
    std::vector<PendingFile> files;
    std::vector<Measurements> printed;
    for (const Output& output : invocation.outputs()) {
        if (output.table && output.path.empty())
            printed.push_back(output.table.read());
        else if (output.table)
            files.emplace_back(output.path, output.table.read());
        else if (!output.path.empty())
            files.emplace_back(output.path, to_host(output.image));
    }
    for (PendingFile& file : files)
        file.commit();
    std::cout << support::joined(printed, to_csv, "\n");
}

} // namespace

void run(const RunOptions& options)
{
    const std::uint32_t wait_limit_ms = options.timeout_ms == wait_forever ? 0 : options.timeout_ms;
    const Device device = open_device(options.device, {.wait_limit_ms = wait_limit_ms});
    FoundKernel found = find_kernel(device, options.what, options.compile);
    if (!found.warnings.empty())
        std::cerr << found.warnings << (found.warnings.ends_with('\n') ? "" : "\n");
    if (found.kernel.info().flags & KernelInfo::sizes_only)
        std::cerr << "note: " << found.kernel.name()
                  << " is compiled code, so only the sizes of its arguments can be checked\n";
    for (const Assignment& constant : options.constants)
        write_constant(found, constant);

    const LaunchDesc& shape = options.launch;
    Invocation invocation(found.kernel.over(shape.extent)
                              .in_groups(shape.group_size, shape.groups)
                              .with_local_bytes(shape.local_bytes),
                          options.assignments, options.overrides);
    check_nothing_is_overwritten(invocation, found.files);
    invocation.prepare();
    check_something_is_kept(invocation);
    check_file_types(invocation);
    launch_and_wait(invocation, options.timeout_ms);
    write_outputs(invocation);
}

} // namespace kernlight::cli
