#include "objects/losses.hpp"

#include "objects/host_buffer.hpp"
#include "objects/table.hpp"

#include <kernlight/support/isolation.hpp>

#include <algorithm>

namespace kernlight::kit {

namespace {

std::mutex lost_boxes_mutex;

struct Axis {
    std::int64_t Position::*start;
    std::int64_t Extent::*length;

    std::int64_t begin(const Region& box) const { return box.origin.*start; }
    std::int64_t end(const Region& box) const { return box.origin.*start + box.extent.*length; }
    Region between(Region box, std::int64_t from, std::int64_t to) const
    {
        box.origin.*start = from;
        box.extent.*length = to - from;
        return box;
    }
};
constexpr Axis box_axes[] = {
    {&Position::z, &Extent::depth}, {&Position::y, &Extent::height}, {&Position::x, &Extent::width}};

bool boxes_meet(const Region& a, const Region& b)
{
    return std::ranges::all_of(box_axes, [&](const Axis& axis) {
        return std::max(axis.begin(a), axis.begin(b)) < std::min(axis.end(a), axis.end(b));
    });
}

bool meets_any(const std::vector<Region>& boxes, const Region& box)
{
    return std::ranges::any_of(boxes, [&](const Region& other) { return boxes_meet(other, box); });
}

void mark_box(std::vector<Region>& boxes, const Region& marked, bool lost)
{
    std::vector<Region> rest;
    for (Region box : boxes) {
        if (!boxes_meet(box, marked)) {
            rest.push_back(box);
            continue;
        }
        for (const Axis& axis : box_axes) {
            const std::int64_t from = std::max(axis.begin(box), axis.begin(marked));
            const std::int64_t to = std::min(axis.end(box), axis.end(marked));
            if (axis.begin(box) < from)
                rest.push_back(axis.between(box, axis.begin(box), from));
            if (to < axis.end(box))
                rest.push_back(axis.between(box, to, axis.end(box)));
            box = axis.between(box, from, to);
        }
    }
    if (lost)
        rest.push_back(marked);
    boxes = std::move(rest);
}

std::vector<Region>& lost_boxes(const View& view)
{
    Memory& memory = *view.memory;
    if (const std::uint32_t losses = view.device->context().losses(); memory.losses_seen != losses) {
        memory.lost = {Region{{}, view.whole}};
        memory.losses_seen = losses;
    }
    return memory.lost;
}

} // namespace

bool is_lost(const View& view)
{
    if (!view.memory || view.device->context().losses() == 0)
        return false;
    const std::scoped_lock lock(lost_boxes_mutex);
    return meets_any(lost_boxes(view), view.region);
}

bool is_lost(Memory& host, const Region& bytes)
{
    const std::scoped_lock lock(lost_boxes_mutex);
    return meets_any(host.lost, bytes);
}

bool is_lost(IObject* object)
{
    if (auto* const buffer = own<HostBuffer>(object))
        return is_lost(buffer->memory(), byte_range(0, buffer->byte_count()));
    const Ref<IImage> image = pixels_of(object);
    const View* const view = find_view(image.get());
    return view && is_lost(*view);
}

void set_lost(const View& view, bool lost, std::uint32_t losses)
{
    if (!view.memory)
        return;
    const std::scoped_lock lock(lost_boxes_mutex);
    if (std::vector<Region>& boxes = lost_boxes(view); view.memory->losses_seen == losses)
        mark_box(boxes, view.region, lost);
}

void set_lost(Memory& host, const Region& bytes, bool lost)
{
    const std::scoped_lock lock(lost_boxes_mutex);
    mark_box(host.lost, bytes, lost);
}

void clear_losses(Memory& memory, std::uint32_t losses)
{
    if (losses == 0)
        return;
    const std::scoped_lock lock(lost_boxes_mutex);
    memory.lost.clear();
    memory.losses_seen = losses;
}

void throw_work_lost()
{
    throw Error(Result::contents_lost,
                "the work that was waited for went with the lost device: queue it again");
}

void LossCheck::reads(const View& view, const char* verb) const
{
    if (applies() && (is_lost(view) || context_.losses() != losses_))
        throw Error(Result::contents_lost,
                    std::string("cannot ") + verb + " the image, since " + support::lost_contents_text);
}

void LossCheck::reads(Memory& host, const Region& bytes) const
{
    if (applies() && is_lost(host, bytes))
        throw Error(Result::contents_lost,
                    "the device was lost while it wrote the host buffer: download to it "
                    "again, or write it and mark it as written");
}

void LossCheck::wrote(const View& view) const
{
    if (applies())
        set_lost(view, false, losses_);
}

void LossCheck::wrote(Memory& host, const Region& bytes) const
{
    if (!applies())
        return;
    const std::scoped_lock lock(lost_boxes_mutex);
    if (context_.losses() == losses_)
        mark_box(host.lost, bytes, false);
}

} // namespace kernlight::kit
