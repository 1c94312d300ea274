// Threads that help with large copies in host memory, where one core reaches a fraction of the bus's rate.
#pragma once

#include <cstddef>

namespace kernlight::kit {

/// Runs `work(context)` on the calling thread and on up to `helpers` more, and returns when all have ended.
/// The runs share the work out among themselves, since a helper may come late or not at all. `work` does not
/// throw.
void run_with_helpers(std::size_t helpers, void (*work)(void* context) noexcept, void* context);

} // namespace kernlight::kit
