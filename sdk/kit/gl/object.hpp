// A texture or buffer as GL sees it. Each function needs its context current, and leaves GL's state as it
// was.
#pragma once

#include "gl/texture_formats.hpp"

#include <kernlight/abi/interop.hpp>

namespace kernlight::kit::gl {

struct Object {
    GlKind kind = GlKind::buffer;
    Name name = 0;
    ImageDesc desc;
    const TextureFormat* texture_format = nullptr;
    std::int64_t buffer_bytes = 0;
    bool is_resizable_texture = false; ///< The caller may give it new storage.

    Enum target() const
    {
        return kind == GlKind::buffer       ? copy_read_buffer
               : kind == GlKind::texture_2d ? texture_2d
                                            : texture_3d;
    }
    /// "GL texture 7"
    std::string title() const
    {
        return (kind == GlKind::buffer ? "GL buffer " : "GL texture ") + std::to_string(name);
    }
};

/// With undefined contents.
Object create_object(const Api& api, GlKind kind, const ImageDesc& desc,
                     const TextureFormat* format = nullptr);
/// Between two complete textures of one size and format, on the GPU. Needs OpenGL 4.3 or ARB_copy_image.
void copy_texels(const Api& api, const Object& to, const Object& from, const Region& region);
/// These three throw Result::bad_gl_object.
Object inspect_texture(const Api& api, Name name);
Object inspect_buffer(const Api& api, Name name, const ImageDesc& desc);
void check_unchanged(const Api& api, const Object& object, bool must_be_complete);

/// All the pixels, packed.
void read_pixels(const Api& api, const Object& object, std::byte* pixels);
/// Packed pixels, to a region of a texture, or to a region of a buffer that has no gaps.
void write_pixels(const Api& api, const Object& object, const Region& region, const std::byte* pixels);
/// To a region of a texture, by the unpack settings as they are.
void unpack_texels(const Api& api, const Object& texture, const Region& region, const std::byte* pixels);

/// While it lives, GL moves pixels to and from host memory packed and unchanged, whatever the caller has set.
class PlainTransfers {
public:
    explicit PlainTransfers(const Api& api);
    PlainTransfers(const PlainTransfers&) = delete;
    PlainTransfers& operator=(const PlainTransfers&) = delete;
    ~PlainTransfers();

private:
    const Api& api_;
    Binding pack_buffer_;
    Binding unpack_buffer_;
    bool compatibility_;
    int stores_[16];
    float transfers_[9];
};

} // namespace kernlight::kit::gl
