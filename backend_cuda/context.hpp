#pragma once

#include "api.hpp"
#include "compiler.hpp"

#include "driver/driver.hpp"

namespace kernlight::cuda {

/// A hold on a device's primary context, which the rest of the process shares, and which is never reset.
class PrimaryContext {
public:
    PrimaryContext(const Api& api, CUdevice device);
    PrimaryContext(const PrimaryContext&) = delete;
    PrimaryContext& operator=(const PrimaryContext&) = delete;
    ~PrimaryContext() { api_.cuDevicePrimaryCtxRelease(device_); }

    CUcontext handle() const { return handle_; }

private:
    const Api& api_;
    CUdevice device_;
    CUcontext handle_ = nullptr;
};

class Context;

/// Makes a context current for its own lifetime, and then the caller's again.
class Current {
public:
    explicit Current(const Context& context) noexcept;
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current();

    /// So that `Current(context)->cuFunction(...)` is one call in the context.
    const Api* operator->() const { return &api_; }

private:
    const Api& api_;
    bool pushed_;
};

/// A driver's handle, which is destroyed by the function `destroy` of Api.
template <class Handle, auto destroy>
class Owned {
public:
    explicit Owned(const Context& context) : context_(context) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { reset(); }

    void reset()
    {
        if (const Current current(context_); handle_)
            (current.operator->()->*destroy)(std::exchange(handle_, Handle{}));
    }
    Handle* put() { return &handle_; }
    operator Handle() const { return handle_; }

private:
    const Context& context_;
    Handle handle_{};
};

class Context final : public kit::Context {
public:
    Context(const Api& api, const Compiler& compiler, CUdevice device);

    const Api& api() const { return api_; }
    CUcontext handle() const { return primary_.handle(); }
    /// As Api::check, and a fault that ends the context loses the device.
    void check(CUresult result, const char* action)
    {
        if (result != CUDA_SUCCESS)
            fail(result, action);
    }
    /// Whether a query's work is done.
    bool is_ready(CUresult result);

    kit::Dialect dialect() const override { return cuda::dialect(); }
    kit::Compiled compile(const std::string& text, bool load) override;
    std::unique_ptr<kit::Memory> allocate(std::uint64_t bytes) override;
    std::unique_ptr<kit::Memory> allocate_host(std::uint64_t bytes) override;
    std::unique_ptr<kit::Memory> register_host(std::byte* data, std::uint64_t bytes) override;
    std::unique_ptr<kit::Stream> create_stream() override;
    std::unique_ptr<kit::Fence> create_fence(bool timed) override;
    std::unique_ptr<kit::Memory> share_gl(GlKind kind, std::uint32_t name, Access access) override;
    void acquire_gl(kit::Stream& stream, std::span<kit::Memory* const> objects) override;
    void release_gl(kit::Stream& stream, std::span<kit::Memory* const> objects) override;

private:
    [[noreturn]] void fail(CUresult result, const char* action);

    const Api& api_;
    const Compiler& compiler_;
    CUdevice device_;
    int architecture_;
    PrimaryContext primary_;
    Owned<CUmemoryPool, &Api::cuMemPoolDestroy> pool_{*this}; ///< Null where the device has no pools.
    Owned<CUstream, &Api::cuStreamDestroy> allocating_{*this};
};

/// The devices behind the current GL context.
std::vector<CUdevice> gl_devices(const Api& api);

inline Current::Current(const Context& context) noexcept : api_(context.api())
{
    CUcontext now = nullptr;
    api_.cuCtxGetCurrent(&now);
    // If this fails, so does the call that follows, which reports it.
    pushed_ = now != context.handle() && api_.cuCtxPushCurrent(context.handle()) == CUDA_SUCCESS;
}

inline Current::~Current()
{
    if (CUcontext popped = nullptr; pushed_)
        api_.cuCtxPopCurrent(&popped);
}

} // namespace kernlight::cuda
