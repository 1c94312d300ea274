// The pages of a TIFF file as one stack.
#include "file_types.hpp"
#include "tiff_page.hpp"
#include "watched_file.hpp"

#include <kernlight/support/extents.hpp>

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cstring>

namespace kernlight::files {

namespace {

/// Red, green and blue of each index, in 16 bits.
using Palette = std::vector<std::array<std::uint16_t, 3>>;

Palette palette_of(const TiffStream& tiff, const TiffPage& page)
{
    if (!page.has_palette)
        return {};
    std::uint16_t* red = nullptr;
    std::uint16_t* green = nullptr;
    std::uint16_t* blue = nullptr;
    tiff.check(TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue));
    Palette palette;
    for (std::size_t index = 0; index < std::size_t{1} << page.pixel.bits; ++index)
        palette.push_back({red[index], green[index], blue[index]});
    return palette;
}

template <class Channel>
HostImage coloured(const HostImage& indices, const Palette& palette)
{
    HostImage image{find_format(type_of<Channel>(), 4), indices.extent, {}};
    const std::size_t count = pixel_count(image.extent);
    image.pixels.resize(count * 4 * sizeof(Channel));
    for (std::size_t at = 0; at < count; ++at) {
        std::uint16_t index = std::to_integer<std::uint16_t>(indices.pixels[at]);
        if (indices.format == Format::r16)
            std::memcpy(&index, &indices.pixels[2 * at], 2);
        const auto channel = [](int value) {
            return static_cast<Channel>(value >> (16 - 8 * sizeof(Channel)));
        };
        const auto [red, green, blue] = palette[index];
        const std::array colour{channel(red), channel(green), channel(blue), channel(0xFFFF)};
        std::memcpy(&image.pixels[at * sizeof(colour)], colour.data(), sizeof(colour));
    }
    return image;
}

/// Writers widen an 8-bit colour by 256 or by 257.
bool has_8_bit_colours(const Palette& palette)
{
    return std::ranges::all_of(palette, [](const auto& colour) {
        return std::ranges::all_of(colour, [](int value) { return value % 256 == 0 || value % 257 == 0; });
    });
}

/// Calls `action` on each page but thumbnails, lower levels of a pyramid and masks.
template <class Action>
void for_each_page(TiffStream& tiff, const Action& action)
{
    for (tiff.check(TIFFSetDirectory(tiff.get(), 0));; tiff.check(TIFFReadDirectory(tiff.get()))) {
        if (!(tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            action();
        tiff.forget_errors();
        if (TIFFLastDirectory(tiff.get()))
            return;
    }
}

ImageDesc desc_of(const TiffPage& page)
{
    return {.format = format_for(page.pixel), .extent = page.extent};
}

/// What every page must have in common.
struct Stack {
    TiffPage page;
    Palette palette;
    std::int64_t depth = 0;
};

Stack describe_stack(TiffStream& tiff, std::uint64_t file_bytes)
{
    const QString description = tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
    const bool from_imagej = description.startsWith("ImageJ=");
    Stack stack;
    for_each_page(tiff, [&] {
        const TiffPage page = describe_page(tiff, file_bytes);
        // ImageJ's palette is only how it shows intensities.
        const Palette palette = from_imagej ? Palette() : palette_of(tiff, page);
        if (++stack.depth == 1)
            stack = {page, palette, 1};
        const std::string other = "its pages do not make a stack: page " + std::to_string(stack.depth);
        if (page.extent != stack.page.extent || page.pixel != stack.page.pixel)
            unsupported(other + " (" + support::describe(desc_of(page)) + ") is not stored like page 1 (" +
                        support::describe(desc_of(stack.page)) + ")");
        if (palette != stack.palette)
            unsupported(other + " has another palette than page 1");
    });
    if (stack.depth == 0)
        unsupported("it holds only reduced images or masks");
    const qint64 announced =
        QRegularExpression(R"(\nimages=(\d+))").match(description).captured(1).toLongLong();
    if (from_imagej && announced > stack.depth)
        unsupported("ImageJ's description announces " + std::to_string(announced) +
                    " planes, but pages list " + std::to_string(stack.depth) +
                    ": it is cut short, or a stack of over 4 GB, which is not read");
    return stack;
}

} // namespace

HostImage read_tiff(QFile& file)
{
    WatchedFile watched(file);
    TiffStream tiff(watched, "r");
    const Stack stack = describe_stack(tiff, file.size());
    if (watched.gave_too_little())
        fail("the file is cut short: a tag reaches past its end");
    ImageDesc desc = desc_of(stack.page);
    desc.extent.depth = stack.depth;

    HostImage image{desc.format, desc.extent, {}};
    image.pixels.reserve(support::byte_count(support::checked_desc(&desc)));
    for_each_page(tiff, [&] { append_page(tiff, describe_page(tiff, file.size()), image.pixels); });
    if (stack.page.pixel.samples == 3)
        make_opaque(image);
    if (stack.palette.empty())
        return image;
    return has_8_bit_colours(stack.palette) ? coloured<std::uint8_t>(image, stack.palette)
                                            : coloured<std::uint16_t>(image, stack.palette);
}

} // namespace kernlight::files
