// GL textures and buffers that CUDA works on in place.
#include "stream.hpp"

#include "gl/api.hpp"

#include <kernlight/support/short_list.hpp>

#include <algorithm>

namespace kernlight::cuda {

namespace {

/// It can outlive its device, so it has its own hold on the context.
class GlMemory final : PrimaryContext, public ArrayMemory {
public:
    GlMemory(Context& context, GlKind kind, std::uint32_t name, Access access)
        : PrimaryContext(context.api(), context.device()), ArrayMemory(static_cast<PrimaryContext&>(*this)),
          resource_(*this)
    {
        const Current cuda(context);
        // Never WRITE_DISCARD: a kernel need not write every pixel.
        const unsigned flags = access == Access::read_only ? CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY : 0;
        if (kind == GlKind::buffer) {
            context.check(cuda->cuGraphicsGLRegisterBuffer(resource_.put(), name, flags),
                          "register the buffer");
            return;
        }
        const bool is_3d = kind == GlKind::texture_3d;
        storage = is_3d ? kit::Storage::surface_3d : kit::Storage::surface_2d;
        context.check(cuda->cuGraphicsGLRegisterImage(resource_.put(), name,
                                                      is_3d ? kit::gl::texture_3d : kit::gl::texture_2d,
                                                      flags | CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST),
                      "register the texture");
    }

    ~GlMemory() override { show_nothing(); }

    CUgraphicsResource registration() const { return resource_; }

    /// The pointer or array may be another after any map.
    void follow_map(Context& context, CUstream stream)
    {
        const Current cuda(context);
        if (storage == kit::Storage::linear) {
            CUdeviceptr pointer = 0;
            std::size_t bytes = 0;
            context.check(cuda->cuGraphicsResourceGetMappedPointer(&pointer, &bytes, resource_),
                          "find a GL buffer's memory");
            address = pointer;
            return;
        }
        CUarray mapped = nullptr;
        context.check(cuda->cuGraphicsSubResourceGetMappedArray(&mapped, resource_, 0, 0),
                      "find a GL texture's memory");
        if (mapped == array())
            return;
        // The map has put this stream behind the kernels that use the old surface.
        if (array())
            context.check(cuda->cuStreamSynchronize(stream), "wait for a stream");
        show(context, mapped);
    }

private:
    Owned<CUgraphicsResource, &Api::cuGraphicsUnregisterResource> resource_;
};

/// Maps or unmaps in one call, since each hands the GPU over between GL and CUDA.
template <class Function>
CUresult for_all(Function function, kit::Stream& stream, std::span<kit::Memory* const> objects)
{
    support::ShortList<CUgraphicsResource, kit::max_slots> resources;
    for (kit::Memory* object : objects)
        resources.emplace_back(static_cast<GlMemory*>(object)->registration());
    return function(static_cast<unsigned>(resources.size()), resources.begin(),
                    static_cast<Stream&>(stream).handle());
}

} // namespace

GlDevices::GlDevices(const Api& api) : list(16)
{
    constexpr int list_all = 1;
    unsigned count = 0;
    result = api.cuGLGetDevices_v2(&count, list.data(), static_cast<unsigned>(list.size()), list_all);
    list.resize(result == CUDA_SUCCESS ? std::min<std::size_t>(count, list.size()) : 0);
    if (result == CUDA_ERROR_NO_DEVICE)
        result = CUDA_SUCCESS;
}

void Context::require_gl_sharing()
{
    const Current cuda(*this);
    const GlDevices behind_gl(api());
    if (const std::string cause = api().loss(behind_gl.result); !cause.empty())
        lose(cause);
    if (behind_gl.result != CUDA_SUCCESS)
        throw Error(Result::not_supported,
                    "GL seems to be on another device than CUDA: " + api().describe(behind_gl.result));
    if (std::ranges::count(behind_gl.list, device()) == 0)
        throw Error(Result::not_supported, "GL is on another device than CUDA");
}

std::unique_ptr<kit::Memory> Context::share_gl(GlKind kind, std::uint32_t name, Access access)
{
    return std::make_unique<GlMemory>(*this, kind, name, access);
}

void Context::acquire_gl(kit::Stream& stream, std::span<kit::Memory* const> objects)
{
    const Current cuda(*this);
    CUresult mapped = for_all(cuda->cuGraphicsMapResources, stream, objects);
    if (mapped == CUDA_ERROR_ALREADY_MAPPED) {
        // An earlier unmap failed, for some of them.
        for (std::size_t index = 0; index < objects.size(); ++index)
            for_all(cuda->cuGraphicsUnmapResources, stream, objects.subspan(index, 1));
        mapped = for_all(cuda->cuGraphicsMapResources, stream, objects);
    }
    check(mapped, "map a GL object (if it was created again, call refresh)");
    try {
        for (kit::Memory* object : objects)
            static_cast<GlMemory*>(object)->follow_map(*this, static_cast<Stream&>(stream).handle());
    } catch (...) {
        for_all(cuda->cuGraphicsUnmapResources, stream, objects);
        throw;
    }
}

void Context::release_gl(kit::Stream& stream, std::span<kit::Memory* const> objects)
{
    const Current cuda(*this);
    check(for_all(cuda->cuGraphicsUnmapResources, stream, objects), "unmap a GL object");
}

} // namespace kernlight::cuda
