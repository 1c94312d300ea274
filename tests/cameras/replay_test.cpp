#include "sources.hpp"

#include <kernlight/recorder.hpp>
#include <kernlight/support/text.hpp>

#include <cstring>

using namespace kernlight;
using namespace kernlight::test;

namespace {

/// "PIXEL@MILLISECONDS" of each frame, with a dash for each missed one.
std::string replayed(const Camera& camera, int most = 100)
{
    camera.set("ReplayPace", "Fastest");
    camera.start({}, 2);
    std::string text;
    for (CameraFrame frame; most-- > 0 && (frame = camera.grab(long_wait_ms));)
        text += std::string(frame.info().missed, '-') + std::to_string(first_pixel(frame)) + "@" +
                std::to_string(frame.info().timestamp_ns / 1000000) + " ";
    camera.stop();
    return text;
}

} // namespace

BOOST_AUTO_TEST_SUITE(replay)

BOOST_AUTO_TEST_CASE(every_format_of_a_file_comes_as_it_is_stored)
{
    const TemporaryFolder folder;
    for (const FormatTraits& format : std::span(all_formats).first(12)) {
        HostImage image{format.format, {5, 6}, std::vector<std::byte>(std::size_t{30} * format.pixel_bytes)};
        for (std::size_t index = 0; index < image.pixels.size(); ++index)
            image.pixels[index] = static_cast<std::byte>(index % 61);
        write_image(folder.path("plane.tif"), image);
        const Camera camera = open_camera("replay:" + folder.path("plane.tif"));
        camera.start();
        const CameraFrame frame = next_frame(camera);
        BOOST_TEST(traits(frame.layout().format).name == format.name);
        BOOST_TEST_REQUIRE(frame.layout().bytes == image.pixels.size());
        BOOST_TEST(std::memcmp(frame.data(), image.pixels.data(), image.pixels.size()) == 0);
        BOOST_TEST(!camera.grab(long_wait_ms));
    }
}

BOOST_AUTO_TEST_CASE(a_time_series_has_its_own_times_and_gives_the_channel_that_is_chosen)
{
    const TemporaryFolder folder;
    StackWriter writer(
        folder.path("series.tif"),
        {.format = Format::r16, .extent = {8, 6}, .channels = 2, .time_points = 3, .frame_interval = 2.5});
    writer.write(flat_planes(1, 6).pixels);
    writer.commit();
    const Camera camera = open_camera("replay:" + folder.path("series.tif"));
    BOOST_TEST(std::string(camera.feature("AcquisitionFrameRate").text) == "0.4");
    BOOST_TEST(fails([&] { camera.start(); }, Result::invalid_argument, {"2 channels", "ReplayChannel"}));
    camera.set("ReplayChannel", "1");
    camera.set("ReplayLoop", true);
    BOOST_TEST(replayed(camera, 5) == "2@0 4@2500 6@5000 2@7500 4@10000 ");
}

BOOST_AUTO_TEST_CASE(no_frame_comes_before_its_time_at_the_own_or_the_given_rate)
{
    const TemporaryFolder folder;
    write_image(folder.path("run.npy"), flat_planes(1, 2));
    folder.write("run.timestamps.csv",
                 "frame,seconds,unix_time,timestamp\n0,0.5,1.5,0\n1,86400.5,86401.5,0\n");
    const Camera camera = open_camera("replay:" + folder.path("run.npy"));
    camera.start();
    next_frame(camera);
    BOOST_TEST(!camera.try_grab(30));
    camera.set("AcquisitionFrameRate", 1e-4);
    BOOST_TEST(!camera.try_grab(30));
    camera.set("AcquisitionFrameRate", 1000);
    BOOST_TEST(next_frame(camera).info().seconds == 86400);
}

BOOST_AUTO_TEST_CASE(a_recording_has_its_times_and_its_dropped_frames_also_from_a_spreadsheet)
{
    const TemporaryFolder folder;
    const std::string source = "replay:" + folder.path("run.tif");
    Recorder recorder(folder.path("run.tif"), Format::r16, {8, 6});
    for (const int number : {1, 2, 3})
        recorder.add(flat_planes(number).pixels, 1000.0 * number);
    recorder.finish();
    {
        const Camera camera = open_camera(source);
        BOOST_TEST(fails([&] { camera.start(); }, Result::invalid_argument, {"disagree", "ReplayClock"}));
        camera.set("ReplayClock", "timestamp");
        BOOST_TEST(replayed(camera) == "1@0 2@1000000 3@2000000 ");
    }
    folder.write("run.timestamps.csv", "\xEF\xBB\xBF"
                                       "frame;seconds;unix_time;timestamp\r\n0;0,5;9,5;0\r\n"
                                       "1;0,75;9,75;0\r\n4;2,5;11,5;0\r\n5;3;12;0\r\n");
    BOOST_TEST(replayed(open_camera(source)) == "1@0 2@250 --3@2000 ");
    folder.write("run.timestamps.csv",
                 "frame,seconds,unix_time,timestamp\n0,0.5,9,7\n1,0.75,9,8\n2,2.75,9,9\n");
    BOOST_TEST(replayed(open_camera(source)) == "1@0 2@1000 3@2000 ");
    folder.write("run.timestamps.csv", "frame,seconds,unix_time,timestamp\n0,0.5,9.5,0\n");
    BOOST_TEST(
        fails([&] { open_camera(source); }, Result::file_error, {"run.timestamps.csv", "for 3 frames"}));
    folder.write("run.timestamps.csv",
                 "frame,seconds,unix_time,timestamp\n0,0,9,0\n1,1,9,0\n2,2,9,0\n3,3,9,0\n4,4,9,0\n");
    BOOST_TEST(fails([&] { open_camera(source); }, Result::file_error, {"5 rows for 3 frames"}));
}

BOOST_AUTO_TEST_CASE(a_recording_that_a_power_cut_has_shortened_keeps_its_times)
{
    const TemporaryFolder folder;
    Recorder recorder(folder.path("run.npy"), Format::r16, {8, 6});
    for (const int number : {1, 2, 3, 4, 5})
        recorder.add(flat_planes(number).pixels, number);
    recorder.finish();
    std::filesystem::resize_file(support::to_path(folder.path("run.npy")), 128 + 2 * 96 + 10);
    const Camera camera = open_camera("replay:" + folder.path("run.npy"));
    camera.set("ReplayClock", "timestamp");
    BOOST_TEST(replayed(camera) == "1@0 2@1000 ");
}

BOOST_AUTO_TEST_CASE(a_wildcard_is_a_series_and_a_bad_file_ends_it_with_its_name)
{
    const TemporaryFolder folder;
    for (const int number : {9, 10, 11})
        write_image(folder.path("t" + std::to_string(number) + ".png"), flat_planes(number));
    const std::string source = "replay:" + folder.path("t*.png");
    BOOST_TEST(replayed(open_camera(source)) == "9@0 10@33 11@66 ");
    folder.write("t11.png", "no picture");
    BOOST_TEST(fails([&] { replayed(open_camera(source)); }, Result::not_supported, {"t11.png"}));
    BOOST_TEST(
        fails([&] { open_camera("replay:" + folder.path("no.tif")); }, Result::file_error, {"no.tif"}));
    BOOST_TEST(fails([&] { open_camera("replay"); }, Result::invalid_argument, {"replay:run.tif"}));
}

BOOST_AUTO_TEST_SUITE_END()
