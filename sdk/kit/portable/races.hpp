// Finds the images and pointers in which a portable kernel's pixels get in each other's way.
#pragma once

#include "portable/access_finder.hpp"

namespace kernlight::kit {

/// Each member has the bits of long_sides_of for which the race happens.
struct Races {
    std::uint32_t fixed = 0;      ///< All pixels read and write one place, whatever the kernel's numbers are.
    std::uint32_t shared = 0;     ///< Several pixels read and write one place.
    std::uint32_t neighbours = 0; ///< Each pixel reads what another writes.

    std::uint32_t any() const { return fixed | shared | neighbours; }
};

/// The Axes of a launch that have several pixels, and three bits further up those longer than a short_side.
std::uint32_t long_sides_of(const Extent& extent);

Races find_races(const KernelAccesses& found, std::size_t parameter, bool is_any_size, bool has_groups);

} // namespace kernlight::kit
