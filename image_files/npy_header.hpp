// The header of a NumPy file.
#pragma once

#include "samples.hpp"

class QIODevice;

namespace kernlight::files {

struct NpyHeader {
    Number number = Number::natural;
    std::uint32_t bytes = 1; ///< Of an element.
    bool swapped = false;    ///< Not in the host's byte order.
    bool fortran_order = false;
    std::vector<std::int64_t> shape{};
};

/// Leaves the file at its first element.
NpyHeader read_npy_header(QIODevice& file);
/// Everything before the first element.
std::string npy_header_bytes(const NpyHeader& header);

} // namespace kernlight::files
