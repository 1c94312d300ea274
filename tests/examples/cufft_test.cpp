#include "native/suite.hpp"
#include "run.hpp"

using namespace kernlight::test;

namespace {

boost::test_tools::assertion_result can_run_cufft(boost::unit_test::test_unit_id test)
{
    return on_cuda(test) && runs_if(KERNLIGHT_HAS_CUFFT, test, "the build found no cuFFT");
}

} // namespace

BOOST_AUTO_TEST_CASE(cufft_finds_the_wave_that_a_kernel_drew, *boost::unit_test::precondition(can_run_cufft))
{
    const Outcome outcome = run("kernlight-example-cufft");
    BOOST_TEST(outcome.status == 0, outcome.errors);
    BOOST_TEST(outcome.output == "peak of 1.000 at 5, 12\n");
}
