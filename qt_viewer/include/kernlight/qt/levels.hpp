// Which pixel values are drawn black and white.
#pragma once

#include "export.hpp"

#include <kernlight/kernlight.hpp>

namespace kernlight {

/// In stored units. `low` above `high` inverts the picture.
struct Levels {
    double low = 0;
    double high = 1;

    bool operator==(const Levels&) const = default;
};

/// All that an integer format of up to 16 bits holds, 0 to 65535 for the wider ones, and 0 to 1 for reals.
KERNLIGHT_QT_API Levels defaultLevels(Format format);

/// Levels that clip the darkest and the brightest 0.1% of the finite values, so that a few hot pixels do not
/// darken the picture. A large image or stack is sampled. An rgba8 image is a finished picture, and keeps 0
/// to 255. Waits for the queue, may be called from any thread, and throws Error.
KERNLIGHT_QT_API Levels automaticLevels(const Image& image, const Queue& queue = {});

} // namespace kernlight
