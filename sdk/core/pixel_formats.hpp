#pragma once

#include <kernlight/abi/camera.hpp>

namespace kernlight::core {

/// Works out the rest from what ICameraDriver::get_layout gives. Its `bytes` are those of the pixels alone.
FrameLayout complete_layout(const FrameLayout& given);

} // namespace kernlight::core
