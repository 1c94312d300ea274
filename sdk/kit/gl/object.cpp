#include "gl/object.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/extents.hpp>

#include <algorithm>
#include <sstream>

namespace kernlight::kit::gl {

using namespace support;

namespace {

constexpr Enum texture_width = 0x1000, texture_height = 0x1001, texture_depth = 0x8071,
               internal_format = 0x1003;
constexpr Enum red_size = 0x805C, depth_size = 0x884A, compressed = 0x86A1;
constexpr Enum mag_filter = 0x2800, min_filter = 0x2801, base_level = 0x813C, max_level = 0x813D;
constexpr Enum buffer_size = 0x8764, buffer_mapped = 0x88BC, buffer_access_flags = 0x911F;
constexpr int nearest = 0x2600, linear = 0x2601, nearest_mipmap_nearest = 0x2700, map_persistent = 0x40;

[[noreturn]] void refuse_object(const Object& object, const std::string& text)
{
    throw Error(Result::bad_gl_object, object.title() + " " + text);
}

/// Questions about the texture that is bound.
struct BoundTexture {
    const Api& api;
    Enum target;

    int of_level(Enum what, int level = 0) const
    {
        int value = 0;
        api.GetTexLevelParameteriv(target, level, what, &value);
        return value;
    }
    int setting(Enum what) const
    {
        int value = 0;
        api.GetTexParameteriv(target, what, &value);
        return value;
    }
    bool is_immutable() const
    {
        constexpr Enum immutable_format = 0x912F;
        int value = -1;
        api.GetTexParameteriv(target, immutable_format, &value);
        if (value == -1)
            api.GetError(); // This GL has no glTexStorage.
        return value > 0;
    }
    Extent extent(int level = 0) const
    {
        return {of_level(texture_width, level), of_level(texture_height, level),
                target == texture_3d ? of_level(texture_depth, level) : 1};
    }
};

std::int64_t of_bound_buffer(const Api& api, Enum what)
{
    std::int64_t value = 0;
    api.GetBufferParameteri64v(copy_read_buffer, what, &value);
    return value;
}

/// An incomplete texture draws black, with no error from GL.
void check_complete(const BoundTexture& texture, const Object& object)
{

    const int shrinking = texture.setting(min_filter);
    if (texture.setting(base_level) != 0)
        refuse_object(object, "has a base level above 0, so it would not show what is written to level 0");
    if (object.texture_format->is_integer() &&
        (texture.setting(mag_filter) != nearest ||
         (shrinking != nearest && shrinking != nearest_mipmap_nearest)))
        refuse_object(object, "is incomplete: an integer texture needs GL_NEAREST as both its filters");

    if (shrinking == nearest || shrinking == linear || !object.is_resizable_texture)
        return;
    Extent extent = object.desc.extent;
    for (int level = 1; level <= texture.setting(max_level) && pixel_count(extent) > 1; ++level) {
        const auto half = [](std::int64_t side) { return std::max<std::int64_t>(side / 2, 1); };
        extent = {half(extent.width), half(extent.height), half(extent.depth)};
        if (texture.extent(level) != extent)
            refuse_object(object, "is incomplete: its minifying filter needs mipmaps, and it has none. Set "
                                  "GL_TEXTURE_MIN_FILTER to GL_NEAREST or GL_LINEAR");
    }
}

const TextureFormat& checked_format(const BoundTexture& texture, const Object& object)
{
    if (texture.of_level(depth_size) > 0)
        refuse_object(object, "is a depth texture, which cannot be an image: use a colour texture");
    if (texture.of_level(compressed))
        refuse_object(object, "is compressed, which an image cannot be: use an uncompressed texture");
    const int internal = texture.of_level(internal_format);
    const TextureFormat* format = find_texture_format(static_cast<Enum>(internal));
    // For an unsized format, GL may have chosen more bits than 8.
    if (format &&
        texture.of_level(red_size) <= static_cast<int>(8 * traits(traits(format->format).type).bytes))
        return *format;
    std::ostringstream number;
    number << std::hex << std::uppercase << internal;
    refuse_object(object, "has the unsupported internal format 0x" + number.str() +
                              ": use R8, R16, R16I, R32UI, R32I, R32F, RG32F, RGBA8, RGBA16 or RGBA32F");
}

void check_texture_fits(const Api& api, const Object& object)
{
    constexpr Enum max_texture_size = 0x0D33, max_3d_texture_size = 0x8073;
    const auto [width, height, depth] = object.desc.extent;
    if (!object.texture_format)
        throw Error(Result::not_supported, std::string("GL has no texture format for ") +
                                               traits(object.desc.format).name + ": use a GL buffer");
    if (object.kind == GlKind::texture_2d && depth > 1)
        refuse("a 2D texture cannot be " + to_string(object.desc.extent) + ": ask for a 3D texture");
    const int limit = api.integer(object.kind == GlKind::texture_2d ? max_texture_size : max_3d_texture_size);
    if (std::max({width, height, depth}) > limit)
        throw Error(Result::limit_exceeded, "a texture of " + to_string(object.desc.extent) +
                                                " is too large: this GL allows " + std::to_string(limit) +
                                                " along each side");
}

bool allocate_texture(const Api& api, const Object& object)
{
    constexpr Enum wrap_s = 0x2802, wrap_t = 0x2803, wrap_r = 0x8072;
    constexpr int clamp_to_edge = 0x812F;
    const Enum target = object.target();
    const TextureFormat& format = *object.texture_format;
    const PlainTransfers plain(api);
    for (const Enum filter : {mag_filter, min_filter})
        api.TexParameteri(target, filter, nearest);
    for (const Enum wrap : {wrap_s, wrap_t, wrap_r})
        api.TexParameteri(target, wrap, clamp_to_edge);
    api.TexParameteri(target, max_level, 0);
    const auto side = [](std::int64_t length) { return static_cast<int>(length); };
    const auto [width, height, depth] = object.desc.extent;
    const auto internal = static_cast<int>(format.internal);
    if (object.kind == GlKind::texture_2d)
        api.TexImage2D(target, 0, internal, side(width), side(height), 0, format.layout, format.type,
                       nullptr);
    else
        api.TexImage3D(target, 0, internal, side(width), side(height), side(depth), 0, format.layout,
                       format.type, nullptr);
    return BoundTexture{api, target}.extent() == object.desc.extent;
}

bool allocate_buffer(const Api& api, const Object& object)
{
    constexpr Enum dynamic_draw = 0x88E8;
    api.BufferData(copy_read_buffer, static_cast<std::ptrdiff_t>(object.buffer_bytes), nullptr, dynamic_draw);
    return of_bound_buffer(api, buffer_size) == object.buffer_bytes;
}

} // namespace

Object create_object(const Api& api, GlKind kind, const ImageDesc& desc, const TextureFormat* format)
{
    const bool is_buffer = kind == GlKind::buffer;
    if (!is_buffer && kind != GlKind::texture_2d && kind != GlKind::texture_3d)
        refuse(std::to_string(static_cast<std::uint32_t>(kind)) + " is no kind of GL object");
    Object object{kind, 0, desc, is_buffer || format ? format : find_texture_format(desc.format),
                  static_cast<std::int64_t>(byte_count(desc))};
    if (!is_buffer)
        check_texture_fits(api, object);
    (is_buffer ? api.GenBuffers : api.GenTextures)(1, &object.name);
    {
        const Binding binding(api, object.target(), object.name);
        if (is_buffer ? allocate_buffer(api, object) : allocate_texture(api, object))
            return object;
    }
    api.GetError();
    (is_buffer ? api.DeleteBuffers : api.DeleteTextures)(1, &object.name);
    throw Error(Result::out_of_memory, "GL has too little memory for " + describe(desc) + " pixels");
}

Object inspect_texture(const Api& api, Name name)
{
    Object object{GlKind::texture_2d, name, {}};
    if (!api.IsTexture(name))
        refuse_object(object, "does not exist in the current context: it was deleted, or never bound");
    for (const Target& target : texture_targets) {
        const Binding binding(api, target.target, name);
        if (!binding.succeeded())
            continue;
        if (target.target != texture_2d && target.target != texture_3d)
            refuse_object(object, std::string("is a ") + target.description +
                                      " texture; only plain 2D and 3D textures can be images");
        const BoundTexture texture{api, target.target};
        object.kind = target.target == texture_2d ? GlKind::texture_2d : GlKind::texture_3d;
        object.desc.extent = texture.extent();
        if (pixel_count(object.desc.extent) == 0)
            refuse_object(object,
                          "is incomplete: level 0 has no pixels. Call glTexImage2D or glTexStorage2D first");
        object.texture_format = &checked_format(texture, object);
        object.desc.format = object.texture_format->format;
        object.is_resizable_texture = !texture.is_immutable();
        check_complete(texture, object);
        return object;
    }
    refuse_object(object, "is not a 2D or 3D texture");
}

Object inspect_buffer(const Api& api, Name name, const ImageDesc& desc)
{
    Object object{GlKind::buffer, name, desc};
    if (!api.IsBuffer(name))
        refuse_object(object, "does not exist in the current context: it was deleted, or never bound");
    const Binding binding(api, copy_read_buffer, name);
    object.buffer_bytes = of_bound_buffer(api, buffer_size);
    if (static_cast<std::uint64_t>(object.buffer_bytes) < byte_count(desc))
        refuse_object(object, "has " + std::to_string(object.buffer_bytes) + " bytes, but " + describe(desc) +
                                  " pixels take " + std::to_string(byte_count(desc)));
    return object;
}

void check_unchanged(const Api& api, const Object& object, bool must_be_complete)
{
    const auto changed = [&](const std::string& how) {
        refuse_object(object, how + " since it was registered: call refresh");
    };
    if (!(object.kind == GlKind::buffer ? api.IsBuffer : api.IsTexture)(object.name))
        refuse_object(object, "was deleted");
    const Binding binding(api, object.target(), object.name);
    if (!binding.succeeded())
        changed("was deleted and created again with another target");
    if (object.kind == GlKind::buffer) {
        if (const std::int64_t bytes = of_bound_buffer(api, buffer_size); bytes != object.buffer_bytes)
            changed("was resized from " + std::to_string(object.buffer_bytes) + " to " +
                    std::to_string(bytes) + " bytes");
        if (of_bound_buffer(api, buffer_mapped) &&
            !(of_bound_buffer(api, buffer_access_flags) & map_persistent))
            refuse_object(object, "is mapped: call glUnmapBuffer first");
        return;
    }
    const BoundTexture texture{api, object.target()};
    if (const Extent extent = texture.extent(); extent != object.desc.extent)
        changed("was resized from " + to_string(object.desc.extent) + " to " + to_string(extent));
    if (static_cast<Enum>(texture.of_level(internal_format)) != object.texture_format->internal)
        changed(std::string("was reformatted, from the format ") + traits(object.desc.format).name +
                " to another,");
    if (must_be_complete)
        check_complete(texture, object);
}

} // namespace kernlight::kit::gl
