#include "stream.hpp"

#include "../benchmark.hpp"

#include <kernlight/imaging.hpp>

namespace kernlight::benchmark {

namespace {

Pixels median3x3(const Pixels& pixels, int side)
{
    Pixels result;
    for (int index = 0; index < side * side; ++index) {
        std::array<std::uint16_t, 9> around{};
        for (int tap = 0; std::uint16_t & value : around) {
            const int x = std::clamp(index % side + tap % 3 - 1, 0, side - 1);
            const int y = std::clamp(index / side + tap++ / 3 - 1, 0, side - 1);
            value = pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(side) +
                           static_cast<std::size_t>(x)];
        }
        std::ranges::nth_element(around, around.begin() + 4);
        result.push_back(around[4]);
    }
    return result;
}

} // namespace

Calibration::Calibration(const Device& device, int side)
    : dark(device.create_image(Format::r16, {side, side})),
      flat(device.create_image(Format::r16, {side, side})),
      levels(random_values<std::uint16_t>(pixel_count(dark.extent()), 100)),
      gains(random_values<std::uint16_t>(levels.size(), 2))
{
    Pixels lit(levels.size());
    std::ranges::transform(levels, gains, lit.begin(),
                           [](int level, int gain) { return level + scale / gain; });
    dark.upload(levels);
    flat.upload(lit);
}

Pixels Calibration::resultOf(Pixels raw) const
{
    for (std::size_t index = 0; index < raw.size(); ++index)
        raw[index] = static_cast<std::uint16_t>(std::max(raw[index] - levels[index], 0) * gains[index]);
    return median3x3(raw, static_cast<int>(dark.extent().width));
}

Stream::Stream(const Device& device, int side) : calibration_(device, side)
{
    const Extent extent{side, side};
    const auto count = static_cast<std::size_t>(pixel_count(extent));
    const auto image = [&] { return device.create_image(Format::r16, extent); };
    for (std::size_t turn = 0; turn < 2; ++turn) {
        Pixels raw = random_values<std::uint16_t>(count, 2000);
        std::ranges::transform(raw, calibration_.levels, raw.begin(), std::plus());
        pinned_[turn] = device.create_host_buffer(2 * count);
        std::ranges::copy(raw, pinned_[turn].data<std::uint16_t>());
        expected_[turn] = calibration_.resultOf(std::move(raw));
    }
    for (Lane& lane : lanes_) {
        const Queue queue = device.create_queue();
        lane = {queue,
                operation(device, "flat_field").on(queue),
                operation(device, "median").on(queue),
                {image(), image()},
                image(),
                image()};
        for (std::size_t turn = 0; turn < 2; ++turn)
            lane.raw[turn].upload_async(pinned_[turn]);
    }
    device.wait();
}

double Stream::uploadRate() const
{
    constexpr int count = 500;
    const Lane& lane = lanes_.front();
    const auto begun = std::chrono::steady_clock::now();
    for (int frame = 0; frame < count; ++frame)
        lane.raw[0].upload_async(pinned_[0], lane.queue);
    lane.queue.wait();
    return count / std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count();
}

double Stream::run(const Way& way, const std::function<bool(int)>& more)
{
    // From the host a lane has one frame under way, as a camera's buffer has. On the device that would time
    // the wait.
    const std::size_t roundsUnderWay = way.fromHost ? 1 : 8;
    const auto begun = std::chrono::steady_clock::now();
    int count = 0;
    std::size_t turn = 0;
    for (; more(count); ++count) {
        const Lane& lane = lanes_[static_cast<std::size_t>(count) % lanes_.size()];
        const std::size_t round = static_cast<std::size_t>(count) / lanes_.size();
        turn = round % 2;
        if (round % roundsUnderWay == 0)
            lane.queue.wait();
        if (way.fromHost)
            lane.raw[turn].upload_async(pinned_[turn], lane.queue);
        lane.flatField(lane.raw[turn], calibration_.dark, calibration_.flat, lane.corrected,
                       Calibration::scale);
        const auto finish = [&](const Image& result) { lane.median(lane.corrected, result, 3); };
        if (way.source && !way.copies)
            way.source->produce(Format::r16, lane.result.extent(), lane.queue, finish,
                                static_cast<double>(turn));
        else
            finish(lane.result);
        if (way.source && way.copies)
            way.source->submit(lane.result, lane.queue, static_cast<double>(turn));
    }
    for (const Lane& lane : lanes_)
        lane.queue.wait();
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - begun;
    if (const Lane& last = lanes_[static_cast<std::size_t>(count - 1) % lanes_.size()];
        !way.source && last.result.download<std::uint16_t>() != expected_[turn])
        throw std::runtime_error("WRONG RESULT from the stream");
    return count / seconds.count();
}

} // namespace kernlight::benchmark
