#include <kernlight/chosen_stack.hpp>

#include "arguments/values.hpp"
#include "read_options.hpp"

#include <kernlight/file_types.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight {

ChosenStack::ChosenStack(std::string name, StackReader reader)
    : ChosenStack(std::move(name), std::make_shared<const StackReader>(std::move(reader)))
{
}

ChosenStack::ChosenStack(std::string name, std::shared_ptr<const StackReader> reader)
    : name_(std::move(name)), reader_(std::move(reader)), desc_(reader_->desc())
{
}

ChosenStack ChosenStack::series(const std::vector<std::string>& files, const OpenOptions& options)
{
    ChosenStack stack(files.front(), StackReader::series(files, options));
    stack.is_series_ = true;
    return stack;
}

std::string ChosenStack::subject() const
{
    return (is_series_ ? "the series that starts with " : "") + support::in_quotes(name_);
}

void ChosenStack::lay_along(StackAxis axis)
{
    if (axis == z_axis || desc_.extent.depth == 1)
        return;
    if (length_along(desc_, axis) > 1)
        support::refuse(subject() + " has a " + stack_axis_names[axis] +
                        " axis of its own beside its slices: leave --slices-are out");
    swap_with_slices(axis);
}

void ChosenStack::take_as_slices(StackAxis axis)
{
    if (desc_.extent.depth > 1 && desc_.time_points > 1)
        support::refuse(subject() + " has slices of its own beside its time points: leave --slices-are out");
    if (desc_.extent.depth == 1 && length_along(desc_, axis) > 1)
        swap_with_slices(axis);
}

void ChosenStack::swap_with_slices(StackAxis axis)
{
    std::swap(desc_.extent.depth, length_along(desc_, axis));
    desc_.pixel_size.z = 0;
    if (axis == channel_axis)
        desc_.channel_names.clear();
    else if (desc_.time_points == 1)
        desc_.frame_interval = 0;
    swapped_with_z_ = axis;
}

std::vector<std::string> ChosenStack::notes() const
{
    std::vector<std::string> named = storage().notes;
    for (std::string& note : named)
        note.insert(0, support::in_quotes(name_) + ": ");
    return named;
}

std::int64_t ChosenStack::length_in_file(StackAxis axis) const
{
    const StackAxis stored = axis == z_axis ? swapped_with_z_ : axis == swapped_with_z_ ? z_axis : axis;
    return length_along(reader_->desc(), stored);
}

void ChosenStack::choose(StackAxis axis, const std::string& choice)
{
    if (choice.empty())
        return;
    const std::int64_t length = length_along(desc_, axis);
    const std::vector<std::string> names =
        axis == channel_axis ? desc_.channel_names : std::vector<std::string>();
    const auto range = workflow::read_range(choice);
    if (range && range->second < length)
        return narrow(axis, range->first, range->second - range->first + 1);
    if (std::ranges::count(names, choice) == 1)
        return narrow(axis, std::ranges::find(names, choice) - names.begin(), 1);

    const bool is_colour = axis == channel_axis && traits(desc_.format).channels > 1;
    support::refuse(subject() + " has no " + stack_axis_names[axis] + " " + support::in_quotes(choice) +
                    (length == 1 ? ": there is only 0" : ": there are 0 to " + std::to_string(length - 1)) +
                    (names.empty() ? "" : " (" + support::joined(names) + ")") +
                    (is_colour ? "; the operation split takes colours apart" : "") +
                    (storage().notes.empty() ? "" : "; " + storage().notes.front()));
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
    std::swap(stored.z, place_along(stored, swapped_with_z_));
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

StackAxis workflow::axis_to_take_as_slices(const StackDesc& leader)
{
    return leader.extent.depth == 1 && leader.time_points == 1 && leader.channels > 1 ? channel_axis
           : leader.extent.depth == 1                                                 ? time_axis
                                                                                      : z_axis;
}

void workflow::check_has_image(const ChosenStack& leader, const ReadOptions& options)
{
    if (const std::int64_t image = options.open.image.value_or(0);
        image != leader.storage().image && options.open.image)
        support::refuse(support::in_quotes(leader.name()) + " has no image " + std::to_string(image) +
                        ": there is only 0");
}

void workflow::relabel(ChosenStack& stack, const ReadOptions& options, StackAxis taken_as_slices)
{
    if (options.slices_are == z_axis)
        stack.take_as_slices(taken_as_slices);
    else if (options.slices_are)
        stack.lay_along(*options.slices_are);
    if (options.pixel_size)
        stack.set_pixel_size(*options.pixel_size);
}

ChosenStack open_whole_stack(const std::vector<std::string>& files, const ReadOptions& options)
{
    if (files.empty())
        support::refuse("a stack needs at least one file");
    const std::string& name = files.front();
    const bool is_raw = options.has_raw() && !file_type_for(name);
    if (is_raw && files.size() > 1)
        support::refuse("raw files cannot be read as a series: convert each to .tif or .npy first");
    if (files.size() > 1)
        return ChosenStack::series(files, options.open);
    return {name, is_raw ? StackReader(name, options.raw) : StackReader(name, options.open)};
}

ChosenStack open_stack(const std::vector<std::string>& files, const ReadOptions& options)
{
    ChosenStack stack = open_whole_stack(files, options);
    workflow::check_has_image(stack, options);
    workflow::relabel(stack, options, workflow::axis_to_take_as_slices(stack.desc()));
    for (const StackAxis axis : stack_axes)
        stack.choose(axis, options.planes[axis]);
    return stack;
}

} // namespace kernlight
