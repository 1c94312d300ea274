#include "filter.hpp"

#include "embedded/pointwise_knl.hpp"

namespace kernlight::imaging {

using namespace support;

namespace {

constexpr const char* pointwise_name = "pointwise.knl";

Signature with_images(const char* name, std::vector<Parameter> own)
{
    own.insert(own.begin(), {image_parameter("src", Direction::in, "The image or stack, grey or colour"),
                             image_parameter("dst", Direction::out,
                                             "The result, of the same size and number of channels")});
    return {name, std::move(own)};
}

} // namespace

Filter::Filter(const Device& device, const char* name, std::vector<Parameter> own)
    : PixelBase(device, with_images(name, std::move(own)))
{
}

Parameter Filter::size_parameter(int least, int most, const char* summary)
{
    return with_default(with_range(scalar_parameter("size", Type::i32, summary), least, most), 3);
}

ImageDesc Filter::output_for(const Call& call, std::uint32_t /*index*/)
{
    return source_of(call, src);
}

void Filter::apply(const Steps& steps, const Call& call)
{
    const ImageDesc in = source_of(call, src);
    const ImageDesc out{.format = checked_output(call, dst, output_for(call, dst)), .extent = in.extent};
    const bool overlapped = overlap(call, src, dst);
    const Operand from{in, call.arguments[src], {}, alignment_of(call, src), overlapped};
    const Operand to{out, call.arguments[dst], {}, alignment_of(call, dst), overlapped};

    const auto last = static_cast<std::uint32_t>(call.arguments.size() - 1);
    const bool chooses = from.channels() == 4 && signature().at(last).name == "alpha";
    const bool copies = chooses && word(call, last) == "keep";
    if (!copies && (chooses || !foreign_opaque(call))) {
        filter(steps, call, from, to);
        return;
    }
    const Operand colours = steps.intermediate(copies ? to.format : Format::rgba32f, to.extent);
    filter(steps, call, from, colours);
    steps(put_alpha(), colours, copies ? from : colours, to, opaque(from.format), opaque(to.format));
}

const Kernel& Filter::portable(const File& file, std::string_view name, Values values)
{
    return portable_.get({name, values},
                         [&] { return program_for(values, file.text, file.name).kernel(std::string(name)); });
}

void Filter::copy(const Steps& steps, const Operand& from, const Operand& to)
{
    steps(
        portable({embedded::pointwise_knl, pointwise_name}, "copy", exact_values_for(from.format, to.format)),
        from, to);
}

void Filter::subtract(const Steps& steps, const Operand& from, const Operand& less, const Operand& to)
{
    const Values values = exact_values_for(from.format, to.format);
    steps(portable({embedded::pointwise_knl, pointwise_name}, "subtract", values), from, less, to);
}

const Kernel& Filter::compiled(const Tuned& tuned)
{
    return tuned_.get(
        tuned, [&] { return program(tuned.source(), signature().name() + ".cu", tuned.options()).kernel(); });
}

bool Filter::try_tuned(const Steps& steps, Tuned tuned, const Extent& extent, Operand from, const Operand& to,
                       const Weights* weights)
{
    if (!can_run(tuned, extent))
        return false;
    const bool direct = to.alignment > 0 && to.format == tuned.out;
    const Operand result = direct ? to : steps.intermediate(tuned.out, to.extent);
    if (from.alignment == 0 || (from.overlapped && result.overlapped)) {
        Operand packed = steps.intermediate(from.format, from.extent);
        copy(steps, from, packed);
        from = std::move(packed);
    }

    const auto has_aligned_rows = [&](const Operand& image) {
        constexpr std::uint32_t vector_bytes = 16;
        return image.alignment >= vector_bytes &&
               extent.width * traits(image.format).pixel_bytes % vector_bytes == 0;
    };
    tuned.aligned = tuned.kind != Tuned::Kind::volume && has_aligned_rows(from) && has_aligned_rows(result);
    const Tuned::Launch launch = tuned.launch_for(extent, multiprocessors_);
    const Kernel kernel =
        compiled(tuned).in_groups({launch.threads}, {launch.blocks}).with_local_bytes(launch.shared_bytes);
    if (weights)
        steps(kernel, from, result, by_value(launch.layout), by_value(*weights));
    else
        steps(kernel, from, result, by_value(launch.layout));
    if (!direct)
        copy(steps, result, to);
    return true;
}

} // namespace kernlight::imaging
