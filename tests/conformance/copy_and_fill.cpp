// Copies between images, and fills.
#include "suite.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(copy_and_fill)

BOOST_AUTO_TEST_CASE(a_copy_between_regions_changes_only_its_target_in_every_format)
{
    const Extent from_extent{67, 5, 3};
    const Extent to_extent{65, 4, 4};
    const Region from{{3, 2, 1}, {63, 3, 2}};
    const Region to{{1, 0, 2}, from.extent};
    for (const FormatTraits& entry : all_formats) {
        BOOST_TEST_INFO_SCOPE(entry.name);
        const Values source = pattern(entry.format, from_extent);
        const Values before = pattern(entry.format, to_extent, 1);
        const Image target = image_of(entry.format, to_extent, before);
        BOOST_TEST(target.get()->copy_from(nullptr, &to, image_of(entry.format, from_extent, source).get(),
                                           &from) == Result::ok);
        BOOST_TEST(holds(target, pasted(before, to_extent, to, cut(source, from_extent, from))));
    }
}

BOOST_AUTO_TEST_CASE(copies_and_fills_of_views_reach_the_last_pixel_at_odd_sizes)
{
    for (const Extent& extent : odd_extents) {
        BOOST_TEST_INFO_SCOPE(extent);
        const Extent larger{extent.width + 1, extent.height + 1, extent.depth};
        const Image view = device().create_image(Format::r32i, larger).view({{1, 1}, extent});
        view.copy_from(image_of(Format::r32i, extent, counting(extent)));
        BOOST_TEST(holds(view, counting(extent)));
        view.fill(-70000);
        BOOST_TEST(holds(view, Values(pixel_count(extent), -70000)));
    }
}

BOOST_AUTO_TEST_CASE(an_overlapping_copy_moves_the_old_pixels_in_either_direction)
{
    const Extent extent{257, 65, 3};
    const Values before = counting(extent);
    for (const Region& shifted : {Region{{1, 0, 0}, {256, 65, 3}}, Region{{0, 1, 1}, {257, 64, 2}},
                                  Region{{0, 0, 1}, {257, 65, 2}}, Region{{}, extent}}) {
        const Region first{{}, shifted.extent};
        for (const auto& [to, from] : {std::pair{shifted, first}, {first, shifted}}) {
            const Image image = image_of(Format::r32u, extent, before);
            image.view(to).copy_from(image.view(from));
            BOOST_TEST(holds(image, pasted(before, extent, to, cut(before, extent, from))));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_copy_needs_the_same_format_and_extent)
{
    const Image target = device().create_image(Format::r32f, {8, 6});
    const Image integers = device().create_image(Format::r32i, {8, 6});
    const Image turned = device().create_image(Format::r32f, {6, 8});
    BOOST_TEST(invalid([&] { target.copy_from(integers); }, {"r32f", "r32i"}));
    BOOST_TEST(invalid([&] { target.copy_from(turned); }, {"8x6", "6x8"}));
}

BOOST_AUTO_TEST_CASE(a_fill_sets_each_channel_of_its_region_alone_in_every_format)
{
    const Extent extent{65, 4, 3};
    for (const FormatTraits& entry : all_formats) {
        for (const Region& region : {Region{{1, 1, 1}, {63, 2, 2}}, Region{{0, 0, 1}, {65, 4, 1}}}) {
            BOOST_TEST_INFO_SCOPE(entry.name << " " << region.extent);
            const Values before = pattern(entry.format, extent);
            const Values pixel = pattern(entry.format, {1}, 2);
            const Image image = image_of(entry.format, extent, before);
            BOOST_TEST(image.get()->fill(nullptr, &region, pixel.data(), entry.channels) == Result::ok);
            Values part;
            for (std::uint64_t index = 0; index < pixel_count(region.extent); ++index)
                part.insert(part.end(), pixel.begin(), pixel.end());
            BOOST_TEST(holds(image, pasted(before, extent, region, part)));
        }
    }
}

BOOST_AUTO_TEST_CASE(one_value_fills_all_channels_rounded_and_saturated)
{
    for (const FormatTraits& entry : all_formats) {
        const Image image = device().create_image(entry.format, {3});
        for (const double value : edge_values()) {
            BOOST_TEST_INFO_SCOPE(entry.name << " " << value);
            image.fill(value);
            BOOST_TEST(holds(image, stored(entry.type, Values(std::size_t{3} * entry.channels, value))));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_fill_with_the_wrong_number_of_values_is_refused)
{
    const Image image = device().create_image(Format::rgba8, {2});
    BOOST_TEST(invalid([&] { image.fill({1, 2, 3}); }, {"3", "4"}));
    BOOST_TEST(invalid([&] { image.fill({1, 2, 3, 4, 5}); }, {"5", "4"}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
