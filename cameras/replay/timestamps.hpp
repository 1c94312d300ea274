#pragma once

#include <kernlight/chosen_stack.hpp>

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

/// Refuses times that are not those of the stack's `frames`: too few, more than a crash leaves, ones that do
/// not rise, and those of a recording that the stack is not a copy of.
Timestamps timestamps_beside(const std::string& stack_path, const ChosenStack& stack, std::int64_t frames);

} // namespace kernlight::cameras
