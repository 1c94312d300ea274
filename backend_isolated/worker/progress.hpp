// The worker's streams. A fence follows every piece of work, so that the host learns which kernel is running,
// and the time limit holds for each one and not for a queue of many.
#pragma once

#include "channel/protocol.hpp"

#include "driver/driver.hpp"

#include <chrono>
#include <deque>
#include <unordered_map>

namespace kernlight::isolated {

class Progress {
public:
    Progress(kit::Context& context, Control& control) : context_(context), control_(control) {}

    void create_stream(std::uint32_t index);

    // These two are for the thread of the orders.

    /// Calls `queue` with the stream, for one piece of work.
    template <class Queue>
    void give(std::uint32_t index, bool runs_kernels, const Queue& queue)
    {
        Lane& lane = begin(index, {.runs_kernels = runs_kernels});
        queue(*lane.stream);
        if (runs_kernels)
            lane.stream->request_fault();
        finish(lane);
    }
    void wait_for(std::uint32_t index, std::uint32_t other, std::uint64_t count);

    /// Tells the host what is done, and gives whether that is all. Ends the worker past the time limit.
    bool poll();
    /// For a driver that blocks `poll`. It calls no driver and takes no lock.
    void enforce_limit_blindly() const;

private:
    using Clock = std::chrono::steady_clock;
    struct Lane;

    struct Piece {
        bool runs_kernels = false;
        const Lane* after = nullptr; ///< It waits for that lane's `after_count`.
        std::uint64_t after_count = 0;
        std::unique_ptr<kit::Fence> fence{}; ///< Null while the driver is given the work.
    };
    struct Lane {
        std::uint32_t index = 0;
        std::unique_ptr<kit::Stream> stream;
        std::deque<Piece> pieces;
        std::uint64_t done = 0;
        Clock::time_point since; ///< When the first piece became that.
    };

    Lane& lane_at(std::uint32_t index);
    Lane& begin(std::uint32_t index, Piece piece);
    void finish(Lane& lane);
    void advance(Lane& lane);
    void enforce_limit(Clock::duration grace) const;

    kit::Context& context_;
    Control& control_;
    std::mutex mutex_;
    std::unordered_map<std::uint32_t, Lane> lanes_;
    std::vector<std::unique_ptr<kit::Fence>> spare_fences_;
    // Of the kernel that has run longest:
    std::atomic<Clock::time_point> oldest_since_{Clock::time_point::max()};
    std::atomic<std::uint32_t> oldest_stream_{0};
};

} // namespace kernlight::isolated
