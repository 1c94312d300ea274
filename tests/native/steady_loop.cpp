// A camera's frame loop, once it has warmed up.
#include "counted_new.hpp"
#include "suite.hpp"

#include "embedded/offset_knl.hpp"

namespace kernlight::test {

namespace {

/// A fixture. Frame n holds n, and the loop makes (2n + 1) n of it.
class FrameLoop {
public:
    FrameLoop()
    {
        sequence_.add_launch(scale_, corrected_, results_[0], pixels, 0.0F);
        sequence_.add_download(results_[0], shown_[0]);
        run(20);
    }

    /// Allocates nothing itself, and so only counts the frames that were wrong.
    void run(int frames)
    {
        for (int index = 0; index < frames; ++index)
            wrong_frames += !next_frame();
    }

    int wrong_frames = 0;

private:
    static constexpr Extent extent{256, 128};
    static constexpr int pixels = extent.width * extent.height;

    static Image image() { return device().create_image(Format::r32f, extent); }
    static HostBuffer buffer() { return device().create_host_buffer(pixels * sizeof(float)); }

    bool next_frame()
    {
        const int slot = frame_ & 1;
        const auto value = static_cast<float>(++frame_);
        queue_.signal(start_);
        if (slot) {
            std::fill_n(camera_.data<float>(), pixels, value);
            raw_.upload_async(camera_);
        } else {
            std::ranges::fill(host_, value);
            raw_.upload(host_);
        }
        {
            const Image doubled = queue_.borrow_image(Format::r32f, extent);
            scale_(raw_, doubled, pixels, 2.0F);
            offset_(doubled, corrected_, 1.0F);
        }
        sequence_.set_argument(0, 3, value);
        sequence_.replay();
        sequence_.replace(results_[slot], results_[!slot]);
        sequence_.replace(shown_[slot], shown_[!slot]);
        queue_.signal(end_);
        end_.wait();
        results_[slot].download_to(host_);
        queue_.wait();
        const float expected = (2 * value + 1) * value;
        return end_.milliseconds_since(start_) >= 0 && std::ranges::count(host_, expected) == pixels &&
               shown_[slot].data<float>()[pixels - 1] == expected;
    }

    Queue queue_ = device().default_queue();
    Kernel scale_ = common("scale").over({pixels});
    Kernel offset_ = device().create_program(embedded::offset_knl, "offset.knl").kernel();
    Sequence sequence_ = device().create_sequence();
    Event start_ = device().create_event();
    Event end_ = device().create_event();
    std::vector<float> host_ = std::vector<float>(pixels);
    HostBuffer camera_ = buffer();
    HostBuffer shown_[2] = {buffer(), buffer()};
    Image raw_ = image();
    Image corrected_ = image();
    Image results_[2] = {image(), image()};
    int frame_ = 0;
};

boost::test_tools::assertion_result can_count(boost::unit_test::test_unit_id test)
{
    return runs_if(counts_allocations(), test, "the sanitizer owns operator new");
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(steady_loop, FrameLoop)

BOOST_AUTO_TEST_CASE(it_holds_no_more_device_or_pinned_memory)
{
    const MemoryUse before = device().memory_use();
    run(200);
    const MemoryUse after = device().memory_use();
    BOOST_TEST(after.device_bytes == before.device_bytes);
    BOOST_TEST(after.pinned_bytes == before.pinned_bytes);
    BOOST_TEST(wrong_frames == 0);
}

BOOST_AUTO_TEST_CASE(it_never_calls_operator_new, *boost::unit_test::precondition(can_count))
{
    const std::size_t before = allocation_count();
    run(200);
    const std::size_t after = allocation_count();
    device().create_event();
    const bool sees_the_plug_in = allocation_count() > after;
    BOOST_TEST(after - before == 0U);
    BOOST_TEST(sees_the_plug_in);
    BOOST_TEST(wrong_frames == 0);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
