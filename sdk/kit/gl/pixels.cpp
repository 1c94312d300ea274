// Moving a GL object's pixels through host memory.
#include "gl/object.hpp"

#include <kernlight/support/extents.hpp>

#include <array>

namespace kernlight::kit::gl {

namespace {

template <class Value>
struct Setting {
    Enum name;
    Value plain;
};

// To unpack and to pack: swap bytes, LSB first, row length, skip rows, skip pixels, alignment, skip images
// and image height.
constexpr Setting<int> stores[] = {
    {0x0CF0, 0}, {0x0CF1, 0}, {0x0CF2, 0}, {0x0CF3, 0}, {0x0CF4, 0}, {0x0CF5, 1}, {0x806D, 0}, {0x806E, 0},
    {0x0D00, 0}, {0x0D01, 0}, {0x0D02, 0}, {0x0D03, 0}, {0x0D04, 0}, {0x0D05, 1}, {0x806B, 0}, {0x806C, 0}};
// Of compatibility contexts: map colour, then the scale and the bias of red, green, blue and alpha.
constexpr Setting<float> transfers[] = {{0x0D10, 0}, {0x0D14, 1}, {0x0D15, 0}, {0x0D18, 1}, {0x0D19, 0},
                                        {0x0D1A, 1}, {0x0D1B, 0}, {0x0D1C, 1}, {0x0D1D, 0}};

int n(std::int64_t coordinate)
{
    return static_cast<int>(coordinate);
}

bool is_compatibility(const Api& api)
{
    constexpr Enum profile_mask = 0x9126, context_flags = 0x821E;
    constexpr int core_profile = 1, forward_compatible = 1;
    return !(api.integer(profile_mask) & core_profile) && !(api.integer(context_flags) & forward_compatible);
}

} // namespace

PlainTransfers::PlainTransfers(const Api& api)
    : api_(api), pack_buffer_(api, pixel_pack_buffer, 0), unpack_buffer_(api, pixel_unpack_buffer, 0),
      compatibility_(is_compatibility(api))
{
    static_assert(std::size(stores) == std::extent_v<decltype(stores_)> &&
                  std::size(transfers) == std::extent_v<decltype(transfers_)>);
    for (std::size_t index = 0; index < std::size(stores); ++index) {
        stores_[index] = api.integer(stores[index].name);
        api.PixelStorei(stores[index].name, stores[index].plain);
    }
    for (std::size_t index = 0; compatibility_ && index < std::size(transfers); ++index) {
        api.GetFloatv(transfers[index].name, &transfers_[index]);
        api.PixelTransferf(transfers[index].name, transfers[index].plain);
    }
}

PlainTransfers::~PlainTransfers()
{
    for (std::size_t index = 0; index < std::size(stores); ++index)
        api_.PixelStorei(stores[index].name, stores_[index]);
    for (std::size_t index = 0; compatibility_ && index < std::size(transfers); ++index)
        api_.PixelTransferf(transfers[index].name, transfers_[index]);
}

void copy_texels(const Api& api, const Object& to, const Object& from, const Region& region)
{
    const auto& [at, extent] = region;
    api.CopyImageSubData(from.name, from.target(), 0, n(at.x), n(at.y), n(at.z), to.name, to.target(), 0,
                         n(at.x), n(at.y), n(at.z), n(extent.width), n(extent.height), n(extent.depth));
}

void read_pixels(const Api& api, const Object& object, std::byte* pixels)
{
    const Binding binding(api, object.target(), object.name);
    if (object.kind == GlKind::buffer)
        return api.GetBufferSubData(copy_read_buffer, 0,
                                    static_cast<std::ptrdiff_t>(support::byte_count(object.desc)), pixels);
    const PlainTransfers plain(api);
    api.GetTexImage(object.target(), 0, object.texture_format->layout, object.texture_format->type, pixels);
}

void write_pixels(const Api& api, const Object& object, const Region& region, const std::byte* pixels)
{
    const auto& [at, extent] = region;
    if (object.kind == GlKind::buffer) {
        // Through a second buffer, since immutable storage may refuse glBufferSubData.
        constexpr Enum stream_copy = 0x88E2;
        const std::int64_t pixel_bytes = traits(object.desc.format).pixel_bytes;
        const Extent& whole = object.desc.extent;
        const auto bytes = static_cast<std::ptrdiff_t>(pixel_count(extent) * pixel_bytes);
        const auto offset =
            static_cast<std::ptrdiff_t>(((at.z * whole.height + at.y) * whole.width + at.x) * pixel_bytes);
        Name carrier = 0;
        api.GenBuffers(1, &carrier);
        {
            const Binding from(api, copy_read_buffer, carrier);
            const Binding to(api, copy_write_buffer, object.name);
            api.BufferData(copy_read_buffer, bytes, pixels, stream_copy);
            api.CopyBufferSubData(copy_read_buffer, copy_write_buffer, 0, offset, bytes);
        }
        return api.DeleteBuffers(1, &carrier);
    }
    const PlainTransfers plain(api);
    unpack_texels(api, object, region, pixels);
}

void unpack_texels(const Api& api, const Object& texture, const Region& region, const std::byte* pixels)
{
    const auto& [at, extent] = region;
    const Binding binding(api, texture.target(), texture.name);
    const TextureFormat& format = *texture.texture_format;
    if (texture.kind == GlKind::texture_2d)
        api.TexSubImage2D(texture_2d, 0, n(at.x), n(at.y), n(extent.width), n(extent.height), format.layout,
                          format.type, pixels);
    else
        api.TexSubImage3D(texture_3d, 0, n(at.x), n(at.y), n(at.z), n(extent.width), n(extent.height),
                          n(extent.depth), format.layout, format.type, pixels);
}

} // namespace kernlight::kit::gl
