// All that touches USB or a network. The tests link their own, which has only Aravis's fake device.
#pragma once

#include "objects.hpp"

#include <kernlight/abi/camera.hpp>

#include <vector>

namespace kernlight::cameras {

std::vector<CameraInfo> find_devices(CameraSearch search);
/// Never null.
Owned<ArvDevice> open_device_at(const std::string& address);

} // namespace kernlight::cameras
