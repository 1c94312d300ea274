#pragma once

#include <kernlight/cpp/device.hpp>

namespace kernlight::core {

/// Stands in the list for a plug-in that could not be loaded, and fails every call with the reason.
Backend absent_backend(std::string name, std::string reason);

} // namespace kernlight::core
