// The real backends on a machine whose drivers offer nothing. A program of its own, because a driver reads
// these variables once.
#include "support/helpers.hpp"

#include <kernlight/fallback_note.hpp>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(missing_driver)

BOOST_AUTO_TEST_CASE(each_backend_says_what_is_missing_and_no_device_opens)
{
    const TemporaryFolder no_drivers;
    set_environment("OCL_ICD_VENDORS", no_drivers.path());
    set_environment("OCL_ICD_FILENAMES", "");
    set_environment("CUDA_VISIBLE_DEVICES", "-1");
    const char* const cure = CUDA_BACKEND_BUILT ? "NVIDIA driver" : "CUDA Toolkit";

    BOOST_TEST(fails([] { open_device("opencl:0"); }, Result::unavailable, {"OpenCL"}));
    BOOST_TEST(fails([] { open_device("cuda"); }, Result::unavailable, {"cuda", cure}));
    BOOST_TEST(fails([] { open_device("best"); }, Result::unavailable, {"OpenCL", cure}));
    for (const Backend& backend : runtime().backends()) {
        BOOST_TEST(backend.devices().empty());
        BOOST_TEST(fails([&] { backend.open_device(0); }, Result::unavailable, {backend.absence()}));
    }

    const std::string note =
        fallback_note({.selector = "opencl:1", .name = "T400", .vendor = "NVIDIA Corporation"});
    BOOST_TEST((note.starts_with("T400 runs through OpenCL, as opencl:1") && note.find(cure) != note.npos),
               note);
    BOOST_TEST(fallback_note({.selector = "opencl:1", .vendor = "Intel"}).empty());
    BOOST_TEST(fallback_note({.selector = "cuda:0", .vendor = "NVIDIA"}).empty());
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
