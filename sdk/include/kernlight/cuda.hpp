// What only the CUDA backend has, for mixing Kernlight with cuFFT, NPP or the host's own CUDA code. It needs
// no CUDA header: cast the handles to CUcontext, and to CUstream or cudaStream_t. The rules of abi/object.hpp
// hold.
#pragma once

#include "kernlight.hpp"

namespace kernlight {

/// Where an image's pixels are in device memory.
struct CudaMemory {
    std::uint32_t size = sizeof(CudaMemory);
    std::uint32_t reserved = 0;
    std::uint64_t pointer = 0;  ///< A CUdeviceptr to the first pixel.
    std::int64_t row_pitch = 0; ///< In bytes.
    std::int64_t slice_pitch = 0;
};

/// Query an IDevice for it. Handles and pointers are borrowed, and valid while their object lives.
struct ICudaDevice : IObject {
    static constexpr Guid id{0xc85a26e4, 0x74f0, 0x4b39, {0x93, 0xd6, 0x1b, 0xe8, 0x4a, 0x05, 0x7c, 0x62}};

    /// The device's primary context, which is also the one that CUDA's run-time API uses.
    virtual Result KERNLIGHT_CALL get_context(void** context) noexcept = 0;
    /// A queue's stream; null gives the default queue's. Work put into it is in order with the queue's, and
    /// keeps released images alive as the queue's does.
    virtual Result KERNLIGHT_CALL get_stream(IQueue* queue, void** stream) noexcept = 0;
    /// Refuses a GL object, whose address holds only inside a call.
    virtual Result KERNLIGHT_CALL get_memory(IImage* image, CudaMemory* memory) noexcept = 0;
    /// An image of packed pixels in the caller's device memory, which must hold them all, be aligned to a
    /// pixel, and stay valid until the image is released and its work done. It stays the caller's to free.
    virtual Result KERNLIGHT_CALL wrap_memory(std::uint64_t pointer, const ImageDesc* desc, Access access,
                                              IImage** out) noexcept = 0;
};

class CudaDevice : public Handle<ICudaDevice> {
public:
    /// Throws Result::no_interface for a device of another backend.
    explicit CudaDevice(const Device& device) : Handle(query<ICudaDevice>(device.get()))
    {
        if (!*this)
            throw Error(Result::no_interface, std::string(device.info().selector) + " is not a CUDA device");
    }

    void* context() const { return fetch<void*>(&ICudaDevice::get_context); }
    void* stream(const Queue& queue = {}) const
    {
        return fetch<void*>(&ICudaDevice::get_stream, queue.get());
    }
    CudaMemory memory(const Image& image) const
    {
        return fetch<CudaMemory>(&ICudaDevice::get_memory, image.get());
    }
    Image wrap_memory(std::uint64_t pointer, Format format, const Extent& extent,
                      Access access = Access::read_write) const
    {
        const ImageDesc desc{sizeof(ImageDesc), format, extent};
        return Image(make<IImage>(&ICudaDevice::wrap_memory, pointer, &desc, access));
    }
};

} // namespace kernlight
