// How one job's stacks go through the device, and what comes out.
#pragma once

#include "jobs.hpp"
#include "slabs.hpp"

#include <atomic>

namespace kernlight::cli {

/// What all threads of a run read, and none changes.
struct Work {
    const RunOptions& options;
    Kernel kernel;
    Batch batch;
    Recipe recipe;

    Invocation invocation() const { return {kernel, options.assignments, options.overrides}; }
};

/// An input that is the same in many launches, such as a dark frame, for each of its channels. The reading
/// thread makes it; from then on it is the launching thread's, which uploads it.
struct Resident {
    std::vector<HostImage> pixels;
    std::vector<Image> images;
};

struct PlannedInput {
    ChosenStack stack;
    bool is_cut = false; ///< A launch gets some of its slices.
    std::shared_ptr<Resident> resident{};
};

struct PlannedOutput {
    StackDesc desc; ///< Of a table, only the pixel size.
    Join join = Join::slices;
};

/// A launch gets one channel of one time point: the whole of its z, a slab, or one slice.
struct Plan {
    std::vector<PlannedInput> inputs;
    StackDesc whole; ///< The lengths of the inputs' axes.
    PlaneIndex origin;
    std::optional<Slabs> slabs;
    std::int64_t step = 1; ///< The slices that each launch goes forward by.
    std::uint64_t launch_bytes = 0;
    /// Empty until set_outputs.
    std::vector<PlannedOutput> outputs;
    /// A later thread tells the earlier ones to leave the rest.
    std::atomic<bool> has_failed = false;
};

/// From those of a launch on a whole stack, or with --each-slice on a slice. Refuses what a file cannot hold.
void set_outputs(const Work& work, const Job& job, const std::vector<ImageDesc>& descs, Plan& plan);

class Planner {
public:
    /// Opens the inputs that all jobs share.
    explicit Planner(const Work& work);

    std::shared_ptr<Plan> plan(const Job& job);

private:
    ChosenStack open(std::size_t input, const std::vector<std::string>& files) const;
    void match_axes(Plan& plan) const;
    void divide(const Job& job, Plan& plan);
    void keep_resident(Plan& plan);

    const Work& work_;
    Invocation invocation_;
    std::vector<std::optional<PlannedInput>> shared_;
};

} // namespace kernlight::cli
