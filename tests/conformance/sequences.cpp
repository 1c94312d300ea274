// Recorded work and its replay.
#include "suite.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(sequences)

BOOST_AUTO_TEST_CASE(recorded_steps_run_in_order_at_each_replay_and_not_before)
{
    const HostBuffer in = device().create_host_buffer(8);
    const HostBuffer out = device().create_host_buffer(8);
    const Image result = row_of(Format::r32f, {-1, -1});
    const Sequence sequence = device().create_sequence();
    {
        const Image raw = device().create_image(Format::r32f, {2});
        const Image dark = device().create_image(Format::r32f, {2});
        BOOST_TEST(sequence.add_upload(raw, in) == 0U);
        BOOST_TEST(sequence.add_fill(dark, {1}) == 1U);
        BOOST_TEST(sequence.add_launch(basic("flat_field"), raw, dark, raw, 2) == 2U);
        BOOST_TEST(sequence.add_copy(result, raw) == 3U);
        BOOST_TEST(sequence.add_download(result, out) == 4U);
    }
    BOOST_TEST(holds(result, {-1, -1}));
    for (const float value : {5.0F, 8.0F}) {
        in.data<float>()[1] = value;
        sequence.replay();
        device().wait();
        BOOST_TEST(out.data<float>()[0] == -2);
        BOOST_TEST(out.data<float>()[1] == 2 * (value - 1));
    }
}

BOOST_AUTO_TEST_CASE(a_changed_argument_holds_only_for_later_replays)
{
    const Image total = row_of(Format::r32f, {0});
    const Sequence sequence = device().create_sequence();
    const std::uint32_t step = sequence.add_launch(basic("add"), total);
    keep_busy(device().default_queue());
    sequence.replay();
    sequence.set_argument(step, 1, 10.0F);
    sequence.replay();
    sequence.set_argument(step, 1, 100);
    sequence.replay();
    sequence.add_fill(total, {0});
    BOOST_TEST(holds(total, {111}));
}

BOOST_AUTO_TEST_CASE(a_replaced_image_or_buffer_takes_over_in_every_step)
{
    const Image first = row_of(Format::r32f, {0});
    const Image second = row_of(Format::r32f, {50});
    const HostBuffer ring[] = {device().create_host_buffer(4), device().create_host_buffer(4)};
    const Sequence sequence = device().create_sequence();
    sequence.add_launch(basic("add"), first, 1);
    sequence.add_launch(basic("add"), first, 2);
    sequence.add_download(first, ring[0]);
    keep_busy(device().default_queue());
    sequence.replay();
    sequence.replace(first, second);
    sequence.replace(ring[0], ring[1]);
    sequence.replay();
    BOOST_TEST(holds(first, {3}));
    BOOST_TEST(*ring[0].data<float>() == 3);
    BOOST_TEST(*ring[1].data<float>() == 53);
    BOOST_TEST(refused([&] { sequence.replace(first, second); }, Result::not_found));
}

BOOST_AUTO_TEST_CASE(a_replay_runs_after_the_one_before_also_on_another_queue)
{
    const Queue slow = device().create_queue();
    const Queue idle = device().create_queue();
    const Image image = device().create_image(Format::r32f, {1});
    const Sequence sequence = device().create_sequence();
    sequence.add_launch(basic("add"), image);
    keep_busy(slow);
    image.fill(10, slow);
    sequence.replay(slow);
    sequence.replay(idle);
    BOOST_TEST(same(values_of(image, idle), {12}));
    slow.wait();
}

BOOST_AUTO_TEST_CASE(a_refused_change_leaves_the_sequence_as_it_was)
{
    const Image source = row_of(Format::r32f, {1, 2});
    const Image target = device().create_image(Format::r32f, {2});
    const Image longer = device().create_image(Format::r32f, {3});
    const HostBuffer buffer = device().create_host_buffer(16);
    const Sequence sequence = device().create_sequence();
    sequence.add_launch(basic("add"), source, 10);
    sequence.add_copy(target, source);

    BOOST_TEST(invalid([&] { sequence.add_launch(basic("add"), target, target); }, {"'step'"}));
    BOOST_TEST(invalid([&] { sequence.add_copy(target, longer); }, {"2x1", "3x1"}));
    BOOST_TEST(invalid([&] { sequence.add_fill(target.read_only(), {0}); }, {"read-only"}));
    BOOST_TEST(invalid([&] { sequence.add_upload(target, buffer, {.type = Type::f64}); }));
    BOOST_TEST(invalid([&] { sequence.add_download(target, buffer, {.row_pitch = -8}); }));
    BOOST_TEST(invalid([&] { sequence.set_argument(0, 1, source); }, {"'step'"}));
    BOOST_TEST(invalid([&] { sequence.set_argument(0, 2, 1); }));
    BOOST_TEST(invalid([&] { sequence.set_argument(1, 0, 1); }));
    BOOST_TEST(invalid([&] { sequence.set_argument(2, 0, 1); }));
    // The launch could take it, but the copy cannot.
    BOOST_TEST(invalid([&] { sequence.replace(source, longer); }, {"3x1"}));

    BOOST_TEST(sequence.add_launch(basic("add"), target, 100) == 2U);
    sequence.replay();
    BOOST_TEST(holds(target, {111, 112}));
    BOOST_TEST(holds(longer, {0, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_store_outside_in_a_replay_is_reported_by_its_queue)
{
    const Queue queue = device().create_queue();
    const Sequence sequence = device().create_sequence();
    sequence.add_launch(basic("put").over({1}), device().create_image(Format::r32f, {4}), 77, 0, 0);
    sequence.replay(queue);
    BOOST_TEST(fails([&] { queue.wait(); }, Result::kernel_error, {"put", "'canvas'", "77"}));
    BOOST_TEST(works());
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
