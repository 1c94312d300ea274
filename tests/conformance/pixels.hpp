// Pixels on the host, and what the device should make of them, worked out without the SDK.
#pragma once

#include "support/helpers.hpp"

namespace kernlight::test {

/// Every channel of every pixel, packed.
using Values = std::vector<double>;
using Bytes = std::vector<std::byte>;

/// Values that the format and a float both hold exactly. None is zero, and neighbours differ.
Values pattern(Format format, const Extent& extent, unsigned seed = 0);
/// 1, 2, 3 and so on, one for each pixel.
Values counting(const Extent& extent);
/// Floats on and around every rounding and saturating edge, with the infinities and NaN.
Values edge_values();
/// What channels of that type hold after a store of each value.
Values stored(Type type, Values values);
Values plus(Values values, double step);

Bytes encode(Format format, const Values& values);
Values decode(Format format, const Bytes& bytes);

/// The values of a region.
Values cut(const Values& whole, const Extent& extent, const Region& region);
/// `whole` with a region replaced.
Values pasted(Values whole, const Extent& extent, const Region& region, const Values& part);

Image image_of(Format format, const Extent& extent, const Values& values, const Device& owner = device());
/// An image of one row.
Image row_of(Format format, const Values& values);
Values values_of(const Image& image, const Queue& queue = {});

/// For BOOST_TEST: exact equality, in which NaN equals NaN. A failure gives the first difference.
boost::test_tools::assertion_result same(const Values& actual, const Values& expected);
boost::test_tools::assertion_result holds(const Image& image, const Values& expected);

} // namespace kernlight::test
