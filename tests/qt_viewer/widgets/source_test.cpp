#include "shown.hpp"

#include <random>

using namespace kernlight;
using namespace kernlight::test;

namespace {

struct Source {
    std::shared_ptr<FrameSource> source = FrameSource::create();

    Frame delivered() const
    {
        BOOST_TEST_REQUIRE(source->flush(patience));
        return source->latest();
    }
    /// From now on only a flush delivers.
    void holdBack() const
    {
        source->setMaximumRate(0.01);
        source->clear();
        delivered();
    }
};

std::vector<double> pixelsOf(const Frame& frame)
{
    return frame.image().download<double>();
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(frame_source, Source)

BOOST_AUTO_TEST_CASE(the_newest_frame_is_delivered_and_the_rest_are_counted_as_dropped)
{
    holdBack();
    const Image image = filled(0, Format::r16, {1});
    for (int value = 1; value <= 50; ++value) {
        image.fill(value);
        source->submit(image, {}, value / 4.0);
    }
    image.fill(999);
    const Frame frame = delivered();
    BOOST_TEST(pixelsOf(frame) == std::vector{50.0});
    BOOST_TEST((frame.number == 50 && frame.time == 12.5 && frame.dropped == 49));
    const FrameCounts counts = source->counts();
    BOOST_TEST((counts.submitted == 50 && counts.delivered == 1 && counts.dropped == 49));
    BOOST_TEST(fails([&] { frame.image().fill(1); }, Result::invalid_argument, {"read-only"}));
}

BOOST_AUTO_TEST_CASE(a_held_frame_keeps_its_pixels_and_outlives_its_source)
{
    const Queue queue = device().create_queue();
    std::vector<Frame> held;
    for (int value = 0; value < 30; ++value) {
        source->produce(Format::r8, {1}, queue, [&](const Image& image) { image.fill(value, queue); });
        if (value % 3 == 0)
            held.push_back(delivered());
    }
    source.reset();
    for (const Frame& frame : held)
        BOOST_TEST(pixelsOf(frame) == std::vector{static_cast<double>(frame.number - 1)});
}

BOOST_AUTO_TEST_CASE(a_bad_submission_names_its_fault_and_changes_nothing)
{
    const Image small = filled(7, Format::r8, {1});
    source->submit(small);
    const auto refused = [](const std::function<void()>& action, std::string_view words) {
        return fails(action, Result::invalid_argument, {words});
    };
    const std::array<uchar, 3> bytes{};
    BOOST_TEST(fails([&] { source->submit(filled(0, Format::bytes)); }, Result::not_supported, {"r8"}));
    BOOST_TEST(refused([&] { source->submit(Image()); }, "empty"));
    BOOST_TEST(refused([&] { source->submit(small, open_device().create_queue()); }, "different devices"));
    BOOST_TEST(refused([&] { source->submit(HostFrame{bytes.data(), 3, Format::r16, {2}}); }, "3"));
    BOOST_TEST(refused([&] { source->submitChannels({small, pattern()}); }, "channel 1 is 7x5 r8"));
    BOOST_TEST(refused([&] { source->submitConstant(std::vector(9, small)); }, "1 to 8"));
    BOOST_TEST(refused([&] { source->submitSlice(0, small); }, "beginVolume"));
    BOOST_TEST(refused([&] { source->beginVolume(device(), Format::r8, {0}); }, "0"));
    BOOST_TEST(refused([&] { source->setMaximumRate(0); }, "rate"));
    const auto giveUp = [](const Image& image) {
        image.fill(1);
        throw Error(Result::invalid_argument, "unplugged");
    };
    BOOST_TEST(
        refused([&] { source->produce(Format::r8, {1}, device().default_queue(), giveUp); }, "unplugged"));
    BOOST_TEST(pixelsOf(delivered()) == std::vector{7.0});
    BOOST_TEST(source->counts().submitted == 1U);

    source->beginVolume(device(), Format::r8, {1, 1, 4});
    BOOST_TEST(refused([&] { source->submitSlice(4, small); }, "0 to 3"));
    BOOST_TEST(refused([&] { source->submitSlice(0, pattern()); }, "7x5 r8"));
}

BOOST_AUTO_TEST_CASE(a_fault_of_the_producers_kernel_is_left_for_the_producer)
{
    const Queue queue = device().create_queue();
    const Kernel stray =
        device().create_program("kernel void stray(Image out) { store(out, at(5, 0, 0), 1); }").kernel();
    source->produce(Format::r8, {1}, queue, [&](const Image& image) { stray.on(queue)(image); });
    BOOST_TEST(delivered().number == 1U);
    BOOST_TEST(fails([&] { queue.wait(); }, Result::kernel_error, {"stray"}));
}

BOOST_AUTO_TEST_CASE(a_growing_volume_tells_which_slices_changed_and_drops_only_replaced_ones)
{
    holdBack();
    source->beginVolume(device(), Format::r8, {1, 1, 6});
    source->submitSlice(5, filled(9, Format::r8, {1}));
    const Frame first = delivered();
    for (const uchar z : std::array<uchar, 4>{1, 4, 2, 1})
        source->submitSlice(z, HostFrame{&z, 1, Format::r8, {1}});
    const Frame second = delivered();
    BOOST_TEST(pixelsOf(first) == (std::vector<double>{0, 0, 0, 0, 0, 9}));
    BOOST_TEST(pixelsOf(second) == (std::vector<double>{0, 1, 2, 0, 4, 9}));
    BOOST_TEST((second.changedSince(first.number) == std::vector<SliceRange>{{1, 2}, {4, 1}}));
    BOOST_TEST((second.changedSince(0) == std::vector<SliceRange>{{0, 6}}));
    BOOST_TEST(second.changedSince(second.number).empty());
    BOOST_TEST((source->counts().delivered == 5 && source->counts().dropped == 1));

    source->beginVolume(device(), Format::r8, {1, 1, 6});
    BOOST_TEST(pixelsOf(delivered()) == std::vector<double>(6));
    BOOST_TEST((delivered().changedSince(second.number) == std::vector<SliceRange>{{0, 6}}));
}

BOOST_AUTO_TEST_CASE(every_volume_has_all_slices_so_far_however_its_forerunners_were_held)
{
    constexpr std::size_t depth = 9;
    source->beginVolume(device(), Format::r16, {1, 1, depth});
    const Image slice = filled(0, Format::r16, {1});
    std::vector<double> expected(depth);
    std::array<std::pair<Frame, std::vector<double>>, 3> held;
    std::minstd_rand random(std::random_device{}());
    for (int value = 1; value <= 100; ++value) {
        const std::size_t z = random() % depth;
        slice.fill(expected[z] = value);
        source->submitSlice(static_cast<qint64>(z), slice);
        if (value % 2 == 1)
            continue;
        auto& [frame, pixels] = held[random() % held.size()];
        BOOST_TEST((!frame || pixelsOf(frame) == pixels));
        frame = delivered();
        pixels = expected;
        BOOST_TEST(pixelsOf(frame) == expected);
    }
}

BOOST_AUTO_TEST_SUITE_END()
