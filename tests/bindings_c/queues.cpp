#include "api.hpp"

#include <thread>

namespace kernlight::test::flat {

BOOST_FIXTURE_TEST_SUITE(queues, OpenDevice)

/// Keeps the device's default queue busy for a second or so.
static void occupy(const OpenDevice& open)
{
    const bool on_cpu =
        from<knl_int64>(knl_device_number, open.device, KNL_DEVICE_KIND) == KNL_DEVICE_KIND_CPU;
    const knl_handle call = open.call_of("spin");
    ok(knl_call_set_image(call, "out", open.image(KNL_FORMAT_R32I, 1)));
    ok(knl_call_set_number(call, "rounds", on_cpu ? 1e9 : 2e8));
    ok(knl_call_launch(call, 0));
}

BOOST_AUTO_TEST_CASE(a_wait_times_out_and_ends_when_its_handle_is_closed)
{
    const knl_handle event = from(knl_event_create, device);
    occupy(*this);
    ok(knl_event_signal(event, 0));
    BOOST_TEST(from<int>(knl_event_poll, event) == 0);
    BOOST_TEST(is_failure(knl_wait(device, 0), KNL_ERROR_KIND_TIMEOUT));
    BOOST_TEST(is_failure(knl_wait(event, 60), KNL_ERROR_KIND_TIMEOUT, {"60 ms"}));

    knl_status status = KNL_OK;
    std::thread waiter([&] { status = knl_wait(event, KNL_FOREVER); });
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    ok(knl_close(event));
    waiter.join();
    // On a busy machine the waiter may only start after the close.
    BOOST_TEST((is_failure(status, KNL_ERROR_KIND_ABORTED, {"closed"}) ||
                is_failure(status, KNL_ERROR_KIND_BAD_HANDLE)));
    ok(knl_wait(device, KNL_FOREVER));
}

BOOST_AUTO_TEST_CASE(registered_memory_is_finished_with_when_its_handle_is_closed)
{
    const knl_handle picture = row({7});
    std::vector<float> memory(2);
    const knl_handle buffer = from(knl_buffer_register, device, memory.data(), 8);
    const knl_handle sequence = from(knl_sequence_create, device);
    ok(knl_sequence_add_download(sequence, picture, buffer, 4, 0, 0, nullptr));
    occupy(*this);
    ok(knl_download_async(picture, 0, buffer, KNL_TYPE_NONE, KNL_CHANNELS_SAME, 0, 0, 0));
    ok(knl_sequence_replay(sequence, device));
    ok(knl_close(buffer));
    BOOST_TEST(memory == (std::vector<float>{7, 7}));
    BOOST_TEST(
        is_failure(knl_sequence_replay(sequence, 0), KNL_ERROR_KIND_BAD_HANDLE, {"registered buffer"}));

    ok(knl_close(sequence));

    memory = {0, 0};
    const knl_handle again = from(knl_buffer_register, device, memory.data(), 8);
    occupy(*this);
    ok(knl_download_async(picture, 0, again, KNL_TYPE_NONE, KNL_CHANNELS_SAME, 0, 0, 0));
    ok(knl_close(device));
    BOOST_TEST(memory[0] == 7);
}

BOOST_AUTO_TEST_CASE(closing_registered_memory_leaves_a_kernels_fault_to_the_next_wait)
{
    const knl_handle picture = row({7});
    float memory = 0;
    const knl_handle buffer = from(knl_buffer_register, device, &memory, 4);
    const knl_handle call = call_of("stray");
    ok(knl_call_set_image(call, "out", picture));
    ok(knl_call_launch(call, 0));
    ok(knl_download_async(picture, 0, buffer, KNL_TYPE_NONE, KNL_CHANNELS_SAME, 0, 0, 0));
    ok(knl_close(buffer));
    BOOST_TEST(is_failure(knl_wait(device, KNL_FOREVER), KNL_ERROR_KIND_KERNEL, {"stray", "'out'"}));
}

BOOST_AUTO_TEST_CASE(an_event_orders_two_queues_and_times_them)
{
    const knl_handle queue = from(knl_queue_create, device);
    const knl_handle start = from(knl_event_create, device);
    const knl_handle finish = from(knl_event_create, device);
    const knl_handle out = row({0});
    const knl_handle call = scaling(row({4}), out, 2);
    ok(knl_call_prepare(call));
    ok(knl_event_signal(start, 0));
    occupy(*this);
    ok(knl_call_launch(call, 0));
    ok(knl_event_signal(finish, 0));
    ok(knl_queue_wait_for(queue, finish));
    const knl_handle between = from(knl_queue_borrow_image, device, queue, KNL_FORMAT_R32F, 1, 1, 1);
    ok(knl_image_copy(between, queue, out));
    BOOST_TEST(pixels(between, queue) == Doubles{8});
    BOOST_TEST(from<double>(knl_event_elapsed, start, finish) > 0);
    BOOST_TEST(is_refusal(knl_event_signal(start, from(knl_queue_create, from(knl_device_open, "", 0, 0))),
                          {"another device"}));
}

BOOST_AUTO_TEST_CASE(a_sequence_replays_and_takes_changes)
{
    const knl_handle buffer = from(knl_buffer_create, device, 16);
    const knl_handle in = row({0});
    const knl_handle out = row({0});
    const knl_handle copy = row({0});
    const knl_handle call = scaling(in, out, 2);
    const knl_handle sequence = from(knl_sequence_create, device);
    const double nine = 9;
    ok(knl_sequence_add_upload(sequence, in, buffer, 0, 0, 0, nullptr));
    const int step = from<int>(knl_sequence_add_call, sequence, call);
    ok(knl_sequence_add_copy(sequence, copy, out, nullptr));
    ok(knl_sequence_add_download(sequence, copy, buffer, 4, 0, 0, nullptr));
    BOOST_TEST(from<int>(knl_sequence_add_fill, sequence, out, &nine, 1) == 4);
    const auto replayed = [&](float value) {
        ok(knl_buffer_write(buffer, 0, &value, 4));
        ok(knl_sequence_replay(sequence, 0));
        ok(knl_wait(device, KNL_FOREVER));
        ok(knl_buffer_read(buffer, 4, &value, 4));
        return value;
    };
    ok(knl_call_set_number(call, "gain", 5));
    BOOST_TEST(replayed(3) == 6);
    ok(knl_sequence_update(sequence, step, call, "gain"));
    BOOST_TEST(
        is_refusal(knl_sequence_update(sequence, step, call_of("numbers"), "small"), {"step 1", "numbers"}));
    BOOST_TEST(is_refusal(knl_sequence_update(sequence, 0, call, "gain"), {"step 0"}));
    const knl_handle other = row({0});
    ok(knl_sequence_replace(sequence, copy, other));
    BOOST_TEST(replayed(4) == 20);
    BOOST_TEST(pixels(other) == Doubles{20});
    BOOST_TEST(pixels(out) == Doubles{9});
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test::flat
