#include "portable/portable_kernel.hpp"

#include "driver/sides.hpp"
#include "gl/link.hpp"
#include "transfers/transfers.hpp"

#include <kernlight/support/extents.hpp>
#include <kernlight/support/numbers.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <bit>

namespace kernlight::kit {

using namespace support;
using Form = PortableParameter::Form;
using Sides = std::array<std::uint32_t, 3>;

namespace {

/// A CPU keeps the arrays of all a group's threads on one stack, and the process ends if that overflows.
constexpr std::uint32_t cpu_stack_bytes = 1 << 20;

/// Whether the gap before a launch takes longer than its work, so that latency counts and bandwidth does not.
bool is_small(const Extent& extent)
{
    constexpr std::int64_t most_pixels = 1 << 17;
    return extent.width * extent.height <= most_pixels / extent.depth;
}

void write_image(const PortableParameter& parameter, const View& view, const Place& place, std::byte* out)
{
    const auto signed_of = [](std::uint64_t value) { return static_cast<std::int64_t>(value); };
    if (parameter.form == Form::pointer) {
        const PointerValues values{signed_of(place.offset),
                                   signed_of(byte_count(view.desc()) / traits(parameter.type).bytes)};
        std::memcpy(out, &values, sizeof(values));
        return;
    }
    const ImageValues values{
        signed_of(place.offset), signed_of(place.row_pitch), signed_of(place.slice_pitch),
        sides_of<std::int32_t>(view.region.extent),
        sides_of<std::int32_t>({view.region.origin.x, view.region.origin.y, view.region.origin.z})};
    std::memcpy(out, &values, sizeof(values));
}

/// The cells of prelude/sums.h that stand for the image.
ImageDesc cells_for(const ImageDesc& image)
{
    return {.format = traits(traits(image.format).type).is_real ? Format::rg32f : Format::r64i,
            .extent = image.extent};
}

OwnKernel adder_of(const ImageDesc& cells)
{
    return cells.format == Format::r64i ? OwnKernel::add_whole_sums : OwnKernel::add_real_sums;
}

} // namespace

Compiled compile(Device& device, const Source& source, const std::string& text, bool load)
{
    if (const std::optional<std::string> log = device.failed_compilations().find(text))
        throw_compile_error(source, *log);
    Compiled result = device.context().compile(text, load);
    if (result.succeeded)
        return result;
    // A failure that names no line, as on a full disk, may pass.
    if (!source.diagnostics(result.log, "error").empty())
        device.failed_compilations().put(text, result.log);
    throw_compile_error(source, result.log);
}

PortableKernel::PortableKernel(Device& device, std::shared_ptr<const Translation> translation,
                               std::size_t index)
    : device_(device), translation_(std::move(translation)), index_(index),
      plan_(translation_->kernels()[index]),
      signature_(plan_.name, {plan_.parameters.begin(), plan_.parameters.end()})
{
}

void PortableKernel::compile_for(const Call& call)
{
    device_.context().check_alive();
    Images images;
    bind(call, images);
    check_races(checked_extent(call, images), call.arguments);
    for (Bound& image : images) {
        if (!plan_.parameters[image.index].is_sum)
            continue;
        Images adding;
        adding.emplace_back(0U, image.desc, image.view);
        image = adding.emplace_back(image.index, cells_for(image.desc), nullptr);
        adding[1].index = 1;
        device_.own_kernel(adder_of(image.desc)).variant_for(adding);
    }
    const std::uint64_t cells = cells_among(call.arguments);
    if (cells)
        compile_taking_cells();
    variant_for(images, false, cells);
}

void PortableKernel::run(Queue& queue, const Call& call)
{
    Images images;
    bind(call, images);
    const Extent extent = checked_extent(call, images);
    check_races(extent, call.arguments);
    ShortList<View, max_parameters> copies;
    separate(queue, images, copies);
    TakenCells cells{cells_among(call.arguments), nullptr};
    if (cells.parameters)
        cells.numbers = copies.emplace_back(take_cells(queue, call.arguments, cells.parameters)).memory.get();
    if (has_starts_) {
        compile_for(call); // So that a compile error leaves the images as they are.
        set_starts(queue, images);
    }
    if (has_sums_)
        run_with_sums(queue, images, call.arguments, extent, cells);
    else if (!queue.fuser() || cells.parameters != 0 || !is_held_back(queue, images, call.arguments, extent))
        launch(queue, images, call.arguments, extent, Use::update, cells);
}

void PortableKernel::set_starts(Queue& queue, const Images& images) const
{
    for (const Bound& image : images)
        if (const std::optional<double> start = plan_.parameters[image.index].start)
            fill_image(queue, *image.view, std::array{*start});
}

void PortableKernel::check_races(const Extent& extent, std::span<const Argument> arguments) const
{
    if (!has_race_)
        return;
    const std::uint32_t long_sides = long_sides_of(extent);
    for (std::size_t index = 0; index < plan_.parameters.size(); ++index) {
        const PortableParameter& parameter = plan_.parameters[index];
        if (!(parameter.races.any() & long_sides))
            continue;
        // The numbers may make it safe, as a binning by 1 or a radius of 0 does.
        const std::optional<KernelAccesses> found = accesses_with(arguments);
        const Races races =
            found ? find_races(*found, index, (parameter.flags & ParameterInfo::any_size) != 0, false)
                  : parameter.races;
        if ((parameter.races.fixed | races.shared) & long_sides)
            signature_.refuse(index,
                              "is read and written at one place by many pixels at once, so that most "
                              "of their changes would be lost: use atomic_add or another atomic function, or "
                              "leave each place to one pixel with a test such as if (p.x == 0)");
        if (races.neighbours & long_sides)
            signature_.refuse(
                index, "is read at places that other pixels write at the same time, so the "
                       "result would be left to chance: read them from a const Image, and store to another. "
                       "For a running sum, let one pixel loop over its row, behind if (p.x == 0)");
    }
}

/// The kernel adds to cells that start as zeros, and those are then added to its images.
void PortableKernel::run_with_sums(Queue& queue, Images& images, std::span<const Argument> arguments,
                                   const Extent& extent, TakenCells taken)
{
    ShortList<View, max_parameters> cells;
    ShortList<const View*, max_parameters> targets;
    for (Bound& image : images) {
        if (!plan_.parameters[image.index].is_sum)
            continue;
        targets.emplace_back(image.view);
        image.desc = cells_for(image.desc);
        image.view = &cells.emplace_back(queue.borrow(image.desc));
        fill_image(queue, *image.view, std::array{0.0});
    }
    launch(queue, images, arguments, extent, Use::update, taken);
    for (std::size_t sum = 0; sum < cells.size(); ++sum) {
        Images adding;
        adding.emplace_back(0U, targets[sum]->desc(), targets[sum]);
        adding.emplace_back(1U, cells[sum].desc(), &cells[sum]);
        device_.own_kernel(adder_of(cells[sum].desc()))
            .launch(queue, adding, std::array<Argument, 2>{}, cells[sum].region.extent, Use::update);
    }
}

void PortableKernel::overwrite(Queue& queue, const View& image, const Argument& value)
{
    Images images;
    images.emplace_back(0U, image.desc(), &image);
    launch(queue, images, std::array{Argument{}, value}, image.region.extent, Use::overwrite);
}

const PortableKernel::Variant& PortableKernel::variant_for(const Images& images, bool early_start,
                                                           std::uint64_t cells)
{
    ShortList<ImageKind, max_parameters> kinds;
    for (const Bound& image : images) {
        // A pointer's code is the same for every format.
        const bool is_pointer = plan_.parameters[image.index].form == Form::pointer;
        kinds.emplace_back(is_pointer ? Format::none : image.desc.format,
                           image.view && image.view->gl ? image.view->gl->storage() : Storage::linear,
                           plan_.parameters[image.index].is_sum &&
                               pixel_count(image.desc.extent) <= plan_.table_cells());
    }
    const auto find = [&]() -> const Variant* {
        const Variant* variant = newest_variant_.load(std::memory_order_acquire);
        while (variant && (variant->early_start != early_start || variant->cells != cells ||
                           !std::ranges::equal(variant->images, kinds)))
            variant = variant->next.get();
        return variant;
    };
    if (const Variant* known = find())
        return *known;
    const std::scoped_lock lock(compiling_);
    if (const Variant* known = find())
        return *known;

    const DeviceInfo& info = device_.info();
    const Sides sides = plan_.group_size.value_or(Sides{1, 1, 1});
    const auto check_group = [&](std::uint32_t most) {
        if (std::uint64_t{sides[0]} * sides[1] * sides[2] > most ||
            !std::ranges::equal(sides, info.max_group_size, std::less_equal{}))
            throw Error(Result::limit_exceeded,
                        plan_.name + ": its group size, " + to_string(extent_of(sides)) + ", is too large: " +
                            info.selector + " runs it with at most " + std::to_string(most) +
                            " threads, within " + to_string(extent_of(info.max_group_size)));
    };
    check_group(info.max_group_threads);
    std::shared_ptr<Function> function =
        device_.lifetimes().adopt(compile(device_, translation_->source(),
                                          translation_->variant_text(index_, kinds, early_start, cells), true)
                                      .function);
    function->name = plan_.name;
    function->may_start_early = early_start;
    if (info.kind == DeviceKind::cpu && plan_.array_bytes > 0)
        function->max_threads = std::min(function->max_threads, cpu_stack_bytes / plan_.array_bytes);
    check_group(function->max_threads);
    device_.faults().add(translation_->fault_id(index_), plan_, translation_->indexed_names());
    if (plan_.prints)
        device_.print_log().add(translation_->print_formats());

    auto variant =
        std::make_unique<Variant>(Variant{{kinds.begin(), kinds.end()},
                                          early_start,
                                          cells,
                                          std::move(function),
                                          translation_->pixels_per_thread(index_, kinds, early_start),
                                          translation_->rows_per_thread(index_, early_start),
                                          nullptr});
    variant->next = std::move(variants_);
    variants_ = std::move(variant);
    newest_variant_.store(variants_.get(), std::memory_order_release);
    return *variants_;
}

Sides PortableKernel::group_size_for(const Variant& variant, const Extent& extent) const
{
    if (plan_.group_size)
        return *plan_.group_size;
    const DeviceInfo& info = device_.info();
    // One shape on a CPU, where PoCL compiles again for each.
    const bool is_cpu = info.kind == DeviceKind::cpu;
    const std::uint32_t threads = std::bit_floor(
        std::min({variant.function->max_threads, info.max_group_size[0], is_cpu ? 2 * lanes : most_threads}));
    if (is_cpu || threads <= lanes)
        return {threads, 1, 1};
    // Light kernels stream along rows. The others tend to read neighbours, which a tile keeps in the cache.
    const auto [width, height, depth] = sides_of(extent);
    const std::uint32_t needed = std::bit_ceil((width - 1) / variant.pixels_per_thread + 1);
    const std::uint32_t across =
        std::clamp(plan_.is_light && !plan_.reads_neighbours() ? needed : threads / std::bit_ceil(height),
                   lanes, threads);
    return {across, threads / across, 1};
}

void PortableKernel::launch(Queue& queue, const Images& images, std::span<const Argument> arguments,
                            const Extent& extent, Use output_use, TakenCells cells)
{
    ShortList<PixelUse, max_parameters> uses;
    for (const Bound& image : images) {
        const PortableParameter& parameter = plan_.parameters[image.index];
        // That spares a GL object the way to the worker.
        const bool overwrites =
            image.view->gl && (parameter.flags & ParameterInfo::overwritten) && device_.context().is_remote();
        uses.emplace_back(image.view, parameter.direction == Direction::in ? Use::read
                                      : overwrites                         ? Use::overwrite
                                                                           : output_use);
    }
    // Compiled before any GL object is taken from GL, and looked up again once a refresh cannot change them.
    const Variant* variant =
        &variant_for(images, queue.records() && translation_->dialect().starts_early && is_small(extent),
                     cells.parameters);
    if (queue.only_compiles())
        return queue.flush();

    with_pixels(queue, uses, device_.own_deadline(), [&](std::span<const Place> places) {
        if (std::ranges::any_of(images, [](const Bound& image) { return image.view->gl != nullptr; }))
            variant = &variant_for(images, false, cells.parameters);
        alignas(8) std::array<std::byte, max_value_bytes> block;
        const std::span values(block.data(), plan_.value_bytes);

        ShortList<Slot, max_slots> slots;
        slots.emplace_back(Slot::Kind::fault);

        for (std::size_t index = 0, image = 0; index < arguments.size(); ++index) {
            const PortableParameter& parameter = plan_.parameters[index];
            std::byte* const out = &values[parameter.offset];
            if (parameter.kind == ParameterKind::image) {
                write_image(parameter, *images[image].view, places[image], out);
                slots.emplace_back(Slot::Kind::memory, 0U, 0U, places[image++].memory);
            } else if (arguments[index].kind != ArgumentKind::cell) {
                write_value(arguments[index], parameter.type, out);
            }
        }
        std::unique_lock<std::mutex> printing;
        if (plan_.prints) {
            printing = std::unique_lock(device_.print_log().mutex());
            slots.emplace_back(Slot::Kind::memory, 0U, 0U, &device_.print_log().memory_for(queue));
        }
        if (cells.numbers)
            slots.emplace_back(Slot::Kind::memory, 0U, 0U, cells.numbers);
        slots.emplace_back(Slot::Kind::value, plan_.value_bytes);
        launch_parts(queue.stream(), *variant, extent, slots, values);
    });
}

Sides PortableKernel::groups_for(const Variant& variant, const Extent& extent, const Sides& group_size) const
{
    Sides threads = sides_of(extent);
    if (variant.pixels_per_thread > 1)
        threads[0] = ((threads[0] - 1) / (lanes * variant.pixels_per_thread) + 1) * lanes;
    if (variant.rows_per_thread > 1)
        threads[1] = (threads[1] - 1) / variant.rows_per_thread + 1;
    Sides groups{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        groups[axis] = (threads[axis] - 1) / group_size[axis] + 1;
    if (!has_sums_ || plan_.group_size)
        return groups;

    // Each group then does the work of many. A device holds 3 to 8 at once on each multiprocessor, so 24
    // leave none idle at the end. A group should take several turns, for its table's sake, but not run for
    // long.
    constexpr double fewest_turns = 8;
    constexpr double most_turns = 256;
    const DeviceInfo& info = device_.info();
    const double all = 1.0 * groups[0] * groups[1] * groups[2];
    const double multiprocessors = std::max(info.multiprocessors, 1U);
    double left =
        std::max(std::clamp(all / fewest_turns, 8 * multiprocessors, 24 * multiprocessors), all / most_turns);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        groups[axis] = static_cast<std::uint32_t>(
            std::clamp<double>(left, 1, std::min(groups[axis], info.max_grid_size[axis])));
        left /= groups[axis];
    }
    return groups;
}

/// One launch, or several if the extent needs more groups than a grid has or a watchdog allows.
void PortableKernel::launch_parts(Stream& stream, const Variant& variant, const Extent& extent,
                                  std::span<const Slot> slots, std::span<std::byte> values) const
{
    Launch part{variant.function.get(), {}, group_size_for(variant, extent), slots, values};
    const Sides groups = groups_for(variant, extent, part.group_size);
    Sides most = std::to_array(device_.info().max_grid_size);
    if (device_.context().has_watchdog() && (!has_sums_ || plan_.group_size)) {
        // The system resets a display's GPU when one launch takes about 2 s, and a loop can make a pixel
        // slow.
        std::uint32_t left = (plan_.is_light ? 1U << 28 : 1U << 21) /
                             (part.group_size[0] * part.group_size[1] * part.group_size[2] *
                              variant.pixels_per_thread * variant.rows_per_thread);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            most[axis] = std::clamp(left, 1U, std::min(most[axis], groups[axis]));
            left /= most[axis];
        }
    }
    LaunchValues head{0, sides_of<std::int32_t>(extent), {}, groups};
    auto& [x, y, z] = head.first_group;
    for (z = 0; z < groups[2]; z += most[2]) {
        for (y = 0; y < groups[1]; y += most[1]) {
            for (x = 0; x < groups[0]; x += most[0]) {
                part.groups = {std::min(groups[0] - x, most[0]), std::min(groups[1] - y, most[1]),
                               std::min(groups[2] - z, most[2])};
                std::memcpy(values.data(), &head, sizeof(head));
                stream.launch(part);
            }
        }
    }
}

} // namespace kernlight::kit
