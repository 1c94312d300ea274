#include "values.hpp"

#include <kernlight/invocation.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/extents.hpp>
#include <kernlight/support/numbers.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <charconv>

namespace kernlight {

using support::in_quotes;
using support::refuse;

namespace {

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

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

} // namespace

std::vector<std::byte> cli::parse_numbers(const Parameter& parameter, std::string_view text)
{
    const std::vector<std::string_view> parts = split(text, ',');
    if (parameter.kind == ParameterKind::scalar && parts.size() > 1)
        refuse("is one number, but " + in_quotes(text) + " has a comma: " +
               (traits(parameter.type).is_real ? "write decimals with a point, as in 1.5"
                                               : "write digits only"));

    std::vector<std::byte> elements;
    support::with_type(parameter.type, [&]<class T>(T) {
        elements.resize(parts.size() * sizeof(T));
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const std::optional<T> number = read_number<T>(parts[index]);
            if (!number)
                refuse("needs " + what_fits<T>() + ", but " + in_quotes(parts[index]) + " was given");
            std::memcpy(&elements[index * sizeof(T)], &*number, sizeof(T));
        }
    });
    return elements;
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
    const std::vector<std::string_view> parts = split(text, 'x');
    const auto side = [&](std::size_t index) {
        const auto number = read_number<std::int64_t>(index < parts.size() ? parts[index] : "1");
        if (!number || parts.size() < 2 || parts.size() > 3)
            refuse(in_quotes(text) + " is not a size: write WxH or WxHxD, as in 640x480");
        return *number;
    };
    const Extent size{side(0), side(1), side(2)};
    support::check_extent(size, "an image");
    return size;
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
