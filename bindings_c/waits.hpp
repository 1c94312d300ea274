// Waits that another thread can end.
#pragma once

#include "handles.hpp"

#include <atomic>

namespace kernlight::c {

/// As knl_wait. It also ends once `aborted` is set.
void wait_for(knl_handle handle, int timeout_ms, const std::atomic<bool>& aborted);

} // namespace kernlight::c
