// What the GL tests share: their setting, and GL objects as a host makes and reads them.
#pragma once

#include "suite.hpp"
#include "support/gl_context.hpp"

namespace kernlight::test {

struct GlSetting {
    const Device& device;
    const GlContext& context;
    /// Whether objects must be shared, not staged.
    bool shares;
};

/// Whether the device is a third party's, whose backend says that the current GL context is on it. For CUDA
/// and OpenCL the tests know what to expect, and do not ask.
bool claims_gl_context(const Device& owner);
/// Whether the device must share the objects of the current GL context.
bool must_share(const Device& owner);

/// Runs `test` in a new context with the device under test, and again with DeviceOptions::stage_gl. It must
/// leave no GL error.
void in_each_gl_mode(const std::function<void(const GlSetting&)>& test,
                     GlContext::Profile profile = GlContext::Profile::core);

struct GlFormat {
    Format format;
    GLint internal;
    GLenum channels;
    GLenum type;
};

inline constexpr GlFormat texture_formats[] = {
    {Format::r8, GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {Format::r16, GL_R16, GL_RED, GL_UNSIGNED_SHORT},
    {Format::r16i, GL_R16I, GL_RED_INTEGER, GL_SHORT},
    {Format::r32u, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    {Format::r32i, GL_R32I, GL_RED_INTEGER, GL_INT},
    {Format::r32f, GL_R32F, GL_RED, GL_FLOAT},
    {Format::rg32f, GL_RG32F, GL_RG, GL_FLOAT},
    {Format::rgba8, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {Format::rgba16, GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    {Format::rgba32f, GL_RGBA32F, GL_RGBA, GL_FLOAT},
};
const GlFormat& gl_format(Format format);

inline constexpr GlKind gl_kinds[] = {GlKind::texture_2d, GlKind::texture_3d, GlKind::buffer};
/// An odd size that suits the kind.
Extent extent_for(GlKind kind);

/// A new texture with no storage and GL's default filters, left bound.
GLuint bind_new_texture(GLenum target);
/// Gives a texture, 3D for a depth above 1, new storage and nearest filtering. With no name, makes one.
GLuint host_texture(const GlFormat& format, const Extent& extent, const Values& values, GLuint name = 0);
/// Likewise for a buffer.
GLuint host_buffer(const Bytes& bytes, GLuint name = 0);
/// A host's object of that kind, of extent_for(kind) and with pattern(format, extent, seed), wrapped.
InteropTexture wrapped(const Device& owner, GlKind kind, Format format, unsigned seed = 0,
                       Access access = Access::read_write);

/// The object's pixels, as GL itself reads them.
Values seen_by_gl(const InteropTexture& object);

} // namespace kernlight::test
