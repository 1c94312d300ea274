// NVRTC, found at run time. It needs neither a driver nor a GPU.
#pragma once

#include "portable/translation.hpp"

#include <nvrtc.h>

namespace kernlight::cuda {

kit::Dialect dialect();

struct Binary {
    bool succeeded = false;
    std::string log;
    std::string image; ///< A cubin, or PTX for a GPU that is newer than NVRTC.
};

class Compiler {
public:
    /// Loads the newest NVRTC whose major version is at most `newest_major`: beside the plug-in, where the
    /// system looks, or in a CUDA Toolkit. Throws Result::unavailable.
    explicit Compiler(int newest_major);

    /// "13.0"
    const std::string& version() const { return version_; }
    /// Throws Result::unavailable if a GPU is too old for this NVRTC. 90 stands for sm_90.
    void require_support(int architecture, const std::string& gpu) const;
    Binary compile(const std::string& text, int architecture) const;

private:
    void check(nvrtcResult result) const;

    // clang-format off
#define KERNLIGHT_NVRTC_FUNCTIONS(F) \
    F(nvrtcVersion) F(nvrtcGetErrorString) F(nvrtcGetNumSupportedArchs) F(nvrtcGetSupportedArchs) \
    F(nvrtcCreateProgram) F(nvrtcDestroyProgram) F(nvrtcCompileProgram) F(nvrtcGetProgramLogSize) \
    F(nvrtcGetProgramLog) F(nvrtcGetCUBINSize) F(nvrtcGetCUBIN) F(nvrtcGetPTXSize) F(nvrtcGetPTX)
    // clang-format on
#define KERNLIGHT_NVRTC_MEMBER(name) decltype(&::name) name = nullptr; // NOLINT(bugprone-macro-parentheses)
    KERNLIGHT_NVRTC_FUNCTIONS(KERNLIGHT_NVRTC_MEMBER)
#undef KERNLIGHT_NVRTC_MEMBER

    std::string version_;
    std::vector<int> architectures_; ///< Ascending.
};

} // namespace kernlight::cuda
