// Groups, group-local memory and atomics.
#include "suite.hpp"

#include "embedded/groups_knl.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(groups)

namespace {

Kernel grouped(const std::string& name)
{
    return kernel_in(embedded::groups_knl, name);
}

} // namespace

BOOST_AUTO_TEST_CASE(a_reduction_in_groups_counts_every_pixel_once)
{
    for (const std::int64_t length : {1, 63, 65, 1025}) {
        const Image total = device().create_image(Format::r32i, {1});
        grouped("sum")(image_of(Format::r16, {length, 3}, counting({length, 3})), total);
        const double last = 3 * static_cast<double>(length);
        BOOST_TEST(holds(total, {last * (last + 1) / 2}));
    }
}

BOOST_AUTO_TEST_CASE(a_kernel_runs_in_whole_groups_and_each_thread_knows_its_place)
{
    const Image out = device().create_image(Format::r32i, {9, 4, 3});
    const Image threads = device().create_image(Format::r32i, {1});
    grouped("places")(out, threads);
    Values expected;
    for (int z = 0; z < 3; ++z)
        for (int y = 0; y < 4; ++y)
            for (int x = 0; x < 9; ++x) {
                const int code =
                    x % 4 + 10 * (y % 3) + 100 * (z % 2) + 1000 * (x / 4 + 10 * (y / 3) + 100 * (z / 2));
                expected.push_back(code);
            }
    BOOST_TEST(holds(out, expected));
    BOOST_TEST(holds(threads, {12 * 6 * 4}));
}

BOOST_AUTO_TEST_CASE(group_ids_go_on_past_65535)
{
    for (const Extent& extent : {Extent{3, 70001}, Extent{1, 1, 70001}}) {
        const Image out = device().create_image(Format::r32i, extent);
        grouped("number_in_groups")(out);
        BOOST_TEST(holds(out, counting(extent)));
    }
}

BOOST_AUTO_TEST_CASE(a_barrier_shows_local_memory_to_the_whole_group_also_through_helpers)
{
    Values values = counting({128});
    const Image out = device().create_image(Format::r32f, {128});
    grouped("reverse_groups")(row_of(Format::r32f, values), out);
    std::reverse(values.begin(), values.begin() + 64);
    std::reverse(values.begin() + 64, values.end());
    BOOST_TEST(holds(out, values));
}

BOOST_AUTO_TEST_CASE(atomics_combine_the_values_of_all_threads)
{
    // From -500 to 524.
    const Image in = row_of(Format::r32i, plus(counting({1025}), -501));
    const Image ints = row_of(Format::r32i, {0, 0, 0, -1, 0x1000});
    const Image uints = row_of(Format::r32u, {0, 77, 0, 0xFFFF, 0x1000});
    const Image floats = row_of(Format::r32f, {0});
    grouped("combine")(in, ints, uints, floats);
    BOOST_TEST(holds(ints, {12300, -500, 524, 0x100, 0x10FF}));
    BOOST_TEST(holds(uints, {2050, 0, UINT32_MAX, 0x100, 0x10FF}));
    BOOST_TEST(holds(floats, {512.5}));
}

BOOST_AUTO_TEST_CASE(atomics_return_the_old_value_in_device_and_in_local_memory)
{
    const Image ints = row_of(Format::r32i, {10}), uints = row_of(Format::r32u, {10});
    Values expected;
    for (int cell = 0; cell < 3; ++cell)
        expected.insert(expected.end(), {10, 15, 12, 14, 6, 15, 20, 20});
    expected.insert(expected.end(), {1.5, 2.5, 3.5});
    BOOST_TEST(
        same(results_of(grouped("old_values"), 27, ints, uints, row_of(Format::r32f, {1.5})), expected));
    BOOST_TEST(holds(ints, {40}));
    BOOST_TEST(holds(uints, {40}));
}

BOOST_AUTO_TEST_CASE(a_group_larger_than_the_device_allows_is_refused_with_the_limit)
{
    const Image out = device().create_image(Format::r32f, {1});
    BOOST_TEST(refused(
        [&] {
            device().create_program("kernel group_size(1024, 1024) void crowd(Image out) {}").kernel()(out);
        },
        Result::limit_exceeded, {"crowd", std::to_string(device().info().max_group_threads)}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
