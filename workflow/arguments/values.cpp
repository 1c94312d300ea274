#include "values.hpp"

#include <kernlight/argument_text.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/extents.hpp>
#include <kernlight/support/numbers.hpp>
#include <kernlight/support/struct_layout.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <charconv>

namespace kernlight {

using support::in_quotes;
using support::refuse;

namespace {

constexpr std::array number_types{Type::i8,  Type::u8,  Type::i16, Type::u16, Type::i32,
                                  Type::u32, Type::i64, Type::u64, Type::f32, Type::f64};

/// Empty unless the whole text is a finite number that T holds.
template <class T>
std::optional<T> read_number(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return {};
    return value;
}

template <class T>
std::string what_fits()
{
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_integral_v<T>)
        return "a whole number from " + std::to_string(Limits::min()) + " to " +
               std::to_string(Limits::max());
    else
        return std::string("a finite number that a ") + traits(type_of<T>()).name + " holds";
}

void append_number(std::vector<std::byte>& bytes, Type type, std::string_view text)
{
    support::with_type(type, [&]<class T>(T) {
        const std::optional<T> number = read_number<T>(text);
        if (!number)
            refuse("needs " + what_fits<T>() + ", but " + in_quotes(text) + " was given");
        bytes.resize(bytes.size() + sizeof(T));
        std::memcpy(&bytes[bytes.size() - sizeof(T)], &*number, sizeof(T));
    });
}

struct Fields {
    /// All that matters to a kernel which reads it.
    struct Field {
        std::size_t end;
        std::uint32_t bytes;
        bool is_real;

        auto operator<=>(const Field&) const = default;
    };

    std::vector<std::byte> bytes;
    std::vector<Field> fields;
};

Fields read_fields(std::string_view text, Type type)
{
    Fields read;
    support::StructLayout layout;
    for (std::string_view field : workflow::split(text, ',')) {
        if (const std::size_t colon = field.find(':'); colon != std::string_view::npos) {
            type = workflow::type_before_colon(field);
            field.remove_prefix(colon + 1);
        }
        if (type == Type::none)
            refuse("needs numbers with their types, as in f32:1.5,i32:2, but " + in_quotes(text) +
                   " was given; the types are " + support::joined(number_types, support::type_word));
        read.bytes.resize(layout.add(type));
        append_number(read.bytes, type, field);
        read.fields.push_back({read.bytes.size(), traits(type).bytes, traits(type).is_real});
    }
    read.bytes.resize(layout.bytes());
    return read;
}

/// `form` continues "TEXT is not ".
Extent parse_extent(const std::string& text, const char* form)
{
    const std::vector<std::string_view> parts = workflow::split(text, 'x');
    const auto side = [&](std::size_t index) {
        const auto number = read_number<std::int64_t>(index < parts.size() ? parts[index] : "1");
        if (!number || parts.size() > 3)
            refuse(in_quotes(text) + " is not " + form);
        return *number;
    };
    return {side(0), side(1), side(2)};
}

} // namespace

std::vector<std::string_view> workflow::split(std::string_view text, char separator)
{
    return text.empty() ? std::vector{text} : support::split_at(text, {&separator, 1});
}

std::optional<std::pair<std::int64_t, std::int64_t>> workflow::read_range(std::string_view text)
{
    const std::vector<std::string_view> ends = split(text, '-');
    const auto first = read_number<std::int64_t>(ends.front());
    const auto last = read_number<std::int64_t>(ends.back());
    if (ends.size() > 2 || !first || !last || *first > *last)
        return {};
    return std::pair(*first, *last);
}

std::vector<std::byte> workflow::parse_numbers(const Parameter& parameter, std::string_view text)
{
    const std::vector<std::string_view> parts = split(text, ',');
    if (parameter.kind == ParameterKind::scalar && parts.size() > 1)
        refuse("is one number, but " + in_quotes(text) + " has a comma: " +
               (traits(parameter.type).is_real ? "write decimals with a point, as in 1.5"
                                               : "write digits only"));

    std::vector<std::byte> elements;
    for (const std::string_view part : parts)
        append_number(elements, parameter.type, part);
    return elements;
}

Type workflow::type_before_colon(std::string_view text)
{
    const std::size_t colon = text.find(':');
    const auto* type = std::ranges::find(number_types, text.substr(0, colon), support::type_word);
    return colon != std::string_view::npos && type != number_types.end() ? *type : Type::none;
}

bool workflow::starts_with_type(std::string_view text)
{
    return type_before_colon(text) != Type::none;
}

