#include "run.hpp"

#include "collector.hpp"
#include "pipeline.hpp"

#include <kernlight/fallback_note.hpp>
#include <kernlight/support/text.hpp>

#include <iostream>

namespace kernlight::cli {

namespace {

FoundKernel kernel_for(const RunOptions& options)
{
    const std::uint32_t wait_limit_ms = options.timeout_ms == wait_forever ? 0 : options.timeout_ms;
    const Device device =
        open_device(options.device, {.flags = options.isolated ? DeviceOptions::isolated : 0,
                                     .wait_limit_ms = wait_limit_ms});
    if (options.device.empty() && support::environment("KERNLIGHT_DEVICE").empty())
        if (const std::string note = fallback_note(device.info()); !note.empty())
            std::cerr << "note: " << note << '\n';
    FoundKernel found = find_kernel(device, options.what, options.compile);
    if (!found.warnings.empty())
        std::cerr << found.warnings << (found.warnings.ends_with('\n') ? "" : "\n");
    if (found.kernel.info().flags & KernelInfo::sizes_only)
        std::cerr << "note: " << found.kernel.name()
                  << " is compiled code, so only the sizes of its arguments can be checked\n";
    for (const Assignment& constant : options.constants)
        write_constant(found, constant);

    const LaunchDesc& shape = options.launch;
    found.kernel = found.kernel.over(shape.extent)
                       .in_groups(shape.group_size, shape.groups)
                       .with_local_bytes(shape.local_bytes);
    return found;
}

} // namespace

void run(const RunOptions& options)
{
    const FoundKernel found = kernel_for(options);
    const Invocation invocation(found.kernel, options.assignments, options.overrides);
    Work work{options, found.kernel, list_jobs(invocation, options, found.files),
              recipe_of(found, invocation, options.compile, options.launch)};
    if (work.batch.is_many)
        invocation.check_values();

    defer_interrupts();
    std::optional<Collector> collector(work);
    Pipeline pipeline(work);
    try {
        while (!collector->is_finished())
            collector->take(pipeline.next());
    } catch (const std::exception& failure) {
        collector->save_finished_rows();
        collector.reset(); // With its unfinished files.
        leave_at_once(failure);
    }
    collector->finish();
}

} // namespace kernlight::cli
