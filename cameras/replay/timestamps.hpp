#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kernlight::cameras {

/// The columns of a recording's NAME.timestamps.csv. They are empty if there is no such file.
struct Timestamps {
    std::vector<double> frame;
    std::vector<double> seconds;
    /// The recorder's caller chose its unit. It is empty unless it can be a time in seconds.
    std::vector<double> timestamp;

    /// Whether `timestamp` spans about as much as `seconds`, and so is the camera's own, better clock.
    bool agree() const;
};

/// Refuses a table that has fewer rows than `frames`, or whose numbers or seconds do not rise. One with more
/// rows than a crash leaves is that of an earlier recording, and is refused too, unless the stack
/// `may_be_cut`.
Timestamps timestamps_beside(const std::string& stack_path, std::int64_t frames, bool may_be_cut);

} // namespace kernlight::cameras
