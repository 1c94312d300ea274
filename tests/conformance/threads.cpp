// Calls from several threads. Only the main thread asserts: Boost.Test is not thread-safe.
#include "suite.hpp"

#include "embedded/basics_knl.hpp"

#include <future>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(threads)

namespace {

constexpr int thread_count = 6;

template <class Work>
auto elsewhere(const Work& work)
{
    return std::async(std::launch::async, work).get();
}

void in_parallel(const std::function<void(int)>& work)
{
    std::vector<std::future<void>> running(thread_count);
    for (int index = 0; index < thread_count; ++index)
        running[index] = std::async(std::launch::async, work, index);
    for (std::future<void>& one : running)
        one.get();
}

} // namespace

BOOST_AUTO_TEST_CASE(create_launch_read_and_release_each_work_on_a_different_thread)
{
    Device owner = elsewhere([] { return open_device(); });
    Image image = elsewhere([&] { return owner.create_image(Format::r32f, {3}); });
    Kernel add = elsewhere([&] { return owner.create_program(embedded::basics_knl).kernel("add"); });
    elsewhere([&] { add(image, 4); });
    BOOST_TEST(same(elsewhere([&] { return image.download<double>(); }), {4, 4, 4}));
    elsewhere([&] { owner = {}; });
    elsewhere([&] { add = {}; });
    elsewhere([&] { image = {}; });
    BOOST_TEST(works());
}

BOOST_AUTO_TEST_CASE(threads_share_a_kernel_from_its_first_use_and_each_gets_its_own_result)
{
    const Kernel add =
        device()
            .create_program(embedded::basics_knl, "basics.knl", {.desc{.flags = ProgramDesc::lazy}})
            .kernel("add");
    std::vector<Values> results(thread_count);
    in_parallel([&](int index) {
        const Queue queue = index % 2 ? device().create_queue() : Queue();
        Values values(1025, 0);
        for (int round = 0; round < 20; ++round) {
            const Image image = device().create_image(Format::r32f, {1025});
            image.upload(values, {.queue = queue});
            add.on(queue)(image, index + 1);
            values = image.download<double>(queue);
        }
        results[index] = values;
    });
    for (int index = 0; index < thread_count; ++index)
        BOOST_TEST(same(results[index], Values(1025, 20 * (index + 1))));
}

BOOST_AUTO_TEST_CASE(launches_replays_and_waits_of_many_threads_on_one_queue_all_count)
{
    const Kernel add = basic("add");
    const Image total = device().create_image(Format::r32f, {65});
    const Event event = device().create_event();
    const Sequence sequence = device().create_sequence();
    sequence.add_launch(add, total, 1000);
    in_parallel([&](int) {
        for (int round = 0; round < 25; ++round) {
            add(total, 1);
            sequence.replay();
            device().default_queue().signal(event);
            if (round % 5 == 0)
                event.wait();
        }
    });
    BOOST_TEST(holds(total, Values(65, thread_count * 25 * 1001)));
}

BOOST_AUTO_TEST_CASE(a_thread_that_waits_does_not_hold_up_another_one_on_the_same_queue)
{
    const Queue queue = device().create_queue();
    BOOST_TEST(seen_while_busy(queue, [&]() -> bool {
        const auto waiting = std::async(std::launch::async, [&] { queue.wait(); });
        waiting.wait_for(std::chrono::milliseconds(2));
        return fails([&] { queue.wait(0); }, Result::timeout);
    }));
}

BOOST_AUTO_TEST_CASE(each_thread_has_its_own_error_text)
{
    const Kernel add = basic("add");
    std::uint32_t index = 0;
    BOOST_TEST(add.get()->find_parameter("mine", &index) == Result::not_found);
    const std::string theirs = elsewhere([&] {
        add.get()->find_parameter("theirs", &index);
        return std::string(add.get()->last_error());
    });
    BOOST_TEST(theirs.find("'theirs'") != std::string::npos);
    BOOST_TEST(std::string(device().get()->last_error()).find("'mine'") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
