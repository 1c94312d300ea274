// A device's properties, and its account of memory.
#include "suite.hpp"

#include <cstring>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(devices)

BOOST_AUTO_TEST_CASE(a_device_names_itself_and_has_usable_limits)
{
    const DeviceInfo info = device().info();
    for (const char* text : {info.selector, info.name, info.vendor, info.architecture, info.driver})
        BOOST_TEST(std::strlen(text) > 0U);
    BOOST_TEST((info.kind >= DeviceKind::cpu && info.kind <= DeviceKind::discrete_gpu));
    // The least that OpenCL 1.2 allows, and that every CUDA device has.
    BOOST_TEST(info.max_image_bytes >= 128U << 20);
    BOOST_TEST(info.memory >= info.max_image_bytes);
    BOOST_TEST(info.constant_memory >= 64U << 10);
    BOOST_TEST(info.local_memory >= 32U << 10);
    BOOST_TEST(info.multiprocessors >= 1U);
    for (int axis = 0; axis < 3; ++axis) {
        BOOST_TEST(info.max_group_size[axis] >= 1U);
        BOOST_TEST(info.max_group_size[axis] <= info.max_group_threads);
        BOOST_TEST(info.max_grid_size[axis] >= 65535U);
    }
}

BOOST_AUTO_TEST_CASE(its_backend_lists_the_same_properties_without_opening_it)
{
    const DeviceInfo opened = device().info();
    int matches = 0;
    for (const Backend& backend : runtime().backends())
        if (backend.name() == backend_of())
            for (const DeviceInfo& listed : backend.devices())
                matches += std::memcmp(&listed, &opened, sizeof(DeviceInfo)) == 0;
    BOOST_TEST(matches == 1);
}

BOOST_AUTO_TEST_CASE(its_selector_opens_the_same_hardware_as_a_separate_device)
{
    const DeviceInfo info = device().info();
    const Device again = open_device(info.selector);
    BOOST_TEST(std::string(again.info().name) == info.name);
    BOOST_TEST(again.get() != device().get());
}

BOOST_AUTO_TEST_CASE(memory_use_follows_images_and_host_buffers_but_not_views)
{
    const Device owner = open_device();
    const MemoryUse before = owner.memory_use();
    {
        const Image image = owner.create_image(Format::r16, {1024, 1024});
        const HostBuffer buffer = owner.create_host_buffer(3 << 20);
        const Image view = image.view({{}, {512, 512}});
        BOOST_TEST(owner.memory_use().device_bytes - before.device_bytes == 2U << 20);
        BOOST_TEST(owner.memory_use().pinned_bytes - before.pinned_bytes == 3U << 20);
    }
    owner.wait();
    BOOST_TEST(owner.memory_use().device_bytes == before.device_bytes);
    BOOST_TEST(owner.memory_use().pinned_bytes == before.pinned_bytes);
}

BOOST_AUTO_TEST_CASE(more_memory_than_there_is_is_refused)
{
    BOOST_TEST(refused(
        [] {
            device().create_image(Format::r32f, {1 << 20, 1 << 20});
        },
        Result::out_of_memory, {"memory"}));
    BOOST_TEST(refused(
        [] {
            device().default_queue().borrow_image(Format::r32f, {1 << 20, 1 << 20});
        },
        Result::out_of_memory));
    BOOST_TEST(refused([] { device().create_host_buffer(std::uint64_t{1} << 50); }, Result::out_of_memory,
                       {"memory"}));
}

BOOST_AUTO_TEST_CASE(objects_of_two_devices_do_not_mix)
{
    const Device& other = second_device();
    const Image image = device().create_image(Format::r32f, {4});
    const Image foreign = other.create_image(Format::r32f, {4});
    const HostBuffer foreign_buffer = other.create_host_buffer(16);
    const Queue queue = device().default_queue();
    BOOST_TEST(invalid([&] { basic("copy")(foreign, image); }, {"'source'", "device"}));
    BOOST_TEST(invalid([&] { basic("add").on(other.default_queue())(image); }, {"device"}));

    BOOST_TEST(invalid([&] { image.fill(1, other.default_queue()); }, {"device"}));
    BOOST_TEST(invalid([&] { image.upload_async(foreign_buffer); }, {"device"}));
    BOOST_TEST(invalid([&] { queue.signal(other.create_event()); }, {"device"}));
    BOOST_TEST(invalid([&] { device().create_sequence().add_fill(foreign, {1}); }, {"device"}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
