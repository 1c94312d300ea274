// Ordered asynchronous work, its timing, and its replay.
#pragma once

#include "kernel.hpp"

namespace kernlight {

/// A point in a queue's work, set by IQueue::signal. It can be signalled again; the latest signal counts.
struct IEvent : IObject {
    static constexpr Guid id{0x27d5b9f8, 0xe316, 0x4b7c, {0x81, 0xf4, 0x5a, 0xc0, 0x9b, 0x6e, 0x43, 0x2d}};

    /// Sets `done` to 1 if the point has been reached or was never set, else to 0.
    virtual Result KERNLIGHT_CALL poll(std::uint32_t* done) noexcept = 0;
    /// Waits for the point. Fails as IQueue::wait does.
    virtual Result KERNLIGHT_CALL wait(std::uint32_t timeout_ms) noexcept = 0;
    /// The device's time from `start` to this event. Both must have been signalled and reached.
    virtual Result KERNLIGHT_CALL milliseconds_since(IEvent* start, double* milliseconds) noexcept = 0;
};

/// Work that runs in the order it was given. Queues are ordered against each other only by events.
struct IQueue : IObject {
    static constexpr Guid id{0x8492c60b, 0x5fd1, 0x4086, {0xac, 0x35, 0xd7, 0x28, 0x1e, 0x94, 0x6b, 0xe3}};

    virtual Result KERNLIGHT_CALL get_device(IDevice** out) noexcept = 0;
    /// Waits for the work given so far. Fails with Result::timeout, or, once, with Result::kernel_error if a
    /// kernel stored outside an image since the last such report. The queue stays usable after both.
    virtual Result KERNLIGHT_CALL wait(std::uint32_t timeout_ms) noexcept = 0;
    /// Sets an event of this device to the point after the work given so far.
    virtual Result KERNLIGHT_CALL signal(IEvent* event) noexcept = 0;
    /// Holds later work back until the event's present point is reached. The caller does not wait.
    virtual Result KERNLIGHT_CALL wait_for(IEvent* event) noexcept = 0;
    /// An image with undefined contents for intermediate results, to be used on this queue alone. Release it
    /// as soon as its work is queued: the queue hands its memory out again, so a loop allocates nothing.
    virtual Result KERNLIGHT_CALL borrow_image(const ImageDesc* desc, IImage** out) noexcept = 0;
};

/// Steps that are checked once and replayed many times. Each add_ call takes what the like call of IKernel or
/// IImage takes, copies it, and gives the step's index through `step` unless that is null. Interop textures,
/// kernels that are not recordable, and layouts that convert or are bottom-up are refused. A call that fails
/// leaves the sequence as it was, and no change affects replays that are already queued.
struct ISequence : IObject {
    static constexpr Guid id{0xbc3e7a41, 0x19d4, 0x4e58, {0x97, 0x0a, 0x4e, 0xf6, 0x25, 0x8c, 0xb1, 0x7b}};

    virtual Result KERNLIGHT_CALL add_launch(IKernel* kernel, const LaunchDesc* desc,
                                             const Argument* arguments, std::uint32_t count,
                                             std::uint32_t* step) noexcept = 0;
    virtual Result KERNLIGHT_CALL add_upload(IImage* image, IHostBuffer* buffer, const HostLayout* layout,
                                             std::uint32_t* step) noexcept = 0;
    virtual Result KERNLIGHT_CALL add_download(IImage* image, IHostBuffer* buffer, const HostLayout* layout,
                                               std::uint32_t* step) noexcept = 0;
    virtual Result KERNLIGHT_CALL add_copy(IImage* image, IImage* source, std::uint32_t* step) noexcept = 0;
    virtual Result KERNLIGHT_CALL add_fill(IImage* image, const double* values, std::uint32_t count,
                                           std::uint32_t* step) noexcept = 0;

    /// Changes one argument of a launch.
    virtual Result KERNLIGHT_CALL set_argument(std::uint32_t step, std::uint32_t parameter,
                                               const Argument* argument) noexcept = 0;
    /// Puts an image, host buffer or table in the place of another, in every step. Result::not_found if no
    /// step uses `current`.
    virtual Result KERNLIGHT_CALL replace(IObject* current, IObject* replacement) noexcept = 0;
    /// Queues the steps. Replays share their intermediate images, so each runs after the one before, also
    /// on another queue.
    virtual Result KERNLIGHT_CALL replay(IQueue* queue) noexcept = 0;
};

} // namespace kernlight