std::vector<std::byte> workflow::parse_fields(std::string_view text, Type type)
{
    return read_fields(text, type).bytes;
}

std::vector<std::byte> workflow::parse_struct(const Parameter& parameter, std::string_view text)
{
    if (parameter.example.empty())
        return parse_fields(text);
    const Fields given = read_fields(text, Type::none);
    const Fields own = read_fields(parameter.example, Type::none);
    // Further fields may stand for padding.
    if (!std::ranges::includes(given.fields, own.fields))
        refuse("is a struct of " + std::to_string(parameter.count) + " bytes with other fields than " +
               in_quotes(text) + ": write them as in " + parameter.example);
    return given.bytes;
}

Assignment parse_assignment(const std::string& text)
{
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos)
        refuse(in_quotes(text) + " is not NAME=VALUE, as in gain=1.5 or out=result.tif");
    return {text.substr(0, equals), text.substr(equals + 1)};
}

Extent parse_size(const std::string& text)
{
    const Extent size = parse_extent(text, "a size: write W, WxH or WxHxD, as in 640x480");
    support::check_extent(size, "an image");
    return size;
}

Extent parse_groups(const std::string& text)
{
    const Extent sides = parse_extent(text, "a block or grid: write X, XxY or XxYxZ, as in 32x8");
    support::check_extent(sides, "a block or grid");
    return sides;
}

std::uint32_t parse_bytes(const std::string& text)
{
    const auto bytes = read_number<std::uint32_t>(text);
    if (!bytes)
        refuse(in_quotes(text) + " is not a number of bytes: write " + what_fits<std::uint32_t>());
    return *bytes;
}

std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most)
{
    const auto count = read_number<std::uint64_t>(text);
    if (!count || *count < least || *count > most)
        refuse(in_quotes(text) + " is not a whole number from " + std::to_string(least) + " to " +
               std::to_string(most));
    return *count;
}

std::uint64_t parse_memory(const std::string& text)
{
    const std::size_t end = std::min(text.find_first_of("KMG"), text.size());
    const std::string rest = text.substr(std::min(end + 1, text.size()));
    const int power = end == text.size() ? 0 : text[end] == 'K' ? 10 : text[end] == 'M' ? 20 : 30;
    const double bytes = std::ldexp(read_number<double>(text.substr(0, end)).value_or(0), power);
    if (bytes < 1 || bytes > 0x1p60 || !(rest.empty() || rest == "B" || rest == "iB"))
        refuse(in_quotes(text) + " is not an amount of memory: write bytes, or as in 500M or 1.5G");
    return static_cast<std::uint64_t>(bytes);
}

PixelSize parse_pixel_size(const std::string& text)
{
    if (text == "none")
        return {};
    const std::size_t end = text.find_last_of("0123456789") + 1;
    const std::size_t unit = text.find_first_not_of(' ', end);
    std::vector<double> sides;
    for (const std::string_view side : workflow::split(std::string_view(text).substr(0, end), 'x'))
        sides.push_back(read_number<double>(side).value_or(0));
    const std::string name = unit == std::string::npos ? "" : text.substr(unit);
    constexpr std::string_view units[] = {"nm", "um", "µm", "mm", "cm", "m"};
    if (sides.size() > 3 || std::ranges::min(sides) <= 0 ||
        (std::ranges::count(units, name) == 0 && name != "μm"))
        refuse(in_quotes(text) +
               " is not a pixel size: write X, XxY or XxYxZ with decimal points and a unit, " +
               "as in 0.65um or 0.2x0.2x1um, or none; the units are " + support::joined(units));
    return {sides[0], sides[sides.size() > 1 ? 1 : 0], sides.size() > 2 ? sides[2] : 0, parse_unit(name)};
}

Format parse_format(const std::string& text)
{
    const Format format = find_format(text);
    if (format == Format::none)
        refuse(in_quotes(text) + " is not a format; there are " +
               support::joined(all_formats, &FormatTraits::name));
    return format;
}

std::uint32_t parse_timeout(const std::string& text)
{
    constexpr std::uint32_t most = wait_forever / 1000;
    const double seconds = read_number<double>(text).value_or(0);
    if (seconds <= 0 || seconds > most)
        refuse(in_quotes(text) + " is not a number of seconds above 0 and up to " + std::to_string(most));
    return static_cast<std::uint32_t>(std::max(1.0, std::round(seconds * 1000)));
}

} // namespace kernlight
