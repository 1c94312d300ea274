#include "support/helpers.hpp"

#include <kernlight/qt/levels.hpp>

#include <cmath>
#include <numeric>

using namespace kernlight;
using namespace kernlight::test;

namespace {

using Pair = std::vector<double>;

Pair levelsOf(Format format, const Extent& extent, const std::vector<double>& values)
{
    const Image image = device().create_image(format, extent);
    image.upload(values);
    const Levels levels = automaticLevels(image);
    return {levels.low, levels.high};
}

std::vector<double> ramp(std::size_t count)
{
    std::vector<double> values(count);
    std::iota(values.begin(), values.end(), 0.0);
    return values;
}

} // namespace

BOOST_AUTO_TEST_SUITE(automatic_levels)

BOOST_AUTO_TEST_CASE(a_hot_pixel_does_not_darken_the_picture)
{
    std::vector<double> values = ramp(4000);
    values.back() = 65535;
    BOOST_TEST(levelsOf(Format::r16, {80, 50}, values) == (Pair{4, 3995}), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_large_stack_is_sampled_from_end_to_end)
{
    const Pair levels = levelsOf(Format::r32f, {100, 100, 200}, ramp(2'000'000));
    BOOST_TEST(std::abs(levels[0] - 2000) < 20);
    BOOST_TEST(std::abs(levels[1] - 1'998'000) < 20);
}

BOOST_AUTO_TEST_CASE(a_spot_on_a_flat_ground_stays_visible)
{
    std::vector<double> values(4000, -50);
    values[1234] = 70;
    BOOST_TEST(levelsOf(Format::r16i, {80, 50}, values) == (Pair{-50, 70}), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(values_that_are_not_finite_and_alpha_do_not_count)
{
    BOOST_TEST(levelsOf(Format::r64f, {5}, {NAN, 3, INFINITY, 8, -INFINITY}) == (Pair{3, 8}),
               boost::test_tools::per_element());
    BOOST_TEST(levelsOf(Format::rgba16, {1}, {10, 30, 20, 65535}) == (Pair{10, 30}),
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(flat_images_and_finished_pictures_get_the_range_of_their_format)
{
    BOOST_TEST(levelsOf(Format::r8, {2}, {9, 9}) == (Pair{0, 255}), boost::test_tools::per_element());
    BOOST_TEST(levelsOf(Format::r32f, {1}, {NAN}) == (Pair{0, 1}), boost::test_tools::per_element());
    BOOST_TEST(levelsOf(Format::rgba8, {1}, {10, 30, 20, 255}) == (Pair{0, 255}),
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()
