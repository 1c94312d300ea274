// Devices side by side in one process.
#include "suite.hpp"

#include <future>

namespace kernlight::test {

namespace {

/// The first device of each backend that has one, opened afresh: also that of the device under test.
std::vector<Device> other_devices()
{
    std::vector<Device> devices;
    for (const Backend& backend : runtime().backends())
        if (backend.absence().empty())
            devices.push_back(backend.open_device(0));
    BOOST_TEST_REQUIRE(!devices.empty());
    return devices;
}

/// Doubles the pixels again and again, each time through the host.
Values doubled_on(const Device& owner, const Values& start, int rounds)
{
    const Kernel scale = common_program(owner).kernel("scale");
    Values values = start;
    for (int round = 0; round < rounds; ++round) {
        const Image image = image_of(Format::r32f, {std::ssize(values)}, values, owner);
        scale(image, image, values.size(), 2.0F);
        values = values_of(image);
    }
    return values;
}

} // namespace

BOOST_AUTO_TEST_SUITE(several_devices)

BOOST_AUTO_TEST_CASE(a_copy_to_another_device_and_back_sees_the_queued_work_of_each)
{
    for (const Device& other : other_devices()) {
        BOOST_TEST_INFO_SCOPE(other.info().selector);
        const Kernel scale_there = common_program(other).kernel("scale");
        for (const Extent& extent : {Extent{65, 3}, {1025, 513, 3}}) {
            const Image here = image_of(Format::r32f, extent, counting(extent));
            const Image there = other.create_image(Format::r32f, extent);
            const auto pixels = static_cast<std::int64_t>(pixel_count(extent));
            common("scale").over({pixels})(here, here, pixels, 2.0F);
            there.copy_from(here);
            scale_there.over({pixels})(there, there, pixels, -4.0F);
            here.copy_from(there);
            BOOST_TEST(holds(here, times(counting(extent), -8)));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_copy_between_devices_keeps_to_its_regions_and_needs_like_images)
{
    for (const Device& other : other_devices()) {
        const Image source = image_of(Format::r16, {3, 2}, {1, 2, 3, 4, 5, 6}, other);
        const Image target = image_of(Format::r16, {3, 2}, Values(6, 9));
        target.view({{0, 0}, {2, 2}}).copy_from(source.view({{1, 0}, {2, 2}}));
        BOOST_TEST(invalid([&] { target.copy_from(other.create_image(Format::r16i, {3, 2})); }, {"r16i"}));
        BOOST_TEST(invalid([&] { target.copy_from(other.create_image(Format::r16, {2, 3})); }, {"2x3"}));
        BOOST_TEST(holds(target, {2, 3, 9, 5, 6, 9}));
    }
}

BOOST_AUTO_TEST_CASE(two_devices_work_at_once_from_two_threads)
{
    const Values first = counting({1025});
    const Values second = times(first, -3);
    for (const Device& other : other_devices()) {
        auto there = std::async(std::launch::async, [&] { return doubled_on(other, second, 20); });
        BOOST_TEST(same(doubled_on(device(), first, 20), times(first, 1 << 20)));
        BOOST_TEST(same(there.get(), times(second, 1 << 20)));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
