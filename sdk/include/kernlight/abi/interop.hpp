// OpenGL textures and buffers as images.
#pragma once

#include "image.hpp"

namespace kernlight {

enum class GlKind : std::uint32_t {
    texture_2d = 1,
    texture_3d = 2,
    buffer = 3,
};

struct InteropInfo {
    std::uint32_t size = sizeof(InteropInfo);
    GlKind kind = GlKind::texture_2d;
    std::uint32_t gl_name = 0;            ///< What to give to glBindTexture or glBindBuffer.
    std::uint32_t gl_internal_format = 0; ///< Of a texture.
    std::uint32_t shared = 0;             ///< 1: the pixels stay on the GPU. 0: staged through the host.
    /// 1: kernels work on the object itself. A shared texture that the caller made with glTexImage has 0, and
    /// GL copies it to and from a twin, because NVIDIA's GL refuses glTexImage on a texture that CUDA holds.
    /// For the fastest frames use glTexStorage or IDevice::create_gl_object.
    std::uint32_t in_place = 0;
    char reason[488] = {}; ///< Why it is staged; empty if shared.
};

/// A GL texture (level 0) or buffer that serves wherever an image does, except in a sequence. Mapping and
/// ordering are done inside each call, so GL commands issued after a call see its result, and the call sees
/// those before. Image row 0 is texture row 0.
///
/// A call that touches the pixels, of this image or of a view of it, needs the object's GL context or one
/// that shares with it to be current (else Result::no_gl_context), and fails with Result::bad_gl_object if
/// the object was resized, reformatted or deleted. It leaves the caller's GL state as it was. A staged call
/// waits for the queue, up to DeviceOptions::wait_limit_ms.
///
/// Release it anywhere. Without its context, or while its work is queued, the GL clean-up happens in a later
/// GL call of the device there. If the context is destroyed first, a shared object's memory stays taken.
struct IInteropTexture : IImage {
    static constexpr Guid id{0xd9027f35, 0x48ea, 0x4c92, {0x8f, 0x17, 0xab, 0x53, 0x6d, 0xe4, 0x29, 0x0c}};

    virtual Result KERNLIGHT_CALL get_interop_info(InteropInfo* info) noexcept = 0;
    /// Registers the object afresh. Call it after giving the GL name new storage: of the same size and
    /// format, which GL cannot tell from the old, or of another, which a texture then takes on. Views made
    /// before a change of size or format are refused from then on. Needs the context.
    virtual Result KERNLIGHT_CALL refresh() noexcept = 0;
};

} // namespace kernlight
