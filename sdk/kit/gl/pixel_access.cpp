#include "gl/pixel_access.hpp"

#include "gl/link.hpp"
#include "objects/device.hpp"

namespace kernlight::kit {

GlAccess::GlAccess(Queue& queue, std::span<const PixelUse> uses, const Deadline& deadline, Places& places)
    : queue_(queue), uses_(uses), deadline_(deadline), lock_(queue.device().gl_mutex())
{
    queue.refuse_if_recording(
        "a GL texture or buffer: write an image, and copy that to the interop texture after the replay");
    queue.device().lifetimes().collect();
    for (const PixelUse& use : uses)
        if (use.view->gl)
            use.view->gl->check(*use.view);

    for (const PixelUse& use : uses) {
        const View& view = *use.view;
        if (view.gl && view.gl->bridge()) {
            places.emplace_back(cross_bridge(use));
            continue;
        }
        if (Memory* memory = view.gl ? view.gl->shared() : view.memory.get()) {
            places.emplace_back(view.place_in(*memory));
            if (view.gl && std::ranges::count(shared_, memory) == 0)
                shared_.emplace_back(memory);
            if (view.gl && use.use != Use::overwrite)
                view.gl->copy_to_twin(view);
            continue;
        }
        const View& mirror = staged_.emplace_back(use, queue.borrow(view.desc())).mirror;
        const Place& place = places.emplace_back(mirror.place_in(*mirror.memory));
        if (use.use != Use::overwrite)
            view.gl->pull(queue, view, place, deadline);
    }
    if (!shared_.empty())
        queue.device().context().acquire_gl(queue.stream(), shared_);
    acquired_ = true;
}

Place GlAccess::cross_bridge(const PixelUse& use)
{
    const View& view = *use.view;
    GlBridge& bridge = *bridges_.emplace_back(view.gl->bridge());
    const Place place = view.place_in(bridge.take(deadline_));
    if (use.use != Use::overwrite || (view.gl->kind() == GlKind::buffer && !view.is_packed()))
        bridge.pull();
    return place;
}

GlAccess::~GlAccess()
{
    try {
        release();
    } catch (const std::exception&) {
        // The failure that brought us here is the one to report.
    }
}

void GlAccess::finish()
{
    release();
    for (const PixelUse& use : uses_) {
        if (!use.view->gl || use.use == Use::read)
            continue;
        if (GlBridge* const bridge = use.view->gl->bridge())
            bridge->push(*use.view, deadline_);
        use.view->gl->copy_from_twin(*use.view);
    }
    for (const auto& [use, mirror] : staged_)
        if (use.use != Use::read)
            use.view->gl->push(queue_, *use.view, mirror.place_in(*mirror.memory), deadline_);
}

void GlAccess::release()
{
    if (!std::exchange(acquired_, false))
        return;
    for (GlBridge* bridge : bridges_)
        bridge->give_back(queue_.stream());
    if (!shared_.empty())
        queue_.device().context().release_gl(queue_.stream(), shared_);
}

} // namespace kernlight::kit
