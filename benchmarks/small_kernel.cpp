#include "small_kernel.hpp"

#include "embedded/accumulate_cu.hpp"
#include "embedded/accumulate_knl.hpp"

namespace kernlight::benchmark {

const SmallSource small_native{"accumulate.cu", embedded::accumulate_cu};
const SmallSource small_portable{"accumulate.knl", embedded::accumulate_knl};

Tally::Tally() : inputs_{random_values<int>(pixels, 1000), random_values<int>(pixels, 1000)} {}

void Tally::check(const std::vector<int>& total, const std::string& side) const
{
    for (int index = 0; index < pixels; ++index)
        if (total[index] != weights_[0] * inputs_[0][index] + weights_[1] * inputs_[1][index])
            throw std::runtime_error(side + " has a wrong total at " + std::to_string(index));
}

SmallImages::SmallImages(const Device& device) : total(device.create_image(Format::r32i, {Tally::pixels}))
{
    for (const int index : {0, 1}) {
        inputs[index] = device.create_image(Format::r32i, {Tally::pixels});
        inputs[index].upload(tally.input(index));
    }
    device.wait();
}

SmallBuffers::SmallBuffers()
{
    for (const int index : {0, 1})
        DRIVER_CALL(cuMemcpyHtoDAsync, inputs_[index], tally.input(index).data(), bytes, stream);
    DRIVER_CALL(cuMemsetD8Async, total_, 0, bytes, stream);
    wait();
}

void SmallBuffers::set(Term term)
{
    in_pointer_ = inputs_[term.input];
    weight_ = term.weight;
}

CUDA_KERNEL_NODE_PARAMS SmallBuffers::node(CUfunction function, Term term)
{
    set(term);
    CUDA_KERNEL_NODE_PARAMS launch{};
    launch.func = function;
    launch.gridDimX = Tally::pixels / block;
    launch.blockDimX = block;
    launch.gridDimY = launch.gridDimZ = launch.blockDimY = launch.blockDimZ = 1;
    launch.kernelParams = arguments_;
    return launch;
}

void SmallBuffers::launch(CUfunction function, Term term)
{
    set(term);
    DRIVER_CALL(cuLaunchKernel, function, Tally::pixels / block, 1, 1, block, 1, 1, 0, stream, arguments_,
                nullptr);
}

void SmallBuffers::check() const
{
    std::vector<int> total(Tally::pixels);
    wait();
    DRIVER_CALL(cuMemcpyDtoH, total.data(), total_, bytes);
    tally.check(total, "the baseline");
}

} // namespace kernlight::benchmark
