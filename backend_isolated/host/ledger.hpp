// The host's account of the work that one worker has been given and has not finished.
#pragma once

#include "channel/protocol.hpp"

#include <mutex>

namespace kernlight::isolated {

class HostMemory;

class Ledger {
public:
    /// A kernel, or a download, within one piece of work.
    struct Item {
        const kit::Function* function = nullptr;
        HostMemory* target = nullptr;
        kit::Copy copy{};
        std::uint64_t count = 0;
    };

    /// A stream's work, counted from 1. Fences keep it after the worker is gone.
    struct Track {
        std::uint32_t stream = 0;
        std::uint32_t worker = 0;
        std::atomic<std::uint64_t> given{0};
        std::atomic<std::uint64_t> done{0};
        std::vector<Item> items; ///< Those from `first_item` on are unfinished.
        std::size_t first_item = 0;
    };

    Ledger(Control& control, std::uint32_t worker) : control_(control), worker_(worker) {}

    std::shared_ptr<Track> track(std::uint32_t stream);
    /// Counts one more piece of work, before it is sent.
    void add(Track& track, std::span<const Item> items);
    /// Before it gives true, finished downloads have reached the caller's own memory.
    bool is_done(Track& track, std::uint64_t count);
    /// Whether an unfinished download may write those bytes.
    bool is_writing(const HostMemory& memory, const Region& bytes);
    kit::FaultRecord take_fault(std::uint32_t stream);

    /// For a worker that has ended. Marks the targets of unfinished downloads as lost, and names the kernels
    /// that can have been running: with a stream, those of its first unfinished work.
    std::vector<std::string> close(std::optional<std::uint32_t> stream);

private:
    void advance(Track& track);
    void advance_all();

    Control& control_;
    std::uint32_t worker_;
    std::mutex mutex_;
    std::vector<std::shared_ptr<Track>> tracks_;
    std::size_t copied_downloads_ = 0;
    bool closed_ = false;
};

} // namespace kernlight::isolated
