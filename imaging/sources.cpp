#include "sources.hpp"

#include "embedded/bits_h.hpp"
#include "embedded/samples_cuh.hpp"
#include "embedded/strip_cuh.hpp"
#include "embedded/sweep_cuh.hpp"
#include "embedded/values_h.hpp"
#include "embedded/walk_h.hpp"

namespace kernlight::imaging {

std::string with_headers(std::string_view source)
{
    // Each stands before those that it includes.
    constexpr std::pair<std::string_view, std::string_view> headers[] = {
        {"../values.h", embedded::values_h}, {"bits.h", embedded::bits_h},
        {"walk.h", embedded::walk_h},        {"sweep.cuh", embedded::sweep_cuh},
        {"strip.cuh", embedded::strip_cuh},  {"samples.cuh", embedded::samples_cuh}};
    std::string text(source);
    for (const auto& [name, header] : headers) {
        const std::string line = "#include \"" + std::string(name) + '"';
        if (const std::size_t at = text.find(line); at != std::string::npos)
            text.replace(at, line.size(), header);
    }
    return text;
}

Program embedded_program(const Device& device, std::string_view source, const std::string& file,
                         std::vector<std::string> options)
{
    return device.create_program(with_headers(source), file,
                                 {std::move(options), {.flags = ProgramDesc::lazy}});
}

bool has_doubles(const Device& device)
{
    return (device.info().flags & DeviceInfo::doubles) != 0;
}

int cuda_architecture(const Device& device)
{
    constexpr std::string_view prefix = "sm_";
    const std::string name = device.info().architecture;
    return name.starts_with(prefix) ? std::stoi(name.substr(prefix.size())) : 0;
}

} // namespace kernlight::imaging
