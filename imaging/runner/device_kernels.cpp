#include "device_kernels.hpp"

#include "kernel_files.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::imaging {

namespace {

/// As values.h expects it.
const char* option_for(Arithmetic arithmetic)
{
    constexpr std::array options{"-DGREY", "-DCOLOUR", "-DWIDE", "-DWHOLE", "-DPAIR", "-DNARROW"};
    return options[static_cast<std::size_t>(arithmetic)];
}

} // namespace

DeviceKernels::DeviceKernels(Device device) : device_(std::move(device)), info_(device_.info())
{
    constexpr std::string_view prefix = "sm_";
    is_cpu_ = info_.kind == DeviceKind::cpu;
    has_doubles_ = (info_.flags & DeviceInfo::doubles) != 0;
    multiprocessors_ = info_.multiprocessors;
    // An OpenCL device of NVIDIA's names it after the language. Other GPUs do not tell their rate of doubles,
    // and on most it is low.
    const std::string name = info_.architecture;
    const std::size_t place = name.find(prefix);
    const int architecture = place == std::string::npos ? 0 : std::stoi(name.substr(place + prefix.size()));
    constexpr std::array data_centre_gpus{60, 70, 80, 90, 100};
    has_fast_doubles_ = has_doubles_ && (is_cpu_ || std::ranges::count(data_centre_gpus, architecture) > 0) &&
                        support::environment("KERNLIGHT_SLOW_DOUBLES") != "1";
    cuda_architecture_ = place == 0 && support::environment("KERNLIGHT_HIDE_TUNED") != "1" ? architecture : 0;
}

const Kernel& DeviceKernels::portable(std::string_view file, std::string_view name, Arithmetic arithmetic,
                                      Macros macros) const
{
    Variant variant{static_cast<int>(arithmetic)};
    for (std::size_t index = 1; const Macro& macro : macros)
        variant.at(index++) = macro.value;
    return cached(file, name, variant, [&] {
        std::vector<std::string> options{option_for(arithmetic)};
        if (has_fast_doubles_)
            options.emplace_back("-DFAST_DOUBLES"); // For real64.h.
        for (const Macro& macro : macros)
            options.push_back(std::string("-D") + macro.name + "=" + std::to_string(macro.value));
        return shared_program(file, std::move(options)).kernel(std::string(name));
    });
}

Kernel DeviceKernels::generated(std::string_view file, const std::string& prefix, Arithmetic arithmetic) const
{
    return program_of(prefix + kernel_source(file), file, {option_for(arithmetic)}).kernel();
}

const Kernel& DeviceKernels::instance(std::string_view file, std::string_view name, Type type) const
{
    return cached(file, name, {static_cast<int>(type)}, [&] {
        const char* const cuda_type = type == Type::u8    ? "unsigned char"
                                      : type == Type::u16 ? "unsigned short"
                                                          : traits(type).name;
        std::string full_name(name);
        return shared_program(file, {}).kernel(full_name.replace(full_name.find('@'), 1, cuda_type));
    });
}

Program DeviceKernels::program(std::string_view file, std::vector<std::string> options) const
{
    return program_of(kernel_source(file), file, std::move(options));
}

Program DeviceKernels::program_of(const std::string& source, std::string_view file,
                                  std::vector<std::string> options) const
{
    options.emplace_back("-DKERNLIGHT_UNCHECKED_INDICES"); // The tests have checked them.
    if (is_cpu_)
        options.emplace_back("-DON_CPU");
    return device_.create_program(source, std::string(file),
                                  {std::move(options), {.flags = ProgramDesc::lazy}});
}

const Program& DeviceKernels::shared_program(std::string_view file, std::vector<std::string> options) const
{
    Program& shared = programs_[{file, options}];
    if (!shared)
        shared = program(file, std::move(options));
    return shared;
}

} // namespace kernlight::imaging
