// Takes one channel through the chain with the imaging library's ChainRun, and waits after each step. So an
// error, a crash or a time limit is known to belong to that step.
#pragma once

#include "chain_inputs.hpp"
#include "step_kernels.hpp"

#include <kernlight/imaging.hpp>

namespace kernlight::viewer {

/// What all the runs of one job share.
struct RunContext {
    const Job& job;
    const WiredChain& chain;
    const ChainInputs& inputs;
    const StepKernels& kernels;
    /// Of an earlier session, or null. Its step fails again without running.
    const StepCrash* crash = nullptr;
};

struct FinishedStep {
    int id = 0;
    double milliseconds = 0;
    Reach reach; ///< Of the steps up to this one.
};

class ChannelRun {
public:
    explicit ChannelRun(const DeviceQueue& device) : device_(&device), run_(device.queue()) {}

    /// Runs the first `steps` steps, or up to one that fails. Throws StepCrash if a step costs the device,
    /// and Error if an input cannot be read.
    void run(const RunContext& context, const RunPlanes& planes, bool keepsState, std::size_t steps);

    /// Queues the steps that finished once more, with their state, for new pixels in the same input images.
    /// It waits for nothing, and throws Error.
    void repeat();

    /// The rest tell of the last run.
    const RunPlanes& planes() const { return planes_; }
    const std::vector<FinishedStep>& finished() const { return finished_; }
    /// Empty if nothing failed.
    const QString& error() const { return error_; }
    /// An id; 0 if nothing failed.
    int failedStep() const { return failedStep_; }
    /// The result, or the last image that was made before a step failed.
    const QString& lastImage() const { return lastImage_; }
    /// Of the images and tables that the finished steps wrote, in their order.
    const QStringList& writtenNames() const { return writtenNames_; }
    /// One of those, or an input. Otherwise it is empty.
    ChainRun::Output output(const QString& name) const;

private:
    void start(const RunContext& context, bool keepsState);
    void checkStep(const RunContext& context, const StepEntry& step) const;
    void runStep(const RunContext& context, const StepEntry& step);

    const DeviceQueue* device_;
    ChainRun run_;
    std::optional<ChainVersion> loadedVersion_;
    InputImages inputs_;

    RunPlanes planes_;
    std::vector<FinishedStep> finished_;
    QString error_;
    int failedStep_ = 0;
    QString lastImage_;
    QStringList writtenNames_;
};

} // namespace kernlight::viewer
