#include "context.hpp"

#include "stream.hpp"

#include "embedded/dialect_cl.hpp"

namespace kernlight::opencl {

Context::Context(cl_device_id device, const DeviceInfo& info) : device_(device), info_(info)
{
    const auto platform = info_value<cl_platform_id>(api().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                reinterpret_cast<cl_context_properties>(platform), 0};
    *context_.put() =
        create("open the device", api().clCreateContext, properties, 1, &device, nullptr, nullptr);
    allocating_ = create_queue();
}

CommandQueue Context::create_queue() const
{
    return CommandQueue(create("create a queue", api().clCreateCommandQueue, cl_context{context_}, device_,
                               CL_QUEUE_PROFILING_ENABLE));
}

bool Context::is_done(cl_event event)
{
    if (!event)
        return true;
    const auto status = info_value<cl_int>(api().clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status < 0)
        lose("its work failed with " + describe(status));
    return status == CL_COMPLETE;
}

void Context::wait_for(cl_event event)
{
    if (const cl_int result = event ? api().clWaitForEvents(1, &event) : CL_SUCCESS; result != CL_SUCCESS)
        lose("its work failed with " + describe(result));
}

kit::Dialect Context::dialect() const
{
    return {embedded::dialect_cl, "KERNLIGHT_OPENCL", (info_.flags & DeviceInfo::doubles) != 0,
            info_.kind != DeviceKind::cpu,
            info_value<std::size_t>(api().clGetDeviceInfo, device_, CL_DEVICE_MAX_PARAMETER_SIZE)};
}

kit::Compiled Context::compile(const std::string& text, bool load)
{
    const char* start = text.c_str();
    const Owned<cl_program, &Api::clReleaseProgram> program(
        create("take a program", api().clCreateProgramWithSource, cl_context{context_}, 1, &start, nullptr));
    // Without the last, a quotient may be off by 2.5 units in the last place, and round to another pixel
    // value.
    const bool exact =
        info_value<cl_device_fp_config>(api().clGetDeviceInfo, device_, CL_DEVICE_SINGLE_FP_CONFIG) &
        CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    const char* options = exact ? "-cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt" : "-cl-std=CL1.2";
    const cl_int result = api().clBuildProgram(program, 1, &device_, options, nullptr, nullptr);
    // NVIDIA reports a kernel that its assembler refuses as an invalid binary.
    if (result != CL_BUILD_PROGRAM_FAILURE && result != CL_INVALID_BINARY)
        check(result, "compile a program");
    kit::Compiled compiled{
        result == CL_SUCCESS,
        info_text(api().clGetProgramBuildInfo, cl_program{program}, device_, CL_PROGRAM_BUILD_LOG), nullptr};
    if (!compiled.succeeded || !load)
        return compiled;

    auto function = std::make_unique<Function>();
    *function->kernel.put() =
        create("find a compiled kernel", api().clCreateKernel, cl_program{program}, kit::entry_name);
    const auto of_kernel = [&]<class T>(T, cl_kernel_work_group_info what) {
        return info_value<T>(api().clGetKernelWorkGroupInfo, cl_kernel{function->kernel}, device_, what);
    };
    const auto sides = of_kernel(std::array<std::size_t, 3>{}, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    // NVIDIA answers 256 even for a kernel that it compiled for more.
    function->max_threads = static_cast<std::uint32_t>(
        std::max(of_kernel(std::size_t{}, CL_KERNEL_WORK_GROUP_SIZE), sides[0] * sides[1] * sides[2]));
    // PoCL would abort the process at the launch.
    if (const cl_ulong bytes = of_kernel(cl_ulong{}, CL_KERNEL_LOCAL_MEM_SIZE); bytes > info_.local_memory)
        return {false,
                "the kernel takes " + std::to_string(bytes) + " bytes of local memory, and the device has " +
                    std::to_string(info_.local_memory),
                nullptr};
    compiled.function = std::move(function);
    return compiled;
}

std::unique_ptr<kit::Stream> Context::create_stream()
{
    return std::make_unique<Stream>(*this);
}

std::unique_ptr<kit::Fence> Context::create_fence(bool /*timed*/)
{
    return std::make_unique<Fence>(*this);
}

std::unique_ptr<kit::Memory> Context::share_gl(GlKind /*kind*/, std::uint32_t /*name*/, Access /*access*/)
{
    throw Error(Result::not_supported, "the OpenCL backend always stages");
}

} // namespace kernlight::opencl
