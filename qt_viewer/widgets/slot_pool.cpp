#include "slot_pool.hpp"

#include <algorithm>

namespace kernlight::widgets {

namespace {

/// Past this many slots that other queues are still writing, a queue waits for one instead of adding another.
constexpr std::size_t mostUnfinishedSlots = 8;

} // namespace

SlotPointer SlotPool::fill(const Queue& queue, const ImageDesc& desc, const std::function<void(Slot&)>& write)
{
    SlotPointer slot;
    try {
        slot = take(queue, desc);
        if (slot->queue && slot->queue.get() != queue.get())
            queue.wait_for(slot->written);
    } catch (const Error& error) {
        // The event of a slot that was being written when its device was lost fails for good.
        if (error.code() != Result::contents_lost)
            throw;
        clear();
        slot = take(queue, desc);
    }
    slot->queue = queue;
    try {
        write(*slot);
    } catch (...) {
        // Some of its work may be queued, and the slot's next writer must come after that.
        queue.get()->signal(slot->written.get());
        throw;
    }
    queue.signal(slot->written);
    return slot;
}

SlotPointer SlotPool::take(const Queue& queue, const ImageDesc& desc)
{
    const Device device = device_of(queue);
    Slots stale; // Freed outside the lock.
    Slots taken;
    std::unique_lock lock(shelf_->mutex);
    Slots& free = shelf_->free;
    if (shelf_->device != device.get() || shelf_->desc.format != desc.format ||
        shelf_->desc.extent != desc.extent) {
        stale.swap(free);
        shelf_->device = device.get();
        shelf_->desc = desc;
        ++shelf_->generation;
    }
    // One that another queue is still writing would tie this queue to that one.
    auto found = std::ranges::find(free, queue.get(), [](const Slot& slot) { return slot.queue.get(); });
    if (found == free.end())
        found = std::ranges::find_if(free, [](const Slot& slot) { return slot.written.done(); });
    if (found == free.end() && free.size() >= mostUnfinishedSlots)
        found = free.begin();
    if (found != free.end())
        taken.splice(taken.end(), free, found);
    const quint64 generation = shelf_->generation;
    lock.unlock();

    stale.clear();
    if (taken.empty())
        taken.push_back({device.create_image(desc), {}, device.create_event()});
    Slot* slot = &taken.front();
    return {slot, [home = std::weak_ptr(shelf_), generation, held = std::move(taken)](Slot*) mutable {
                if (const auto shelf = home.lock()) {
                    const std::scoped_lock back(shelf->mutex);
                    if (shelf->generation == generation)
                        shelf->free.splice(shelf->free.end(), held);
                }
            }};
}

void SlotPool::clear()
{
    Slots stale;
    const std::scoped_lock lock(shelf_->mutex);
    stale.swap(shelf_->free);
    ++shelf_->generation;
}

} // namespace kernlight::widgets
