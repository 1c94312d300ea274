// The rules of the binary interface, and the base of every interface.
//
// These hold for every method, and are not repeated at each:
// - It may be called from any thread, also at the same time as other calls on the same object.
// - A failure returns a Result other than ok, and leaves its text with IObject::last_error. A required
//   pointer that is null is Result::invalid_argument. Once a device is lost, everything made from it fails
//   with Result::device_lost (or time_limit, if that was the cause), and can still be released.
// - An object that comes back through an out parameter carries one reference, which the caller releases. On
//   failure the out parameter is null. An object passed in is borrowed for the call.
// - Strings and paths are UTF-8. A returned string is never null and lives as long as the object.
// - A struct that starts with `size` needs it set to the struct's size, also when it is only filled in.
#pragma once

#include <cstdint>

#ifdef _WIN32
#define KERNLIGHT_CALL __stdcall
#else
#define KERNLIGHT_CALL
#endif

namespace kernlight {

/// Outcome of a call, as an HRESULT: failures are negative.
enum class Result : std::int32_t {
    ok = 0,
    not_supported = static_cast<std::int32_t>(0x80004001), ///< This backend or device cannot do it.
    no_interface = static_cast<std::int32_t>(0x80004002),  ///< `query` does not know the id.
    failed = static_cast<std::int32_t>(0x80004005),        ///< A driver failed for another reason.
    out_of_memory = static_cast<std::int32_t>(0x8007000E), ///< The device stays usable.
    invalid_argument = static_cast<std::int32_t>(0x80070057),
    not_found = static_cast<std::int32_t>(0x80040201),      ///< No such device, kernel or parameter.
    unavailable = static_cast<std::int32_t>(0x80040202),    ///< A plug-in, driver or library is missing.
    file_error = static_cast<std::int32_t>(0x80040203),     ///< A file cannot be read or written.
    compile_error = static_cast<std::int32_t>(0x80040204),  ///< Lines of `FILE:LINE: error: TEXT`.
    kernel_error = static_cast<std::int32_t>(0x80040205),   ///< A kernel's bad store was stopped.
    no_gl_context = static_cast<std::int32_t>(0x80040206),  ///< None is current, or not the right one.
    bad_gl_object = static_cast<std::int32_t>(0x80040207),  ///< Unsupported, changed or deleted.
    timeout = static_cast<std::int32_t>(0x80040208),        ///< A wait gave up; the work goes on.
    device_lost = static_cast<std::int32_t>(0x80040209),    ///< Sticky: later calls repeat it.
    time_limit = static_cast<std::int32_t>(0x8004020A),     ///< Work ran too long. Sticky too.
    contents_lost = static_cast<std::int32_t>(0x8004020B),  ///< Pixels did not survive a lost device.
    limit_exceeded = static_cast<std::int32_t>(0x8004020C), ///< Input is past a documented limit.
};

/// The timeout, in milliseconds, that never passes. A timeout of 0 polls.
inline constexpr std::uint32_t wait_forever = 0xFFFFFFFF;

/// An interface's id, laid out as a COM GUID.
struct Guid {
    std::uint32_t data1;
    std::uint16_t data2;
    std::uint16_t data3;
    std::uint8_t data4[8];
};

/// The id of COM's IUnknown, which every object answers with the same pointer each time.
inline constexpr Guid unknown_id{0, 0, 0, {0xC0, 0, 0, 0, 0, 0, 0, 0x46}};

/// IUnknown's three slots, and the way to a failure's text.
struct IObject {
    static constexpr Guid id{0x5b1f0c6e, 0x2d7a, 0x4e43, {0x9a, 0x61, 0x3c, 0x85, 0xe2, 0x07, 0xb4, 0x19}};

    /// Gives the object's interface with that id, or Result::no_interface. Leaves last_error alone.
    virtual Result KERNLIGHT_CALL query(const Guid* interface_id, void** out) noexcept = 0;
    /// Takes a reference.
    virtual std::uint32_t KERNLIGHT_CALL add_ref() noexcept = 0;
    /// Gives a reference up. Objects keep alive what they were made from, and queued work keeps its objects,
    /// so any order is right. Never waits for a kernel.
    virtual std::uint32_t KERNLIGHT_CALL release() noexcept = 0;
    /// The text of the calling thread's latest failure, on whichever object. Valid until its next failure.
    virtual const char* KERNLIGHT_CALL last_error() noexcept = 0;

protected:
    ~IObject() = default;
};

} // namespace kernlight
