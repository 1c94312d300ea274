#include "slice_texture.hpp"

#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace kernlight::widgets {

void SliceTexture::prepare(const Frame& frame, const TexelPlan& plan, const Queue& queue)
{
    texels_ = {};
    if (plan == plan_)
        return;
    const ImageDesc desc = plan.texture();
    const Device device = device_of(queue);
    if (!nextTexture_ || nextTexture_.format() != desc.format || nextTexture_.extent() != desc.extent ||
        device_of(nextTexture_).get() != device.get()) {
        staged_ = {};
        nextTexture_ = device.create_gl_texture(desc.format, desc.extent);
    }
    texels_ = maker_.make(frame, plan, queue);
    nextPlan_ = plan;
    if (nextTexture_.shared())
        return;
    // The SDK's own staging would wait for the device.
    if (!staged_)
        staged_ = device.create_host_buffer(pixel_count(desc.extent) * traits(desc.format).pixel_bytes);
    texels_.download_async(staged_, queue);
}

void SliceTexture::commit(const Queue& queue)
{
    const Image texels = std::exchange(texels_, {});
    if (!texels)
        return;
    if (nextTexture_.shared())
        nextTexture_.copy_from(texels, queue);
    else
        stage();
    texture_ = nextTexture_;
    interop_ = texture_.interop_info();
    plan_ = nextPlan_;
}

void SliceTexture::stage()
{
    const ImageDesc desc = nextPlan_.texture();
    const FormatTraits pixel = traits(desc.format);
    const GLenum channels = pixel.channels == 1 ? GL_RED : pixel.channels == 2 ? GL_RG : GL_RGBA;
    const GLenum type = pixel.type == Type::u8    ? GL_UNSIGNED_BYTE
                        : pixel.type == Type::u16 ? GL_UNSIGNED_SHORT
                                                  : GL_FLOAT;
    QOpenGLFunctions* gl = QOpenGLContext::currentContext()->functions();
    gl->glBindTexture(GL_TEXTURE_2D, nextTexture_.gl_name());
    gl->glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, static_cast<GLsizei>(desc.extent.width),
                        static_cast<GLsizei>(desc.extent.height), channels, type, staged_.data());
    gl->glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl->glBindTexture(GL_TEXTURE_2D, 0);
}

} // namespace kernlight::widgets
