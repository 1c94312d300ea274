// An isolated device, with the same calls on the in-process one as the baseline.
#include "benchmark.hpp"

#include "embedded/accumulate_knl.hpp"
#include "embedded/stream_json.hpp"

#include <kernlight/imaging.hpp>

#include <csignal>

namespace kernlight::benchmark {

namespace {

/// Adds one image to another, and knows what the sum must be.
class Counter {
public:
    explicit Counter(const Device& device)
        : queue_(device.default_queue()),
          kernel_(device.create_program(embedded::accumulate_knl, "accumulate.knl").kernel()),
          in_(device.create_image(Format::r32i, {32})), total_(device.create_image(Format::r32i, {32}))
    {
        reset();
    }

    void reset()
    {
        in_.fill(1);
        total_.fill(sum_ = 0);
    }

    /// Microseconds for each.
    double launch(int count, bool wait_for_each)
    {
        sum_ += count;
        const auto job = [&] {
            for (int left = count; left-- > 0;) {
                kernel_(in_, total_, 1);
                if (wait_for_each || left == 0)
                    queue_.wait();
            }
        };
        return host_time(job) / count;
    }

    void check() const
    {
        if (total_.download<int>() != std::vector(32, sum_))
            throw std::runtime_error("the launches gave a wrong sum");
    }

private:
    Queue queue_;
    Kernel kernel_;
    Image in_;
    Image total_;
    int sum_ = 0;
};

Times measure_launches(const Device& device, bool wait_for_each)
{
    Counter ours(isolated_twin(device));
    Counter theirs(device);
    const Times times = interleaved(
        21, [&] { return ours.launch(500, wait_for_each); },
        [&] { return theirs.launch(500, wait_for_each); });
    ours.check();
    theirs.check();
    return times;
}

/// From a killed worker to the next checked result. The baseline opens a new isolated device instead.
Times measure_recovery(const Device& device)
{
    const Device isolated = isolated_twin(device);
    Counter counter(isolated);
    const auto recover = [&] {
        kill(static_cast<pid_t>(isolated.worker_process()), SIGKILL);
        try {
            for (;;)
                counter.launch(1, true);
        } catch (const Error&) {
            isolated.recover();
        }
        counter.reset();
        counter.launch(1, true);
        counter.check();
    };
    const auto reopen = [&] {
        std::optional<Counter> fresh;
        return host_time([&] {
            fresh.emplace(isolated_twin(device)).launch(1, true);
            fresh->check();
        });
    };
    return interleaved(
        3, [&] { return host_time(recover); }, reopen, 0);
}

/// Frames go from host buffers through flat_field, median and histogram on three queues, and the host reads
/// every histogram. A frame is of one value, and those of a queue alternate.
class FrameStream {
public:
    explicit FrameStream(const Device& device)
    {
        const Extent extent{2048, 2048};
        const Kernel chain = operations().create_chain(device, embedded::stream_json);
        const Image dark = device.create_image(Format::r16, extent);
        const Image flat = device.create_image(Format::r16, extent);
        flat.fill(1000);
        device.wait();
        for (Lane& lane : lanes_) {
            lane = {device.create_queue(), device.create_table(), {}};
            const Image raw = device.create_image(Format::r16, extent);
            for (const int turn : {0, 1}) {
                const HostBuffer frame = device.create_host_buffer(pixels * sizeof(std::uint16_t));
                std::fill_n(frame.data<std::uint16_t>(), pixels, bin_of(turn) * 16 + 8);
                lane.turns[turn] = device.create_sequence();
                lane.turns[turn].add_upload(raw, frame);
                lane.turns[turn].add_launch(chain, raw, dark, flat, lane.table);
            }
        }
    }

    /// Microseconds a frame.
    double run() const
    {
        constexpr int turns = 60;
        const auto job = [&] {
            for (int turn = 0; turn <= turns; ++turn) {
                for (const Lane& lane : lanes_) {
                    if (turn > 0 && lane.table.read(lane.queue).at(bin_of(turn - 1), "count") != pixels)
                        throw std::runtime_error("the stream gave a wrong histogram");
                    if (turn < turns)
                        lane.turns[turn % 2].replay(lane.queue);
                }
            }
        };
        return host_time(job) / static_cast<double>(turns * lanes_.size());
    }

private:
    struct Lane {
        Queue queue;
        Table table;
        std::array<Sequence, 2> turns;
    };

    static constexpr int pixels = 2048 * 2048;
    static int bin_of(int turn) { return turn % 2 ? 40 : 90; }

    std::array<Lane, 3> lanes_;
};

Times measure_stream(const Device& device)
{
    const FrameStream ours(isolated_twin(device));
    const FrameStream theirs(device);
    return interleaved(
        9, [&] { return ours.run(); }, [&] { return theirs.run(); });
}

} // namespace

Device isolated_twin(const Device& device)
{
    return open_device(device.info().selector, {.flags = DeviceOptions::isolated});
}

std::vector<Benchmark> isolation()
{
    return {{"isolated launch and wait", Score::added_time, Target{20},
             [](const Device& device) { return measure_launches(device, true); }},
            {"isolated launch, queued",
             Score::added_time,
             {},
             [](const Device& device) { return measure_launches(device, false); }},
            {"isolated stream 2048x2048", Score::speed, Target{0.9}, measure_stream},
            {"isolated recovery", Score::milliseconds, Target{1000}, measure_recovery}};
}

} // namespace kernlight::benchmark
