// kernlight-benchmark [PART OF A NAME]: exits with 0 if every target was met, 77 with no GPU, and
// otherwise 1.
#include "benchmark.hpp"
#include "driver.hpp"

#include <cstdio>

namespace {

using namespace kernlight;
using namespace kernlight::benchmark;

constexpr int skipped = 77;

std::vector<Benchmark> matching(std::string_view filter)
{
    std::vector<Benchmark> chosen;
    for (const auto topic : {interop_frames, pointwise_kernels})
        for (const Benchmark& row : topic())
            if (row.name.find(filter) != std::string::npos)
                chosen.push_back(row);
    if (chosen.empty())
        throw std::runtime_error("no benchmark has '" + std::string(filter) + "' in its name");
    return chosen;
}

/// Measures and prints one row; false if it failed or missed its target.
bool report(const Benchmark& row, const Device& device)
try {
    const Times times = row.measure(device);
    const bool of_time = row.ratio == Ratio::time;
    const double ratio = of_time ? times.kernlight / times.baseline : times.baseline / times.kernlight;
    const bool met = !row.target || (of_time ? ratio <= *row.target : ratio >= *row.target);
    std::printf("%-32s %12.1f %12.1f %7.3fx %-5s", row.name.c_str(), times.kernlight, times.baseline, ratio,
                of_time ? "time" : "speed");
    if (row.target)
        std::printf("  %s %.2fx  %s", of_time ? "<=" : ">=", *row.target, met ? "met" : "MISSED");
    std::printf("\n");
    return met;
} catch (const std::exception& error) {
    std::printf("%-32s FAILED: %s\n", row.name.c_str(), error.what());
    return false;
}

} // namespace

int main(int argc, char** argv)
try {
    const std::vector<Benchmark> rows = matching(argc > 1 ? argv[1] : "");
    for (const Backend& backend : runtime().backends()) {
        if (backend.name() == "cuda" && !backend.absence().empty()) {
            std::printf("SKIPPED: %s\n", backend.absence().c_str());
            return skipped;
        }
    }
    const Device device = open_device("cuda:0");
    use_first_gpu();
    std::printf("%s, %s; medians\n", device.info().name, device.info().driver);
    std::printf("%-32s %12s %12s %8s %5s  %s\n", "benchmark", "Kernlight us", "baseline us", "ratio", "",
                "target");
    bool all_met = true;
    for (const Benchmark& row : rows) {
        all_met &= report(row, device);
        std::fflush(stdout);
    }
    return all_met ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "kernlight-benchmark: %s\n", error.what());
    return 1;
}
