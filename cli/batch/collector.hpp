// The last stage of a run: writes each job's files, and those that all jobs share.
#pragma once

#include "progress.hpp"
#include "results.hpp"

namespace kernlight::cli {

class Collector {
public:
    /// With --skip-done, marks the jobs that are.
    explicit Collector(Work& work);

    bool is_finished() const { return ended_ == work_.batch.jobs.size(); }
    /// Throws what ends the whole run. Any other failure is told, and costs only its job.
    void take(const Piece& piece);
    /// After such a failure: saves the finished jobs' rows, unless that would lose an earlier run's.
    void save_finished_rows() noexcept;
    /// Throws if a job failed.
    void finish();

private:
    /// What an output that is not per job has gathered.
    struct Gathered {
        std::optional<Report> report;
        Lines printed; ///< For standard output: the rows that have yet to be.
        std::optional<HeldImage> state;
    };

    bool is_done(const Job& job) const;
    void gather(const Job& job);
    void print(std::size_t output, const Lines& lines);

    const Work& work_;
    Progress progress_;
    std::vector<Gathered> gathered_;
    std::optional<std::size_t> first_printed_; ///< The table that is printed as it comes.
    std::optional<JobResults> results_;
    bool job_failed_ = false;
    bool lost_unit_ = false;
    bool lost_pixel_size_ = false;
    bool can_save_ = true;
    std::size_t ended_ = 0;
};

} // namespace kernlight::cli
