#pragma once

#include "compiler.hpp"
#include "handles.hpp"

#include "driver/driver.hpp"

#include <kernlight/cuda.hpp>

namespace kernlight::cuda {

class Context final : public PrimaryContext, public kit::Context {
public:
    Context(const Api& api, const Compiler& compiler, CUdevice device, int ordinal);

    const Compiler& compiler() const { return compiler_; }
    int ordinal() const { return ordinal_; }
    int attribute(CUdevice_attribute which);
    int architecture() const { return architecture_; }
    /// For the backend's own short work, which it waits for.
    CUstream own_stream() const { return allocating_; }
    /// As Api::check, and a fault that ends the context loses the device.
    void check(CUresult result, const char* action)
    {
        if (result != CUDA_SUCCESS)
            fail(result, action);
    }
    /// Whether a query's work is done.
    bool is_ready(CUresult result);

    kit::Dialect dialect() const override;
    kit::Compiled compile(const std::string& text, bool load) override;
    std::unique_ptr<kit::Memory> allocate(std::uint64_t bytes) override;
    std::unique_ptr<kit::Memory> allocate_host(std::uint64_t bytes) override;
    std::unique_ptr<kit::Memory> register_host(std::byte* data, std::uint64_t bytes) override;
    std::unique_ptr<kit::Stream> create_stream() override;
    std::unique_ptr<kit::Fence> create_fence(bool timed) override;
    std::unique_ptr<kit::NativeProgram> load_native(Language language, const kit::ProgramText& text) override;
    std::unique_ptr<kit::Memory> allocate_surface(const ImageDesc& desc) override;
    std::unique_ptr<kit::Replayer> create_replayer() override;
    void* vendor_interface(kit::Device& device, const Guid& id) noexcept override;
    kit::Exported allocate_exported(std::uint64_t bytes) override;
    void require_gl_sharing() override;
    std::unique_ptr<kit::Memory> share_gl(GlKind kind, std::uint32_t name, Access access) override;
    void acquire_gl(kit::Stream& stream, std::span<kit::Memory* const> objects) override;
    void release_gl(kit::Stream& stream, std::span<kit::Memory* const> objects) override;

private:
    [[noreturn]] void fail(CUresult result, const char* action);

    const Compiler& compiler_;
    int ordinal_;
    int architecture_;
    std::once_flag vendor_made_;
    std::shared_ptr<ICudaDevice> vendor_;
    Owned<CUmemoryPool, &Api::cuMemPoolDestroy> pool_{*this}; ///< Null where the device has no pools.
    Owned<CUstream, &Api::cuStreamDestroy> allocating_{*this};
};

inline Current::Current(Context& context) : Current(context, std::nothrow)
{
    // The calls would otherwise go to whatever context the host has current.
    context.check(refusal_, "make its context current");
}

/// The devices behind the current GL context.
struct GlDevices {
    explicit GlDevices(const Api& api);

    std::vector<CUdevice> list;
    /// Success too where CUDA says that there are none. For another vendor's GL it may be any error.
    CUresult result;
};

} // namespace kernlight::cuda
