#include "memory.hpp"

namespace kernlight::cuda {

namespace {

/// From the device's pool, whose frees do not wait for the device as cuMemFree does, if there is one.
class DeviceMemory final : public Memory {
public:
    DeviceMemory(Context& context, CUmemoryPool pool, CUstream stream, std::size_t bytes)
        : context_(context), pool_stream_(pool ? stream : nullptr)
    {
        const Current cuda(context);
        CUdeviceptr pointer = 0;
        context.check(pool ? cuda->cuMemAllocFromPoolAsync(&pointer, bytes, pool, stream)
                           : cuda->cuMemAlloc(&pointer, bytes),
                      "allocate device memory");
        address = pointer;
    }
    ~DeviceMemory() override
    {
        const Current cuda(context_);
        if (!pool_stream_)
            cuda->cuMemFree(address);
        else if (cuda->cuMemFreeAsync(address, pool_stream_) == CUDA_SUCCESS)
            cuda->cuStreamSynchronize(pool_stream_); // Only then does the pool give its surplus back.
    }

    bool destruction_waits() const override { return !pool_stream_; }

private:
    Context& context_;
    CUstream pool_stream_;
};

template <auto destroy>
struct HostMemory final : Memory {
    explicit HostMemory(Context& context) : pinned(context) {}
    bool destruction_waits() const override { return true; }

    Owned<void*, destroy> pinned;
};

} // namespace

std::unique_ptr<kit::Memory> Context::allocate(std::uint64_t bytes)
{
    const Current cuda(*this);
    auto memory = std::make_unique<DeviceMemory>(*this, pool_, allocating_, bytes);
    check(cuda->cuMemsetD8Async(memory->address, 0, bytes, allocating_), "clear new memory");
    check(cuda->cuStreamSynchronize(allocating_), "clear new memory");
    return memory;
}

std::unique_ptr<kit::Memory> Context::allocate_host(std::uint64_t bytes)
{
    const Current cuda(*this);
    auto memory = std::make_unique<HostMemory<&Api::cuMemFreeHost>>(*this);
    check(cuda->cuMemHostAlloc(memory->pinned.put(), bytes, CU_MEMHOSTALLOC_DEVICEMAP),
          "allocate pinned host memory");
    memory->host = static_cast<std::byte*>(*memory->pinned.put());
    return memory;
}

std::unique_ptr<kit::Memory> Context::register_host(std::byte* data, std::uint64_t bytes)
{
    auto memory = std::make_unique<HostMemory<&Api::cuMemHostUnregister>>(*this);
    const CUresult result = Current(*this)->cuMemHostRegister(data, bytes, 0);
    if (result == CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED || result == CUDA_ERROR_INVALID_VALUE)
        throw Error(
            Result::invalid_argument,
            "that memory cannot be pinned: it is not all writable, or is part of a host buffer already");
    check(result, "pin host memory");
    *memory->pinned.put() = memory->host = data;
    return memory;
}

} // namespace kernlight::cuda
