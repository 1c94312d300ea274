#include "blur.hpp"

#include "separable.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernlight::imaging {

namespace {

/// As bell_weights in blur.knl.
template <class Real>
void write_weights(Bell bell, Real* weights)
{
    const double sigma = bell.sigma;
    const auto squared_steps = [&, middle = bell.size / 2](int index) {
        const double steps = sigma == 0 ? 0 : (index - middle) / sigma;
        return steps * steps;
    };
    for (int index = 0; index < bell.size; ++index)
        weights[index] = static_cast<Real>(std::exp(-squared_steps(index) / 2));
    const double total = std::accumulate(weights, weights + bell.size, 0.0);
    for (int index = 0; index < bell.size; ++index) {
        const double factor = bell.is_curvature ? (squared_steps(index) - 1) / (sigma * sigma) : 1;
        weights[index] = static_cast<Real>(weights[index] * factor / total);
    }
}

std::vector<double> weights_of(Bell bell)
{
    std::vector<double> weights(static_cast<std::size_t>(bell.size));
    write_weights(bell, weights.data());
    return weights;
}

Operand bell_image(const Passes& passes, Bell bell, Arithmetic arithmetic)
{
    if (arithmetic == Arithmetic::pair || bell.is_curvature)
        return weight_image(passes, weights_of(bell), arithmetic);
    Operand image = passes.intermediate(format_of_reals(arithmetic), {bell.size});
    passes.launch(passes.kernel("blur.knl", "bell_weights", arithmetic).over({bell.size}), image, bell.sigma);
    return image;
}

bool try_tuned_blur(const Passes& passes, TunedFilter::Kind kind, const Extent& extent, const Operand& from,
                    const Operand& to, Bell along, Bell down)
{
    TunedFilter pass{kind, from.format, to.format, along.window(), down.window()};
    // A lane writes at least four bytes, so a long window has room only with floats, and then a copy.
    if (!pass.exists() && !exceeds_float(to.format))
        pass.out = real_format(to.format);
    if (!can_run_tuned(passes, pass, extent))
        return false;
    Weights weights{};
    write_weights(along, weights.data());
    write_weights(down, weights.data() + along.size);
    return try_tuned(passes, pass, extent, from, to, &weights);
}

void blur_lines(const Passes& passes, Arithmetic arithmetic, Lines lines, const Operand& from,
                const Operand& to, Bell bell)
{
    if (bell.sigma == 0 && is_worth_folding(bell.window()))
        fold_lines(passes, arithmetic, lines, from, to, {}, bell.window());
    else
        weigh_lines(passes, arithmetic, lines, from, to, bell_image(passes, bell, arithmetic));
}

/// In one pass or in two.
bool try_tuned_slices(const Passes& passes, Format sums, const Operand& from, const Operand& to, Bell along,
                      Bell down)
{
    constexpr auto kind = TunedFilter::Kind::separable;
    constexpr int widest_box = 49; // The portable passes are faster for a wider one.
    if (down.sigma == 0 && down.size > widest_box)
        return false;
    if (try_tuned_blur(passes, kind, from.extent, from, to, along, down))
        return true;
    if (!can_run_tuned(passes, {kind, from.format, sums, along.window(), {}}, from.extent) ||
        !can_run_tuned(passes, {kind, sums, sums, {}, down.window()}, from.extent))
        return false;
    const Operand rows = passes.intermediate(sums, from.extent);
    return try_tuned_blur(passes, kind, from.extent, from, rows, along, {}) &&
           try_tuned_blur(passes, kind, from.extent, rows, to, {}, down);
}

void blur_slices(const Passes& passes, Arithmetic arithmetic, const Operand& from, const Operand& to,
                 Bell along, Bell down)
{
    if (has_tiles(arithmetic) && std::max(along.size, down.size) / 2 <= most_weighed_reach)
        return weigh_tiles(passes, arithmetic, from, to, weights_of(along), weights_of(down));
    const Operand turned = passes.intermediate(format_of_values(arithmetic, from.format),
                                               extent_after(Lines::along_y, from.extent));
    blur_lines(passes, arithmetic, Lines::along_y, from, turned, down);
    blur_lines(passes, arithmetic, Lines::along_y, turned, to, along);
}

} // namespace

void blur(const Passes& passes, const Operand& from, const Operand& to, std::array<Bell, 3> bells)
{
    using Kind = TunedFilter::Kind;
    const Extent extent = from.extent;
    const std::array sides{extent.width, extent.height, extent.depth};
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (sides[axis] == 1 && !bells[axis].is_curvature)
            bells[axis] = {};
    const auto axes = std::ranges::count_if(bells, [](Bell bell) { return bell.size > 1; });
    if (axes == 0)
        return copy_pixels(passes, from, to);
    if (axes == 3 && bells[0].is_curvature == bells[1].is_curvature &&
        try_tuned_blur(passes, Kind::volume, extent, from, to, bells[0], bells[2]))
        return;
    const Arithmetic arithmetic = passes.arithmetic_for({from.format, to.format});
    const Format sums = format_of_values(arithmetic, from.format);
    // The tuned forms would take the two floats of a pair for channels.
    const bool may_tune = arithmetic != Arithmetic::pair;
    const auto [along, down, across] = bells;
    const bool is_within = along.size > 1 || down.size > 1;
    const Operand slices = !is_within ? from : across.size > 1 ? passes.intermediate(sums, extent) : to;
    if (is_within && !(may_tune && try_tuned_slices(passes, sums, from, slices, along, down)))
        blur_slices(passes, arithmetic, from, slices, along, down);
    // Across slices, a stack is an image with a slice in each row.
    const Extent flat{extent.width * extent.height, extent.depth};
    if (across.size > 1 &&
        !(may_tune && try_tuned_blur(passes, Kind::separable, flat, slices, to, {}, across)))
        blur_lines(passes, arithmetic, Lines::along_z, slices, to, across);
}

} // namespace kernlight::imaging
