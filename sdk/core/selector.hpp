#pragma once

#include <kernlight/cpp/device.hpp>

namespace kernlight::core {

struct Choice {
    Backend backend;
    std::uint32_t index = 0;
};

/// The device that a selector of IRuntime::open_device names. Starts no more drivers than that takes.
Choice select_device(const std::vector<Backend>& backends, std::string selector);

} // namespace kernlight::core
