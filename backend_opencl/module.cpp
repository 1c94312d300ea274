#include "module.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace kernlight::opencl {

namespace {

/// NVIDIA's compiler ignores #line, and writes "<kernel>:LINE". This gives its log the places that #line
/// meant.
std::string with_marked_lines(const std::string& log, const std::string& text)
{
    constexpr std::string_view lead = "<kernel>:";
    if (log.find(lead) == std::string::npos)
        return log;
    std::vector<std::string> places{""};
    std::string file = "knl_prelude";
    long number = 1;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        places.push_back(file + ":" + std::to_string(number++));
        if (std::string word; line.starts_with("#line "))
            std::istringstream(line) >> word >> number >> std::quoted(file);
    }
    std::string marked;
    std::istringstream entries(log);
    for (std::string entry; std::getline(entries, entry); marked += entry + '\n') {
        char* end = nullptr;
        const std::size_t line = entry.starts_with(lead) ? std::strtoul(&entry[lead.size()], &end, 10) : 0;
        if (line > 0 && line < places.size())
            entry = places[line] + end;
    }
    return marked;
}

} // namespace

Module::Module(const Context& context, const std::string& text, std::string options) : context_(context)
{
    const char* start = text.c_str();
    cl_device_id device = context.device();
    *program_.put() =
        create("take a program", api().clCreateProgramWithSource, context.handle(), 1, &start, nullptr);
    // Otherwise a quotient may be off by 2.5 units in the last place, and round to another pixel value.
    if (context.property<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
        CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
        options += " -cl-fp32-correctly-rounded-divide-sqrt";
    const cl_int result = api().clBuildProgram(program_, 1, &device, options.c_str(), nullptr, nullptr);
    // NVIDIA reports a kernel that its assembler refuses as an invalid binary.
    if (result != CL_BUILD_PROGRAM_FAILURE && result != CL_INVALID_BINARY)
        check(result, "compile a program");
    is_built_ = result == CL_SUCCESS;
    log_ = with_marked_lines(
        info_text(api().clGetProgramBuildInfo, cl_program{program_}, device, CL_PROGRAM_BUILD_LOG), text);
}

std::vector<std::string> Module::kernel_names() const
{
    std::vector<std::string> names;
    std::istringstream list(info_text(api().clGetProgramInfo, cl_program{program_}, CL_PROGRAM_KERNEL_NAMES));
    for (std::string name; std::getline(list, name, ';');)
        names.push_back(name);
    return names;
}

std::unique_ptr<Function> Module::load(const std::string& name) const
{
    auto function = std::make_unique<Function>();
    *function->kernel.put() =
        create("find a compiled kernel", api().clCreateKernel, cl_program{program_}, name.c_str());
    const auto of_kernel = [&]<class T>(T, cl_kernel_work_group_info what) {
        return info_value<T>(api().clGetKernelWorkGroupInfo, cl_kernel{function->kernel}, context_.device(),
                             what);
    };
    const auto sides = of_kernel(std::array<std::size_t, 3>{}, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    std::ranges::transform(sides, function->required_group_size.begin(),
                           [](std::size_t side) { return static_cast<std::uint32_t>(side); });
    // A kernel that was compiled for a group size runs with it, even where the driver's general answer is
    // lower.
    function->max_threads = static_cast<std::uint32_t>(
        std::max(of_kernel(std::size_t{}, CL_KERNEL_WORK_GROUP_SIZE), sides[0] * sides[1] * sides[2]));
    // A driver need not survive the launch of one that takes too much.
    const cl_ulong taken = of_kernel(cl_ulong{}, CL_KERNEL_LOCAL_MEM_SIZE);
    const auto available = context_.property<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
    if (taken > available)
        throw Error(Result::limit_exceeded, "the kernel takes " + std::to_string(taken) +
                                                " bytes of local memory, and the device has " +
                                                std::to_string(available));
    function->max_local_bytes = static_cast<std::uint32_t>(available - taken);
    function->pointer_alignment = context_.property<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    function->picks_group_size = true;
    return function;
}

} // namespace kernlight::opencl
