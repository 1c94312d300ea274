// The simulated camera, and through it the core library's loader, checks and counting.
#include "sources.hpp"

#include <kernlight/support/text.hpp>

#include <cmath>
#include <cstring>
#include <numeric>

using namespace kernlight;
using namespace kernlight::test;

namespace {

/// It takes a frame whenever a buffer is free.
Camera small_simulation(int width = 16, int height = 4)
{
    Camera camera = open_camera("simulated");
    camera.set("Width", width);
    camera.set("Height", height);
    camera.set("AcquisitionFrameRateEnable", false);
    return camera;
}

/// Sample `index` of a grey or Bayer frame, by the words of PFNC and GigE Vision.
unsigned sample_at(const std::uint8_t* bytes, const std::string& depth, unsigned index)
{
    const auto bits = static_cast<unsigned>(std::stoi(depth));
    if (depth.ends_with("Packed")) {
        const std::uint8_t* const pair = bytes + std::size_t{index} / 2 * 3;
        return index % 2 ? pair[2] << (bits - 8) | pair[1] >> 4 : pair[0] << (bits - 8) | (pair[1] & 15);
    }
    const unsigned stored = depth.ends_with('p') || bits == 8 ? bits : 16;
    unsigned value = 0;
    for (unsigned bit = 0, at = index * stored; bit < stored; ++bit, ++at)
        value |= (bytes[at / 8] >> at % 8 & 1U) << bit;
    return value;
}

double mean_of(const Camera& camera)
{
    camera.start({}, 2);
    const CameraFrame frame = next_frame(camera);
    camera.stop();
    const std::span pixels(frame.data<std::uint16_t>(), frame.layout().bytes / 2);
    return std::accumulate(pixels.begin(), pixels.end(), 0.0) / static_cast<double>(pixels.size());
}

/// Each frame's number, and how many were missed before it.
std::string numbers_until_the_end(const Camera& camera, int frames)
{
    camera.set("AcquisitionMode", "MultiFrame");
    camera.set("AcquisitionFrameCount", frames);
    camera.start({}, 2);
    std::string numbers;
    while (const CameraFrame frame = camera.grab(long_wait_ms))
        numbers += std::string(frame.info().missed, '-') + std::to_string(frame.info().number) + " ";
    return numbers;
}

} // namespace

BOOST_AUTO_TEST_SUITE(simulated)

BOOST_AUTO_TEST_CASE(a_list_has_it_and_tells_of_a_broken_plug_in_but_not_of_a_hidden_one)
{
    const TemporaryFolder folder;
    for (const char* name : {"broken.so", "broken.dll", "hidden.so", "hidden.dll"})
        folder.write(std::string("kernlight_camera_") + name, "no library");
    const std::string hidden = support::environment("KERNLIGHT_HIDE_CAMERAS");
    BOOST_TEST_REQUIRE(hidden == "aravis");
    set_environment("KERNLIGHT_HIDE_CAMERAS", hidden + ",hidden");
    set_environment("KERNLIGHT_CAMERA_PATH", folder.path());
    const std::vector<CameraInfo> cameras = list_cameras();
    BOOST_TEST(fails([] { open_camera("broken:1"); }, Result::unavailable, {"kernlight_camera_broken"}));
    BOOST_TEST(
        fails([] { open_camera("hidden"); }, Result::not_found, {"broken, folder, replay, simulated."}));
    set_environment("KERNLIGHT_CAMERA_PATH", "");
    set_environment("KERNLIGHT_HIDE_CAMERAS", hidden);

    BOOST_TEST_REQUIRE(cameras.size() == 2U);
    BOOST_TEST(cameras[0].source == "broken");
    BOOST_TEST(std::string(cameras[0].problem).starts_with("cannot load the plug-in"));
    BOOST_TEST(cameras[1].source == "simulated");
    BOOST_TEST(cameras[1].problem == "");
}

