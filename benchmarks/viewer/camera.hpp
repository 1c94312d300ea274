// The simulated camera's r16 frames through flat_field and median, by the calls that knl_camera_grab, knl_run
// and knl_view_show make.
#pragma once

#include "stream.hpp"

#include <kernlight/camera_stream.hpp>
#include <kernlight/command_runner.hpp>
#include <kernlight/live_view.hpp>

namespace kernlight::benchmark {

class CameraLoop {
public:
    CameraLoop(const Device& device, int side);

    /// Loops for as long as `more`, which is given the count so far, says. Gives frames a second.
    double run(const std::function<bool(int)>& more, LiveView* view = nullptr);
    /// That the last run has lost no frame, and ended with the right one and its right result.
    void check() const;
    /// Frames a second that the bus carries from a ring like the camera's, with no wait between them.
    double uploadRate() const;
    /// Prints the time from a frame's arrival to its statistics on the host.
    void printLatency();
    /// Computed on the host. It is every frame's, but for the corner that has the frame's number.
    const Pixels& expected() const { return expected_; }

private:
    void process(const StreamFrame& frame);
    double uploadMicroseconds() const;

    const Device device_;
    const int side_;
    CameraStream camera_;
    const CommandRunner runner_;
    std::array<RunImage, 3> inputs_; ///< The frame, the dark one and the flat one.
    std::uint64_t lastNumber_ = 0;
    RunImage corrected_;
    RunImage result_;
    Pixels expected_;
    std::vector<HostBuffer> ring_;
    Image uploaded_;
};

} // namespace kernlight::benchmark
