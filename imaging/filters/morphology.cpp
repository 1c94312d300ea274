#include "morphology.hpp"

#include <algorithm>
#include <cmath>

namespace kernlight::imaging {

namespace {

/// Takes from `rest` the next part of a window, which reaches at most `most` to each side.
Window take_part(Window& rest, int most)
{
    const Window part{std::min(rest.before, most), std::min(rest.after, most)};
    rest = {rest.before - part.before, rest.after - part.after};
    return part;
}

/// A large square is the extreme of the extremes of smaller ones.
bool try_tuned_extreme(const Passes& passes, Extreme extreme, Window rest, Operand from, const Operand& to)
{
    // Beyond this many, the two portable passes are faster.
    constexpr int most_passes = 4;
    const auto kind = extreme == Extreme::least ? TunedFilter::Kind::least : TunedFilter::Kind::greatest;
    const int furthest = std::max(rest.before, rest.after);
    const int pass_count = (furthest - 1) / TunedFilter::extreme_reach + 1;
    const int each = (furthest - 1) / pass_count + 1;
    if (pass_count > most_passes ||
        !can_run_tuned(passes, {kind, from.format, from.format, {each, each}, {each, each}}, from.extent))
        return false;
    while (rest.size() > 1) {
        const Window part = take_part(rest, each);
        Operand next = rest.size() > 1 ? passes.intermediate(from.format, from.extent) : to;
        try_tuned(passes, {kind, from.format, from.format, part, part}, from.extent, from, next);
        from = std::move(next);
    }
    return true;
}

/// Along one axis. A pass makes the window up to 9 times as long, from 9 loads. `covered` is the length of
/// the lines whose extremes `from` has.
void line_extreme(const Passes& passes, Extreme extreme, int axis, Window rest, Operand from,
                  const Operand& to, int covered = 1)
{
    constexpr int loads_to_each_side = 4;
    while (rest.size() > 1) {
        const Window part = take_part(rest, loads_to_each_side * covered);
        Operand next = rest.size() > 1 ? passes.intermediate(from.format, from.extent) : to;
        const Arithmetic arithmetic = passes.exact_arithmetic_for(from.format, next.format);
        passes.launch(passes.kernel("morphology.knl", "extreme", arithmetic), from, next,
                      extreme == Extreme::greatest, axis, part.before, part.after, covered);
        covered += part.size() - 1;
        from = std::move(next);
    }
}

Arithmetic picking_arithmetic(const Passes& passes, const Operand& from, const Operand& to)
{
    return unconverted(passes.exact_arithmetic_for(from.format, to.format), from.format);
}

void square_extreme(const Passes& passes, Extreme extreme, Window window, const Operand& from,
                    const Operand& to)
{
    const Arithmetic arithmetic = picking_arithmetic(passes, from, to);
    if (is_worth_folding(window)) {
        const Operand turned = passes.intermediate(from.format, extent_after(Lines::along_y, from.extent));
        fold_lines(passes, arithmetic, Lines::along_y, from, turned, extreme, window);
        fold_lines(passes, arithmetic, Lines::along_y, turned, to, extreme, window);
    } else if (has_tiles(arithmetic)) {
        extreme_of_tiles(passes, arithmetic, from, to, extreme, window);
    } else {
        const Operand rows = passes.intermediate(from.format, from.extent);
        line_extreme(passes, extreme, 0, window, from, rows);
        line_extreme(passes, extreme, 1, window, rows, to);
    }
}

/// A row of a ball, which reaches so far to each side.
struct Chord {
    int reach;
    int y;
    int z;
};

/// Those with no negative y or z, the shortest first.
std::vector<Chord> chords_of(const Footprint& ball)
{
    const std::int64_t radius = ball.side / 2;
    const std::int64_t radius_z = std::max(ball.slices / 2, 1);
    std::vector<Chord> chords;
    for (int z = 0; z <= ball.slices / 2; ++z) {
        const std::int64_t squared_radius =
            radius * radius * (radius_z * radius_z - std::int64_t{z} * z) / (radius_z * radius_z);
        for (int y = 0; std::int64_t{y} * y <= squared_radius; ++y)
            chords.push_back({static_cast<int>(std::sqrt(squared_radius - std::int64_t{y} * y)), y, z});
    }
    std::ranges::sort(chords, {}, &Chord::reach);
    return chords;
}

/// Three lines cover a chord, and the lines grow threefold whenever the chords outgrow them.
void ball_extreme(const Passes& passes, Extreme extreme, const Footprint& ball, const Operand& from,
                  const Operand& to)
{
    const std::vector<Chord> chords = chords_of(ball);
    Operand lines = from;
    Operand so_far = from;
    int reach = 0; // Of the lines.
    for (auto chord = chords.begin(); chord != chords.end();) {
        if (chord->reach > 3 * reach + 1) {
            const int length = 2 * reach + 1;
            Operand longer = passes.intermediate(from.format, from.extent);
            line_extreme(passes, extreme, 0, {length, length}, lines, longer, length);
            lines = std::move(longer);
            reach += length;
            continue;
        }
        std::array<int, 96> numbers{}; // As extreme_of_chords takes them.
        std::size_t used = 0;
        for (; used < numbers.size() && chord != chords.end() && chord->reach <= 3 * reach + 1; ++chord)
            for (const int number : {chord->reach - reach, chord->y, chord->z})
                numbers[used++] = number;
        Operand next = chord != chords.end() ? passes.intermediate(from.format, from.extent) : to;
        const Arithmetic arithmetic = passes.exact_arithmetic_for(from.format, next.format);
        passes.launch(passes.kernel("morphology.knl", "extreme_of_chords", arithmetic), lines, so_far, next,
                      extreme == Extreme::greatest, static_cast<int>(used / 3), numbers);
        so_far = std::move(next);
    }
}

} // namespace

Parameter shape_parameter()
{
    return with_default(
        choice_parameter("shape", "square|disc", "The window: across slices, a box or an ellipsoid"),
        "square");
}

Parameter slices_parameter()
{
    return with_default(integer_parameter("size_z", 1, 4095, "How many slices the window spans"), 1);
}

Footprint::Footprint(const OperationCall& call, Index size, Index shape, Index size_z)
    : side(call.integer(size)), slices(call.integer(size_z)), is_round(call.word(shape) == "disc")
{
    for (const Index index : {size, size_z})
        if (is_round && call.integer(index) % 2 == 0)
            call.refuse(index, "must be odd for a disc, but is " + std::to_string(call.integer(index)));
    if (is_round && side * slices > 1 << 14)
        call.refuse(size_z, "times 'size' must be at most 16384 for a disc: take a square, or bin first");
}

void Footprint::describe(Effects& effects, bool twice) const
{
    const auto reach = [&](int size) { return twice ? size - 1 : size / 2; };
    effects.reach(reach(side), reach(side), reach(slices));
}

void box_extreme(const Passes& passes, Extreme extreme, const Extent& box, const Operand& from,
                 const Operand& to)
{
    // A dilation mirrors its box, so that an opening of even size does not shift the image.
    const auto window_of = [&](std::int64_t side) {
        const Window window = Window::of(static_cast<int>(side));
        return extreme == Extreme::least ? window : window.mirrored();
    };
    const auto image_for = [&](bool is_last) {
        return is_last ? to : passes.intermediate(from.format, from.extent);
    };
    if (box == Extent{1})
        return copy_pixels(passes, from, to);
    const Operand planes = box.width == 1 && box.height == 1 ? from : image_for(box.depth == 1);
    if (box.width != box.height) {
        const Operand rows = box.width == 1 ? from : box.height == 1 ? planes : image_for(false);
        line_extreme(passes, extreme, 0, window_of(box.width), from, rows);
        line_extreme(passes, extreme, 1, window_of(box.height), rows, planes);
    } else if (box.width > 1 && !try_tuned_extreme(passes, extreme, window_of(box.width), from, planes)) {
        square_extreme(passes, extreme, window_of(box.width), from, planes);
    }
    if (const Window across = window_of(box.depth); is_worth_folding(across))
        fold_lines(passes, picking_arithmetic(passes, from, to), Lines::along_z, planes, to, extreme, across);
    else
        line_extreme(passes, extreme, 2, across, planes, to);
}

void take_extreme(const Passes& passes, Extreme extreme, const Footprint& footprint, const Operand& from,
                  const Operand& to)
{
    if (footprint.is_round)
        ball_extreme(passes, extreme, footprint, from, to);
    else
        box_extreme(passes, extreme, {footprint.side, footprint.side, footprint.slices}, from, to);
}

Operation morphology(const char* summary, Extreme first, std::optional<Extreme> second)
{
    enum : Index { src, dst, size, shape, size_z };
    const auto describe = [second](const OperationCall& call, Effects& effects) {
        effects.keep_pixel_size({src});
        effects.keep_content(src, dst);
        Footprint(call, size, shape, size_z).describe(effects, second.has_value());
    };
    const auto run = [first, second](Passes& passes) {
        const Footprint footprint(passes, size, shape, size_z);
        const Operand& in = passes.image(src);
        const Operand out = passes.output_rescaling_alpha(src, dst);
        if (!second)
            return take_extreme(passes, first, footprint, in, out);
        const Operand between = passes.intermediate(in.format, in.extent);
        take_extreme(passes, first, footprint, in, between);
        take_extreme(passes, *second, footprint, between, out);
    };
    return {
        .group = Group::filters,
        .summary = summary,
        .parameters = {filter_source(), filter_result(), square_parameter("The window's width, in pixels"),
                       shape_parameter(), slices_parameter()},
        .describe = describe,
        .run = run,
    };
}

} // namespace kernlight::imaging
