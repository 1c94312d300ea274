#include "commands.hpp"

#include <kernlight/support/text.hpp>

#include <nlohmann/json.hpp>

#include <iomanip>
#include <iostream>

namespace kernlight::cli {

namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view bytes_suffix = "_bytes";

Json properties(const DeviceInfo& device)
{
    const char* kind = device.kind == DeviceKind::cpu              ? "cpu"
                       : device.kind == DeviceKind::integrated_gpu ? "integrated_gpu"
                                                                   : "discrete_gpu";
    return {
        {"selector", +device.selector},
        {"name", +device.name},
        {"kind", kind},
        {"vendor", +device.vendor},
        {"architecture", +device.architecture},
        {"driver", +device.driver},
        {"memory_bytes", device.memory},
        {"max_image_bytes", device.max_image_bytes},
        {"constant_memory_bytes", device.constant_memory},
        {"local_memory_bytes", device.local_memory},
        {"multiprocessors", device.multiprocessors},
        {"max_group_threads", device.max_group_threads},
        {"max_group_size", device.max_group_size},
        {"max_grid_size", device.max_grid_size},
        {"doubles", (device.flags & DeviceInfo::doubles) != 0},
        {"gl_sharing", (device.flags & DeviceInfo::gl_sharing) != 0},
    };
}

Json inventory()
{
    Json devices = Json::array();
    Json absent = Json::array();
    for (const Backend& backend : runtime().backends()) {
        if (const std::string reason = backend.absence(); !reason.empty())
            absent.push_back({{"backend", backend.name()}, {"reason", reason}});
        for (const DeviceInfo& device : backend.devices())
            devices.push_back(properties(device));
    }
    return {{"version", runtime().version()}, {"devices", devices}, {"absent_backends", absent}};
}

std::string plain(const Json& value)
{
    if (value.is_array())
        return support::joined(value, plain, " x ");
    if (value.is_boolean())
        return value.get<bool>() ? "yes" : "no";
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void print_device(Json device)
{
    std::cout << plain(device["selector"]) << "  " << plain(device["name"]) << '\n';
    device.erase("selector");
    device.erase("name");
    for (const auto& [key, value] : device.items()) {
        const bool is_bytes = key.ends_with(bytes_suffix);
        std::string label = key.substr(0, key.size() - (is_bytes ? bytes_suffix.size() : 0));
        std::ranges::replace(label, '_', ' ');
        std::cout << "  " << std::left << std::setw(20) << label
                  << (is_bytes ? support::bytes_text(value.get<double>()) : plain(value)) << '\n';
    }
}

} // namespace

void list_devices(bool as_json)
{
    const Json all = inventory();
    if (as_json) {
        std::cout << all.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
        return;
    }
    for (const Json& device : all["devices"])
        print_device(device);
    for (const Json& backend : all["absent_backends"])
        std::cout << plain(backend["backend"]) << " is absent: " << plain(backend["reason"]) << '\n';
}

} // namespace kernlight::cli
