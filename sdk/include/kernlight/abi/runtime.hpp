// The way in: the core library's one function, and the plug-ins behind it.
#pragma once

#include "device.hpp"

namespace kernlight {

/// One plug-in, such as CUDA or OpenCL.
struct IBackend : IObject {
    static constexpr Guid id{0x91c7482e, 0xd06b, 0x43fa, {0x8d, 0xe2, 0x36, 0xb1, 0x0f, 0x79, 0x54, 0xa8}};

    /// What selectors start with: "cuda".
    virtual const char* KERNLIGHT_CALL name() noexcept = 0;
    /// At least 1. Otherwise fails with Result::unavailable, and the text says what is missing and how to
    /// get it. The first call starts the driver.
    virtual Result KERNLIGHT_CALL get_device_count(std::uint32_t* count) noexcept = 0;
    /// A device's properties, without opening it.
    virtual Result KERNLIGHT_CALL get_device_info(std::uint32_t index, DeviceInfo* info) noexcept = 0;
    /// The device behind the current GL context, or Result::not_found or Result::no_gl_context.
    virtual Result KERNLIGHT_CALL find_gl_device(std::uint32_t* index) noexcept = 0;
    /// Each call gives a separate device, whose objects do not mix with another's.
    virtual Result KERNLIGHT_CALL open_device(std::uint32_t index, const DeviceOptions* options,
                                              IDevice** out) noexcept = 0;
};

/// The process's list of backends: the files `kernlight_backend_NAME.so` or `.dll` in the folders of
/// KERNLIGHT_BACKEND_PATH or, if that is not set, beside the core library and in `kernlight/` there.
struct IRuntime : IObject {
    static constexpr Guid id{0xe6351b97, 0x7a4c, 0x48e1, {0xa0, 0x83, 0xc9, 0x5d, 0x27, 0x12, 0xfe, 0x6a}};

    /// The SDK's version, such as "0.2.0".
    virtual const char* KERNLIGHT_CALL version() noexcept = 0;
    /// Counts absent backends too, so that they can say why: "cuda", "opencl" and every file that failed.
    virtual std::uint32_t KERNLIGHT_CALL backend_count() noexcept = 0;
    virtual Result KERNLIGHT_CALL get_backend(std::uint32_t index, IBackend** out) noexcept = 0;
    /// Loads a plug-in by its path, for good, and adds it to the list unless it is there. Fails with
    /// Result::unavailable for a file that is missing, foreign, of another version or lacks a dependency,
    /// or if another file has given a backend of that name, which has devices.
    virtual Result KERNLIGHT_CALL load_backend(const char* path, IBackend** out) noexcept = 0;
    /// Opens "BACKEND:INDEX"; "BACKEND", its best device; "best", CUDA before any other GPU before a CPU; or
    /// "gl", the device behind the current GL context if it can share with GL, or else the best. Null or
    /// empty is KERNLIGHT_DEVICE if set, else "best". Result::not_found lists the devices there are.
    virtual Result KERNLIGHT_CALL open_device(const char* selector, const DeviceOptions* options,
                                              IDevice** out) noexcept = 0;
};

/// What the core library does for plug-ins and for whoever implements IKernel. Query IRuntime for it.
struct IHost : IObject {
    static constexpr Guid id{0x1d89f6a3, 0xc42e, 0x4671, {0x9c, 0xb9, 0x80, 0x6c, 0xea, 0x45, 0x3f, 0x17}};

    /// Copies `text` to where the calling thread's last_error finds it.
    virtual void KERNLIGHT_CALL set_error(const char* text) noexcept = 0;
};

/// The type of kernlight_get_runtime, for hosts that load the core library at run time.
using GetRuntimeFunction = Result(KERNLIGHT_CALL*)(IRuntime** out);

/// The type of a plug-in's one exported function. `host` lives as long as the process.
using BackendEntryFunction = Result(KERNLIGHT_CALL*)(IHost* host, IBackend** out);
/// That function's name, which carries the version of these interfaces.
inline constexpr char backend_entry_name[] = "kernlight_backend_v1";

} // namespace kernlight

/// Gives the runtime. From then on the core library stays loaded, even if the host unloads it.
extern "C" kernlight::Result KERNLIGHT_CALL kernlight_get_runtime(kernlight::IRuntime** out) noexcept;
