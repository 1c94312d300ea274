// A baseline's CUDA C++ kernel, compiled with NVRTC.
#pragma once

#include "driver.hpp"

#include <string>

namespace kernlight::benchmark {

class NativeKernel {
public:
    /// `name` is that of an extern "C" kernel, and `architecture` is like "sm_90".
    NativeKernel(const std::string& source, const char* name, const std::string& architecture);

    operator CUfunction() const { return function_; }

private:
    Owned<CUmodule> module_;
    CUfunction function_ = nullptr;
};

} // namespace kernlight::benchmark
