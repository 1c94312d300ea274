#include "native_kernel.hpp"

#include <kernlight/cpp/handle.hpp>

#include <nvrtc.h>

#include <memory>

#define NVRTC_FUNCTION(name) LIBRARY_FUNCTION(nvrtc(), name)
#define NVRTC_CALL(name, ...) check_nvrtc(NVRTC_FUNCTION(name)(__VA_ARGS__), #name)

namespace kernlight::benchmark {

namespace {

const support::SharedLibrary& nvrtc()
{
    static const support::SharedLibrary library = [] {
        std::string causes;
        for (const char* file : {"libnvrtc.so.13", "libnvrtc.so.12", "/usr/local/cuda/lib64/libnvrtc.so.13",
                                 "/usr/local/cuda/lib64/libnvrtc.so.12"}) {
            try {
                return support::SharedLibrary(file);
            } catch (const Error& error) {
                causes += std::string("; ") + error.what();
            }
        }
        throw std::runtime_error("the baseline needs NVRTC" + causes);
    }();
    return library;
}

void check_nvrtc(nvrtcResult result, const char* call)
{
    if (result != NVRTC_SUCCESS)
        throw std::runtime_error(std::string(call) + " failed with " +
                                 NVRTC_FUNCTION(nvrtcGetErrorString)(result));
}

} // namespace

std::string cubin_of(std::string_view source, const std::string& architecture)
{
    nvrtcProgram program = nullptr;
    NVRTC_CALL(nvrtcCreateProgram, &program, std::string(source).c_str(), "baseline.cu", 0, nullptr, nullptr);
    const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(
        &program, NVRTC_FUNCTION(nvrtcDestroyProgram));
    const std::string target = "--gpu-architecture=" + architecture;
    const char* const options[] = {target.c_str()};
    NVRTC_CALL(nvrtcCompileProgram, program, 1, options);
    std::size_t size = 0;
    NVRTC_CALL(nvrtcGetCUBINSize, program, &size);
    std::string cubin(size, '\0');
    NVRTC_CALL(nvrtcGetCUBIN, program, cubin.data());
    return cubin;
}

NativeKernel::NativeKernel(const std::string& cubin, const char* name)
    : module_(DRIVER_FUNCTION(cuModuleUnload))
{
    DRIVER_CALL(cuModuleLoadData, module_.put(), cubin.data());
    DRIVER_CALL(cuModuleGetFunction, &function_, module_, name);
}

} // namespace kernlight::benchmark
