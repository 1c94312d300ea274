// A kernel's loads and stores.
#include "suite.hpp"

#include "embedded/access_knl.hpp"
#include "embedded/doubles_knl.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(pixel_access)

namespace {

Kernel access(const std::string& name)
{
    return kernel_in(embedded::access_knl, name);
}

Image blank(Format format, const Image& like)
{
    return device().create_image(format, like.extent());
}

/// The same 32 bits, read as the other of r32i and r32u.
Values reinterpreted(Format from, Format to, const Values& values)
{
    return decode(to, encode(from, values));
}

} // namespace

BOOST_AUTO_TEST_CASE(loads_give_stored_units_and_round_and_saturate_to_integers)
{
    for (const Format format : kernel_formats()) {
        if (traits(format).channels > 1)
            continue;
        BOOST_TEST_INFO_SCOPE(format);
        const Values values = stored(traits(format).type, edge_values());
        const Image in = row_of(format, values);
        const Image floats = blank(Format::r32f, in), ints = blank(Format::r32i, in),
                    longs = blank(Format::r64i, in);
        access("load_each")(in, floats, ints, longs);
        BOOST_TEST(holds(floats, stored(Type::f32, values)));
        BOOST_TEST(holds(ints, format == Format::r32u ? reinterpreted(format, Format::r32i, values)
                                                      : stored(Type::i32, values)));
        BOOST_TEST(holds(longs, stored(Type::i64, values)));
    }
}

BOOST_AUTO_TEST_CASE(stores_round_to_even_and_saturate_and_nan_gives_zero)
{
    const Values floats = edge_values(), ints = stored(Type::i32, floats), longs = stored(Type::i64, floats);
    const Image in = row_of(Format::r32f, floats);
    for (const Format format : kernel_formats()) {
        if (traits(format).channels > 1)
            continue;
        BOOST_TEST_INFO_SCOPE(format);
        const Type type = traits(format).type;
        const Image from_float = blank(format, in), from_int = blank(format, in),
                    from_long = blank(format, in);
        access("store_each")(in, row_of(Format::r32i, ints), row_of(Format::r64i, longs), from_float,
                             from_int, from_long);
        BOOST_TEST(holds(from_float, stored(type, floats)));
        BOOST_TEST(holds(from_int, format == Format::r32u ? reinterpreted(Format::r32i, format, ints)
                                                          : stored(type, ints)));
        BOOST_TEST(holds(from_long, stored(type, longs)));
    }
}

