// Runs the threads of a launch, one after another.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include <ucontext.h>

namespace example {

using Triple = std::array<unsigned, 3>;

inline constexpr unsigned max_group_threads = 256;
inline constexpr std::size_t stack_bytes = std::size_t{256} << 10;

class Grid {
public:
    /// As dialect.h reads them.
    struct Ids {
        Triple local, group, group_size;
    };
    /// Runs the thread that `ids` names, and calls `yield` at each barrier.
    using Entry = void (*)(void* const* arguments, const Ids* ids, void (*yield)());

    void run(Entry entry, bool has_barriers, void* const* arguments, Triple groups, Triple group_size);

private:
    /// A thread with a stack of its own, so that it can stop at a barrier.
    struct Fibre {
        ucontext_t context;
        Triple id;
        bool ended;
        std::byte stack[stack_bytes];
    };

    void run_fibres();
    static void start_fibre();
    static void yield();

    Entry entry_ = nullptr;
    void* const* arguments_ = nullptr;
    Ids ids_{};
    ucontext_t scheduler_{};
    Fibre* running_ = nullptr;
    // Not cleared, so only the pages that are used take memory.
    std::unique_ptr<Fibre[]> fibres_ = std::make_unique_for_overwrite<Fibre[]>(max_group_threads);
};

} // namespace example
