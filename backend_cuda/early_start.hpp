// Programmatic dependent launch, which hides a third of the gap between the kernels of a graph.
#pragma once

#include <string_view>

namespace kernlight::cuda {

/// The first architecture that has it.
inline constexpr int early_start_architecture = 90;

/// A kernel's first statement: waits until the kernel before has ended and its writes are visible, and lets
/// the next one start and wait likewise. It does nothing unless a graph starts the kernel early.
inline constexpr std::string_view wait_for_predecessor =
    R"(asm volatile("griddepcontrol.wait; griddepcontrol.launch_dependents;" ::: "memory");)";

} // namespace kernlight::cuda
