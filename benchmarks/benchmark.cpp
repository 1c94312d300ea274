#include "benchmark.hpp"

#include <algorithm>
#include <chrono>

namespace kernlight::benchmark {

namespace {

double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

Times interleaved(int rounds, const Trial& kernlight, const Trial& baseline,
                  std::optional<int> warm_up_rounds)
{
    const Trial* const sides[] = {&kernlight, &baseline};
    std::vector<double> times[2];
    for (int round = -warm_up_rounds.value_or(std::max(2, rounds / 10)); round < rounds; ++round) {
        for (const int side : {round & 1, ~round & 1}) {
            const double time = (*sides[side])();
            if (round >= 0)
                times[side].push_back(time);
        }
    }
    return {median(times[0]), median(times[1])};
}

double host_time(const std::function<void()>& job)
{
    const auto start = std::chrono::steady_clock::now();
    job();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

} // namespace kernlight::benchmark
