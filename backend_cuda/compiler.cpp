#include "compiler.hpp"

#include "embedded/dialect_cu.hpp"

#include <kernlight/support/library.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <memory>

namespace kernlight::cuda {

namespace fs = std::filesystem;
using namespace support;

namespace {

constexpr int oldest_major = 12;

#ifdef _WIN32
std::string nvrtc_file(int major)
{
    return "nvrtc64_" + std::to_string(major) + "0_0.dll";
}

std::string builtins_file(int major, int minor)
{
    return "nvrtc-builtins64_" + std::to_string(major) + std::to_string(minor) + ".dll";
}
#else
std::string nvrtc_file(int major)
{
    return "libnvrtc.so." + std::to_string(major);
}

std::string builtins_file(int major, int minor)
{
    return "libnvrtc-builtins.so." + std::to_string(major) + "." + std::to_string(minor);
}
#endif

/// The first of the files that loads.
std::optional<SharedLibrary> load_first(const std::vector<fs::path>& files)
{
    for (const fs::path& file : files) {
        try {
            return SharedLibrary(file);
        } catch (const Error&) {
            continue;
        }
    }
    return {};
}

SharedLibrary load_nvrtc(int newest_major)
{
    std::vector<fs::path> folders{own_folder(), {}};
    for (const std::string& toolkit :
         {environment("CUDA_PATH"), std::string(KERNLIGHT_CUDA_ROOT), std::string("/usr/local/cuda")})
        for (const char* inside : {"lib64", "lib", "bin", "bin/x64"})
            if (!toolkit.empty())
                folders.push_back(to_path(toolkit) / inside);
    std::vector<fs::path> files;
    for (const fs::path& folder : folders)
        for (int major = newest_major; major >= oldest_major; --major)
            files.push_back(folder / nvrtc_file(major));
    if (const auto library = load_first(files))
        return *library;
    throw Error(Result::unavailable,
                "NVRTC, CUDA's run-time compiler, was not found in a version that the driver takes. Install "
                "the CUDA Toolkit " +
                    std::to_string(newest_major) + ", or put " + nvrtc_file(newest_major) +
                    " and the nvrtc-builtins library that comes with it in " + to_utf8(own_folder()));
}

} // namespace

kit::Dialect dialect()
{
    return {embedded::dialect_cu, "KERNLIGHT_CUDA", true, true, 4096};
}

Compiler::Compiler(int newest_major)
{
    const SharedLibrary library = load_nvrtc(newest_major);
#define KERNLIGHT_BIND(name) library.bind(name, #name);
    KERNLIGHT_NVRTC_FUNCTIONS(KERNLIGHT_BIND)

    int major = 0;
    int minor = 0;
    check(nvrtcVersion(&major, &minor));
    version_ = std::to_string(major) + "." + std::to_string(minor);
    // NVRTC opens this by its bare name, which finds one that is loaded already.
    const std::string builtins = builtins_file(major, minor);
    if (!load_first({library.location().parent_path() / builtins, builtins}))
        throw Error(Result::unavailable,
                    "NVRTC lacks " + builtins + ": put it beside " + to_utf8(library.location()));

    int count = 0;
    check(nvrtcGetNumSupportedArchs(&count));
    architectures_.resize(count);
    check(nvrtcGetSupportedArchs(architectures_.data()));
}

void Compiler::require_support(int architecture, const std::string& gpu) const
{
    if (architecture < architectures_.at(0))
        throw Error(Result::unavailable,
                    gpu + " (sm_" + std::to_string(architecture) + ") is too old for NVRTC " + version_ +
                        ", which starts at sm_" + std::to_string(architectures_[0]) +
                        ": use NVRTC 12, which goes back to sm_50, or the OpenCL backend");
}

Binary Compiler::compile(const std::string& text, int architecture) const
{
    require_support(architecture, "the GPU");
    const int known = *std::prev(std::ranges::upper_bound(architectures_, architecture));
    const bool cubin = known == architecture;
    const std::string target = (cubin ? "-arch=sm_" : "-arch=compute_") + std::to_string(known);
    // The two diagnostics are C++'s ban on narrowing in braces, which C allows, and unused helpers.
    const std::array options{target.c_str(), "-std=c++20", "--diag-suppress=2361,2362,177"};

    nvrtcProgram program = nullptr;
    check(nvrtcCreateProgram(&program, text.c_str(), "knl_prelude", 0, nullptr, nullptr));
    const std::unique_ptr<nvrtcProgram, decltype(nvrtcDestroyProgram)> destroy(&program, nvrtcDestroyProgram);
    const auto fetch = [&](auto get_size, auto get) {
        std::size_t size = 0;
        check(get_size(program, &size));
        std::string bytes(size, '\0');
        check(get(program, bytes.data()));
        return bytes;
    };
    const nvrtcResult result = nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data());
    if (result != NVRTC_ERROR_COMPILATION)
        check(result);
    Binary binary{result == NVRTC_SUCCESS, fetch(nvrtcGetProgramLogSize, nvrtcGetProgramLog), {}};
    std::erase(binary.log, '\0');
    if (binary.succeeded)
        binary.image = cubin ? fetch(nvrtcGetCUBINSize, nvrtcGetCUBIN) : fetch(nvrtcGetPTXSize, nvrtcGetPTX);
    return binary;
}

void Compiler::check(nvrtcResult result) const
{
    if (result != NVRTC_SUCCESS)
        throw Error(result == NVRTC_ERROR_OUT_OF_MEMORY ? Result::out_of_memory : Result::failed,
                    std::string("NVRTC failed: ") + nvrtcGetErrorString(result));
}

} // namespace kernlight::cuda
