// The one way to an image's pixels, which hides whether they are in device memory, shared with GL, or staged.
#pragma once

#include "objects/queue.hpp"

#include <kernlight/support/short_list.hpp>

#include <algorithm>
#include <mutex>

namespace kernlight::kit {

class GlBridge;

enum class Use {
    read,
    update,    ///< Some pixels may be written, and the others stay.
    overwrite, ///< Every pixel is written.
};

struct PixelUse {
    const View* view;
    Use use;
};

using Places = support::ShortList<Place, support::max_parameters>;

/// While it lives, the queue's work may use the GL objects among some views.
class GlAccess {
public:
    /// Fills in a place for each view.
    GlAccess(Queue& queue, std::span<const PixelUse> uses, const Deadline& deadline, Places& places);
    GlAccess(const GlAccess&) = delete;
    GlAccess& operator=(const GlAccess&) = delete;
    ~GlAccess();

    /// Hands what was written to GL.
    void finish();

private:
    struct Staged {
        PixelUse use;
        View mirror;
    };

    Place cross_bridge(const PixelUse& use);
    void release();

    Queue& queue_;
    std::span<const PixelUse> uses_;
    const Deadline& deadline_;
    std::scoped_lock<std::mutex> lock_;
    support::ShortList<Memory*, support::max_parameters> shared_;
    support::ShortList<Staged, support::max_parameters> staged_;
    support::ShortList<GlBridge*, support::max_parameters> bridges_;
    bool acquired_ = false;
};

/// Calls `work` with a place for each view, for work that it gives to the queue.
template <class Work>
void with_pixels(Queue& queue, std::span<const PixelUse> uses, const Deadline& deadline, const Work& work)
{
    Places places;
    if (std::ranges::none_of(uses, [](const PixelUse& use) { return use.view->gl != nullptr; })) {
        for (const PixelUse& use : uses)
            places.emplace_back(use.view->place_in(*use.view->memory));
        return work(places);
    }
    GlAccess access(queue, uses, deadline, places);
    work(places);
    access.finish();
}

} // namespace kernlight::kit
