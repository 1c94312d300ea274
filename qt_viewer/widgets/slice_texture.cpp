#include "slice_texture.hpp"

#include "embedded/to_float_knl.hpp"

namespace kernlight {

void SliceTexture::load(const Image& slice, const Queue& queue)
{
    const ImageInfo info = slice.info();
    if (info.format == Format::bytes)
        throw Error(Result::not_supported, "an image of format bytes holds no pixel values to show: use r8");
    const bool converted = traits(traits(info.format).type).bytes == 8;
    const Format format = converted ? Format::r32f : info.format;
    const Device device = device_of(slice);

    if (!texture_ || texture_.format() != format || texture_.extent() != info.extent ||
        device_of(texture_).get() != device.get()) {
        *this = {}; // First, so that the old texture's memory can serve the new one.
        texture_ = device.create_gl_texture(format, info.extent);
    }
    if (!converted) {
        texture_.copy_from(slice, queue);
        return;
    }
    if (!toFloat_)
        toFloat_ = device.create_program(embedded::to_float_knl, "to_float.knl").kernel();
    toFloat_.on(queue)(slice, texture_);
}

} // namespace kernlight
