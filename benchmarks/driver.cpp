#include "driver.hpp"

#include <stdexcept>

namespace kernlight::benchmark {

const support::SharedLibrary& driver()
{
    static const support::SharedLibrary library("libcuda.so.1");
    return library;
}

void check_driver(CUresult result, const char* call)
{
    if (result == CUDA_SUCCESS)
        return;
    const char* name = nullptr;
    DRIVER_FUNCTION(cuGetErrorName)(result, &name);
    throw std::runtime_error(std::string(call) + " failed with " + (name ? name : std::to_string(result)));
}

Device open_first_gpu()
{
    Device opened = open_device("cuda:0");
    CUdevice device = 0;
    CUcontext context = nullptr;
    DRIVER_CALL(cuInit, 0);
    DRIVER_CALL(cuDeviceGet, &device, 0);
    DRIVER_CALL(cuDevicePrimaryCtxRetain, &context, device);
    DRIVER_CALL(cuCtxSetCurrent, context);
    return opened;
}

DriverStream::DriverStream() : Owned(DRIVER_FUNCTION(cuStreamDestroy))
{
    DRIVER_CALL(cuStreamCreate, put(), CU_STREAM_NON_BLOCKING);
}

DriverEvent::DriverEvent() : Owned(DRIVER_FUNCTION(cuEventDestroy))
{
    DRIVER_CALL(cuEventCreate, put(), CU_EVENT_DEFAULT);
}

DriverMemory::DriverMemory(std::size_t bytes) : Owned(DRIVER_FUNCTION(cuMemFree))
{
    DRIVER_CALL(cuMemAlloc, put(), bytes);
}

} // namespace kernlight::benchmark