BOOST_AUTO_TEST_CASE(longs_keep_the_bits_that_a_double_would_lose)
{
    const std::vector<std::int64_t> values{INT64_MAX, INT64_MIN + 1, (std::int64_t{1} << 53) + 1};
    const Image in = device().create_image(Format::r64i, {3});
    const Image out = blank(Format::r64i, in);
    in.upload(values);
    access("load_each")(in, blank(Format::r32f, in), blank(Format::r32i, in), out);
    BOOST_TEST(out.download<std::int64_t>() == values, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(doubles_keep_the_bits_that_a_float_would_lose,
                     *boost::unit_test::precondition(has_doubles))
{
    const Kernel add = kernel_in(embedded::doubles_knl, "add_double");
    const Image reals = row_of(Format::r64f, {0.1, 1e300, -3});
    add(reals, reals, 1e-12);
    BOOST_TEST(holds(reals, {0.1 + 1e-12, 1e300, -3 + 1e-12}));
    const Image integers = row_of(Format::r32u, {4000000001, 4000000002, 4294967295});
    add(integers, integers, 0.5F);
    BOOST_TEST(holds(integers, {4000000002, 4000000002, 4294967295}));
}

BOOST_AUTO_TEST_CASE(load4_widens_every_format_to_four_channels)
{
    for (const Format format : kernel_formats()) {
        BOOST_TEST_INFO_SCOPE(format);
        const FormatTraits pixel = traits(format);
        const double opaque = pixel.type == Type::u8 ? 255 : pixel.type == Type::u16 ? 65535 : 1;
        const Values values = pattern(format, {65, 3});
        Values expected;
        for (const double* v = values.data(); v != values.data() + values.size(); v += pixel.channels) {
            const Values wide = pixel.channels == 1   ? Values{*v, *v, *v, opaque}
                                : pixel.channels == 2 ? Values{v[0], v[1], 0, 0}
                                                      : Values(v, v + 4);
            expected.insert(expected.end(), wide.begin(), wide.end());
        }
        const Image out = device().create_image(Format::rgba32f, {65, 3});
        basic("copy4")(image_of(format, {65, 3}, values), out);
        BOOST_TEST(holds(out, expected));
    }
}

BOOST_AUTO_TEST_CASE(store4_keeps_the_channels_that_the_format_has_rounded_and_saturated)
{
    const Values edges = edge_values();
    Values colours;
    for (std::size_t index = 0; index < 4 * edges.size(); ++index)
        colours.push_back(edges[(index / 4 + index % 4 * 5) % edges.size()]);
    const Image in = row_of(Format::rgba32f, colours);
    for (const Format format : kernel_formats()) {
        BOOST_TEST_INFO_SCOPE(format);
        const Image out = blank(format, in);
        basic("copy4")(in, out);
        const std::int64_t width = in.extent().width;
        BOOST_TEST(holds(out, stored(traits(format).type,
                                     cut(colours, {4, width}, {{}, {traits(format).channels, width}}))));
    }
}

BOOST_AUTO_TEST_CASE(a_load_outside_gives_the_nearest_edge_pixel_of_the_view)
{
    const Image in = image_of(Format::r16, {4, 4, 4}, counting({4, 4, 4})).view({{1, 1, 1}, {2, 2, 2}});
    const Image out = blank(Format::r32f, in);
    const auto shifted = [&](int dx, int dy, int dz) {
        access("shift")(in, out, dx, dy, dz);
        return values_of(out);
    };
    BOOST_TEST(same(shifted(0, 0, 0), {22, 23, 26, 27, 38, 39, 42, 43}));
    BOOST_TEST(same(shifted(-1, 0, 0), {22, 22, 26, 26, 38, 38, 42, 42}));
    BOOST_TEST(same(shifted(0, 1, 0), {26, 27, 26, 27, 42, 43, 42, 43}));
    BOOST_TEST(same(shifted(0, 0, -1), {22, 23, 26, 27, 22, 23, 26, 27}));
    BOOST_TEST(same(shifted(INT32_MAX - 1, INT32_MIN, INT32_MAX - 1), Values(8, 39)));
}

BOOST_AUTO_TEST_CASE(sampling_is_linear_between_pixel_centres_at_whole_numbers)
{
    // The grey image is 8x + 16y + 32z; the colour one is (8x, 16y, 32z, 100).
    const Image grey = image_of(Format::r16, {2, 2, 2}, {0, 8, 16, 24, 32, 40, 48, 56});
    Values corners;
    for (int index = 0; index < 8; ++index)
        corners.insert(corners.end(), {8.0 * (index & 1), 8.0 * (index & 2), 8.0 * (index & 4), 100});
    const Image places =
        row_of(Format::rgba32f, {1, 0, 1, 0, 0.5, 0, 0, 0, 0.25, 0.5, 0.75, 0, -3, 1.5, 1e20, 0});
    const Image from_grey = blank(Format::r32f, places), from_colour = blank(Format::rgba32f, places);
    access("interpolate")(grey, image_of(Format::rgba8, {2, 2, 2}, corners), places, from_grey, from_colour);
    BOOST_TEST(holds(from_grey, {40, 4, 34, 48}));
    BOOST_TEST(holds(from_colour, {8, 0, 32, 100, 4, 0, 0, 100, 2, 8, 24, 100, 0, 16, 32, 100}));
}

BOOST_AUTO_TEST_CASE(an_image_tells_its_size_and_which_pixels_it_has)
{
    const Image in = device().create_image(Format::rg32f, {9, 8, 7}).view({{1, 1, 1}, {5, 4, 3}});
    BOOST_TEST(same(results_of(access("describe"), 5, in, 4, 3, 2), {5, 4, 3, 2, 1}));
    for (const auto& [x, y, z] : {Position{5}, {-1}, {0, 4}, {0, -1}, {0, 0, 3}, {0, 0, -1}})
        BOOST_TEST(same(results_of(access("describe"), 5, in, x, y, z), {5, 4, 3, 2, 0}));
}

BOOST_AUTO_TEST_CASE(a_single_value_access_to_a_colour_image_is_refused_at_launch)
{
    const Image colour = row_of(Format::rgba8, {1, 2, 3, 4});
    const Image grey = row_of(Format::r32f, {9});
    BOOST_TEST(invalid([&] { basic("copy")(colour, grey); }, {"'source'", "rgba8", "load4"}));
    BOOST_TEST(invalid([&] { basic("copy")(grey, colour); }, {"'target'", "rgba8", "store4"}));
    BOOST_TEST(holds(grey, {9}));
}

BOOST_AUTO_TEST_CASE(a_kernel_that_looks_at_the_channels_runs_and_is_reported_only_if_it_errs)
{
    const Image colour = row_of(Format::rgba8, {1, 2, 3, 4});
    const Image out = row_of(Format::r32f, {9});
    access("brightness")(colour, out);
    BOOST_TEST(holds(out, {2}));
    access("brightness")(colour, out, 0);
    BOOST_TEST(fails([] { device().wait(); }, Result::kernel_error, {"brightness", "'picture'"}));
    BOOST_TEST(works());
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
