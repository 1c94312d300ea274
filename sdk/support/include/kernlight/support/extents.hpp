// Checks of the sizes that callers give.
#pragma once

#include <kernlight/formats.hpp>

namespace kernlight::support {

/// Refuses a side below 1 or above max_extent. `what` starts the message: "an image".
void check_extent(const Extent& extent, const char* what);
/// A caller's descriptor, with a known format and an extent whose bytes can be counted.
ImageDesc checked_desc(const ImageDesc* desc);
/// A caller's region, inside an image of that extent; null is all of it.
Region checked_region(const Region* region, const Extent& whole);

/// Of a checked descriptor.
inline std::uint64_t byte_count(const ImageDesc& desc)
{
    return pixel_count(desc.extent) * traits(desc.format).pixel_bytes;
}

/// "640x480 r16"
std::string describe(const ImageDesc& desc);
/// "(1, 2, 0)"
std::string describe(const Position& position);

} // namespace kernlight::support
