// An isolated device, and ways to lose it.
#pragma once

#include "support/helpers.hpp"

namespace kernlight::test {

using Floats = std::vector<float>;

struct Rig {
    explicit Rig(const DeviceOptions& options = {.flags = DeviceOptions::isolated});

    Image row(const Floats& values) const;
    /// Whether a launch gives the right result.
    bool works(float gain = 3) const;

    void launch_wild_write() const;
    void launch_endless_loop(const Queue& queue = {}) const;
    /// The worker is gone on return, though the device does not know it yet.
    void kill_worker() const;
    /// As a debugger does.
    void stop_worker() const;
    void lose_and_recover() const;

    Device isolated;
    Program program;
    Kernel scale;
    Kernel wild;
    Kernel endless;
};

/// Of this process.
struct Footprint {
    std::size_t handles;
    std::size_t mappings;
    std::size_t resident_bytes;
};
Footprint footprint();

} // namespace kernlight::test
