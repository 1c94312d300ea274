#include <kernlight/chosen_stack.hpp>

#include "values.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight {

ChosenStack::ChosenStack(std::string name, StackReader reader)
    : name_(std::move(name)), reader_(std::make_shared<StackReader>(std::move(reader))),
      desc_(reader_->desc())
{
}

void ChosenStack::lay_along(StackAxis axis)
{
    if (axis == z_axis || desc_.extent.depth == 1)
        return;
    if (length_along(desc_, axis) > 1)
        support::refuse(support::in_quotes(name_) + " has a " + stack_axis_names[axis] +
                        " axis of its own beside its slices: leave --slices-are out");
    std::swap(desc_.extent.depth, length_along(desc_, axis));
    desc_.pixel_size.z = 0;
    if (axis == channel_axis)
        desc_.channel_names.clear();
    slices_along_ = axis;
}

void ChosenStack::choose(StackAxis axis, const std::string& choice)
{
    if (choice.empty())
        return;
    const std::int64_t length = length_along(desc_, axis);
    const std::vector<std::string> names =
        axis == channel_axis ? desc_.channel_names : std::vector<std::string>();
    const auto range = cli::read_range(choice);
    if (range && range->second < length)
        return narrow(axis, range->first, range->second - range->first + 1);
    if (std::ranges::count(names, choice) == 1)
        return narrow(axis, std::ranges::find(names, choice) - names.begin(), 1);

    const bool is_colour = axis == channel_axis && traits(desc_.format).channels > 1;
    support::refuse(support::in_quotes(name_) + " has no " + stack_axis_names[axis] + " " +
                    support::in_quotes(choice) +
                    (length == 1 ? ": there is only 0" : ": there are 0 to " + std::to_string(length - 1)) +
                    (names.empty() ? "" : " (" + support::joined(names) + ")") +
                    (is_colour ? "; the operation split takes colours apart" : ""));
}

void ChosenStack::narrow(StackAxis axis, std::int64_t first, std::int64_t count)
{
    place_along(origin_, axis) += first;
    length_along(desc_, axis) = count;
    if (std::vector<std::string>& names = desc_.channel_names; axis == channel_axis && !names.empty())
        names = std::vector<std::string>(names.begin() + first, names.begin() + first + count);
}

void ChosenStack::read(const PlaneIndex& plane, std::span<std::byte> pixels) const
{
    PlaneIndex stored{origin_.channel + plane.channel, origin_.z + plane.z, origin_.time + plane.time};
    std::swap(stored.z, place_along(stored, slices_along_));
    reader_->read(stored, pixels);
}

HostImage ChosenStack::read_all() const
{
    const auto bytes = static_cast<std::size_t>(desc_.plane_bytes());
    HostImage image{desc_.format, {desc_.extent.width, desc_.extent.height, desc_.planes()}, {}};
    for (std::int64_t plane = 0; plane < desc_.planes(); ++plane) {
        image.pixels.resize(image.pixels.size() + bytes);
        read(desc_.plane(plane), std::span(image.pixels).last(bytes));
    }
    return image;
}

} // namespace kernlight
