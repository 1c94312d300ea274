// How one job's stacks go through the device, and what comes out.
#pragma once

#include "jobs.hpp"
#include "slabs.hpp"

#include <atomic>

namespace kernlight::workflow {

/// What all threads of a run read, and none changes once they have started.
struct BatchSetup {
    const BatchOptions& options;
    Kernel kernel;
    JobList list;
    std::optional<ChosenStack> camera{}; ///< What stands for the frames, if the leading input is one.

    bool is_camera(const InputSet::Input& input) const
    {
        return camera && camera->name() == input.stack.name();
    }
    Invocation invocation() const { return {kernel, options.assignments, options.wish}; }
};

/// An input that is the same in many launches, such as a dark frame, for each of its channels. The planning
/// thread makes it. From then on it belongs to the launching thread, which uploads it.
struct Resident {
    std::vector<HostImage> pixels;
    std::vector<Image> images;
};

struct PlannedOutput {
    OutputInfo info; ///< Of a launch on a whole stack, or with --each-slice on a slice.
    StackDesc desc;  ///< Of an image: all that the job gives, before it is fitted to its type of file.
    bool only_last_time_point = false;
};

/// A launch gets one channel of one time point: all its slices, a slab of them, or one.
struct Plan {
    InputSet inputs;
    std::vector<std::shared_ptr<Resident>> residents; ///< For each input; null if it is read for each launch.
    std::optional<Slabs> slabs;
    std::int64_t step = 1; ///< The slices that each launch goes forward by.
    std::uint64_t launch_bytes = 0;
    std::vector<PlannedOutput> outputs; ///< For each of the list's.
    /// A later thread tells the earlier ones to leave the rest of the job.
    std::atomic<bool> has_failed = false;

    const StackDesc& axes() const { return inputs.axes(); }
    /// Whether a launch gets only some of the input's slices.
    bool cuts(const InputSet::Input& input) const
    {
        return step < axes().extent.depth && input.stack.desc().extent.depth > 1;
    }
    Join join_of(std::size_t output) const { return slabs ? outputs[output].info.join : Join::slices; }
    Format leading_format() const
    {
        return inputs.leader() ? inputs.leader()->stack.desc().format : Format::none;
    }
};

/// One thread at a time may use it.
class Planner {
public:
    /// Opens the inputs that all jobs share.
    explicit Planner(const BatchSetup& setup);

    std::shared_ptr<Plan> plan(const Job& job);
    InputSet open_inputs(const Job& job) const;
    LaunchDescription describe(const InputSet& inputs) const;
    /// The description for the first job that has one. What it says of state holds for all jobs.
    std::optional<LaunchDescription> describe_any_job() const;

private:
    /// A resident input, and which planes it holds.
    struct KeptInput {
        std::string planes;
        std::shared_ptr<Resident> resident;
    };

    void plan_outputs(const Job& job, const LaunchDescription& description, Plan& plan) const;
    void divide(const LaunchDescription& description, Plan& plan) const;
    void keep_resident(Plan& plan);

    const BatchSetup& setup_;
    const Invocation invocation_;
    std::map<std::string, ChosenStack> shared_; ///< By the input's name, as is the next.
    std::map<std::string, KeptInput> kept_;
};

} // namespace kernlight::workflow
