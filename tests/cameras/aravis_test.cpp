// The Aravis driver, on that library's fake device alone.
#include "sources.hpp"

using namespace kernlight;
using namespace kernlight::test;

namespace {

boost::test_tools::assertion_result aravis_is_built(boost::unit_test::test_unit_id test)
{
    return runs_if(has_fake_aravis(), test, "it needs a build tree with Aravis, and without TSan");
}

Camera fake_camera(const std::string& fault)
{
    has_fake_aravis();
    Camera camera = open_camera("fake_aravis:" + fault);
    camera.set("AcquisitionFrameRate", 200);
    return camera;
}

} // namespace

BOOST_AUTO_TEST_SUITE(aravis, *boost::unit_test::precondition(aravis_is_built))

BOOST_AUTO_TEST_CASE(its_features_are_those_of_the_cameras_description)
{
    const Camera camera = fake_camera("sound");
    BOOST_TEST(std::string(camera.info().vendor) == "Aravis");
    BOOST_TEST(std::string(camera.info().serial) == "serial 7");
    camera.set("ExposureTime", 2500);
    BOOST_TEST(camera.feature("ExposureTimeAbs").number == 2500);
    BOOST_TEST(camera.feature("Width").maximum == 2048);
    BOOST_TEST(std::string(camera.feature("Width").category) == "ImageFormatControl");
    BOOST_TEST(std::string(camera.feature("TriggerSource").choices) == "Line0|Software");
    BOOST_TEST(!(camera.feature("SensorWidth").flags & FeatureInfo::writable));
    BOOST_TEST(!camera.has("AcquisitionStart"));
    camera.execute("TriggerSoftware");
}

BOOST_AUTO_TEST_CASE(a_frame_has_the_region_and_the_format_that_were_set)
{
    const Camera camera = fake_camera("sound");
    camera.set("Width", 64);
    camera.set("Height", 8);
    camera.set("AcquisitionMode", "SingleFrame");
    for (const auto& [format, bytes] :
         {std::pair{"RGB8", 3U}, {"Mono16", 2U}, {"BayerGB8", 1U}, {"Mono8", 1U}}) {
        camera.set("PixelFormat", format);
        camera.start();
        const CameraFrame frame = next_frame(camera);
        BOOST_TEST(frame.layout().bytes == bytes * 64 * 8);
        // The fake's picture is a diagonal ramp.
        const auto* const pixels = frame.data<std::uint8_t>();
        if (std::string(format) == "Mono8")
            BOOST_TEST(pixels[64 * 5 + 3] == (frame.info().number + 5 + 3) % 255);
        BOOST_TEST(!camera.grab(long_wait_ms));
        camera.stop();
    }
}

BOOST_AUTO_TEST_CASE(a_frame_with_too_few_bytes_is_not_handed_out)
{
    const Camera camera = fake_camera("short");
    camera.start({}, 2);
    BOOST_TEST(counts_when(camera, [](const CameraCounts& now) { return now.incomplete >= 3; }).whole == 0U);
    BOOST_TEST(fails([&] { camera.grab(0); }, Result::timeout, {"too few bytes"}));
}

BOOST_AUTO_TEST_CASE(a_lost_connection_is_a_camera_that_has_vanished)
{
    const Camera camera = fake_camera("vanishing");
    camera.start();
    BOOST_TEST(fails([&] { camera.grab(long_wait_ms); }, Result::unavailable, {"vanished"}));
    camera.stop();
}

BOOST_AUTO_TEST_SUITE_END()
