#include "patch.hpp"
#include "runner/operation.hpp"

#include <algorithm>

namespace kernlight::imaging::local_deviation_operation {

enum : Index { src, dst, size, mode };

constexpr int rows_of_thread = 8;
constexpr int largest_unrolled = 9;
constexpr int largest_size = 63;

ImageDesc output(const OperationCall& call, Index /*output*/)
{
    if (call.integer(size) % 2 == 0)
        call.refuse(size, "must be odd, so that the square has a centre, but is " +
                              std::to_string(call.integer(size)));
    const Extent extent = call.grey_source(src).extent;
    if (std::max(extent.width, extent.height) > max_extent - largest_size)
        call.refuse_extent(src, "a side may be at most 2^31 - 64");
    return {.format = call.real_format_of({src}), .extent = extent};
}

void describe(const OperationCall& call, Effects& effects)
{
    effects.keep_pixel_size({src});
    effects.reach(call.integer(size) / 2, call.integer(size) / 2, 0);
}

void run(Passes& passes)
{
    const Operand& in = passes.image(src);
    const Operand& out = passes.image(dst);
    const int side = passes.integer(size);
    const bool is_unrolled = side <= largest_unrolled;
    const Arithmetic arithmetic = passes.plain_arithmetic_for({in.format, out.format});
    const auto kernel = [&](std::string_view name) {
        return passes.kernel("local_deviation.knl", name, arithmetic,
                             {{"ROWS", rows_of_thread}, {"FIXED_SIZE", is_unrolled ? side : 0}});
    };
    const auto of_rows = [&] {
        return is_unrolled ? in : passes.intermediate(format_of_reals(arithmetic), in.extent);
    };
    const Operand row_sums = of_rows();
    const Operand row_squares = of_rows();
    if (!is_unrolled)
        passes.launch(kernel("deviation_rows"), in, row_sums, row_squares, side / 2);
    passes.launch(kernel("local_deviation").over(patch_threads(in.extent, rows_of_thread)), in, row_sums,
                  row_squares, out, side, passes.word(mode) == "contrast");
}

Operation definition()
{
    return {
        .group = Group::measuring,
        .summary = "The standard deviation, or the speckle contrast, of the square around each pixel",
        .parameters =
            {image_parameter("src", Direction::in, "An image or stack with one channel"),
             image_parameter("dst", Direction::out, "The deviation or the contrast at each pixel"),
             with_flags(with_default(integer_parameter("size", 3, largest_size, "The square's side: odd"), 7),
                        ParameterInfo::odd),
             with_default(choice_parameter("mode", "deviation|contrast",
                                           "contrast is the deviation over the square's mean"),
                          "deviation")},
        .output = output,
        .describe = describe,
        .run = run,
    };
}

} // namespace kernlight::imaging::local_deviation_operation
