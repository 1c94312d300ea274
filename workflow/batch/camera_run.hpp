// A run whose leading input is a camera. It is planned and launched as a batch's job is, but has no length.
#pragma once

#include "camera_input.hpp"
#include "plan.hpp"

namespace kernlight::workflow {

/// However it ends, the files are complete by then.
void run_on_camera(const BatchSetup& setup, CameraInput& camera, BatchObserver& observer,
                   const std::atomic<bool>& cancel);

} // namespace kernlight::workflow
