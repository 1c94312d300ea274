// Stores outside an image: stopped, and reported.
#include "suite.hpp"

#include "embedded/launch_knl.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(stores_outside)

BOOST_AUTO_TEST_CASE(a_store_outside_writes_nothing_and_fails_the_next_wait_once)
{
    const Extent extent{14, 15, 16};
    const Image around = image_of(Format::r32f, extent, counting(extent));
    const Image view = around.view({{1, 1, 1}, {12, 13, 14}});
    for (const Position& place : {Position{12, 5, 6},
                                  {-1, 5, 6},
                                  {4, 13, 6},
                                  {4, -1, 6},
                                  {4, 5, 14},
                                  {4, 5, -1},
                                  {INT32_MAX, INT32_MIN, 6}}) {
        const std::string coordinate =
            std::to_string(place.x) + ", " + std::to_string(place.y) + ", " + std::to_string(place.z);
        basic("put").over({1})(view, place.x, place.y, place.z);
        BOOST_TEST(fails([] { device().wait(); }, Result::kernel_error, {"put", "'canvas'", coordinate}));
        BOOST_CHECK_NO_THROW(device().wait());
    }
    BOOST_TEST(holds(around, counting(extent)));
    BOOST_TEST(works());
}

BOOST_AUTO_TEST_CASE(a_download_reports_it_and_the_stores_inside_are_kept)
{
    const Image fine = device().create_image(Format::r32f, {3, 2});
    const Image spilled = device().create_image(Format::r32f, {3, 2});
    kernel_in(embedded::launch_knl, "smear")(fine, spilled);
    basic("add")(fine, 10);
    BOOST_TEST(fails([&] { values_of(fine); }, Result::kernel_error, {"smear", "'spilled'"}));
    BOOST_TEST(holds(fine, Values(6, 11)));
    BOOST_TEST(holds(spilled, {0, 2, 2, 0, 2, 2}));
}

BOOST_AUTO_TEST_CASE(only_the_queue_that_ran_the_kernel_reports_it_also_through_an_event)
{
    const Queue queue = device().create_queue();
    const Event event = device().create_event();
    basic("put").on(queue).over({1025, 65})(device().create_image(Format::r32f, {4}), 77, 0, 0);
    queue.signal(event);
    BOOST_TEST(works());
    BOOST_TEST(fails([&] { event.wait(); }, Result::kernel_error, {"put", "77"}));
    BOOST_CHECK_NO_THROW(queue.wait());
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