BOOST_AUTO_TEST_CASE(values_are_taken_as_typed_and_a_wrong_one_is_told_what_would_do)
{
    const Camera camera = open_camera("simulated");
    camera.set("exposuretime", " +2.5e3\r\n");
    camera.set("PixelFormat", "mono12P");
    camera.set("AcquisitionFrameRateEnable", "OFF");
    camera.set("OffsetX", 96);
    BOOST_TEST(std::string(camera.feature("ExposureTime").text) == "2500");
    BOOST_TEST(std::string(camera.feature("PixelFormat").text) == "Mono12p");
    BOOST_TEST(std::string(camera.feature("AcquisitionFrameRateEnable").text) == "false");
    const auto refuses = [&](const char* name, const char* value, std::string_view words) {
        return fails([&] { camera.set(name, value); }, Result::invalid_argument, {name, words});
    };
    BOOST_TEST(refuses("ExposureTime", "9", "a number from 10 to 1000000 us, not 9"));
    BOOST_TEST(refuses("Gain", "1,5", "not '1,5'"));
    BOOST_TEST(refuses("Gain", "nan", "from 0 to 24 dB"));
    BOOST_TEST(refuses("Gain", "", "from 0 to 24 dB"));
    BOOST_TEST(refuses("Width", "10.5", "a whole number"));
    BOOST_TEST(refuses("Width", "4001", "from 1 to 4000 px"));
    BOOST_TEST(refuses("TriggerMode", "1", "one of Off, On"));
    BOOST_TEST(refuses("TriggerSoftware", "", "TriggerMode On"));
    BOOST_TEST(fails([&] { camera.set("TriggerMode", 1); }, Result::invalid_argument, {"one of Off, On"}));
    BOOST_TEST(fails([&] { camera.set("Exposure", 1); }, Result::not_found, {"ExposureTime"}));
    BOOST_TEST(fails([&] { camera.start({}, 1); }, Result::invalid_argument, {"from 2 to 65536"}));
    camera.start({}, 2);
    BOOST_TEST(refuses("Width", "100", "stop it first"));
}

