// What this process holds, as the system, the C library, the device and its driver count it.
#pragma once

#include <kernlight/kernlight.hpp>

namespace kernlight::test {

inline constexpr std::int64_t mebibyte = 1 << 20;

struct Footprint {
    std::int64_t resident = 0;
    std::int64_t heap = 0; ///< What malloc has handed out, which shows leaks too small for `resident`.
    std::int64_t files = 0;
    std::int64_t threads = 0;
    std::int64_t device = 0;
    std::int64_t pinned = 0;
    std::int64_t driver = 0; ///< What CUDA says is taken on the whole GPU; 0 on another backend.
};

/// After the work of the device's default queue.
Footprint footprint(const Device& device);

/// A line for each figure that has grown past its allowance; empty if none has.
std::string excess(const Footprint& before, const Footprint& after, const Footprint& allowance);

/// A line for each figure.
std::string comparison(const Footprint& before, const Footprint& after);

} // namespace kernlight::test
