// A portable kernel that reads and writes each pixel once, against the driver's copy of the same bytes.
#include "benchmark.hpp"
#include "driver.hpp"

#include "embedded/pointwise_knl.hpp"

namespace kernlight::benchmark {

namespace {

constexpr int batch = 20;

/// Queues a batch of jobs between two marks. One more job goes first, so that the device is already busy when
/// its clock starts.
void queue_batch(const std::function<void()>& job, const std::function<void(int)>& mark)
{
    job();
    mark(0);
    for (int index = 0; index < batch; ++index)
        job();
    mark(1);
}

double time_kernel(const Kernel& scale, const Image& in, const Image& out)
{
    const Device device = device_of(scale);
    const Queue queue = device.default_queue();
    const Event marks[] = {device.create_event(), device.create_event()};
    queue_batch([&] { scale(in, out, 2.0F, 1.0F); }, [&](int mark) { queue.signal(marks[mark]); });
    queue.wait();
    return marks[1].milliseconds_since(marks[0]) * 1000 / batch;
}

double time_copy(CUdeviceptr from, CUdeviceptr to, std::size_t bytes, CUstream stream)
{
    const DriverEvent marks[2];
    queue_batch([&] { DRIVER_CALL(cuMemcpyDtoDAsync, to, from, bytes, stream); },
                [&](int mark) { DRIVER_CALL(cuEventRecord, marks[mark], stream); });
    DRIVER_CALL(cuStreamSynchronize, stream);
    float milliseconds = 0;
    // Unversioned, because the header's `_v2` is absent from drivers before 12.8.
    static auto* const elapsed = look_up<decltype(cuEventElapsedTime)>(driver(), "cuEventElapsedTime");
    check_driver(elapsed(&milliseconds, marks[0], marks[1]), "cuEventElapsedTime");
    return double{milliseconds} * 1000 / batch;
}

template <class Channel>
Times measure(const Device& device, Format format, const Extent& extent)
{
    // Never zero, and small enough for twice the value plus one to be exact.
    constexpr unsigned largest = sizeof(Channel) == 1 ? 127 : 32767;
    const auto values = random_values<Channel>(pixel_count(extent) * traits(format).channels, largest);
    const std::size_t bytes = values.size() * sizeof(Channel);

    const Kernel scale = device.create_program(embedded::pointwise_knl, "pointwise.knl")
                             .kernel(traits(format).channels == 1 ? "scale" : "scale4");
    const Image in = device.create_image(format, extent);
    const Image out = device.create_image(format, extent);
    in.upload(values);

    const DriverStream stream;
    const DriverMemory from(bytes);
    const DriverMemory to(bytes);
    DRIVER_CALL(cuMemcpyHtoDAsync, from, values.data(), bytes, stream);
    DRIVER_CALL(cuMemsetD8Async, to, 0, bytes, stream);

    const Times times = interleaved(
        31, [&] { return time_kernel(scale, in, out); }, [&] { return time_copy(from, to, bytes, stream); });

    std::vector<Channel> result(values.size());
    DRIVER_CALL(cuMemcpyDtoH, result.data(), to, bytes);
    if (result != values)
        throw std::runtime_error("the baseline's copy is wrong");
    out.download_to(result);
    if (!std::ranges::equal(result, values, [](Channel got, Channel given) { return got == 2 * given + 1; }))
        throw std::runtime_error("the kernel's result is wrong");
    return times;
}

template <class Channel>
Benchmark row(std::uint32_t channels, const Extent& extent, std::optional<Target> target = {})
{
    const Format format = find_format(type_of<Channel>(), channels);
    return {std::string("pointwise ") + traits(format).name + " " + to_string(extent), Score::speed, target,
            [=](const Device& device) { return measure<Channel>(device, format, extent); }};
}

} // namespace

std::vector<Benchmark> pointwise_kernels()
{
    constexpr Extent square{8192, 8192};
    constexpr Extent odd{8191, 8193};
    return {row<float>(1, square, Target{0.93}),
            row<std::uint16_t>(1, square, Target{0.90}),
            row<std::uint8_t>(1, square),
            row<std::uint8_t>(4, square),
            row<float>(1, odd),
            row<std::uint16_t>(1, odd)};
}

} // namespace kernlight::benchmark
