#include "patch.hpp"
#include "runner/operation.hpp"

#include <limits>

namespace kernlight::imaging::hot_pixels_operation {

enum : Index { src, dst, threshold, which, spacing };

ImageDesc output(const OperationCall& call, Index /*output*/)
{
    return call.grey_source(src);
}

void describe(const OperationCall& call, Effects& effects)
{
    effects.keep_pixel_size({src});
    effects.reach(call.integer(spacing), call.integer(spacing), 0);
}

void run(Passes& passes)
{
    if (!passes.is_cell(threshold) && passes.number(threshold).value_or(0) < 0)
        passes.refuse(threshold, "must not be negative: for pixels below the median, set which=cold");
    const Operand& in = passes.image(src);
    const Arithmetic arithmetic = unconverted(passes.comparing_arithmetic_for(in.format), in.format);
    const Argument never = real(arithmetic, std::numeric_limits<double>::infinity());
    // Rounded to the nearest integer, a limit could pass the one above it.
    const Argument exact = channel_type(in.format).is_real
                               ? passes.real(threshold, arithmetic, 0)
                               : passes.real_rounded_down(threshold, arithmetic, 0);
    const Argument above = passes.word(which) == "cold" ? never : exact;
    const Argument below = passes.word(which) == "hot" ? never : exact;
    constexpr int rows = 12;
    const int apart = passes.integer(spacing);
    passes.launch(
        passes.kernel("hot_pixels.knl", "hot_pixels", arithmetic, {{"ROWS", rows}, {"SPACING", apart}})
            .over(patch_threads(in.extent, rows, apart)),
        in, passes.image(dst), above, below);
}

Operation definition()
{
    return {
        .group = Group::camera,
        .summary = "Replaces pixels that stand out from the median of their neighbours",
        .parameters =
            {image_parameter("src", Direction::in, "An image or stack with one channel"),
             image_parameter("dst", Direction::out, "The same, with outliers replaced by the 3x3 median"),
             with_example(
                 taking_cell(scalar_parameter("threshold", Type::f64,
                                              "How far from that median a pixel may lie, in stored units")),
                 "100"),
             with_default(choice_parameter("which", "hot|cold|both", "Pixels above it, below it, or both"),
                          "hot"),
             with_default(
                 integer_parameter("spacing", 1, 16, "The distance to a neighbour: 2 for a Bayer mosaic"),
                 1)},
        .output = output,
        .describe = describe,
        .run = run,
    };
}

} // namespace kernlight::imaging::hot_pixels_operation
