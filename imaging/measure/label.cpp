#include "kernels.hpp"
#include "measure.hpp"
#include "pixel_operation.hpp"

#include "embedded/label_knl.hpp"

#include <algorithm>

namespace kernlight::imaging {

namespace {

using namespace support;

enum Index : std::uint32_t { src, dst, connectivity, dimensions, result };

constexpr Column columns[] = {{"count"}};

Signature label_signature()
{
    const auto whole = [](const char* name, int least, const char* summary) {
        return with_default(with_range(scalar_parameter(name, Type::i32, summary), least, 3), least);
    };
    return {
        "label",
        {image_parameter("src", Direction::in, "The mask: every pixel that is not 0 belongs to a part"),
         image_parameter("dst", Direction::out, "Each part's number, from 1 in reading order; 0 elsewhere"),
         whole("connectivity", 1, "Along how many axes at once a neighbour may be off: 2 adds diagonals"),
         whole("dimensions", 2, "2 labels a stack slice by slice, and 3 as one volume"),
         as_optional(
             table_parameter("result", "The count of parts: a row for each slice, or for the volume"))}};
}

/// Up to which the format holds every whole number.
double largest_label(Format format)
{
    const TypeTraits type = traits(traits(format).type);
    return format == Format::r32f ? 0x1p24
                                  : std::ldexp(1.0, static_cast<int>(8 * type.bytes) - type.is_signed) - 1;
}

/// The sizes that label.knl speaks of.
struct Layout {
    Layout(const Extent& image, bool volume)
        : mask{divided_up(image.width, 32), image.height, image.depth}, slices(volume ? image.depth : 1),
          runs(std::min<std::int64_t>(divided_up(image.width, 2), 16)), words{mask.width * mask.height *
                                                                                  slices,
                                                                              image.depth / slices},
          most_parts(divided_up(image.width * image.height * slices, 2))
    {
    }

    Extent mask;
    std::int64_t slices;
    std::int64_t runs;
    Extent words; ///< A row for each unit.
    std::int64_t most_parts;
};

class Label final : public PixelOperation<Label> {
public:
    explicit Label(const Device& device) : PixelOperation(device, label_signature()) {}

    template <class Runner>
    void apply(const Runner& runner, const Call& call) const
    {
        const ImageDesc in = source(call);
        const auto [mask_extent, slices, runs, words, most_parts] = checked_layout(call, in);
        const Kernel& pack = pack_[values_for({in.format})];
        const Table table = given(call, result) ? table_of(call, result) : Table();
        if (table)
            require_doubles("'result'");

        const Extent nodes{mask_extent.width * runs, mask_extent.height, mask_extent.depth};
        const auto mask = runner.intermediate(Format::r32u, mask_extent);
        const auto parents = runner.intermediate(Format::r32u, nodes);
        const auto numbers = runner.intermediate(Format::r32u, nodes);
        const auto roots = runner.intermediate(Format::r32u, words);
        const auto counts = runner.intermediate(Format::r32u, words);
        runner(pack, call.arguments[src], mask, parents, slices, runs);
        runner(join_, mask, parents, slices, runs, call.arguments[connectivity]);
        runner(roots_, mask, parents, roots, counts, slices, runs);
        const auto totals = scan_(runner, counts, words);
        runner(number_, mask, parents, roots, counts, numbers, slices, runs);
        if (table)
            runner(report_, totals, runner.cells(table, columns, words.height));
        runner(paint_, mask, numbers, call.arguments[dst], slices, runs);
    }

private:
    ImageDesc source(const Call& call) const
    {
        with_channels(call, src, 1);
        return source_of(call, src);
    }

    Layout checked_layout(const Call& call, const ImageDesc& in) const
    {
        const bool volume = integer(call, dimensions) == 3;
        if (integer(call, connectivity) == 3 && !volume)
            signature().refuse(connectivity, "is 3, but a slice has only 2 axes: give 2, or dimensions=3");
        const Layout layout(in.extent, volume);
        if (layout.words.width > max_extent || layout.words.width * layout.runs > UINT32_MAX)
            throw Error(Result::limit_exceeded, "label: 'src' is " + to_string(in.extent) + ", but a " +
                                                    (volume ? "volume" : "slice") +
                                                    " must have fewer than 2^33 pixels: label it in parts");
        const Format out = checked_output(call, dst, {.format = Format::r32u, .extent = in.extent});
        if (static_cast<double>(layout.most_parts) > largest_label(out))
            signature().refuse(dst, std::string("is ") + traits(out).name + ", which cannot number the " +
                                        std::to_string(layout.most_parts) +
                                        " parts that 'src' could have: use r32u");
        return layout;
    }

    ImageDesc output_for(const Call& call, std::uint32_t /*index*/) override
    {
        return {.format = Format::r32u, .extent = source(call).extent};
    }

    const Variants pack_{*this, embedded::label_knl, "label.knl", "label_pack", {Values::grey, Values::wide}};
    const Program program_ = program_for(Values::grey, embedded::label_knl, "label.knl");
    const Kernel join_ = program_.kernel("label_join");
    const Kernel roots_ = program_.kernel("label_roots");
    const Kernel number_ = program_.kernel("label_number");
    const Kernel paint_ = program_.kernel("label_paint");
    const Kernel report_ = program_.kernel("label_report");
    const Scan scan_{device()};
};

} // namespace

Ref<IKernel> create_label(const Device& device)
{
    return create<Label>(device);
}

} // namespace kernlight::imaging
