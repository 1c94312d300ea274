#include "device_info.hpp"
#include "support/helpers.hpp"

#include <cmath>

using namespace kernlight;
using namespace kernlight::test;

BOOST_AUTO_TEST_CASE(device_info_lists_the_device_and_adds_on_it)
{
    check_device_info(run("kernlight-example-device_info"));
}

BOOST_AUTO_TEST_CASE(device_info_says_why_there_is_no_device)
{
    const TemporaryFolder empty;
    const Outcome outcome =
        run("kernlight-example-device_info", {}, {"KERNLIGHT_BACKEND_PATH=" + empty.path()});
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.printed("opencl is absent: "), outcome.output);
}

BOOST_AUTO_TEST_CASE(the_hosts_that_load_the_library_do_not_link_to_it)
{
    const auto links_it = [](const std::string& name) {
        const Outcome libraries = run("kernlight-example-" + name, {}, {"LD_TRACE_LOADED_OBJECTS=1"});
        BOOST_TEST_REQUIRE(libraries.printed("libc.so"));
        return libraries.printed("libkernlight");
    };
    BOOST_TEST(links_it("oxy_deoxy"));
    BOOST_TEST(!links_it("device_info"));
#ifdef KERNLIGHT_QT
    BOOST_TEST(!links_it("copy_texture"));
#endif
}

BOOST_AUTO_TEST_CASE(oxy_deoxy_recovers_the_simulated_amounts_to_the_last_pixel)
{
    for (const int pixels : {1, 63, 65, 1025}) {
        const Outcome outcome = run("kernlight-example-oxy_deoxy", {std::to_string(pixels)});
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
        std::istringstream lines(outcome.output.substr(outcome.output.find('\n')));
        int right = 0;
        for (double oxy = 0, deoxy = 0, x = 1; lines >> oxy >> deoxy; ++x)
            right += std::abs(oxy - x / pixels) < 1e-4 && std::abs(deoxy - (1.25 - x / pixels)) < 1e-4;
        BOOST_TEST(right == pixels);
    }
}

BOOST_AUTO_TEST_CASE(oxy_deoxy_refuses_a_row_of_no_pixels)
{
    BOOST_TEST(run("kernlight-example-oxy_deoxy", {"0"}).failed_with("no pixels"));
}
