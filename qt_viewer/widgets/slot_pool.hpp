// The images that frames are written into, used again and again.
#pragma once

#include <kernlight/qt/frame.hpp>

#include <functional>
#include <list>
#include <mutex>

namespace kernlight::widgets {

struct Slot {
    Image image;
    Queue queue;   ///< That last wrote it.
    Event written; ///< The end of that work.
    /// Of a growing volume, the number of what each slice holds; 0 for the zeros that it began with.
    std::vector<quint64> sliceNumbers{};
};

/// A slot goes back to its pool with its last pointer.
using SlotPointer = std::shared_ptr<Slot>;

/// Thread-safe. It keeps only slots of the device, format and extent that were last asked for.
class SlotPool {
public:
    /// A slot that nobody holds, after `write` has queued its work on `queue`. Never waits for a holder.
    SlotPointer fill(const Queue& queue, const ImageDesc& desc, const std::function<void(Slot&)>& write);
    void clear();

private:
    using Slots = std::list<Slot>;
    struct Shelf {
        std::mutex mutex;
        Slots free; ///< The oldest first.
        IDevice* device = nullptr;
        ImageDesc desc;
        quint64 generation = 0; ///< Counts the changes of those two.
    };

    SlotPointer take(const Queue& queue, const ImageDesc& desc);

    std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

} // namespace kernlight::widgets
