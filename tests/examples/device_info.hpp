// What the device_info example prints, in every language.
#pragma once

#include "examples/run.hpp"
#include "support/helpers.hpp"

namespace kernlight::test {

inline void check_device_info(const Outcome& outcome)
{
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
    const DeviceInfo info = device().info();
    const std::string selector = info.selector;
    BOOST_TEST(outcome.printed(selector + ": " + info.name), outcome.output);
    BOOST_TEST(outcome.printed("threads in a group: " + std::to_string(info.max_group_threads) + "\n"));
    BOOST_TEST(outcome.printed("on " + selector + " = 11 22 33 44 55\n"), outcome.output);
}

} // namespace kernlight::test
