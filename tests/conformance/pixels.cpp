#include "pixels.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

namespace kernlight::test {

using boost::test_tools::assertion_result;

namespace {

template <class Body>
void with_channel_type(Type type, const Body& body)
{
    const auto any_of = [&](auto... zeros) {
        return ((type_of<decltype(zeros)>() == type && (body(zeros), true)) || ...);
    };
    BOOST_REQUIRE(any_of(std::uint8_t{}, std::uint16_t{}, std::int16_t{}, std::uint32_t{}, std::int32_t{},
                         std::int64_t{}, float{}, double{}));
}

template <class T>
T saturated(double value)
{
    using Limits = std::numeric_limits<T>;
    if (!Limits::is_integer)
        return static_cast<T>(value);
    if (std::isnan(value))
        return 0;
    if (value >= static_cast<double>(Limits::max()))
        return Limits::max();
    return static_cast<T>(std::max(std::nearbyint(value), static_cast<double>(Limits::lowest())));
}

/// Calls `visit` with the index in the whole of each of a region's values, in order.
template <class Visit>
void for_region(const Values& whole, const Extent& extent, const Region& region, const Visit& visit)
{
    const auto channels = static_cast<std::int64_t>(whole.size() / pixel_count(extent));
    const auto& [origin, box] = region;
    for (std::int64_t z = origin.z; z < origin.z + box.depth; ++z)
        for (std::int64_t y = origin.y; y < origin.y + box.height; ++y)
            for (std::int64_t x = origin.x * channels; x < (origin.x + box.width) * channels; ++x)
                visit((z * extent.height + y) * extent.width * channels + x);
}

} // namespace

Values pattern(Format format, const Extent& extent, unsigned seed)
{
    const TypeTraits type = traits(traits(format).type);
    const std::uint64_t prime = type.bytes == 1 ? 251 : type.bytes == 2 && type.is_signed ? 32749 : 65521;
    const double scale = type.is_real ? 0.25 : type.bytes > 2 ? 128 : 1;
    Values values(pixel_count(extent) * traits(format).channels);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto magnitude = static_cast<double>(1 + (index * 7919 + seed * std::uint64_t{101}) % prime);
        values[index] = scale * (type.is_signed && index % 3 == 1 ? -magnitude : magnitude);
    }
    return values;
}

Values counting(const Extent& extent)
{
    Values values(pixel_count(extent));
    std::iota(values.begin(), values.end(), 1);
    return values;
}

Values edge_values()
{
    const double infinity = std::numeric_limits<double>::infinity();
    return {-infinity, -0x1p70, -0x1p63, -0x1p40, -0x1p31, -32768.5, -32767.5, -2.5,
            -1.5,      -0.5,    0,       0.25,    0.5,     0.75,     1.5,      2.5,
            254.5,     255.5,   256,     32766.5, 32767.5, 65534.5,  65535.5,  70000,
            0x1p31,    3e9,     0x1p32,  0x1p40,  0x1p63,  0x1p70,   infinity, std::nan("")};
}

Values stored(Type type, Values values)
{
    with_channel_type(type, [&]<class T>(T) {
        for (double& value : values)
            value = static_cast<double>(saturated<T>(value));
    });
    return values;
}

Values plus(Values values, double step)
{
    for (double& value : values)
        value += step;
    return values;
}

Bytes encode(Format format, const Values& values)
{
    Bytes bytes;
    with_channel_type(traits(format).type, [&]<class T>(T channel) {
        bytes.resize(values.size() * sizeof(T));
        for (std::size_t index = 0; index < values.size(); ++index) {
            channel = saturated<T>(values[index]);
            std::memcpy(&bytes[index * sizeof(T)], &channel, sizeof(T));
        }
    });
    return bytes;
}

Values decode(Format format, const Bytes& bytes)
{
    Values values;
    with_channel_type(traits(format).type, [&]<class T>(T channel) {
        values.resize(bytes.size() / sizeof(T));
        for (std::size_t index = 0; index < values.size(); ++index) {
            std::memcpy(&channel, &bytes[index * sizeof(T)], sizeof(T));
            values[index] = static_cast<double>(channel);
        }
    });
    return values;
}

Values cut(const Values& whole, const Extent& extent, const Region& region)
{
    Values part;
    for_region(whole, extent, region, [&](std::size_t index) { part.push_back(whole.at(index)); });
    return part;
}

Values pasted(Values whole, const Extent& extent, const Region& region, const Values& part)
{
    std::size_t next = 0;
    for_region(whole, extent, region, [&](std::size_t index) { whole.at(index) = part.at(next++); });
    return whole;
}

Image image_of(Format format, const Extent& extent, const Values& values, const Device& owner)
{
    Image image = owner.create_image(format, extent);
    image.upload(encode(format, values));
    return image;
}

Image row_of(Format format, const Values& values)
{
    const std::size_t width = values.size() / std::max(traits(format).channels, 1U);
    return image_of(format, {static_cast<std::int64_t>(width)}, values);
}

Values values_of(const Image& image, const Queue& queue)
{
    return decode(image.format(), image.download<std::byte>(queue));
}

assertion_result same(const Values& actual, const Values& expected)
{
    const auto equal = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    const auto [got, wanted] = std::ranges::mismatch(actual, expected, equal);
    assertion_result result(got == actual.end() && wanted == expected.end());
    if (actual.size() != expected.size())
        result.message() << "there are " << actual.size() << " values, not " << expected.size();
    else if (!result)
        result.message() << "value " << got - actual.begin() << " is " << *got << ", not " << *wanted;
    return result;
}

assertion_result holds(const Image& image, const Values& expected)
{
    return same(values_of(image), expected);
}

} // namespace kernlight::test
