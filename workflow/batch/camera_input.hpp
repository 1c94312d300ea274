// The camera among a run's inputs.
#pragma once

#include <kernlight/batch.hpp>
#include <kernlight/invocation.hpp>

namespace kernlight::workflow {

/// The value of the inputs that are a camera; empty if none is. Refuses what a run on a camera cannot do, and
/// a camera's options without one.
std::string camera_among(const Invocation& invocation, const BatchOptions& options);

class CameraInput {
public:
    /// Opens it and sets its features. It waits until the frames' size is known, but does not start it.
    CameraInput(const std::string& name, const Device& device, const CameraOptions& options,
                BatchObserver& observer, const std::atomic<bool>& cancel);

    /// Stands for its frames among the other inputs, and has no pixels.
    ChosenStack stack() const;

    CameraStream stream;
    ImageDesc frame;
    std::uint32_t frame_timeout_ms = wait_forever;

private:
    std::string name_;
};

} // namespace kernlight::workflow
