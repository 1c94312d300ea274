#pragma once

#include "runner.hpp"

namespace kernlight::imaging::chain {

/// Compiles the steps on up to so many threads, for a runner that has only the caller's images so far. It
/// reports no error: the caller's own pass through the steps finds the first one.
void compile_side_by_side(const Runner& runner, std::size_t steps, std::size_t threads);

} // namespace kernlight::imaging::chain
