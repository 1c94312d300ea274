#include "camera.hpp"

#include "common.hpp"

#include <cstdio>
#include <cstring>

namespace kernlight::benchmark {

namespace {

constexpr std::uint32_t patienceMs = 10'000;
/// As many as a camera's ring has by default at 2048².
constexpr std::uint32_t ringBuffers = 32;

double microsecondsSince(Clock::time_point start)
{
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

} // namespace

CameraLoop::CameraLoop(const Device& device, int side)
    : device_(device), side_(side), camera_(open_camera("simulated"), device, {.buffers = ringBuffers}),
      runner_(device), corrected_(device.create_image(Format::r16, {side, side})),
      uploaded_(device.create_image(Format::r16, {side, side}))
{
    camera_.set("Width", side);
    camera_.set("Height", side);
    // It costs the host nothing, as a camera's own transfer does, and has the frame's number in its first
    // bytes.
    camera_.set("TestPattern", "Still");
    camera_.set("AcquisitionFrameRateEnable", "false");

    Pixels ramp;
    for (int index = 0; index < side * side; ++index)
        ramp.push_back(static_cast<std::uint16_t>(index % side + 3 * (index / side)));
    const Calibration calibration(device, side);
    inputs_[1] = calibration.dark;
    inputs_[2] = calibration.flat;
    expected_ = calibration.resultOf(ramp);
    while (ring_.size() < ringBuffers)
        std::ranges::copy(
            ramp, ring_.emplace_back(device.create_host_buffer(2 * ramp.size())).data<std::uint16_t>());
}

void CameraLoop::process(const StreamFrame& frame)
{
    static const std::string flatField =
        "flat_field dark=@1 flat=@2 scale=" + std::to_string(Calibration::scale);
    inputs_[0] = frame.image;
    lastNumber_ = frame.info.number;
    runner_.run(flatField, inputs_, {&corrected_, 1});
    runner_.run("median size=3", corrected_, result_);
}

void CameraLoop::check() const
{
    std::uint64_t number = 0;
    std::memcpy(&number, inputs_[0].image.download<std::uint16_t>().data(), sizeof(number));
    const StreamCounts counts = camera_.counts();
    require(number == lastNumber_ && number == counts.grabbed && counts.lost + counts.incomplete == 0,
            "the camera's stream");
    Pixels result = result_.image.download<std::uint16_t>();
    for (const int row : {0, side_})
        std::copy_n(expected_.begin() + row, 5, result.begin() + row);
    require(result == expected_, "the camera's frames through flat_field and median");
}

double CameraLoop::run(const std::function<bool(int)>& more, LiveView* view)
{
    if (result_.image)
        result_.image.fill(0);
    device_.wait();
    const Clock::time_point begun = Clock::now();
    int count = 0;
    for (; more(count); ++count) {
        process(camera_.grab(patienceMs));
        if (view && !view->show(result_.image))
            throw std::runtime_error("the view has closed. " + view->state().problem);
    }
    device_.wait();
    return count / microsecondsSince(begun) * 1e6;
}

double CameraLoop::uploadRate() const
{
    constexpr std::size_t count = 1000;
    device_.wait();
    const Clock::time_point begun = Clock::now();
    for (std::size_t frame = 0; frame < count; ++frame)
        uploaded_.upload_async(ring_[frame % ring_.size()]);
    device_.wait();
    return count / microsecondsSince(begun) * 1e6;
}

double CameraLoop::uploadMicroseconds() const
{
    std::vector<double> times;
    for (const HostBuffer& buffer : ring_) {
        const Clock::time_point begun = Clock::now();
        uploaded_.upload_async(buffer);
        device_.wait();
        times.push_back(microsecondsSince(begun));
    }
    return medianOf(times);
}

void CameraLoop::printLatency()
{
    camera_.set("TriggerMode", "On");
    camera_.start();
    const double brightest = std::ranges::max(expected_);
    RunImage statistics;
    const auto measure = [&](std::uint32_t timeoutMs) {
        std::vector<double> times;
        for (int turn = 0; turn < 100; ++turn) {
            camera_.set("TriggerSoftware", 1);
            std::optional<StreamFrame> frame;
            for (const Clock::time_point begun = Clock::now(); !frame; frame = camera_.try_grab(timeoutMs))
                require(microsecondsSince(begun) < 1e3 * patienceMs, "the camera, which gave no frame");
            process(*frame);
            runner_.run("statistics", result_, statistics);
            const Measurements table = statistics.table.read();
            times.push_back(
                microsecondsSince(Clock::time_point(std::chrono::nanoseconds(frame->info.arrival_ns))));
            require(table.at(0, "count") == side_ * side_ && table.at(0, "max") == brightest,
                    "the statistics");
        }
        return medianOf(times);
    };
    const double waiting = measure(patienceMs);
    const double polling = measure(0);
    const double alone = uploadMicroseconds();
    std::printf(
        "from a frame's arrival to its statistics on the host: %.0f us, %.2fx its upload of %.0f us; with a "
        "grab that polls %.0f us, %.2fx; goal 1.3x\n",
        waiting, waiting / alone, alone, polling, polling / alone);
}

} // namespace kernlight::benchmark
