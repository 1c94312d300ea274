#pragma once

#include <kernlight/abi/camera_driver.hpp>
#include <kernlight/cpp/handle.hpp>

namespace kernlight::core {

/// The camera that a host sees of a plug-in's driver.
Ref<ICamera> camera_on(Ref<ICameraDriver> driver, const std::string& source);

} // namespace kernlight::core
