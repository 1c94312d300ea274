// Keeps a dark or flat frame from being applied to other pixels of the sensor than it was taken of.
#pragma once

#include <kernlight/camera.hpp>
#include <kernlight/input_set.hpp>

namespace kernlight {

/// The features that decide which of the sensor's pixels a frame's pixel shows, and on what scale, for
/// StackDesc::camera_region. A replay or a folder has that of its first file.
std::string region_of(const Camera& camera);

/// What a result keeps of the `region` of its frames. One of another width or height, such as a template that
/// was cut out, keeps nothing.
std::string region_of_result(const Extent& result, const Extent& frames, const std::string& region);

/// Refuses an image that was `taken` with frames of the same size as those that are processed `now`, but of
/// another region. One of another size may be a template, so it is left to the kernel. Only the features that
/// both have count. If the frames name no region, the image is compared with the other `inputs`, so that a
/// dark and a flat frame at least agree. `subject` starts the message.
void check_camera_region(const std::string& subject, const std::string& taken, const std::string& now,
                         const InputSet& inputs);

} // namespace kernlight
