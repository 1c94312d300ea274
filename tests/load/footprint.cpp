#include "footprint.hpp"

#ifdef KERNLIGHT_HAS_CUDA
#include "benchmarks/driver.hpp"
#endif

#include <kernlight/cuda.hpp>

#include <filesystem>
#include <fstream>
#include <malloc.h>
#include <unistd.h>

namespace kernlight::test {

namespace {

struct Figure {
    const char* name;
    std::int64_t Footprint::*value;
};

constexpr Figure figures[] = {{"resident bytes", &Footprint::resident},
                              {"heap bytes", &Footprint::heap},
                              {"file descriptors", &Footprint::files},
                              {"threads", &Footprint::threads},
                              {"device bytes", &Footprint::device},
                              {"pinned bytes", &Footprint::pinned},
                              {"bytes that the driver has given out", &Footprint::driver}};

std::int64_t entries_of(const char* folder)
{
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

std::int64_t resident_bytes()
{
    std::int64_t mapped = 0;
    std::int64_t pages = 0;
    if (!(std::ifstream("/proc/self/statm") >> mapped >> pages))
        throw std::runtime_error("cannot read /proc/self/statm");
    return pages * sysconf(_SC_PAGESIZE);
}

std::int64_t driver_bytes([[maybe_unused]] const Device& device)
{
    std::size_t available = 0;
    std::size_t total = 0;
#ifdef KERNLIGHT_HAS_CUDA
    if (query<ICudaDevice>(device.get())) {
        auto* context = static_cast<CUcontext>(CudaDevice(device).context());
        DRIVER_CALL(cuCtxPushCurrent, context);
        DRIVER_CALL(cuMemGetInfo, &available, &total);
        DRIVER_CALL(cuCtxPopCurrent, &context);
    }
#endif
    return static_cast<std::int64_t>(total - available);
}

std::string line_of(const Figure& figure, const Footprint& before, const Footprint& after)
{
    const std::int64_t growth = after.*figure.value - before.*figure.value;
    return std::string("  ") + figure.name + ": " + std::to_string(before.*figure.value) +
           (growth < 0 ? " - " : " + ") + std::to_string(std::abs(growth)) + "\n";
}

} // namespace

Footprint footprint(const Device& device)
{
    device.wait();
    const MemoryUse use = device.memory_use();
    malloc_trim(0);
    const auto heap = mallinfo2();
    return {.resident = resident_bytes(),
            .heap = static_cast<std::int64_t>(heap.uordblks + heap.hblkhd),
            .files = entries_of("/proc/self/fd"),
            .threads = entries_of("/proc/self/task"),
            .device = static_cast<std::int64_t>(use.device_bytes),
            .pinned = static_cast<std::int64_t>(use.pinned_bytes),
            .driver = driver_bytes(device)};
}

std::string excess(const Footprint& before, const Footprint& after, const Footprint& allowance)
{
    // Pinned memory has an allowance of its own, and is part of the host's.
    Footprint allowed = allowance;
    const std::int64_t newly_pinned = std::max<std::int64_t>(after.pinned - before.pinned, 0);
    allowed.resident += newly_pinned;
    allowed.heap += newly_pinned;
    std::string lines;
    for (const Figure& figure : figures)
        if (after.*figure.value - before.*figure.value > allowed.*figure.value)
            lines += line_of(figure, before, after);
    return lines;
}

std::string comparison(const Footprint& before, const Footprint& after)
{
    std::string lines;
    for (const Figure& figure : figures)
        lines += line_of(figure, before, after);
    return lines;
}

} // namespace kernlight::test
