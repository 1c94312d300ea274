// Queues and events; abi/queue.hpp is the reference.
#pragma once

#include "../abi/queue.hpp"
#include "handle.hpp"

namespace kernlight {

class Image;

class Event : public Handle<IEvent> {
public:
    using Handle::Handle;

    bool done() const { return fetch<std::uint32_t>(&IEvent::poll) != 0; }
    void wait(std::uint32_t timeout_ms = wait_forever) const { call(&IEvent::wait, timeout_ms); }
    double milliseconds_since(const Event& start) const
    {
        return fetch<double>(&IEvent::milliseconds_since, start.get());
    }
};

/// Where a call takes a Queue, an empty one is the device's default queue.
class Queue : public Handle<IQueue> {
public:
    using Handle::Handle;

    void wait(std::uint32_t timeout_ms = wait_forever) const { call(&IQueue::wait, timeout_ms); }
    void signal(const Event& event) const { call(&IQueue::signal, event.get()); }
    void wait_for(const Event& event) const { call(&IQueue::wait_for, event.get()); }
    /// Defined with Image.
    inline Image borrow_image(Format format, const Extent& extent) const;
};

} // namespace kernlight
