// What launches cost: queued one by one, and recorded.
#include "native_kernel.hpp"
#include "small_kernel.hpp"

namespace kernlight::benchmark {

namespace {

constexpr int steps = 20;

/// The same kernel on both sides.
struct Sides {
    Sides(const Device& device, const SmallSource& source)
        : native(&source == &small_native), queue(device.default_queue()), images(device),
          kernel(device.create_program(source.text, source.file_name).kernel()),
          function(cubin_of(small_native.text, device.info().architecture), "accumulate")
    {
    }

    Times checked(Times times) const
    {
        images.check();
        buffers.check();
        return times;
    }

    bool native;
    Queue queue;
    SmallImages images;
    Kernel kernel;
    SmallBuffers buffers;
    NativeKernel function;
};

/// The host's time for each launch of a batch, which is short enough never to fill the driver's queue.
template <class Launch, class Wait>
double time_each(Tally& tally, Launch launch, Wait wait)
{
    constexpr int batch = 200;
    const double time = host_time([&] {
        for (int index = 0; index < batch; ++index)
            launch(Term{index & 1});
    });
    wait();
    for (const int input : {0, 1})
        tally.count({input}, batch / 2);
    return time / batch;
}

Times measure_queued(const Device& device, const SmallSource& source)
{
    Sides sides(device, source);
    const auto ours = [&] {
        return time_each(
            sides.images.tally,
            [&](Term term) { sides.images.with_arguments(sides.native, term, std::cref(sides.kernel)); },
            [&] { sides.queue.wait(); });
    };
    const auto theirs = [&] {
        return time_each(
            sides.buffers.tally, [&](Term term) { sides.buffers.launch(sides.function, term); },
            [&] { sides.buffers.wait(); });
    };
    return sides.checked(interleaved(151, ours, theirs));
}

/// A chain of launches as a CUDA graph.
class HandWrittenGraph {
public:
    HandWrittenGraph(SmallBuffers& buffers, CUfunction function) : buffers_(buffers), function_(function)
    {
        DRIVER_CALL(cuGraphCreate, graph_.put(), 0);
        const CUDA_KERNEL_NODE_PARAMS launch = buffers.node(function, {});
        DRIVER_CALL(cuGraphAddKernelNode, &nodes_[0], graph_, nullptr, 0, &launch);
        for (int step = 1; step < steps; ++step)
            DRIVER_CALL(cuGraphAddKernelNode, &nodes_[step], graph_, &nodes_[step - 1], 1, &launch);
        DRIVER_CALL(cuGraphInstantiateWithFlags, executable_.put(), graph_, 0);
    }

    void set_first(Term term)
    {
        const CUDA_KERNEL_NODE_PARAMS launch = buffers_.node(function_, term);
        DRIVER_CALL(cuGraphExecKernelNodeSetParams, executable_, nodes_[0], &launch);
    }
    void launch() const { DRIVER_CALL(cuGraphLaunch, executable_, buffers_.stream); }

private:
    SmallBuffers& buffers_;
    CUfunction function_;
    Owned<CUgraph> graph_{DRIVER_FUNCTION(cuGraphDestroy)};
    Owned<CUgraphExec> executable_{DRIVER_FUNCTION(cuGraphExecDestroy)};
    CUgraphNode nodes_[steps] = {};
};

enum class Against { launches, graph };
/// Whether each frame gives the first step another image and another scalar.
enum class Binding { fixed, changing };

/// A trial that runs one frame of all the steps, given the first step's term.
Trial frames(Tally& tally, Binding binding, std::function<void(Term)> run)
{
    return [&tally, binding, run = std::move(run), frame = 0]() mutable {
        ++frame;
        const Term first = binding == Binding::changing ? Term{frame & 1, 1 + frame % 3} : Term{};
        tally.count(first);
        tally.count({}, steps - 1);
        return host_time([&] { run(first); });
    };
}

Times measure_sequence(const Device& device, const SmallSource& source, Against against, Binding binding)
{
    Sides sides(device, source);
    const Sequence sequence = device.create_sequence();
    for (int step = 0; step < steps; ++step)
        sides.images.with_arguments(
            sides.native, {}, [&](const auto&... values) { sequence.add_launch(sides.kernel, values...); });
    const std::uint32_t in = sides.kernel.find_parameter("in");
    const std::uint32_t weight = sides.kernel.find_parameter("weight");
    const Trial ours = frames(sides.images.tally, binding, [&](Term first) {
        if (binding == Binding::changing) {
            sequence.set_argument(0, in, sides.images.inputs[first.input]);
            sequence.set_argument(0, weight, first.weight);
        }
        sequence.replay();
        sides.queue.wait();
    });

    HandWrittenGraph graph(sides.buffers, sides.function);
    const Trial theirs = frames(sides.buffers.tally, binding, [&](Term first) {
        if (against == Against::launches) {
            for (int step = 0; step < steps; ++step)
                sides.buffers.launch(sides.function, step == 0 ? first : Term{});
        } else {
            if (binding == Binding::changing)
                graph.set_first(first);
            graph.launch();
        }
        sides.buffers.wait();
    });
    return sides.checked(interleaved(1001, ours, theirs));
}

Benchmark queued_row(const char* name, const SmallSource& source)
{
    return {name, Score::time, Target{1.15, 1.03},
            [&source](const Device& device) { return measure_queued(device, source); }};
}

Benchmark sequence_row(const char* name, const SmallSource& source, Against against, Binding binding,
                       std::optional<Target> target = {})
{
    return {
        name, against == Against::launches ? Score::speed : Score::time, target,
        [=, &source](const Device& device) { return measure_sequence(device, source, against, binding); }};
}

} // namespace

std::vector<Benchmark> launches()
{
    constexpr Target faster{2.7, 3.1};
    return {
        queued_row("queued launch .cu", small_native),
        queued_row("queued launch .knl", small_portable),
        sequence_row("sequence of 20 .cu : launches", small_native, Against::launches, Binding::fixed,
                     faster),
        sequence_row("sequence of 20 .knl : launches", small_portable, Against::launches, Binding::fixed,
                     faster),
        sequence_row("sequence of 20 .cu : graph", small_native, Against::graph, Binding::fixed),
        sequence_row("sequence rebound : launches", small_native, Against::launches, Binding::changing),
        sequence_row("sequence rebound : graph", small_native, Against::graph, Binding::changing),
    };
}

} // namespace kernlight::benchmark
