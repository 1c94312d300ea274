// What the tests of camera sources share.
#pragma once

#include "support/helpers.hpp"

#include <kernlight/camera.hpp>
#include <kernlight/stack_files.hpp>

namespace kernlight::test {

/// For what must come. No test waits this long unless it fails.
inline constexpr std::uint32_t long_wait_ms = 120000;

/// Fails the test if the camera has ended.
CameraFrame next_frame(const Camera& camera);
/// Waits until the counts are as `reached` wants them, and gives them.
CameraCounts counts_when(const Camera& camera, const std::function<bool(const CameraCounts&)>& reached);
/// Grabs until a timeout has those words. False if a frame comes instead.
bool waits_saying(const Camera& camera, const std::string& words);

/// Planes of 8x6 r16 whose pixels are all `first`, `first` + 1 and so on.
HostImage flat_planes(int first, int count = 1);
std::uint16_t first_pixel(const CameraFrame& frame);

/// Whether the plug-in `fake_aravis` is built. If so, it can be opened from then on.
bool has_fake_aravis();

} // namespace kernlight::test
