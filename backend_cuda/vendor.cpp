// ICudaDevice.
#include "stream.hpp"

#include "objects/device.hpp"

#include <kernlight/support/extents.hpp>

namespace kernlight::cuda {

using namespace support;

namespace {

class Vendor final : public Facet<ICudaDevice> {
public:
    Vendor(kit::Device& device, Context& context) : Facet(device), device_(device), context_(context) {}

    Result KERNLIGHT_CALL get_context(void** context) noexcept override
    {
        return guard([&] { required(context, "the place for the context") = context_.handle(); });
    }

    Result KERNLIGHT_CALL get_stream(IQueue* queue, void** stream) noexcept override
    {
        return guard([&] {
            const kit::Queue& chosen = device_.queue(queue);
            chosen.refuse_if_recording("a step that uses the CUDA stream");
            required(stream, "the place for the stream") = static_cast<Stream&>(chosen.stream()).handle();
        });
    }

    Result KERNLIGHT_CALL get_memory(IImage* image, CudaMemory* memory) noexcept override
    {
        return guard([&] {
            const kit::View& view = kit::view_of(image, device_, "the image");
            if (view.gl)
                refuse("a GL object has no lasting CUDA pointer: copy it to an image");
            const kit::Place place = view.place_in(*view.memory);
            write_struct(memory, {.pointer = view.memory->address + place.offset,
                                  .row_pitch = static_cast<std::int64_t>(place.row_pitch),
                                  .slice_pitch = static_cast<std::int64_t>(place.slice_pitch)});
        });
    }

    Result KERNLIGHT_CALL wrap_memory(std::uint64_t pointer, const ImageDesc* desc, Access access,
                                      IImage** out) noexcept override
    {
        return give(out, [&] {
            context_.check_alive();
            const ImageDesc image = checked_desc(desc);
            check_holds(pointer, image);
            auto memory = std::make_shared<kit::Memory>();
            memory->address = pointer;
            kit::View view = kit::View::of_all(device_, std::move(memory), image);
            view.access = kit::checked_access(access);
            return kit::make_image(std::move(view));
        });
    }

private:
    void check_holds(CUdeviceptr pointer, const ImageDesc& image) const
    {
        unsigned type = 0;
        int ordinal = -1;
        CUdeviceptr start = 0;
        std::size_t bytes = 0;
        std::array attributes{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                              CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
        std::array<void*, 4> values{&type, &ordinal, &start, &bytes};
        const CUresult result = Current(context_)->cuPointerGetAttributes(
            attributes.size(), attributes.data(), values.data(), pointer);
        if (result != CUDA_ERROR_INVALID_VALUE)
            context_.check(result, "look a pointer up");
        if (type != CU_MEMORYTYPE_DEVICE || ordinal != context_.ordinal())
            refuse(std::string("the pointer to wrap is not to device memory of ") + device_.info().selector);
        if (const std::uint64_t left = start + bytes - pointer; left < byte_count(image))
            refuse("the memory to wrap has " + std::to_string(left) + " bytes, but " + describe(image) +
                   " pixels take " + std::to_string(byte_count(image)));
        if (const std::uint32_t pixel_bytes = traits(image.format).pixel_bytes; pointer % pixel_bytes != 0)
            refuse("the pointer to wrap is not aligned to a pixel's " + std::to_string(pixel_bytes) +
                   " bytes");
    }

    kit::Device& device_;
    Context& context_;
};

} // namespace

void* Context::vendor_interface(kit::Device& owner, const Guid& id) noexcept
{
    if (!same_id(id, ICudaDevice::id))
        return nullptr;
    guard([&] { std::call_once(vendor_made_, [&] { vendor_ = std::make_shared<Vendor>(owner, *this); }); });
    return vendor_.get();
}

} // namespace kernlight::cuda
