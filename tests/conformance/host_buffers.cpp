// Pinned memory and asynchronous transfers.
#include "suite.hpp"

#include <span>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(host_buffers)

BOOST_AUTO_TEST_CASE(a_new_buffer_is_all_zeros_also_in_memory_that_was_used)
{
    std::fill_n(device().create_host_buffer(1025).data<char>(), 1025, 1);
    const HostBuffer buffer = device().create_host_buffer(1025);
    BOOST_TEST(buffer.byte_count() == 1025U);
    BOOST_TEST(std::ranges::count(std::span(buffer.data<char>(), 1025), 0) == 1025);
}

BOOST_AUTO_TEST_CASE(the_callers_own_memory_serves_at_any_alignment)
{
    std::vector<float> in{-1, 1, 2, 3, -1};
    std::vector<float> out(5, -1);
    const HostBuffer source = device().register_host_buffer(&in[1], 12);
    const HostBuffer target = device().register_host_buffer(&out[1], 12);
    BOOST_TEST(source.data<float>() == &in[1]);
    BOOST_TEST(source.byte_count() == 12U);

    const Image image = device().create_image(Format::r32f, {3});
    for (const float first : {1.0F, 5.0F}) {
        in[1] = first;
        image.upload_async(source);
        basic("add")(image, 10);
        image.download_async(target);
        device().wait();
        BOOST_TEST(same({out.begin(), out.end()}, {-1, first + 10, 12, 13, -1}));
    }
}

BOOST_AUTO_TEST_CASE(memory_can_be_registered_again_after_its_release)
{
    std::vector<std::uint8_t> memory(100'000);
    const Image image = device().create_image(Format::r8, {100'000});
    for (const int value : {1, 2, 3}) {
        image.fill(value);
        image.download_async(device().register_host_buffer(memory.data(), memory.size()));
        device().wait();
        BOOST_TEST(std::ranges::count(memory, value) == 100'000);
    }
}

BOOST_AUTO_TEST_CASE(an_upload_reads_what_a_download_that_is_still_queued_will_write)
{
    std::vector<std::uint8_t> own(65);
    const Image first = device().create_image(Format::r8, {65});
    const Image second = device().create_image(Format::r8, {65});
    for (int value = 7; const HostBuffer& buffer :
                        {device().create_host_buffer(65), device().register_host_buffer(own.data(), 65)}) {
        first.fill(++value);
        keep_busy(device().default_queue());
        first.download_async(buffer);
        second.upload_async(buffer);
        BOOST_TEST(holds(second, Values(65, value)));
    }
}

BOOST_AUTO_TEST_CASE(a_queued_transfer_returns_while_the_queue_is_busy)
{
    const Queue queue = device().create_queue();
    const Event before = device().create_event();
    const Image image = device().create_image(Format::r8, {1025, 65});
    const HostBuffer buffer = device().create_host_buffer(pixel_count(image.extent()));
    BOOST_TEST(seen_while_busy(queue, [&] {
        queue.signal(before);
        image.upload_async(buffer, queue);
        image.download_async(buffer, queue);
        return !before.done();
    }));
}

BOOST_AUTO_TEST_CASE(a_queued_transfer_keeps_its_buffer_alive)
{
    const Image image = device().create_image(Format::r8, {65});
    keep_busy(device().default_queue());
    for (const int value : {7, 9}) {
        const HostBuffer buffer = device().create_host_buffer(65);
        std::fill_n(buffer.data<char>(), 65, value);
        if (value == 7)
            image.upload_async(buffer);
    }
    BOOST_TEST(holds(image, Values(65, 7)));
}

BOOST_AUTO_TEST_CASE(an_empty_or_short_buffer_is_refused)
{
    const Image image = device().create_image(Format::r16, {10, 7});
    const HostBuffer buffer = device().create_host_buffer(139);
    char byte = 0;
    BOOST_TEST(invalid([] { device().create_host_buffer(0); }));
    BOOST_TEST(invalid([&] { device().register_host_buffer(&byte, 0); }));
    BOOST_TEST(invalid([&] { image.upload_async(buffer); }, {"139", "140"}));
    BOOST_TEST(invalid([&] { image.download_async(buffer); }, {"139", "140"}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
