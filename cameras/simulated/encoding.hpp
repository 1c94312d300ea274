#pragma once

#include "scene.hpp"

#include <kernlight/abi/camera.hpp>

#include <string>

namespace kernlight::cameras {

/// The pixel formats that draw_frame can write, as a feature's choices.
std::string drawn_formats();

/// Writes the first `rows` rows of a frame.
void draw_frame(Scene& scene, const Exposure& exposure, const FrameLayout& layout, int rows, void* buffer);

} // namespace kernlight::cameras
