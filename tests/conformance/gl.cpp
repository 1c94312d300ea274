#include "gl.hpp"

namespace kernlight::test {

bool claims_gl_context(const Device& owner)
{
    const std::string name = backend_of(owner);
    if (name == "cuda" || name == "opencl")
        return false;
    for (const Backend& backend : runtime().backends())
        if (std::uint32_t index = 0;
            backend.name() == name && backend.get()->find_gl_device(&index) == Result::ok)
            return name + ":" + std::to_string(index) == owner.info().selector;
    return false;
}

bool must_share(const Device& owner)
{
    if (backend_of(owner) == "cuda")
        return gl_text(GL_VENDOR).starts_with("NVIDIA");
    return (owner.info().flags & DeviceInfo::gl_sharing) && claims_gl_context(owner);
}

void in_each_gl_mode(const std::function<void(const GlSetting&)>& test, GlContext::Profile profile)
{
    for (const bool staged : {false, true}) {
        BOOST_TEST_INFO_SCOPE((staged ? "with stage_gl" : "with default options"));
        const GlContext context(profile);
        test({staged ? second_device() : device(), context, must_share(device()) && !staged});
        context.make_current();
        BOOST_TEST(glGetError() == GLenum{GL_NO_ERROR});
    }
}

const GlFormat& gl_format(Format format)
{
    return *std::ranges::find(texture_formats, format, &GlFormat::format);
}

Extent extent_for(GlKind kind)
{
    return {65, 7, kind == GlKind::texture_2d ? 1 : 3};
}

GLuint bind_new_texture(GLenum target)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    return name;
}

GLuint host_texture(const GlFormat& format, const Extent& extent, const Values& values, GLuint name)
{
    const GLenum target = extent.depth > 1 ? GL_TEXTURE_3D : GL_TEXTURE_2D;
    if (!name)
        glGenTextures(1, &name);
    glBindTexture(target, name);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    const Bytes bytes = encode(format.format, values);
    const auto width = static_cast<GLsizei>(extent.width), height = static_cast<GLsizei>(extent.height);
    if (target == GL_TEXTURE_2D)
        glTexImage2D(target, 0, format.internal, width, height, 0, format.channels, format.type,
                     bytes.data());
    else
        glTexImage3D(target, 0, format.internal, width, height, static_cast<GLsizei>(extent.depth), 0,
                     format.channels, format.type, bytes.data());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glBindTexture(target, 0);
    return name;
}

GLuint host_buffer(const Bytes& bytes, GLuint name)
{
    if (!name)
        glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_DYNAMIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    return name;
}

InteropTexture wrapped(const Device& owner, GlKind kind, Format format, unsigned seed, Access access)
{
    const Extent extent = extent_for(kind);
    const Values values = pattern(format, extent, seed);
    return kind == GlKind::buffer
               ? owner.wrap_gl_buffer(host_buffer(encode(format, values)), format, extent, access)
               : owner.wrap_gl_texture(host_texture(gl_format(format), extent, values), access);
}

Values seen_by_gl(const InteropTexture& object)
{
    const InteropInfo info = object.interop_info();
    Bytes bytes(pixel_count(object.extent()) * traits(object.format()).pixel_bytes);
    if (info.kind == GlKind::buffer) {
        glBindBuffer(GL_ARRAY_BUFFER, info.gl_name);
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
        glBindBuffer(GL_ARRAY_BUFFER, 0);
    } else {
        const GLenum target = info.kind == GlKind::texture_3d ? GL_TEXTURE_3D : GL_TEXTURE_2D;
        const GlFormat& format = gl_format(object.format());
        glBindTexture(target, info.gl_name);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glGetTexImage(target, 0, format.channels, format.type, bytes.data());
        glPixelStorei(GL_PACK_ALIGNMENT, 4);
        glBindTexture(target, 0);
    }
    return decode(object.format(), bytes);
}

} // namespace kernlight::test
