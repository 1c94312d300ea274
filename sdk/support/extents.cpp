#include <kernlight/support/extents.hpp>

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::support {

void check_extent(const Extent& extent, const char* what)
{
    const auto [least, most] = std::minmax({extent.width, extent.height, extent.depth});
    if (least < 1)
        refuse(std::string(what) + " of size " + to_string(extent) +
               " has no pixels: width, height and depth must each be at least 1");
    if (most > max_extent)
        throw Error(Result::limit_exceeded, std::string(what) + " of size " + to_string(extent) +
                                                " is too large: no side may exceed " +
                                                std::to_string(max_extent));
}

ImageDesc checked_desc(const ImageDesc* desc)
{
    const ImageDesc result = read_struct(&required(desc, "the image's descriptor"));
    const FormatTraits pixel = traits(result.format);
    if (pixel.channels == 0)
        refuse(std::to_string(static_cast<std::uint32_t>(result.format)) + " is not a format; there are " +
               joined(all_formats, &FormatTraits::name));
    check_extent(result.extent, "an image");
    const double bytes = static_cast<double>(result.extent.width) *
                         static_cast<double>(result.extent.height) *
                         static_cast<double>(result.extent.depth) * pixel.pixel_bytes;
    if (bytes >= 0x1p62)
        throw Error(Result::limit_exceeded,
                    "a " + describe(result) + " image is too large: it must take fewer than 2^62 bytes");
    return result;
}

Region checked_region(const Region* region, const Extent& whole)
{
    if (!region)
        return {{}, whole};
    const auto& [origin, extent] = *region;
    check_extent(extent, "a region");
    const auto fits = [](std::int64_t start, std::int64_t length, std::int64_t side) {
        return start >= 0 && start <= side - length;
    };
    if (!fits(origin.x, extent.width, whole.width) || !fits(origin.y, extent.height, whole.height) ||
        !fits(origin.z, extent.depth, whole.depth))
        refuse("the " + to_string(extent) + " region at " + describe(origin) + " reaches outside the " +
               to_string(whole) + " image");
    return *region;
}

std::string describe(const ImageDesc& desc)
{
    return to_string(desc.extent) + " " + traits(desc.format).name;
}

std::string describe(const Position& position)
{
    return "(" + std::to_string(position.x) + ", " + std::to_string(position.y) + ", " +
           std::to_string(position.z) + ")";
}

} // namespace kernlight::support
