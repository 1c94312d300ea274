// The pixel size of what a recipe makes, and measurements in its unit.
#pragma once

#include "recipe.hpp"

namespace kernlight::cli {

/// For each image and table that comes from `input`, where the size is known for certain; a table has that of
/// the image that it measures. `extents` has those of the inputs and outputs. With `trust_kernels`, the
/// user's own kernels are taken to leave it as it is.
std::map<std::string, PixelSize> pixel_sizes(const Recipe& recipe, const std::string& input,
                                             const PixelSize& size, std::map<std::string, Extent> extents,
                                             bool trust_kernels);

bool has_lengths(const Measurements& table);
/// Converts every length, area and volume, or none if one of them cannot be. Gives the unit, or "pixel".
std::string convert_lengths(Measurements& table, const PixelSize& size);

} // namespace kernlight::cli
