// A benchmark times one job twice in the same run: through Kernlight, and as hand-written driver-API code.
#pragma once

#include <kernlight/kernlight.hpp>

#include <functional>
#include <optional>

namespace kernlight::benchmark {

/// Microseconds.
struct Times {
    double kernlight;
    double baseline;
};

enum class Ratio {
    time,  ///< Kernlight's time over the baseline's: the target is the most allowed.
    speed, ///< Kernlight's speed over the baseline's: the target is the least allowed.
};

/// One row of the table.
struct Benchmark {
    std::string name;
    Ratio ratio;
    std::optional<double> target;
    /// Runs with the device's CUDA context current, and throws if either side's result is wrong.
    std::function<Times(const Device&)> measure;
};

/// Does the job, and gives the microseconds it took.
using Trial = std::function<double()>;

/// The median of each side over `rounds` trials, after a warm-up. The sides take turns, and turns at going
/// first, so that drifting clocks and caches favour neither.
Times interleaved(int rounds, const Trial& kernlight, const Trial& baseline);
/// Microseconds by the host's clock.
double host_time(const std::function<void()>& job);

std::vector<Benchmark> interop_frames();
std::vector<Benchmark> pointwise_kernels();

} // namespace kernlight::benchmark
