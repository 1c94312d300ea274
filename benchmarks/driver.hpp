// The CUDA driver for the hand-written baselines, opened at run time.
#pragma once

#include <kernlight/kernlight.hpp>
#include <kernlight/support/library.hpp>

#include <cuda.h>

#define KERNLIGHT_TEXT_OF(name) #name
/// A library's function, looked up once. The header's macros expand first, so the symbol gets its `_v2`.
#define LIBRARY_FUNCTION(library, name)                                                                      \
    ([] {                                                                                                    \
        static auto* const found =                                                                           \
            kernlight::benchmark::look_up<decltype(name)>(library, KERNLIGHT_TEXT_OF(name));                 \
        return found;                                                                                        \
    }())
#define DRIVER_FUNCTION(name) LIBRARY_FUNCTION(kernlight::benchmark::driver(), name)
/// Calls a driver function, and throws if it fails.
#define DRIVER_CALL(name, ...) kernlight::benchmark::check_driver(DRIVER_FUNCTION(name)(__VA_ARGS__), #name)

namespace kernlight::benchmark {

const support::SharedLibrary& driver();
void check_driver(CUresult result, const char* call);

template <class Function>
Function* look_up(const support::SharedLibrary& library, const char* symbol)
{
    Function* function = nullptr;
    library.bind(function, symbol);
    return function;
}

/// Opens device 0, and makes its primary context current for good.
Device open_first_gpu();

/// A driver's handle, with the function that frees it.
template <class T>
class Owned {
public:
    explicit Owned(CUresult(CUDAAPI* free)(T)) : free_(free) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { put(); }

    /// Frees what it holds, and gives the place for an out parameter.
    T* put()
    {
        if (handle_)
            free_(handle_);
        handle_ = {};
        return &handle_;
    }
    operator T() const { return handle_; }

private:
    T handle_{};
    CUresult(CUDAAPI* free_)(T);
};

struct DriverStream : Owned<CUstream> {
    DriverStream();
};

struct DriverEvent : Owned<CUevent> {
    DriverEvent();
};

struct DriverMemory : Owned<CUdeviceptr> {
    explicit DriverMemory(std::size_t bytes);
};

} // namespace kernlight::benchmark
