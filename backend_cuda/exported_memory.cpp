// Device memory that GL in another process can import.
#include "context.hpp"

namespace kernlight::cuda {

namespace {

class ExportedMemory final : public kit::Memory {
public:
    explicit ExportedMemory(Context& context) : physical(context), context_(context) {}
    ~ExportedMemory() override
    {
        if (!address)
            return;
        const Current cuda(context_, std::nothrow);
        if (is_mapped)
            cuda->cuMemUnmap(address, bytes);
        cuda->cuMemAddressFree(address, bytes);
    }

    Owned<CUmemGenericAllocationHandle, &Api::cuMemRelease> physical;
    std::size_t bytes = 0;
    bool is_mapped = false;

private:
    Context& context_;
};

} // namespace

kit::Exported Context::allocate_exported(std::uint64_t bytes)
{
    constexpr const char* action = "export memory to GL";
    if (!attribute(CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED))
        throw Error(Result::not_supported, "this GPU's memory cannot be exported to GL");
    const Current cuda(*this);
    CUmemAllocationProp properties{};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    properties.location.id = ordinal();
    std::size_t grain = 0;
    check(cuda->cuMemGetAllocationGranularity(&grain, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM), action);

    auto memory = std::make_unique<ExportedMemory>(*this);
    const std::size_t size = memory->bytes = (bytes + grain - 1) / grain * grain;
    check(cuda->cuMemCreate(memory->physical.put(), size, &properties, 0), action);
    CUdeviceptr address = 0;
    check(cuda->cuMemAddressReserve(&address, size, 0, 0, 0), action);
    memory->address = address;
    check(cuda->cuMemMap(address, size, 0, memory->physical, 0), action);
    memory->is_mapped = true;
    const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    check(cuda->cuMemSetAccess(address, size, &access, 1), action);

    CUuuid uuid{};
    check(cuda->cuDeviceGetUuid(&uuid, device()), action);
    int file = -1;
    check(cuda->cuMemExportToShareableHandle(&file, memory->physical,
                                             CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0),
          action);
    return {std::move(memory), file, size, std::to_array(uuid.bytes)};
}

} // namespace kernlight::cuda
