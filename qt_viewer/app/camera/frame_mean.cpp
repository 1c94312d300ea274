#include "frame_mean.hpp"

#include "engine/device_queue.hpp"

namespace kernlight::viewer {

namespace {

constexpr char meanChain[] = R"({"version": 1,
    "parameters": [{"name": "src", "kind": "input"}, {"name": "dst", "kind": "output"}],
    "steps": [{"operation": "project",
               "arguments": {"src": "src", "dst": "dst", "axis": "time", "mode": "mean"}}]})";

/// Beside this no dark level counts, and it divides exactly, so flat_field gives `src - dark`.
constexpr float noFlatLevel = 0x1p60F;

} // namespace

FrameMean::FrameMean(const DeviceQueue& device, AveragingWish wish)
    : device_(device), wish_(std::move(wish)), run_(device.queue())
{
    run_.load(meanChain);
}

int FrameMean::add(const Image& frame, const std::string& region)
{
    if (traits(frame.format()).channels > 1)
        throw Error(Result::not_supported, "flat_field corrects only grey frames: choose a Mono pixel "
                                           "format, or Camera > Keep Bayer Mosaic");
    run_.set_image("src", frame, {.spacing = {}, .flags = InputInfo::time_point});
    run_.start(IChainRun::keep_state);
    run_.run_step();
    if (++frames_ < framesToAverage)
        return frames_;

    device_.wait();
    const Image mean = run_.result("dst").image;
    StackDesc desc{mean.format(), mean.extent()};
    desc.camera_region = region;
    StackWriter writer(wish_.path.toStdString(), desc);
    writer.write(mean.download<std::byte>(device_.queue(), device_.timeLimitMs()));
    writer.commit();
    if (!wish_.noFlatPath.isEmpty()) {
        const std::vector<float> even(static_cast<std::size_t>(pixel_count(mean.extent())), noFlatLevel);
        StackWriter noFlat(wish_.noFlatPath.toStdString(), {Format::r32f, mean.extent()}, {.compress = true});
        noFlat.write(std::as_bytes(std::span(even)));
        noFlat.commit();
    }
    return frames_;
}

} // namespace kernlight::viewer
