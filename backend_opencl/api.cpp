#include "api.hpp"

#include <kernlight/cpp/handle.hpp>
#include <kernlight/support/library.hpp>
#include <kernlight/support/text.hpp>

#ifndef _WIN32
#include <CL/cl_icd.h>
#endif

#include <algorithm>
#include <array>
#include <optional>

namespace kernlight::opencl {

namespace {

Api through_loader()
try {
#ifdef _WIN32
    const support::SharedLibrary library("OpenCL.dll");
#else
    const support::SharedLibrary library("libOpenCL.so.1");
#endif
    Api functions;
#define KERNLIGHT_BIND(name) library.bind(functions.name, #name);
    KERNLIGHT_OPENCL_FUNCTIONS(KERNLIGHT_BIND)
    return functions;
} catch (const Error& error) {
    throw Error(
        Result::unavailable,
        std::string("no OpenCL library was found (") + error.what() +
            "). Install the GPU's driver, or on Debian and Ubuntu ocl-icd-libopencl1 and pocl-opencl-icd");
}

/// In a container, NVIDIA's driver comes with neither the loader nor the file that tells a loader of it.
std::optional<Api> straight_from_nvidia()
try {
#ifndef _WIN32
    if (!support::environment("OCL_ICD_VENDORS").empty())
        return {};
    void* (*find)(const char*) = nullptr;
    support::SharedLibrary("libnvidia-opencl.so.1").bind(find, "clGetExtensionFunctionAddress");
    const auto list = reinterpret_cast<decltype(Api::clGetPlatformIDs)>(find("clIcdGetPlatformIDsKHR"));
    if (cl_platform_id platform = nullptr; list && list(1, &platform, nullptr) == CL_SUCCESS && platform) {
        // By cl_khr_icd, each of a driver's objects starts with a pointer to its functions.
        const cl_icd_dispatch& table = **reinterpret_cast<cl_icd_dispatch**>(platform);
        Api functions;
#define KERNLIGHT_COPY(name) functions.name = table.name;
        KERNLIGHT_OPENCL_FUNCTIONS(KERNLIGHT_COPY)
        functions.clGetPlatformIDs = list;
        return functions;
    }
#endif
    return {};
} catch (const Error&) {
    return {};
}

/// The driver's list of devices reports what fails here.
bool knows_a_gpu(const Api& loader)
{
    std::array<cl_platform_id, 16> platforms{};
    loader.clGetPlatformIDs(static_cast<cl_uint>(platforms.size()), platforms.data(), nullptr);
    return std::ranges::any_of(platforms, [&](cl_platform_id platform) {
        cl_uint count = 0;
        return platform &&
               loader.clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 0, nullptr, &count) == CL_SUCCESS;
    });
}

Api load()
try {
    const Api loader = through_loader();
    return knows_a_gpu(loader) ? loader : straight_from_nvidia().value_or(loader);
} catch (const Error&) {
    if (const std::optional<Api> functions = straight_from_nvidia())
        return *functions;
    throw;
}

} // namespace

const Api& api()
{
    static const Api functions = load();
    return functions;
}

std::string describe(cl_int result)
{
#define KERNLIGHT_NAMED(code) std::pair(code, #code)
    for (const auto& [code, name] :
         {KERNLIGHT_NAMED(CL_DEVICE_NOT_AVAILABLE), KERNLIGHT_NAMED(CL_COMPILER_NOT_AVAILABLE),
          KERNLIGHT_NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE), KERNLIGHT_NAMED(CL_OUT_OF_RESOURCES),
          KERNLIGHT_NAMED(CL_OUT_OF_HOST_MEMORY),
          KERNLIGHT_NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST), KERNLIGHT_NAMED(CL_INVALID_VALUE),
          KERNLIGHT_NAMED(CL_INVALID_COMMAND_QUEUE), KERNLIGHT_NAMED(CL_INVALID_BUFFER_SIZE),
          KERNLIGHT_NAMED(CL_INVALID_ARG_SIZE), KERNLIGHT_NAMED(CL_INVALID_WORK_GROUP_SIZE)})
        if (code == result)
            return name;
    return "error " + std::to_string(result);
}

void check(cl_int result, const char* action)
{
    const bool no_memory = result == CL_MEM_OBJECT_ALLOCATION_FAILURE || result == CL_OUT_OF_HOST_MEMORY ||
                           result == CL_INVALID_BUFFER_SIZE;
    if (result != CL_SUCCESS)
        throw Error(no_memory ? Result::out_of_memory : Result::failed,
                    std::string("OpenCL could not ") + action + ": " + describe(result));
}

} // namespace kernlight::opencl
