// Reads and launches, each on a thread of its own, while the caller writes.
#pragma once

#include "launcher.hpp"
#include "recovery.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace kernlight::cli {

/// Its destructor waits for the threads, so take every job's last piece first, or call leave_at_once.
class Pipeline {
public:
    explicit Pipeline(const Work& work);
    Pipeline(const Pipeline&) = delete;
    ~Pipeline();

    /// The next piece with its results, in order. It is the caller's until the next call. Throws after
    /// Ctrl-C.
    Piece& next();

private:
    void read_jobs();
    void read_parts(const Job& job, const std::shared_ptr<Plan>& plan);
    void launch_pieces();
    /// Waits for a free piece, reads the part into it and passes it on. Gives whether that ended the job.
    bool send(Part part);
    void pass(Piece* piece, std::deque<Piece*>& to);

    const Work& work_;
    Planner planner_;
    Launcher launcher_;
    Recovery recovery_;
    std::array<Piece, 3> pieces_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Piece*> free_;
    std::deque<Piece*> read_; ///< Null ends it.
    std::deque<Piece*> launched_;
    Piece* taken_ = nullptr;
    std::thread reading_;
    std::thread launching_;
};

} // namespace kernlight::cli
