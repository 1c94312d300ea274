// The plug-in's entry, and its list of devices.
#include "context.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace kernlight::opencl {

using support::copy_text;

namespace {

/// What a function such as clGetDeviceIDs lists.
template <class Id, class List, class... Keys>
std::vector<Id> list_ids(List list, Keys... keys)
{
    constexpr cl_int no_platform = -1001; // CL_PLATFORM_NOT_FOUND_KHR
    cl_uint count = 0;
    const cl_int result = list(keys..., 0, nullptr, &count);
    if (result != CL_DEVICE_NOT_FOUND && result != no_platform)
        check(result, "count its devices");
    if (result != CL_SUCCESS || count == 0)
        return {};
    std::vector<Id> ids(count);
    check(list(keys..., count, ids.data(), nullptr), "list its devices");
    return ids;
}

/// PoCL runs `ld` for each kernel that it compiles for a CPU, and aborts the process if there is none.
void require_linker()
{
#ifndef _WIN32
    std::istringstream folders(support::environment("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');)
        if (std::error_code absent; std::filesystem::is_regular_file(support::to_path(folder) / "ld", absent))
            return;
    throw Error(Result::unavailable,
                "PoCL needs the linker 'ld', which is not on the PATH: install binutils, or add its folder, "
                "usually /usr/bin, to the PATH");
#endif
}

/// For trying a program as it would run on a GPU that has no doubles.
bool hides_doubles()
{
    return support::environment("KERNLIGHT_HIDE_DOUBLES") == "1";
}

struct Properties {
    cl_device_id device;

    template <class T = cl_uint>
    T value(cl_device_info what) const
    {
        return info_value<T>(api().clGetDeviceInfo, device, what);
    }
    std::string text(cl_device_info what) const { return info_text(api().clGetDeviceInfo, device, what); }

    bool has(const char* extension) const
    {
        return text(CL_DEVICE_EXTENSIONS).find(extension) != std::string::npos;
    }

    bool is_usable() const
    {
        // The prelude needs 64-bit integers, which the embedded profile may lack.
        return (text(CL_DEVICE_PROFILE) == "FULL_PROFILE" || has("cles_khr_int64")) &&
               value(CL_DEVICE_AVAILABLE) && value(CL_DEVICE_COMPILER_AVAILABLE) &&
               value(CL_DEVICE_ENDIAN_LITTLE) && text(CL_DEVICE_OPENCL_C_VERSION) >= "OpenCL C 1.2";
    }

    bool is_cpu() const { return (value<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0; }
    std::string platform_name() const
    {
        return info_text(api().clGetPlatformInfo, value<cl_platform_id>(CL_DEVICE_PLATFORM),
                         CL_PLATFORM_NAME);
    }

    bool has_watchdog() const
    {
        constexpr cl_device_info kernels_time_out = 0x4005; // CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV
        if (has("cl_nv_device_attribute_query"))
            return value(kernels_time_out) != 0;
#ifdef _WIN32
        return !is_cpu();
#else
        return false;
#endif
    }

    std::string architecture() const
    {
        constexpr cl_device_info major = 0x4000; // CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV
        constexpr cl_device_info minor = 0x4001;
        std::string name = text(CL_DEVICE_OPENCL_C_VERSION);
        if (has("cl_nv_device_attribute_query"))
            name += " on sm_" + std::to_string(10 * value(major) + value(minor));
        return name;
    }

    DeviceInfo describe() const
    {
        const auto sides =
            info_list<std::size_t>(api().clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
        const auto narrow = [](std::size_t count) {
            return static_cast<std::uint32_t>(std::min<std::size_t>(count, max_extent));
        };
        DeviceInfo info{
            .kind = is_cpu()                               ? DeviceKind::cpu
                    : value(CL_DEVICE_HOST_UNIFIED_MEMORY) ? DeviceKind::integrated_gpu
                                                           : DeviceKind::discrete_gpu,
            .memory = value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE),
            .max_image_bytes = std::min<cl_ulong>(value<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE), SIZE_MAX),
            .constant_memory = value<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
            .local_memory = value<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE),
            .flags = has("cl_khr_fp64") && !hides_doubles() ? DeviceInfo::doubles : 0,
            .multiprocessors = value(CL_DEVICE_MAX_COMPUTE_UNITS),
            .max_group_threads = narrow(value<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE)),
            .max_group_size = {narrow(sides.at(0)), narrow(sides.at(1)), narrow(sides.at(2))},
            // OpenCL states no limit. These are CUDA's, which NVIDIA's OpenCL is built on.
            .max_grid_size = {0x7FFFFFFF, 65535, 65535},
        };
        if (has_watchdog())
            info.flags |= DeviceInfo::watchdog;
        copy_text(info.name, text(CL_DEVICE_NAME));
        copy_text(info.vendor, text(CL_DEVICE_VENDOR));
        copy_text(info.architecture, architecture());
        copy_text(info.driver, platform_name() + " " + text(CL_DRIVER_VERSION));
        return info;
    }
};

class Driver final : public kit::Driver {
public:
    Driver()
    {
        std::string failures;
        for (cl_platform_id platform : list_ids<cl_platform_id>(api().clGetPlatformIDs)) {
            try {
                add_devices_of(platform);
            } catch (const Error& error) {
                failures += std::string(" One driver failed: ") + error.what(); // The others may still work.
            }
        }
        if (devices_.empty())
            throw Error(
                Result::unavailable,
                "there is no OpenCL 1.2 device. Install the GPU's OpenCL driver, or PoCL to run on the CPU "
                "(on Debian and Ubuntu, pocl-opencl-icd)." +
                    failures);
    }

    std::vector<DeviceInfo> devices() override { return infos_; }

    std::optional<std::uint32_t> gl_device(const std::string& renderer) override
    {
        for (std::uint32_t index = 0; index < infos_.size(); ++index)
            if (renderer.find(infos_[index].name) != std::string::npos)
                return index;
        return {};
    }

    std::unique_ptr<kit::Context> open(std::uint32_t index) override
    {
        return std::make_unique<Context>(devices_[index], infos_[index]);
    }

private:
    void add_devices_of(cl_platform_id platform)
    {
        for (cl_device_id device :
             list_ids<cl_device_id>(api().clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
            if (const Properties properties{device}; properties.is_usable()) {
                if (properties.is_cpu() && properties.platform_name() == "Portable Computing Language")
                    require_linker();
                infos_.push_back(properties.describe());
                devices_.push_back(device);
            }
        }
    }

    std::vector<cl_device_id> devices_;
    std::vector<DeviceInfo> infos_;
};

} // namespace

} // namespace kernlight::opencl

extern "C" KERNLIGHT_EXPORT kernlight::Result KERNLIGHT_CALL
kernlight_backend_v1(kernlight::IHost* host, kernlight::IBackend** out) noexcept
{
    using namespace kernlight;
    return kit::create_backend(
        host, "opencl", []() -> std::unique_ptr<kit::Driver> { return std::make_unique<opencl::Driver>(); },
        out);
}
