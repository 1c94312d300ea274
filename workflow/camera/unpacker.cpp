#include "unpacker.hpp"

#include <kernlight/imaging.hpp>

#include <algorithm>

namespace kernlight {

namespace {

bool is_packed(const FrameLayout& layout)
{
    return layout.packing[0] != 0;
}

bool becomes_colour(const FrameLayout& layout, const StreamOptions& options)
{
    return layout.mosaic[0] != 0 && !options.keeps_mosaic;
}

ImageDesc unpacked_desc_of(const FrameLayout& layout)
{
    return {.format = is_packed(layout) ? Format::r16 : layout.format,
            .extent = {layout.width, layout.height}};
}

} // namespace

ImageDesc image_desc_of(const FrameLayout& layout, const StreamOptions& options)
{
    ImageDesc desc = unpacked_desc_of(layout);
    if (becomes_colour(layout, options))
        desc.format = desc.format == Format::r8 ? Format::rgba8 : Format::rgba16;
    return desc;
}

namespace workflow {

ImageDesc uploaded_desc_of(const FrameLayout& layout)
{
    if (!is_packed(layout))
        return unpacked_desc_of(layout);
    const auto bytes = static_cast<std::int64_t>(layout.bytes);
    if (layout.row_pitch == 0)
        return {.format = Format::r8, .extent = {bytes, 1}};
    // The last row may lack its padding.
    const std::int64_t last_row = bytes - (layout.height - 1) * layout.row_pitch;
    return {.format = Format::r8, .extent = {std::min(layout.row_pitch, last_row), layout.height}};
}

Unpacker::Unpacker(const Device& device, const StreamOptions& options)
    : options_(options), unpack_(operation(device, "unpack")), demosaic_(operation(device, "demosaic"))
{
}

bool Unpacker::is_plain(const FrameLayout& layout) const
{
    return !is_packed(layout) && !becomes_colour(layout, options_) && layout.channels == Channels::same;
}

void Unpacker::prepare(const FrameLayout& layout) const
{
    const ImageDesc unpacked = unpacked_desc_of(layout);
    if (is_packed(layout))
        unpack_.prepare(uploaded_desc_of(layout), unpacked, +layout.packing, layout.width, layout.height);
    if (becomes_colour(layout, options_))
        demosaic_.prepare(unpacked, result_of(layout), +layout.mosaic);
}

void Unpacker::unpack(const FrameLayout& layout, const Image& uploaded, const Image& result,
                      const Queue& queue) const
{
    const bool is_colour = becomes_colour(layout, options_);
    Image grey = uploaded;
    if (is_packed(layout)) {
        grey = is_colour ? queue.borrow_image(Format::r16, result.extent()) : result;
        unpack_.on(queue)(uploaded, grey, +layout.packing, layout.width, layout.height);
    }
    if (is_colour)
        demosaic_.on(queue)(grey, result, +layout.mosaic);
    else if (!is_packed(layout))
        result.copy_from(uploaded, queue);
}

} // namespace workflow

} // namespace kernlight
