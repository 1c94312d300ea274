// A baseline's CUDA C++ kernel, compiled with NVRTC.
#pragma once

#include "driver.hpp"

#include <string>

namespace kernlight::benchmark {

/// `architecture` is like "sm_90".
std::string cubin_of(std::string_view source, const std::string& architecture);

class NativeKernel {
public:
    /// `name` is that of an extern "C" kernel.
    NativeKernel(const std::string& cubin, const char* name);

    operator CUfunction() const { return function_; }

private:
    Owned<CUmodule> module_;
    CUfunction function_ = nullptr;
};

} // namespace kernlight::benchmark
