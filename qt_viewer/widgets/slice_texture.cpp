#include "slice_texture.hpp"

#include "patient_queue.hpp"

#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace kernlight::widgets {

void SliceTexture::load(const Frame& frame, const TexelPlan& plan, const Queue& queue)
{
    if (plan == plan_)
        return;
    const Image texels = maker_.make(frame, plan, queue);
    const ImageDesc desc = plan.texture();
    const Device device = device_of(queue);
    if (!texture_ || texture_.format() != desc.format || texture_.extent() != desc.extent ||
        device_of(texture_).get() != device.get()) {
        plan_ = {};
        texture_ = {}; // First, so that the old texture's memory can serve the new one.
        texture_ = device.create_gl_texture(desc.format, desc.extent);
        interop_ = texture_.interop_info();
        staged_ = std::vector<std::byte>(
            interop_.shared ? 0 : pixel_count(desc.extent) * traits(desc.format).pixel_bytes);
    }
    if (interop_.shared) {
        texture_.copy_from(texels, queue);
    } else {
        // The SDK's own staging would wait as long as the device's owner allows, which may be for ever.
        texels.download_to(staged_, {.queue = queue, .timeout_ms = PatientQueue::timeoutMs});
        stage(desc);
    }
    plan_ = plan;
}

void SliceTexture::stage(const ImageDesc& desc)
{
    const FormatTraits pixel = traits(desc.format);
    const GLenum channels = pixel.channels == 1 ? GL_RED : pixel.channels == 2 ? GL_RG : GL_RGBA;
    const GLenum type = pixel.type == Type::u8    ? GL_UNSIGNED_BYTE
                        : pixel.type == Type::u16 ? GL_UNSIGNED_SHORT
                                                  : GL_FLOAT;
    QOpenGLFunctions* gl = QOpenGLContext::currentContext()->functions();
    gl->glBindTexture(GL_TEXTURE_2D, interop_.gl_name);
    gl->glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, static_cast<GLsizei>(desc.extent.width),
                        static_cast<GLsizei>(desc.extent.height), channels, type, staged_.data());
    gl->glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl->glBindTexture(GL_TEXTURE_2D, 0);
}

} // namespace kernlight::widgets
