// Transfers between the host and the device, each timed until its data has arrived.
#include "benchmark.hpp"
#include "driver.hpp"

#include <span>

namespace kernlight::benchmark {

namespace {

using Word = std::uint32_t;
enum class Way { upload, download };

/// One side's memory on the host, with its two transfers.
struct Side {
    std::span<Word> host;
    std::function<void()> upload;
    std::function<void()> download;
};

Times measure(Way way, const Side& ours, const Side& theirs)
{
    const std::vector<Word> values = random_values<Word>(ours.host.size(), 0x7FFFFFFF);
    for (const Side* side : {&ours, &theirs}) {
        std::ranges::copy(values, side->host.begin());
        if (way == Way::download) {
            side->upload();
            std::ranges::fill(side->host, 0);
        }
    }

    const auto timed = way == Way::upload ? &Side::upload : &Side::download;
    const Times times = interleaved(
        ours.host.size_bytes() > (1U << 20) ? 21 : 1001, [&] { return host_time(ours.*timed); },
        [&] { return host_time(theirs.*timed); });

    for (const Side* side : {&ours, &theirs}) {
        if (way == Way::upload) {
            std::ranges::fill(side->host, 0);
            side->download();
        }
        if (!std::ranges::equal(side->host, values))
            throw std::runtime_error(side == &ours ? "Kernlight's data is wrong"
                                                   : "the baseline's data is wrong");
    }
    return times;
}

Image image_of(const Device& device, std::size_t bytes)
{
    return device.create_image(Format::r32u, {static_cast<std::int64_t>(bytes / sizeof(Word))});
}

Times measure_ordinary(const Device& device, Way way, std::size_t bytes)
{
    const Queue queue = device.default_queue();
    const Image image = image_of(device, bytes);
    std::vector<Word> ours(bytes / sizeof(Word));
    const DriverMemory memory(bytes);
    std::vector<Word> theirs(ours.size());
    return measure(way,
                   {ours,
                    [&] {
                        image.upload(ours);
                        queue.wait();
                    },
                    [&] { image.download_to(ours); }},
                   {theirs,
                    [&] {
                        // It may return once the data is in the driver's staging memory.
                        DRIVER_CALL(cuMemcpyHtoD, memory, theirs.data(), bytes);
                        DRIVER_CALL(cuStreamSynchronize, nullptr);
                    },
                    [&] { DRIVER_CALL(cuMemcpyDtoH, theirs.data(), memory, bytes); }});
}

Times measure_pinned(const Device& device, Way way, std::size_t bytes)
{
    const Queue queue = device.default_queue();
    const Image image = image_of(device, bytes);
    const HostBuffer buffer = device.create_host_buffer(bytes);
    const Side ours{{buffer.data<Word>(), bytes / sizeof(Word)},
                    [&] {
                        image.upload_async(buffer);
                        queue.wait();
                    },
                    [&] {
                        image.download_async(buffer);
                        queue.wait();
                    }};

    const DriverStream stream;
    const DriverMemory memory(bytes);
    Owned<void*> pinned(DRIVER_FUNCTION(cuMemFreeHost));
    DRIVER_CALL(cuMemHostAlloc, pinned.put(), bytes, 0);
    void* const host = pinned;
    const Side theirs{{static_cast<Word*>(host), bytes / sizeof(Word)},
                      [&] {
                          DRIVER_CALL(cuMemcpyHtoDAsync, memory, host, bytes, stream);
                          DRIVER_CALL(cuStreamSynchronize, stream);
                      },
                      [&] {
                          DRIVER_CALL(cuMemcpyDtoHAsync, host, memory, bytes, stream);
                          DRIVER_CALL(cuStreamSynchronize, stream);
                      }};
    return measure(way, ours, theirs);
}

Benchmark row(const char* name, decltype(&measure_pinned) memory, Way way, std::size_t kilobytes, Score score,
              Target target)
{
    return {name, score, target, [=](const Device& device) { return memory(device, way, kilobytes << 10); }};
}

} // namespace

std::vector<Benchmark> transfers()
{
    constexpr std::size_t large = 65536;
    constexpr Target no_slower{1.15, 1.0};
    constexpr Target as_fast{0.97, 1.0};
    return {
        row("upload 64 MB", measure_ordinary, Way::upload, large, Score::speed, {3, 4.5}),
        row("download 64 MB", measure_ordinary, Way::download, large, Score::speed, {1.5, 3}),
        row("upload 256 KB", measure_ordinary, Way::upload, 256, Score::time, no_slower),
        row("download 256 KB", measure_ordinary, Way::download, 256, Score::time, no_slower),
        row("upload 4 KB", measure_ordinary, Way::upload, 4, Score::time, no_slower),
        row("download 4 KB", measure_ordinary, Way::download, 4, Score::time, no_slower),
        row("pinned upload 64 MB", measure_pinned, Way::upload, large, Score::speed, as_fast),
        row("pinned download 64 MB", measure_pinned, Way::download, large, Score::speed, as_fast),
    };
}

} // namespace kernlight::benchmark
