#include "stream.hpp"

#include <tuple>

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#endif

namespace kernlight::cuda {

namespace {

struct FaultClaim {
    CUdeviceptr record;
    std::int32_t claimed;
};

/// One side of a CUDA_MEMCPY3D.
struct Side {
    CUmemorytype type;
    void* host = nullptr;
    CUdeviceptr device = 0;
    CUarray array = nullptr;
    Position origin{};
    std::size_t pitch = 0;
    std::size_t height = 0;
};

Side side_of(const kit::Place& place, const kit::Copy& copy)
{
    const kit::Memory& memory = *place.memory;
    if (memory.storage != kit::Storage::linear)
        return {.type = CU_MEMORYTYPE_ARRAY,
                .array = static_cast<const ArrayMemory&>(memory).array(),
                .origin = place.origin};
    return {.type = memory.host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE,
            .host = memory.host ? memory.host + place.offset : nullptr,
            .device = memory.host ? 0 : memory.address + place.offset,
            .pitch = copy.rows * copy.slices > 1 ? place.row_pitch : copy.row_bytes,
            .height = copy.slices > 1 ? place.slice_pitch / place.row_pitch : copy.rows};
}

/// Gives a launch its kernel's name in NVIDIA's profilers. With none attached, it costs two tests.
struct ProfilerRange {
#if __has_include(<nvtx3/nvToolsExt.h>)
    explicit ProfilerRange(const std::string& name)
    {
        nvtxRangePushA(name.c_str());
    }
    ~ProfilerRange()
    {
        nvtxRangePop();
    }
#else
    explicit ProfilerRange(const std::string& /*name*/) {}
#endif
};

} // namespace

KernelCall::KernelCall(const kit::Launch& launch, const Stream& stream)
{
    using Kind = kit::Slot::Kind;
    for (std::size_t index = 0; index < launch.slots.size(); ++index) {
        const kit::Slot& slot = launch.slots[index];
        parameters_[index] = &addresses_[index];
        if (slot.kind == Kind::value)
            parameters_[index] = &launch.values[slot.offset];
        else if (slot.kind == Kind::texture)
            addresses_[index] = static_cast<ArrayMemory*>(slot.memory)->texture(stream.context(), slot.size);
        else
            addresses_[index] =
                slot.kind == Kind::fault ? stream.fault_address() : slot.memory->address + slot.offset;
    }
    node.func = static_cast<Function*>(launch.function)->handle();
    std::tie(node.gridDimX, node.gridDimY, node.gridDimZ) = std::tuple_cat(launch.groups);
    std::tie(node.blockDimX, node.blockDimY, node.blockDimZ) = std::tuple_cat(launch.group_size);
    node.sharedMemBytes = launch.local_bytes;
    node.kernelParams = const_cast<void**>(parameters_.data());
}

CUDA_MEMCPY3D describe_copy(const kit::Copy& copy)
{
    const Side from = side_of(copy.from, copy);
    const Side to = side_of(copy.to, copy);
    CUDA_MEMCPY3D box{};
    std::tie(box.srcMemoryType, box.srcHost, box.srcDevice, box.srcArray, box.srcPitch, box.srcHeight) =
        std::tie(from.type, from.host, from.device, from.array, from.pitch, from.height);
    std::tie(box.dstMemoryType, box.dstHost, box.dstDevice, box.dstArray, box.dstPitch, box.dstHeight) =
        std::tie(to.type, to.host, to.device, to.array, to.pitch, to.height);
    std::tie(box.srcXInBytes, box.srcY, box.srcZ) = std::tie(from.origin.x, from.origin.y, from.origin.z);
    std::tie(box.dstXInBytes, box.dstY, box.dstZ) = std::tie(to.origin.x, to.origin.y, to.origin.z);
    std::tie(box.WidthInBytes, box.Height, box.Depth) = std::tie(copy.row_bytes, copy.rows, copy.slices);
    return box;
}

Fence::Fence(Context& context, bool timed) : context_(context), event_(context)
{
    context.check(
        Current(context)->cuEventCreate(event_.put(), timed ? CU_EVENT_DEFAULT : CU_EVENT_DISABLE_TIMING),
        "create an event");
}

bool Fence::reached()
{
    return context_.is_ready(Current(context_)->cuEventQuery(event_));
}

void Fence::wait()
{
    context_.check(Current(context_)->cuEventSynchronize(event_), "wait for an event");
}

double Fence::milliseconds_since(kit::Fence& start)
{
    float milliseconds = 0;
    context_.check(Current(context_)->elapsed_time(&milliseconds, static_cast<Fence&>(start).event_, event_),
                   "time two events");
    return milliseconds;
}

Stream::Stream(Context& context)
    : context_(context), fault_record_(context.allocate_host(sizeof(kit::FaultRecord))),
      fault_claim_(context.allocate(sizeof(FaultClaim))), stream_(context)
{
    const Current cuda(context);
    context.check(cuda->cuStreamCreate(stream_.put(), CU_STREAM_NON_BLOCKING), "create a stream");
    new (fault_record_->host) kit::FaultRecord;
    FaultClaim claim{};
    context.check(cuda->cuMemHostGetDevicePointer(&claim.record, fault_record_->host, 0), "map host memory");
    context.check(cuda->cuMemcpyHtoDAsync(fault_address(), &claim, sizeof(claim), stream_),
                  "set up a stream");
    wait();
}

void Stream::launch(const kit::Launch& launch)
{
    [[maybe_unused]] const ProfilerRange range(launch.function->name);
    const KernelCall call(launch, *this);
    const CUDA_KERNEL_NODE_PARAMS& node = call.node;
    context_.check(Current(context_)->cuLaunchKernel(
                       node.func, node.gridDimX, node.gridDimY, node.gridDimZ, node.blockDimX, node.blockDimY,
                       node.blockDimZ, node.sharedMemBytes, stream_, node.kernelParams, nullptr),
                   "launch a kernel");
}

void Stream::copy(const kit::Copy& copy)
{
    const Current cuda(context_);
    const CUDA_MEMCPY3D box = describe_copy(copy);
    const bool one_run = copy.rows * copy.slices == 1 && !box.srcArray && !box.dstArray;
    context_.check(
        !one_run      ? cuda->cuMemcpy3DAsync(&box, stream_)
        : box.srcHost ? cuda->cuMemcpyHtoDAsync(box.dstDevice, box.srcHost, copy.row_bytes, stream_)
        : box.dstHost ? cuda->cuMemcpyDtoHAsync(box.dstHost, box.srcDevice, copy.row_bytes, stream_)
                      : cuda->cuMemcpyDtoDAsync(box.dstDevice, box.srcDevice, copy.row_bytes, stream_),
        "copy pixels");
}

void Stream::fill(const kit::Fill& fill)
{
    const Current cuda(context_);
    const CUdeviceptr start = fill.memory->address + fill.offset;
    context_.check(
        fill.pattern_bytes == 4 ? cuda->cuMemsetD32Async(start, fill.pattern, fill.count, stream_)
        : fill.pattern_bytes == 2
            ? cuda->cuMemsetD16Async(start, static_cast<std::uint16_t>(fill.pattern), fill.count, stream_)
            : cuda->cuMemsetD8Async(start, static_cast<std::uint8_t>(fill.pattern), fill.count, stream_),
        "fill an image");
}

void Stream::signal(kit::Fence& fence)
{
    context_.check(Current(context_)->cuEventRecord(static_cast<Fence&>(fence).handle(), stream_),
                   "record an event");
}

void Stream::wait_for(kit::Fence& fence)
{
    context_.check(Current(context_)->cuStreamWaitEvent(stream_, static_cast<Fence&>(fence).handle(), 0),
                   "order a stream after an event");
}

bool Stream::idle()
{
    return context_.is_ready(Current(context_)->cuStreamQuery(stream_));
}

void Stream::wait()
{
    context_.check(Current(context_)->cuStreamSynchronize(stream_), "wait for a stream");
}

kit::FaultRecord Stream::take_fault()
{
    auto& record = *reinterpret_cast<kit::FaultRecord*>(fault_record_->host);
    const std::scoped_lock lock(taking_fault_);
    if (std::atomic_ref(record.kind).load(std::memory_order_acquire) == kit::FaultRecord::Kind::none)
        return {};
    const kit::FaultRecord fault = std::exchange(record, {});
    try {
        fill({fault_claim_.get(), offsetof(FaultClaim, claimed), 1, 0, sizeof(FaultClaim::claimed)});
    } catch (...) {
        record = fault; // While the claim stands, no kernel can report another.
        throw;
    }
    return fault;
}

} // namespace kernlight::cuda
