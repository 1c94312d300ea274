// Makes a dark or a flat frame: the mean of some raw frames, summed on the device and written to a file.
#pragma once

#include "camera_wish.hpp"

#include <kernlight/imaging.hpp>

namespace kernlight::viewer {

class DeviceQueue;

class FrameMean {
public:
    FrameMean(const DeviceQueue& device, AveragingWish wish);

    /// Gives how many it has. With framesToAverage, it has written the files, which name the camera's
    /// `region`. Throws Error.
    int add(const Image& frame, const std::string& region);

private:
    const DeviceQueue& device_;
    AveragingWish wish_;
    ChainRun run_;
    int frames_ = 0;
};

} // namespace kernlight::viewer
