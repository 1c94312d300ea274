// What the core library and kernels ask of the isolated backend. These interfaces are not public.
#pragma once

#include <kernlight/abi/runtime.hpp>

namespace kernlight::support {

/// Query the IBackend of kernlight_backend_isolated for it.
struct IIsolation : IObject {
    static constexpr Guid id{0x0b6d41f7, 0xa925, 0x4c3e, {0xb8, 0x70, 0x5e, 0x13, 0xd4, 0x9f, 0x26, 0xca}};

    /// As IRuntime's, in a new worker, which first loads the plug-ins at those paths.
    virtual Result KERNLIGHT_CALL open_device(const char* selector, const DeviceOptions* options,
                                              const char* const* plug_ins, std::uint32_t plug_in_count,
                                              IDevice** out) noexcept = 0;
    /// A stand-in for one of a worker's backends; null past the last.
    virtual Result KERNLIGHT_CALL get_backend(std::uint32_t index, IBackend** out) noexcept = 0;
};

/// Query an IDevice for it; only one that can recover has it.
struct ILosses : IObject {
    static constexpr Guid id{0xe2581c9a, 0x67f3, 0x49d0, {0x86, 0xab, 0x3d, 0xf0, 0x72, 0x1e, 0xb5, 0x48}};

    /// How often the device has been lost; 0 while it is lost, when the loss itself is what to report.
    virtual std::uint32_t KERNLIGHT_CALL count() noexcept = 0;
    /// Of an image or table. Always 0 for a queue that records a sequence.
    virtual std::uint32_t KERNLIGHT_CALL is_lost(IQueue* queue, IObject* object) noexcept = 0;
    /// Does nothing if the device has been lost again since `count` gave `losses`.
    virtual void KERNLIGHT_CALL set_lost(IObject* object, std::uint32_t lost,
                                         std::uint32_t losses) noexcept = 0;
};

inline constexpr char lost_contents_text[] =
    "its contents went with the lost device: write them again first, by an upload, a fill, or "
    "a launch that writes all of it";

} // namespace kernlight::support
