#include "api.hpp"

#include <kernlight/cpp/handle.hpp>
#include <kernlight/support/library.hpp>

namespace kernlight::opencl {

namespace {

Api load()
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
