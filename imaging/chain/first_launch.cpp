#include "first_launch.hpp"

#include "runner/side_by_side.hpp"

#include <atomic>

namespace kernlight::imaging::chain {

void compile_side_by_side(const Runner& runner, std::size_t steps, std::size_t threads)
{
    std::atomic<std::size_t> next{0};
    side_by_side(threads, [&] {
        Runner own = runner;
        std::size_t chosen = 0;
        try {
            for (std::size_t step = next++; step < steps; step = next++) {
                for (; chosen <= step; ++chosen)
                    own.choose_images(chosen);
                own.prepare(step);
            }
        } catch (const Error&) {
            next = steps;
        }
    });
}

} // namespace kernlight::imaging::chain
