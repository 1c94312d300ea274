#include "counting.hpp"
#include "grids.hpp"
#include "runner/operation.hpp"

#include <algorithm>

namespace kernlight::imaging::percentiles_operation {

enum : Index { src, result, percents };

constexpr std::string_view file = "percentiles.knl";
constexpr Column columns[] = {{"percent"}, {"value"}};
constexpr std::array quartiles{0.0, 25.0, 50.0, 75.0, 100.0};
constexpr std::uint64_t most_percents = 1024;
/// As in percentiles.knl.
constexpr std::int64_t at_once = 8;
constexpr std::int64_t digits = 256;
constexpr std::int64_t rows_of_a_state = 3;

void describe(const OperationCall& /*call*/, Effects& effects)
{
    effects.keep_pixel_size({src});
}

void run(Passes& passes)
{
    const Operand& in = passes.grey_source(src);
    const Table table = passes.table_of(result);
    const Argument wanted =
        passes.given(percents) ? passes.argument(percents) : kernlight::to_argument(quartiles);
    if (wanted.count > most_percents)
        throw Error(Result::limit_exceeded, "percentiles: 'percents' has " + std::to_string(wanted.count) +
                                                " numbers; the limit is " + std::to_string(most_percents));

    const auto rows = static_cast<std::int64_t>(wanted.count);
    const Operand cells = passes.cells(table, columns, rows);
    const TypeTraits type = channel_type(in.format);
    // The results are doubles, so r64i can sort as those.
    const bool of_reals = type.is_real || type.bytes == 8;
    const std::int64_t least = type.is_signed && !of_reals ? -(std::int64_t{1} << (8 * type.bytes - 1)) : 0;
    const CursorGrid grid(passes.kernels(), in.extent);
    const Kernel count_digits =
        passes.kernel(file, "percentiles_count", counting_arithmetic(passes, in)).over(grid.threads());
    const Kernel& narrow = passes.kernel(file, "percentiles_narrow");
    for (std::int64_t first = 0; first < rows; first += at_once) {
        const std::int64_t count = std::min(at_once, rows - first);
        std::array<std::int64_t, at_once> some{};
        std::array<std::int64_t, at_once> fractions{};
        for (std::int64_t index = 0; index < count; ++index) {
            const double percent = support::number_of(support::element_of(wanted, first + index));
            some[static_cast<std::size_t>(index)] = real64(percent);
            fractions[static_cast<std::size_t>(index)] = real64(percent / 100);
        }

        const std::int64_t ranks = 2 * count;
        const Operand parts = passes.zeros(Format::r32u, {ranks * digits, grid.counters(), type.bytes});
        Operand state = passes.intermediate(Format::r64i, {ranks, rows_of_a_state});
        Operand narrower = passes.intermediate(Format::r64i, {ranks, rows_of_a_state});
        for (std::uint32_t pass = 0; pass < type.bytes; ++pass) {
            passes.launch(count_digits, in, state, parts, grid.counters(), pass, type.bytes, least);
            passes.launch(narrow.over({ranks * digits}), parts, state, narrower, pass, fractions);
            std::swap(state, narrower);
        }
        passes.launch(passes.kernel(file, "percentiles_finish").over({count}), state, cells, first,
                      type.bytes, of_reals, least, some, fractions);
    }
}

Operation definition()
{
    return {
        .group = Group::measuring,
        .summary = "The exact values below which given shares of the pixels lie",
        .parameters = {image_parameter("src", Direction::in,
                                       "The image or stack to measure, with one channel"),
                       table_parameter("result", "A row for each percent: percent, value"),
                       as_optional(
                           with_range(array_parameter("percents", Type::f64, 0,
                                                      "Each from 0 to 100; by default 0,25,50,75,100"),
                                      0, 100))},
        .describe = describe,
        .run = run,
    };
}

} // namespace kernlight::imaging::percentiles_operation