BOOST_AUTO_TEST_CASE(each_grey_and_bayer_format_holds_the_ramp_as_its_layout_says)
{
    const std::pair<const char*, const char*> kinds[] = {
        {"Mono", ""}, {"BayerRG", "RGGB"}, {"BayerGR", "GRBG"}, {"BayerGB", "GBRG"}, {"BayerBG", "BGGR"}};
    const Camera camera = small_simulation(7, 3);
    camera.set("TestPattern", "Ramp");
    camera.set("OffsetX", 4000);
    camera.set("OffsetY", 20);
    for (const auto& [kind, mosaic] : kinds) {
        for (const auto& [depth, bytes] : {std::pair<std::string, unsigned>{"8", 21},
                                           {"10", 42},
                                           {"12", 42},
                                           {"14", 42},
                                           {"16", 42},
                                           {"10p", 27},
                                           {"12p", 32},
                                           {"10Packed", 32},
                                           {"12Packed", 32}}) {
            BOOST_TEST_INFO_SCOPE(kind << depth);
            camera.set("PixelFormat", kind + depth);
            camera.start({}, 2);
            const CameraFrame frame = next_frame(camera);
            camera.stop();
            const FrameLayout layout = frame.layout();
            const bool is_packed = depth.size() > 2;
            BOOST_TEST(layout.bytes == bytes);
            BOOST_TEST(layout.row_pitch == (is_packed ? 0 : bytes / 3));
            BOOST_TEST((layout.format == (bytes == 42 ? Format::r16 : Format::r8)));
            BOOST_TEST(layout.mosaic == mosaic);
            BOOST_TEST(layout.packing == (is_packed ? "Mono" + depth : ""));
            for (unsigned index = 0; index < 21; ++index) {
                const unsigned x = index % 7;
                const unsigned y = index / 7;
                const auto channel = *mosaic ? std::string("RGB").find(mosaic[y % 2 * 2 + x % 2]) : 0;
                BOOST_TEST_REQUIRE(sample_at(frame.data<std::uint8_t>(), depth, index) ==
                                   (4000 + x + 3 * (20 + y) + 7 + 50 * channel) % (1U << std::stoi(depth)));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(each_colour_format_uploads_as_the_same_picture)
{
    const Camera camera = small_simulation(2, 1);
    camera.set("TestPattern", "Ramp");
    for (const char* name : {"RGB8", "BGR8", "RGBa8", "BGRa8"}) {
        camera.set("PixelFormat", name);
        camera.start(device(), 2);
        const CameraFrame frame = next_frame(camera);
        camera.stop();
        const FrameLayout layout = frame.layout();
        const Image image = device().create_image(layout.format, {layout.width, layout.height});
        image.upload_async(frame.buffer(), {}, {.channels = layout.channels, .row_pitch = layout.row_pitch});
        BOOST_TEST(image.download<std::uint8_t>() ==
                   (std::vector<std::uint8_t>{7, 57, 107, 255, 8, 58, 108, 255}));
    }
}

BOOST_AUTO_TEST_CASE(its_light_follows_the_exposure_the_gain_and_the_shutter)
{
    const Camera camera = small_simulation(256, 256);
    camera.set("SimulatedScene", "Dark");
    const double dark = mean_of(camera);
    camera.set("SimulatedScene", "Nuclei");
    const double light = mean_of(camera) - dark;
    BOOST_TEST(light > 120);
    camera.set("ExposureTime", 20000);
    camera.set("Gain", 6.02);
    BOOST_TEST(std::abs((mean_of(camera) - dark) / light - 4) < 0.05);
}

BOOST_AUTO_TEST_CASE(lost_and_incomplete_frames_are_counted_once_also_where_the_counter_wraps)
{
    const Camera camera = small_simulation();
    camera.set("SimulatedFirstNumber", 65532);
    camera.set("SimulatedLossEvery", 5);
    camera.set("SimulatedIncompleteEvery", 8);
    BOOST_TEST(numbers_until_the_end(camera, 11) == "65532 65533 65534 --65537 65538 65539 -65541 65542 ");
    BOOST_TEST(camera.counts().whole == 8U);
    BOOST_TEST(camera.counts().lost == 2U);
    BOOST_TEST(camera.counts().incomplete == 1U);
    BOOST_TEST(std::string(camera.counts().problem) == "the second half of frame 65536 did not arrive");
}

BOOST_AUTO_TEST_CASE(a_full_ring_keeps_its_frames_and_counts_the_others_over_a_whole_turn_of_the_counter)
{
    const Camera camera = small_simulation(4, 1);
    camera.set("TestPattern", "Still");
    camera.set("TriggerMode", "On");
    camera.start({}, 3);
    constexpr std::uint64_t overflow = 65540;
    for (std::uint64_t count = 0; count < 3 + overflow; ++count)
        camera.set("TriggerSoftware", 1);
    BOOST_TEST(counts_when(camera, [](const CameraCounts& now) { return now.lost == overflow; }).waiting ==
               3U);
    for (const std::uint64_t number : {1, 2, 3})
        BOOST_TEST(*next_frame(camera).data<std::uint64_t>() == number);
    camera.execute("TriggerSoftware");
    const CameraFrame frame = next_frame(camera);
    BOOST_TEST(frame.info().missed == overflow);
    BOOST_TEST(frame.info().number == overflow + 4);
    BOOST_TEST(*frame.data<std::uint64_t>() == overflow + 4);
    BOOST_TEST(camera.counts().lost == overflow);
}

BOOST_AUTO_TEST_CASE(a_trigger_that_never_comes_is_named_and_the_camera_goes_on)
{
    const Camera camera = small_simulation();
    camera.set("TriggerMode", "On");
    camera.start();
    BOOST_TEST(fails([&] { camera.grab(1); }, Result::timeout, {"Execute TriggerSoftware"}));
    camera.set("TriggerSource", "Line0");
    BOOST_TEST(fails([&] { camera.grab(1); }, Result::timeout, {"a trigger from Line0"}));
    camera.set("TriggerMode", "Off");
    BOOST_TEST(next_frame(camera).info().number == 1U);
}

BOOST_AUTO_TEST_CASE(a_camera_that_vanishes_gives_its_frames_first_and_can_be_opened_again)
{
    const Camera camera = small_simulation();
    camera.set("SimulatedVanishAfter", 2);
    camera.start();
    next_frame(camera);
    next_frame(camera);
    BOOST_TEST(fails([&] { camera.grab(long_wait_ms); }, Result::unavailable, {"vanished"}));
    camera.stop();
    BOOST_TEST(fails([&] { camera.set("Gain", 1); }, Result::unavailable, {"open it again"}));
    BOOST_TEST(fails([&] { camera.start(); }, Result::unavailable, {"vanished"}));
    BOOST_TEST(numbers_until_the_end(small_simulation(), 3) == "1 2 3 ");
}

BOOST_AUTO_TEST_SUITE_END()
