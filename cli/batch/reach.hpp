// How far from its own pixel a kernel in the portable language can look, as far as its source proves it.
#pragma once

#include <string>

namespace kernlight::cli {

enum class Reach {
    pixel, ///< It touches its images only at here().
    slice, ///< It keeps to the slice of here(), and never asks which that is.
    unknown,
};

/// `source` holds everything that the kernel includes, and its macros. Other kernels than the named one are
/// passed over; with no name, none is.
Reach reach_of(const std::string& source, const std::string& kernel);

} // namespace kernlight::cli
