#include "filter.hpp"
#include "median_network.hpp"
#include "patch.hpp"

namespace kernlight::imaging::median_operation {

enum : Index { src, dst, size, size_z };

void describe(const OperationCall& call, Effects& effects)
{
    effects.keep_pixel_size({src});
    effects.keep_content(src, dst);
    effects.reach(call.integer(size) / 2, call.integer(size) / 2, call.integer(size_z) / 2);
}

/// More rows share more of their comparisons, as long as their pixels fit a thread's registers. One row means
/// no network: a CPU compiles a large one for many seconds, and counts faster anyway.
int rows_for(const DeviceKernels& kernels, Arithmetic arithmetic, int side, int slices)
{
    if (kernels.is_cpu() && side * side * slices > 27)
        return 1;
    const bool has_room =
        !kernels.is_cpu() && arithmetic != Arithmetic::wide && arithmetic != Arithmetic::whole;
    const int most_pixels = has_room ? 84 : 36;
    int rows = 8;
    while (rows > 2 && (rows + side - 1) * side * slices > most_pixels)
        rows -= 2;
    return rows;
}

const Kernel& network_kernel(const DeviceKernels& kernels, Arithmetic arithmetic, int side, int slices,
                             int rows)
{
    constexpr std::string_view file = "median.knl";
    return kernels.cached(file, {}, {static_cast<int>(arithmetic), side, slices}, [&] {
        std::string macros = "#define REACH " + std::to_string(side / 2) + "\n#define ROWS " +
                             std::to_string(rows) + "\n#define SLICES " + std::to_string(slices) + "\n";
        if (rows > 1)
            macros += "#define NETWORK " + median_network(side, slices, rows) + "\n";
        return kernels.generated(file, macros, arithmetic);
    });
}

void run(Passes& passes)
{
    const int side = passes.integer(size);
    if (side % 2 == 0)
        passes.refuse(size, "must be 3, 5 or 7, but is " + std::to_string(side));
    const int slices = passes.integer(size_z);
    // A thread keeps them in its registers.
    constexpr int most_pixels = 150;
    if (slices % 2 == 0 || side * side * slices > most_pixels)
        passes.refuse(size_z, "must be odd, and the window have at most " + std::to_string(most_pixels) +
                                  " pixels, but it is " + to_string(Extent{side, side, slices}));
    const Operand& in = passes.image(src);
    const Operand out = passes.output_rescaling_alpha(src, dst);
    const TunedFilter tuned{TunedFilter::Kind::median, in.format, in.format, Window::of(side),
                            Window::of(side)};
    if (slices == 1 && try_tuned(passes, tuned, in.extent, in, out))
        return;
    const Arithmetic arithmetic = unconverted(passes.exact_arithmetic_for(in.format, out.format), in.format);
    const int rows = rows_for(passes.kernels(), arithmetic, side, slices);
    const Kernel& pass = network_kernel(passes.kernels(), arithmetic, side, slices, rows);
    passes.launch(pass.over(patch_threads(in.extent, rows)), in, out);
}

Operation definition()
{
    return {
        .group = Group::filters,
        .summary = "The median of the square or box around each pixel",
        .parameters =
            {filter_source(), filter_result(),
             with_flags(
                 with_default(integer_parameter("size", 3, 7, "The square's side, in pixels: 3, 5 or 7"), 3),
                 ParameterInfo::odd),
             with_flags(with_default(integer_parameter("size_z", 1, 15,
                                                       "How many slices the window spans: an odd number"),
                                     1),
                        ParameterInfo::odd)},
        .describe = describe,
        .run = run,
    };
}

} // namespace kernlight::imaging::median_operation
