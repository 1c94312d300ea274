#pragma once

#include "handles.hpp"

#include <kernlight/command_runner.hpp>

#include <mutex>

namespace kernlight::c {

struct DeviceState : State {
    DeviceState(const Device& device, std::uint32_t limit) : wait_limit_ms(limit), runner(device) {}

    const std::uint32_t wait_limit_ms;
    const CommandRunner runner;
};

/// Call it before a device gets a handle. On Windows it is what keeps the library, and so the handles, when
/// the host unloads it.
void join_runtime();
/// A `wait_limit_ms` of 0 sets no limit.
knl_handle add_device(const Device& device, std::uint32_t wait_limit_ms);
knl_handle open_device(const char* selector, int flags, int wait_limit_ms);
/// The best one, opened on first use and again after it was closed.
knl_handle default_device();

/// A `device` that may also be a queue, or 0 for the default device.
struct Workplace {
    explicit Workplace(knl_handle device_or_queue);

    knl_handle handle;
    FoundDevice device;
    Queue queue;
};

/// The one of `values` that a caller's `what` selects, counting from `first`. `things` names them all.
template <class T, std::size_t Count>
T property(const T (&values)[Count], int first, int what, const char* things)
{
    const int last = first + static_cast<int>(Count) - 1;
    if (what < first || what > last)
        refuse("'what' is " + std::to_string(what) + ", but the " + things + " are " + std::to_string(first) +
               " to " + std::to_string(last));
    return values[what - first];
}

} // namespace kernlight::c
