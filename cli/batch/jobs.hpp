// Which files a run reads and writes. All of it is settled, and checked, before any is opened.
#pragma once

#include "run.hpp"

namespace kernlight::cli {

struct BatchInput : Invocation::Input {
    /// The file, or the series, that serves every job. Empty if each has its own.
    std::vector<std::string> shared{};
};

struct BatchOutput {
    std::string name;
    bool is_table = false;
    bool is_state = false;
    std::string path{}; ///< Or a template. Empty if it has no file.
    bool per_job =
        false; ///< Otherwise a table gathers all jobs' rows, and state goes from each job to the next.
};

/// One file of the leading input, with its partners.
struct Job {
    std::string name;
    std::vector<std::string> inputs{};  ///< For each of the batch's; empty for a partner that is missing.
    std::vector<std::string> outputs{}; ///< Likewise; empty unless this job writes a file for it.
    bool is_done = false;
};

struct Batch {
    std::vector<BatchInput> inputs;
    std::vector<BatchOutput> outputs;
    std::size_t leader = 0; ///< The input that gives names and the pixel size.
    bool is_many = false;   ///< It was given as a wildcard or a folder, even if that holds one file.
    std::vector<Job> jobs;

    /// The file that an output goes to in that job; empty if none.
    const std::string& file_for(const Job& job, std::size_t output) const
    {
        return outputs[output].per_job ? job.outputs[output] : outputs[output].path;
    }
    /// All that a job reads.
    std::vector<std::string> files_of(const Job& job) const;
};

/// `sources` are the kernel's files. With --skip-done, outputs that are up to date are left out of their
/// jobs.
Batch list_jobs(const Invocation& invocation, const RunOptions& options,
                const std::vector<std::string>& sources);

} // namespace kernlight::cli
