// A wild write, after which CUDA is of no more use to the process. On an H100 with driver 580, the next
// OpenGL program on that GPU then hung too (Xid 109), so this runs only when asked for.
#include "suite.hpp"

#include <cstdlib>

namespace kernlight::test {

namespace {

boost::test_tools::assertion_result is_asked_for(boost::unit_test::test_unit_id test)
{
    return runs_if(is_cuda() && std::getenv("KERNLIGHT_TEST_FAULTS"), test,
                   "needs KERNLIGHT_TEST_FAULTS=1, and an NVIDIA GPU that nothing else uses");
}

} // namespace

BOOST_AUTO_TEST_CASE(a_lost_device_repeats_its_first_fault_and_releases_stay_safe,
                     *boost::unit_test::precondition(is_asked_for))
{
    const Device owner = open_device();
    const Image image = owner.create_image(Format::r32i, {64});
    const HostBuffer buffer = owner.create_host_buffer(256);
    const Event event = owner.create_event();
    const Sequence sequence = owner.create_sequence();
    const Kernel wild =
        owner.create_program("__global__ void wild(int* out, long long far) { out[far] = 1; }", "wild.cu")
            .kernel();
    sequence.add_launch(wild, image, 0);
    sequence.replay();

    wild(image, std::int64_t{1} << 42);
    const std::function<void()> calls[] = {
        [&] { owner.wait(); },
        [&] { wild(image, 0); },
        [&] { image.download<int>(); },
        [&] { image.upload_async(buffer); },
        [&] { owner.create_image(Format::r8, {1}); },
        [&] { event.wait(); },
        [&] { sequence.replay(); },
    };
    for (const auto& call : calls)
        BOOST_TEST(fails(call, Result::device_lost, {"ILLEGAL_ADDRESS", "new process"}));
}

} // namespace kernlight::test
