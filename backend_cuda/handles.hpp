// Holding a context, making it current, and owning what the driver makes in it.
#pragma once

#include "api.hpp"

#include <new>
#include <utility>

namespace kernlight::cuda {

class Context;

/// A hold on a device's primary context, which the rest of the process shares, and which is never reset.
class PrimaryContext {
public:
    PrimaryContext(const Api& api, CUdevice device) : api_(api), device_(device)
    {
        api.check(api.cuDevicePrimaryCtxRetain(&handle_, device), "open the device");
    }
    PrimaryContext(const PrimaryContext&) = delete;
    PrimaryContext& operator=(const PrimaryContext&) = delete;
    ~PrimaryContext() { api_.cuDevicePrimaryCtxRelease(device_); }

    const Api& api() const { return api_; }
    CUdevice device() const { return device_; }
    CUcontext handle() const { return handle_; }

private:
    const Api& api_;
    CUdevice device_;
    CUcontext handle_ = nullptr;
};

/// Makes a context current for its own lifetime, and then the caller's again.
class Current {
public:
    inline explicit Current(Context& context);
    /// For a release, which goes ahead in any case.
    Current(const PrimaryContext& context, std::nothrow_t) noexcept;
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current();

    /// So that `Current(context)->cuFunction(...)` is one call in the context.
    const Api* operator->() const { return &api_; }

private:
    const Api& api_;
    CUresult refusal_ = CUDA_SUCCESS;
    bool pushed_ = false;
};

/// A driver's handle, which is destroyed by the function `destroy` of Api.
template <class Handle, auto destroy>
class Owned {
public:
    explicit Owned(const PrimaryContext& context) : context_(context) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { reset(); }

    void reset()
    {
        if (!handle_)
            return;
        const Current current(context_, std::nothrow);
        (context_.api().*destroy)(std::exchange(handle_, Handle{}));
    }
    Handle* put() { return &handle_; }
    operator Handle() const { return handle_; }

private:
    const PrimaryContext& context_;
    Handle handle_{};
};

inline Current::Current(const PrimaryContext& context, std::nothrow_t) noexcept : api_(context.api())
{
    CUcontext now = nullptr;
    api_.cuCtxGetCurrent(&now);
    if (now != context.handle()) {
        refusal_ = api_.cuCtxPushCurrent(context.handle());
        pushed_ = refusal_ == CUDA_SUCCESS;
    }
}

inline Current::~Current()
{
    if (CUcontext popped = nullptr; pushed_)
        api_.cuCtxPopCurrent(&popped);
}

} // namespace kernlight::cuda
