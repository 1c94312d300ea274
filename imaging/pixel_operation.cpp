#include "pixel_operation.hpp"

#include "embedded/alpha_knl.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <cfloat>

namespace kernlight::imaging {

using namespace support;

PixelBase::PixelBase(const Device& device, Signature signature)
    : Operation(device, std::move(signature), KernelInfo::recordable),
      from_src_to_dst_(this->signature().at(0).name == "src" && this->signature().at(1).name == "dst")
{
}

PixelBase::Variants::Variants(const PixelBase& owner, std::string_view source, const std::string& file,
                              const std::string& kernel, std::initializer_list<Values> wanted)
{
    for (const Values values : wanted)
        if (values != Values::wide || has_doubles(owner.device()))
            kernels_[static_cast<std::size_t>(values)] =
                owner.program_for(values, source, file).kernel(kernel);
}

Program PixelBase::program_for(Values values, std::string_view source, const std::string& file) const
{
    constexpr std::array options{"-DGREY", "-DCOLOUR", "-DWIDE", "-DWHOLE"};
    return program(source, file, {options[static_cast<std::size_t>(values)]});
}

bool PixelBase::exceeds_float(Format format)
{
    return format == Format::r32u || format == Format::r32i || format == Format::r64i ||
           format == Format::r64f;
}

Format PixelBase::real_format(Format format)
{
    return find_format(exceeds_float(format) ? Type::f64 : Type::f32, traits(format).channels);
}

Format PixelBase::real_format(const Call& call, std::initializer_list<std::uint32_t> inputs) const
{
    const bool wide = std::ranges::any_of(inputs, [&](std::uint32_t index) {
        return given(call, index) && exceeds_float(desc_of(call, index).format);
    });
    return wide ? Format::r64f : real_format(desc_of(call, *inputs.begin()).format);
}

Format PixelBase::colour_format(const Call& call, std::initializer_list<std::uint32_t> inputs) const
{
    Format widest = Format::rgba8;
    for (const std::uint32_t index : inputs) {
        const Format format = given(call, index) ? desc_of(call, index).format : Format::r8;
        if (exceeds_float(format))
            signature().refuse(index, std::string("is ") + traits(format).name +
                                          ", whose values no colour format holds: convert it to r32f first");
        widest = std::max(widest, format == Format::r8    ? Format::rgba8
                                  : format == Format::r16 ? Format::rgba16
                                                          : Format::rgba32f);
    }
    return widest;
}

float PixelBase::opaque(Format format)
{
    const Type type = traits(format).type;
    return type == Type::u8 ? 255.0f : type == Type::u16 ? 65535.0f : 1.0f;
}

float PixelBase::opaque_plane(const Call& call, std::uint32_t index) const
{
    const Format format = desc_of(call, index).format;
    if (format != Format::r8 && format != Format::r16 && !traits(traits(format).type).is_real)
        signature().refuse(index, std::string("is ") + traits(format).name +
                                      ", in which no value means opaque: make it r8, r16 or r32f");
    return opaque(format);
}

Parameter PixelBase::alpha_parameter()
{
    return with_default(
        choice_parameter(
            "alpha", "keep|filter",
            "Whether a colour image stays as opaque as it is, or alpha is treated like a colour"),
        "keep");
}

const Kernel& PixelBase::put_alpha()
{
    const std::scoped_lock lock(put_alpha_mutex_);
    if (!put_alpha_)
        put_alpha_ = program(embedded::alpha_knl, "alpha.knl").kernel();
    return put_alpha_;
}

std::optional<float> PixelBase::foreign_opaque(const Call& call)
{
    const Format in = from_src_to_dst_ ? desc_of(call, 0).format : Format::r8;
    if (traits(in).channels < 4)
        return {};
    const Format out = desc_of(call, 1).format;
    const float from = opaque(in) * static_cast<float>(alpha_terms(call));
    if (traits(out).channels < 4 || from == 0 || from == opaque(out))
        return {};
    checked_output(call, 1, output_for(call, 1)); // The passes will see only a stand-in.
    return from;
}

Values PixelBase::values_for(std::initializer_list<Format> formats) const
{
    if (std::ranges::any_of(formats, [](Format format) { return traits(format).channels > 1; }))
        return Values::colour;
    const auto* wide = std::ranges::find_if(formats, exceeds_float);
    if (wide == formats.end())
        return Values::grey;
    require_doubles(traits(*wide).name);
    return Values::wide;
}

Values PixelBase::exact_values_for(Format from, Format to) const
{
    const bool integers = !traits(traits(from).type).is_real && !traits(traits(to).type).is_real;
    return integers && exceeds_float(from) ? Values::whole : values_for({from});
}

Argument PixelBase::real(Values values, double number)
{
    return number_as(number, values == Values::wide    ? Type::f64
                             : values == Values::whole ? Type::i64
                                                       : Type::f32);
}

bool PixelBase::given(const Call& call, std::uint32_t index)
{
    return call.arguments[index].kind != ArgumentKind::none;
}

std::string_view PixelBase::word(const Call& call, std::uint32_t index)
{
    const Argument& text = call.arguments[index];
    return {static_cast<const char*>(text.data), static_cast<std::size_t>(text.count)};
}

std::optional<double> PixelBase::number(const Call& call, std::uint32_t index) const
{
    if (!given(call, index))
        return {};
    const double value = number_of(call.arguments[index]);
    if (!(std::abs(value) <= FLT_MAX))
        signature().refuse(index, "must be finite and at most 3.4e38 in size, but is " + number_text(value));
    return value;
}

std::optional<int> PixelBase::integer(const Call& call, std::uint32_t index)
{
    return given(call, index) ? std::optional(static_cast<int>(number_of(call.arguments[index])))
                              : std::nullopt;
}

std::int64_t PixelBase::integer(const Call& call, std::uint32_t index, std::int64_t otherwise)
{
    const std::optional<int> value = integer(call, index);
    return value ? *value : otherwise;
}

ImageDesc PixelBase::with_channels(const Call& call, std::uint32_t index, std::uint32_t channels) const
{
    const ImageDesc desc = desc_of(call, index);
    if (traits(desc.format).channels != channels)
        signature().refuse(index,
                           std::string("is ") + traits(desc.format).name +
                               (channels == 1 ? ", but must have one channel: use split or convert first"
                                              : ", but must be rgba8, rgba16 or rgba32f"));
    return desc;
}

Extent PixelBase::shared_extent(const Call& call, std::initializer_list<std::uint32_t> inputs,
                                std::uint32_t channels) const
{
    Extent extent{0, 0, 0};
    std::uint32_t leader = 0;
    for (const std::uint32_t index : inputs) {
        if (!given(call, index))
            continue;
        const Extent own = with_channels(call, index, channels).extent;
        const bool fits = own.width == extent.width && own.height == extent.height &&
                          (own.depth == extent.depth || std::min(own.depth, extent.depth) == 1);
        if (extent.depth > 0 && !fits)
            signature().refuse(index, "is " + to_string(own) + ", but " +
                                          in_quotes(signature().at(leader).name) + " is " +
                                          to_string(extent) +
                                          ": they must have the same size, or one be a single plane of it");
        if (own.depth > extent.depth) {
            extent = own;
            leader = index;
        }
    }
    return source_of(call, leader).extent;
}

Format PixelBase::checked_output(const Call& call, std::uint32_t index, const ImageDesc& wanted) const
{
    const ImageDesc own = desc_of(call, index);
    if (own.extent != wanted.extent || traits(own.format).channels != traits(wanted.format).channels)
        signature().refuse(index, "is " + describe(own) + ", but the result is " + describe(wanted) +
                                      ": they must have the same size and number of channels");
    return own.format;
}

Parameter PixelBase::side_parameter(const char* name, const char* summary)
{
    return as_optional(with_range(scalar_parameter(name, Type::i32, summary), 1, max_extent));
}

Extent PixelBase::sides(const Call& call, const std::array<std::uint32_t, 3>& parameters,
                        std::uint32_t output, const Extent& otherwise) const
{
    const Extent rest = given(call, output) ? desc_of(call, output).extent : otherwise;
    return {integer(call, parameters[0], rest.width), integer(call, parameters[1], rest.height),
            integer(call, parameters[2], rest.depth)};
}

} // namespace kernlight::imaging
