// A deadline for a backend's fences.
#pragma once

#include "driver/stream.hpp"

#include <kernlight/support/deadline.hpp>

namespace kernlight::kit {

struct Deadline : support::Deadline {
    using support::Deadline::Deadline;

    void wait(Fence& fence) const
    {
        if (is_forever())
            fence.wait();
        else
            poll([&] { return fence.reached(); });
    }
};

} // namespace kernlight::kit
