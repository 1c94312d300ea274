// Images that are kept on the host in double, as inputs and as references.
#pragma once

#include "support/helpers.hpp"

#include <kernlight/imaging.hpp>

#include <cmath>
#include <random>

namespace kernlight::test {

struct Pixels {
    Format format;
    Extent extent;
    std::vector<double> values;

    Image upload() const
    {
        Image image = device().create_image(format, extent);
        image.upload(values);
        return image;
    }
};

/// Whole numbers from `low` to `high`, which the format must hold exactly.
inline Pixels noise(Format format, const Extent& extent, std::int64_t low, std::int64_t high)
{
    std::mt19937_64 generator(pixel_count(extent));
    std::uniform_int_distribution<std::int64_t> distribution(low, high);
    Pixels pixels{format, extent, std::vector<double>(pixel_count(extent) * traits(format).channels)};
    for (double& value : pixels.values)
        value = static_cast<double>(distribution(generator));
    return pixels;
}

/// Noise over most of what the format holds; for the wide ones, beyond a float's precision.
inline Pixels noise(Format format, const Extent& extent)
{
    const TypeTraits type = traits(traits(format).type);
    const std::uint32_t bits = traits(format).type == Type::f32 ? 20 : std::min(8 * type.bytes, 36U);
    const std::int64_t low = type.is_signed ? -(std::int64_t{1} << (bits - 2)) : 0;
    return noise(format, extent, low, (std::int64_t{1} << (type.is_signed ? bits - 1 : bits)) - 1);
}

/// Not fooled by a NaN on either side.
inline boost::test_tools::assertion_result within(const std::vector<double>& actual,
                                                  const std::vector<double>& expected, double tolerance)
{
    boost::test_tools::assertion_result result(actual.size() == expected.size());
    for (std::size_t index = 0; result && index < actual.size(); ++index)
        if (!(std::abs(actual[index] - expected[index]) <= tolerance)) {
            result = false;
            result.message() << "value " << index << " is " << actual[index] << ", not " << expected[index];
        }
    return result;
}

} // namespace kernlight::test
