// What the names of GenICam's pixel format naming convention mean.
#include "pixel_formats.hpp"

#include <kernlight/formats.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::core {

using namespace support;

namespace {

struct PixelFormat {
    std::string_view name;
    Format format;
    std::uint32_t bits;
    std::int64_t stored_bits; ///< Of a pixel.
    Channels channels = Channels::same;
};

constexpr PixelFormat pixel_formats[] = {
    {"Mono8", Format::r8, 8, 8},
    {"Mono10", Format::r16, 10, 16},
    {"Mono12", Format::r16, 12, 16},
    {"Mono14", Format::r16, 14, 16},
    {"Mono16", Format::r16, 16, 16},
    {"Mono32", Format::r32u, 32, 32},
    {"Mono10p", Format::r8, 10, 10},
    {"Mono12p", Format::r8, 12, 12},
    {"Mono10Packed", Format::r8, 10, 12},
    {"Mono12Packed", Format::r8, 12, 12},
    {"RGB8", Format::rgba8, 8, 24, Channels::rgb},
    {"BGR8", Format::rgba8, 8, 24, Channels::bgr},
    {"RGBa8", Format::rgba8, 8, 32},
    {"BGRa8", Format::rgba8, 8, 32, Channels::bgra},
    {"RGB16", Format::rgba16, 16, 48, Channels::rgb},
    {"RGBa16", Format::rgba16, 16, 64},
    {"Data16s", Format::r16i, 16, 16},
    {"Data32s", Format::r32i, 32, 32},
    {"Data64s", Format::r64i, 64, 64},
    {"Data32f", Format::r32f, 32, 32},
    {"Data64f", Format::r64f, 64, 64},
    // GigE Vision 1's names.
    {"RGB8Packed", Format::rgba8, 8, 24, Channels::rgb},
    {"BGR8Packed", Format::rgba8, 8, 24, Channels::bgr},
    {"RGBA8Packed", Format::rgba8, 8, 32},
    {"BGRA8Packed", Format::rgba8, 8, 32, Channels::bgra},
    // Files can hold these two, for which the convention has no name.
    {"RGBa32f", Format::rgba32f, 32, 128},
    {"Complex32f", Format::rg32f, 32, 64},
};

const PixelFormat& pixel_format_of(FrameLayout& layout)
{
    std::string name = layout.pixel_format;
    // A mosaic is stored as the grey format of its depth.
    for (const std::string_view mosaic : {"RGGB", "GRBG", "GBRG", "BGGR"}) {
        if (const std::string start = "Bayer" + std::string(mosaic.substr(0, 2)); name.starts_with(start)) {
            name.replace(0, start.size(), "Mono");
            copy_text(layout.mosaic, mosaic);
        }
    }
    for (const PixelFormat& known : pixel_formats)
        if (known.name == name)
            return known;
    throw Error(Result::not_supported, "Kernlight does not know the pixel format " +
                                           in_quotes(layout.pixel_format) +
                                           ": set the camera's PixelFormat to a Mono, Bayer or RGB format");
}

} // namespace

FrameLayout complete_layout(const FrameLayout& given)
{
    FrameLayout layout{.width = given.width, .height = given.height, .row_pitch = given.row_pitch};
    copy_text(layout.pixel_format, given.pixel_format);
    const PixelFormat& known = pixel_format_of(layout);
    layout.format = known.format;
    layout.channels = known.channels;
    layout.bits = known.bits;
    if (known.stored_bits % 8 != 0)
        copy_text(layout.packing, known.name);

    constexpr std::int64_t longest_side = 1 << 26; // No product below overflows.
    const std::int64_t row_bits = std::min(layout.width, longest_side) * known.stored_bits;
    if (std::min(layout.width, layout.height) < 1 || std::max(layout.width, layout.height) > longest_side ||
        layout.row_pitch > max_extent || (layout.row_pitch != 0 && layout.row_pitch < (row_bits + 7) / 8))
        throw Error(Result::failed, "the camera says that its frames are " +
                                        to_string(Extent{layout.width, layout.height}) + " with a pitch of " +
                                        std::to_string(layout.row_pitch) + " bytes, which cannot be");
    if (layout.row_pitch == 0 && row_bits % 8 == 0)
        layout.row_pitch = row_bits / 8;
    layout.bytes = static_cast<std::uint64_t>(layout.row_pitch != 0 ? layout.row_pitch * layout.height
                                                                    : (row_bits * layout.height + 7) / 8);
    return layout;
}

} // namespace kernlight::core
