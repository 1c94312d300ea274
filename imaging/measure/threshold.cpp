#include "counting.hpp"
#include "grids.hpp"
#include "runner/operation.hpp"

#include <cmath>

namespace kernlight::imaging::threshold_operation {

enum : Index { src, dst, level, result };

constexpr Column columns[] = {{"level"}};

ImageDesc output(const OperationCall& call, Index /*output*/)
{
    return {.format = Format::r8, .extent = call.grey_source(src).extent};
}

void describe(const OperationCall& call, Effects& effects)
{
    effects.keep_pixel_size({src});
    effects.output(dst).content = Content::mask;
    effects.output(result).join = Join::same;
    if (call.given(level))
        effects.pointwise();
    else
        effects.forbid_slabs("finds its level in the whole stack: give level");
}

constexpr std::string_view file = "otsu.knl";
constexpr int bins = 256; // As there.

// These two write Otsu's level to `cell`, and as a Real to `found`.

/// A bin for each value of a byte, and otherwise bins over the pixels' range.
void otsu_by_histogram(const Passes& passes, const Operand& pixels, Arithmetic arithmetic,
                       const Operand& cell, const Operand& found)
{
    const Operand counts = passes.intermediate(Format::r64f, {Bins::columns, bins});
    count_pixels(passes, pixels,
                 pixels.format == Format::r8 ? Bins{bins, -0.5, bins - 0.5} : Bins{bins, NAN, NAN}, counts);
    passes.launch(passes.kernel(file, "otsu_of_table", arithmetic).over({bins}), counts, cell, found);
}

/// Among all values of 16 bits.
void otsu_by_blocks(const Passes& passes, const Operand& pixels, Arithmetic arithmetic, const Operand& cell,
                    const Operand& found)
{
    constexpr std::int64_t blocks = bins;
    constexpr std::int64_t rows_of_a_plan = 5;
    const int least = channel_type(pixels.format).is_signed ? -32768 : 0;
    const CursorGrid grid(passes.kernels(), pixels.extent);
    const auto counting = [&](std::string_view name) {
        return passes.kernel(file, name, Arithmetic::narrow).over(grid.threads());
    };
    const Operand of_values = passes.intermediate(Format::r32u, {blocks * bins, grid.counters()});
    const Operand of_blocks = passes.zeros(Format::r32u, {2 * blocks, grid.counters(bins)});
    const Operand plan = passes.intermediate(Format::r64i, {blocks, rows_of_a_plan});
    const Operand splits = passes.intermediate(Format::r64i, {blocks, 2});
    passes.launch(counting("otsu_count_blocks"), pixels, of_blocks, of_blocks.extent.height, least);
    passes.launch(passes.kernel(file, "otsu_plan").over({blocks}), of_blocks, plan, of_values);
    passes.launch(counting("otsu_count_values"), pixels, plan, of_values, of_values.extent.height, least);
    passes.launch(passes.kernel(file, "otsu_splits").over({blocks * bins}), of_values, plan, splits);
    passes.launch(passes.kernel(file, "otsu_of_splits", arithmetic).over({blocks}), splits, least, cell,
                  found);
}

void run(Passes& passes)
{
    const Operand& in = passes.image(src);
    const Table table = passes.given(result) ? passes.table_of(result) : Table();
    const Arithmetic arithmetic = passes.comparing_arithmetic_for(in.format);

    if (passes.given(level)) {
        // Rounded to a float, a level could pass the integer above it.
        const Argument exact = channel_type(in.format).is_real ? passes.real(level, arithmetic)
                                                               : passes.real_rounded_down(level, arithmetic);
        if (table)
            passes.launch(passes.kernel(file, "given_level").over({1}), passes.cells(table, columns, 1),
                          passes.real64(level));
        return passes.launch(passes.kernel("threshold.knl", "threshold_at", arithmetic), in,
                             passes.image(dst), exact);
    }
    const Operand cell = table ? passes.cells(table, columns, 1) : passes.intermediate(Format::r64f, {1});
    const Operand found = passes.intermediate(format_of_reals(arithmetic), {1});
    (channel_type(in.format).bytes == 2 ? otsu_by_blocks : otsu_by_histogram)(passes, in, arithmetic, cell,
                                                                              found);
    passes.launch(passes.kernel("threshold.knl", "threshold_at_found", arithmetic), in, passes.image(dst),
                  found);
}

Operation definition()
{
    return {
        .group = Group::measuring,
        .summary = "A mask of the pixels above a level, given or found by Otsu's method",
        .parameters = {image_parameter("src", Direction::in, "The image or stack, with one channel"),
                       image_parameter("dst", Direction::out,
                                       "255 where src is above the level, and 0 elsewhere"),
                       as_optional(taking_cell(
                           scalar_parameter("level", Type::f64, "In stored units; by default Otsu's"))),
                       as_optional(table_parameter("result", "One row: the level that was used"))},
        .output = output,
        .describe = describe,
        .run = run,
    };
}

} // namespace kernlight::imaging::threshold_operation
