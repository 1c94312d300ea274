// A first launch may compile many kernels, which one core takes seconds to do.
#pragma once

#include <kernlight/kernlight.hpp>
#include <kernlight/support/thread_pool.hpp>

#include <future>
#include <vector>

namespace kernlight::imaging {

/// PoCL compiles one kernel at a time, and mostly when that is launched.
inline std::size_t compiling_threads(const DeviceInfo& device)
{
    return device.kind == DeviceKind::cpu ? 1 : support::thread_pool_size();
}

/// Calls `work` on so many threads, of which the caller's is one. The others are not the pool's, which a
/// camera's transfers would miss for seconds, as would a step of a chain.
template <class Work>
void side_by_side(std::size_t threads, const Work& work)
{
    std::vector<std::future<void>> helpers;
    for (std::size_t thread = 1; thread < threads; ++thread)
        helpers.push_back(std::async(work));
    work();
    for (std::future<void>& helper : helpers)
        helper.get();
}

} // namespace kernlight::imaging
