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

    /// The name of the column that has the frames' times. That is `timestamp`, the camera's own clock, if it
    /// spans about as much as `seconds`. If it does not, this gives "None": the timestamps may be in another
    /// unit, or the frames may have waited before they were recorded.
    const char* evident_clock() const;
};

/// Refuses a table that has fewer rows than `frames`, or whose numbers or seconds do not rise. One with more
/// rows than a crash leaves is that of an earlier recording, and is refused too, unless the stack
/// `may_be_cut`. So is one whose recording began after the stack, a converted copy, was written.
Timestamps timestamps_beside(const std::string& stack_path, std::int64_t frames, bool may_be_cut);

} // namespace kernlight::cameras
