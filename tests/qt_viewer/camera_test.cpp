// Cameras in the window: their features, dark and flat frames, recording, and what can go wrong.
#include "driver.hpp"

#include "engine/work_file.hpp"

#include <QListWidget>

#ifndef _WIN32
#include <csignal>
#include <sys/resource.h>
#endif

using namespace kernlight;
using namespace kernlight::test;
using viewer::qt;

namespace {

struct Filming : Driver {
    /// The simulated camera's Ramp in frame `number`, at 8x4.
    static Pixels ramp(double number, double offsetX = 0)
    {
        Pixels pixels;
        for (int y = 0; y < 4; ++y)
            for (int x = 0; x < 8; ++x)
                pixels.push_back(x + offsetX + 3 * y + 7 * number);
        return pixels;
    }
    static Pixels planeOf(const std::string& path, std::int64_t time)
    {
        const StackReader file(path);
        return to_device(device(), file.read(file.desc().plane(time))).download<double>();
    }

    const viewer::CameraStatus& camera() const { return window->workbench().report().camera; }
    void waitForText(const QString& name, const std::string& words) const
    {
        BOOST_TEST_REQUIRE(
            QTest::qWaitFor([&] { return text(name).find(words) != std::string::npos; }, 120'000),
            words << " is not in: " << text(name) << ' ' << text("problem"));
        settle();
    }
    /// From a work file with that Ramp and these features, such as "TriggerMode=On". It waits for no frame.
    void startRamp(const QStringList& features)
    {
        viewer::Work work;
        for (const QString& each : QStringList{"Width=8", "Height=4", "TestPattern=Ramp"} + features)
            work.camera.features << viewer::FeatureValue{each.section('=', 0, 0), each.section('=', 1)};
        viewer::writeWork(qt(folder.path("ramp.kernlight")), work);
        launch({folder.path("ramp.kernlight")});
        waitFor([this] { return camera().features != nullptr; });
        window->findChild<QWidget*>("camera")->raise();
    }
    /// That many frames as fast as they are taken, with none lost.
    void startBurst(int frames, const QStringList& features = {})
    {
        startRamp(QStringList{"AcquisitionFrameRateEnable=false", "AcquisitionMode=MultiFrame",
                              QString("AcquisitionFrameCount=%1").arg(frames)} +
                  features);
        waitFor([this] { return camera().hasEnded; });
    }
    void trigger() const
    {
        const quint64 before = camera().frames;
        click("trigger");
        waitFor([&] { return camera().frames > before; });
    }
    void set(const QString& feature, const QString& value) const
    {
        type(feature, value);
        waitFor([&] { return camera().valueOf(qPrintable(feature)) == value; });
    }
    /// The last of the frames that had come is then on show.
    void clickAndWaitForEnd(const QString& button) const
    {
        const quint64 opening = camera().opening;
        click(button);
        waitFor([&] { return camera().opening > opening && camera().hasEnded; });
    }
    std::string evenFilm(const std::string& name, int left, int right, std::int64_t frames) const
    {
        StackDesc desc{Format::r16, {8, 4}, 1, frames};
        desc.frame_interval = 1e-3;
        return writeStack(name, desc, [=](int x, int y, const PlaneIndex&) {
            return x + 3 * y + 60 + (x < 4 ? left : right);
        });
    }
    void replay(const std::string& path)
    {
        const quint64 opening = camera().opening;
        answerWithFile(path);
        menu({"Camera", "Replay a File"});
        waitFor([&] { return camera().opening > opening && camera().hasEnded; });
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(viewer_camera, Filming)

BOOST_AUTO_TEST_CASE(a_camera_is_chosen_set_up_triggered_and_comes_back_with_the_work)
{
    start({halves()});
    answer([](QWidget& dialog) {
        auto* list = dialog.findChild<QListWidget*>("cameras");
        BOOST_TEST_REQUIRE(QTest::qWaitFor([list] { return list->count() > 0; }, 120'000));
        list->setCurrentItem(list->findItems("(simulated)", Qt::MatchEndsWith).value(0));
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    menu({"Camera", "Choose Camera"});
    waitForText("image", "768x512");
    BOOST_TEST(text("ExposureTime range") == "10 to 1000000 µs");
    pick("TriggerMode", "On");
    waitForText("camera activity", "waits for a trigger from Software");
    set("Width", "8");
    set("Height", "4");
    set("OffsetX", "100");
    waitForText("Width range", "1 to 3996 px");
    click("all features");
    pick("TestPattern", "Ramp");
    waitFor([this] { return camera().valueOf("TestPattern") == "Ramp"; });
    trigger();
    BOOST_TEST((shown() == ramp(1, 100)));

    type("Width", "5000");
    waitForText("camera refusal", "3996");
    BOOST_TEST(text("Width") == "8");
    type("Gain", "25");
    BOOST_TEST(has(text("camera refusal"), "from 0 to 24"));
    pick("TriggerSource", "Line0");
    answerWithButton("OK", "TriggerSource Software");
    click("trigger");
    waitForText("camera activity", "waits for a trigger from Line0");
    pick("TriggerSource", "Software");
    waitForText("camera activity", "from Software");

    answerWithFile(folder.path("live.kernlight"));
    press("Ctrl+S");
    typeWithoutEnter("ExposureTime", "7000");
    press("Ctrl+S");
    launch({folder.path("live.kernlight")});
    waitForText("camera activity", "waits for a trigger");
    BOOST_TEST(text("ExposureTime") == "7000");
    trigger();
    BOOST_TEST((shown() == ramp(1, 100) && text("notice").empty() && !window->isWindowModified()));
}

BOOST_AUTO_TEST_CASE(the_chain_and_a_recording_get_every_frame_of_a_burst_and_it_can_be_replayed)
{
    constexpr int frames = 200;
    startBurst(frames);
    drop({folder.write("sum.json", R"({"version": 1, "parameters": [{"name": "src", "kind": "input"},
        {"name": "dst", "kind": "output"}, {"name": "values", "kind": "table"}], "steps": [
        {"operation": "statistics", "arguments": {"src": "src", "result": "values"}},
        {"operation": "project", "arguments": {"src": "src", "dst": "dst", "axis": "time", "mode": "sum"}}]})")});
    const auto sumOf = [](int count) {
        Pixels pixels = ramp((count + 1) / 2.0);
        std::ranges::for_each(pixels, [=](double& value) { value *= count; });
        return pixels;
    };
    const std::string result = folder.path("sums.tif");
    folder.write("sums_values.csv", "precious");
    answerWithFile(result);
    answerWithButton("Cancel", "sums_values.csv");
    click("record result");
    BOOST_TEST((contents(folder.path("sums_values.csv")) == "precious" && !std::filesystem::exists(result)));

    answerWithFile(result);
    answerWithButton("Replace", "sums_values.csv");
    clickAndWaitForEnd("record result");
    waitForText("camera activity", "Recorded sums.tif: 200 written, 0 dropped.");
    BOOST_TEST((shown() == sumOf(frames)));
    for (const int time : {0, 1, 77, frames - 1})
        BOOST_TEST((planeOf(result, time) == sumOf(time + 1)), time);
    const QStringList rows = qt(contents(folder.path("sums_values.csv"))).split('\n', Qt::SkipEmptyParts);
    BOOST_TEST_REQUIRE((rows.size() == 1 + frames && rows[0].startsWith("frame,seconds,")));
    const auto least = static_cast<int>(rows[0].split(',').indexOf("min"));
    for (int frame = 1; frame <= frames; ++frame)
        BOOST_TEST((rows[frame].section(',', 0, 0).toInt() == frame &&
                    rows[frame].section(',', least, least).toInt() == 7 * frame));

    answerWithFile(folder.path("raw.npy"));
    clickAndWaitForEnd("record raw");
    replay(folder.path("raw.npy"));
    BOOST_TEST((shown() == sumOf(frames) && has(window->windowTitle().toStdString(), "Replay of raw.npy")));
    answerWithFile(folder.path("raw.npy"));
    answerWithButton("OK", "is an input");
    click("record raw");
    answerWithFile(folder.path("raw.tif"));
    answerWithButton("OK", "raw.timestamps.csv' is an input");
    click("record raw");
}

BOOST_AUTO_TEST_CASE(a_name_with_a_decimal_point_gets_its_extension_and_replaces_nothing_unasked)
{
    startBurst(2);
    answerWithFile(folder.path("run 1.5ms"));
    clickAndWaitForEnd("record raw");
    waitForText("camera activity", "Recorded run 1.5ms.tif: 2 written");
    BOOST_TEST((planeOf(folder.path("run 1.5ms.tif"), 1) == ramp(2)));

    folder.write("run 1.5ms.kernlight", "precious");
    answerWithFile(folder.path("run 1.5ms"));
    answerWithButton("Cancel", "run 1.5ms.kernlight");
    menu({"File", "Save Work As"});
    BOOST_TEST(contents(folder.path("run 1.5ms.kernlight")) == "precious");
}

BOOST_AUTO_TEST_CASE(a_recording_with_no_frame_replaces_nothing_and_none_takes_the_times_of_another)
{
    startRamp({"TriggerMode=On"});
    trigger();
    folder.write("old.npy", "pixels");
    folder.write("old.timestamps.csv", "times");
    answerWithFile(folder.path("old.npy"));
    answerWithButton("Replace", "old.npy");
    click("record raw");
    waitForText("camera activity", "Recording old.npy");
    click("stop recording");
    waitForText("camera activity", "Recorded old.npy: 0 written, 0 dropped. The old file is unchanged.");
    answerWithFile(folder.path("old.tif"));
    answerWithButton("OK", "would replace the times of");
    click("record raw");
    BOOST_TEST(contents(folder.path("old.npy")) == "pixels");
    BOOST_TEST(contents(folder.path("old.timestamps.csv")) == "times");
}

BOOST_AUTO_TEST_CASE(edits_wait_for_the_end_of_a_recording_and_quitting_completes_it)
{
    startRamp({"TriggerMode=On"});
    trigger();
    const auto record = [this](const char* button, const std::string& name) {
        answerWithFile(folder.path(name));
        click(button);
        waitForText("camera activity", "Recording " + name);
    };
    record("record result", "first.tif");
    BOOST_TEST(!find("Width")->isEnabled());
    trigger();
    addStep("Geometry", "flip");
    BOOST_TEST(has(text("notice"), "when the recording stops"));
    answerWithButton("OK", "Stop the recording first");
    drop({halves()});
    window->findChild<QWidget*>("camera")->raise();
    set("Gain", "3");
    trigger();
    click("stop recording");
    waitForText("camera activity", "Recorded first.tif: 2 written, 0 dropped.");
    BOOST_TEST(
        (planeOf(folder.path("first.tif"), 0) == ramp(2) && planeOf(folder.path("first.tif"), 1) == ramp(3)));
    waitFor([this] { return shown().at(0) == ramp(3).at(7); });

    record("record raw", "second.tif");
    trigger();
    answerWithButton("Go On", "being recorded");
    press("Ctrl+Q");
    trigger();
    answerWithButton("Stop and Quit", "being recorded");
    answerWithButton("Discard", "Save your work");
    press("Ctrl+Q");
    BOOST_TEST(!window->isVisible());
    BOOST_TEST((StackReader(folder.path("second.tif")).desc().time_points == 2 &&
                planeOf(folder.path("second.tif"), 1) == ramp(5)));
}

BOOST_AUTO_TEST_CASE(dark_and_flat_frames_are_used_at_once_kept_with_the_work_and_refused_for_another_region)
{
    startBurst(viewer::framesToAverage);
    clickAndWaitForEnd("take dark");
    // The dark frame is the ramp of 8.5, and the last frame that of 16.
    waitFor([this] { return shown() == Pixels(32, 7 * 7.5); });
    answerWithFile(folder.path("my dark.tif"));
    menu({"Camera", "Save Dark As"});
    BOOST_TEST((read(folder.path("my dark.tif")) == ramp(8.5)));
    set("OffsetX", "2");
    menu({"View", "Play"});
    waitForText("problem", "dark frame was taken with OffsetX 0, but the frames with OffsetX 2");

    // Each of these lies half a count higher above that dark frame than it says.
    replay(evenFilm("flat.tif", 100, 300, viewer::framesToAverage));
    clickAndWaitForEnd("take flat");
    replay(evenFilm("sample.tif", 301, 601, 1));
    const auto checkCorrected = [this] {
        const Pixels corrected = shown();
        BOOST_TEST(corrected.at(0) == 3 * 200.5, boost::test_tools::tolerance(1e-5));
        BOOST_TEST(corrected.at(31) == 601.5 / 300.5 * 200.5, boost::test_tools::tolerance(1e-5));
    };
    checkCorrected();

    folder.write("day/live_flat.tif", "precious");
    std::filesystem::rename(folder.path("sample.tif"), folder.path("day/sample.tif"));
    replay(folder.path("day/sample.tif"));
    answerWithFile(folder.path("day/live.kernlight"));
    press("Ctrl+S");
    window.reset();
    std::filesystem::rename(folder.path("day"), folder.path("moved"));
    start({folder.path("moved/live.kernlight")});
    checkCorrected();
    BOOST_TEST(contents(folder.path("moved/live_flat.tif")) == "precious");
}

BOOST_AUTO_TEST_CASE(a_recording_opens_on_its_chain_and_refuses_an_image_of_another_region)
{
    for (const std::string offset : {"0", "2"}) {
        startBurst(2, {"OffsetX=" + qt(offset)});
        answerWithFile(folder.path("at " + offset + ".tif"));
        clickAndWaitForEnd("record raw");
        waitForText("camera activity", "2 written");
    }
    answerWithFile(folder.path("last.tif"));
    menu({"File", "Save Result"});
    waitFor([this] { return std::filesystem::exists(folder.path("last.tif")); });
    BOOST_TEST(has(StackReader(folder.path("last.tif")).desc().camera_region, "OffsetX 2"));
    // Quitting keeps the Camera tab in front for the next start.
    press("Ctrl+Q");
    BOOST_TEST_REQUIRE(!window->isVisible());
    launch({folder.path("at 0.tif"), "--kernel", "formula", "expr=a - b", "b=" + folder.path("at 2.tif")});
    waitForText("problem", "taken with OffsetX 2, but the frames with OffsetX 0");
    BOOST_TEST(!window->findChild<QWidget*>("chain")->visibleRegion().isEmpty());
}

BOOST_AUTO_TEST_CASE(a_raw_recording_of_a_bayer_camera_has_the_sensors_values)
{
    startBurst(2, {"PixelFormat=BayerRG12p"});
    answerWithButton("Record the Mosaic", "Bayer mosaic");
    answerWithFile(folder.path("mosaic.tif"));
    clickAndWaitForEnd("record raw");
    waitForText("camera activity", "Recorded mosaic.tif: 2 written");
    Pixels mosaic = ramp(2);
    for (std::size_t index = 0; index < mosaic.size(); ++index)
        mosaic[index] += 50 * static_cast<int>(index % 2 + index / 8 % 2);
    BOOST_TEST((planeOf(folder.path("mosaic.tif"), 1) == mosaic));

    press("Ctrl+S");
    launch({folder.path("ramp.kernlight")});
    waitFor([this] { return camera().hasEnded; });
    BOOST_TEST((shown() == mosaic));
    menu({"Camera", "Keep Bayer Mosaic"});
    waitForText("image", "rgba16");
}

BOOST_AUTO_TEST_CASE(a_scale_holds_for_a_cameras_picture_and_its_recorded_tables)
{
    startBurst(2);
    addStep("Measuring", "statistics");
    answerWithForm({{"width", "0.5"}});
    menu({"Measure", "Set Scale"});
    waitFor([this] { return window->workbench().report().pixelSize == PixelSize{0.5, 0.5, 0, "µm"}; });
    answerWithFile(folder.path("rows.csv"));
    clickAndWaitForEnd("record result");
    waitForText("camera activity", "Recorded rows.csv: 2 written");
    const QStringList rows = qt(contents(folder.path("rows.csv"))).split('\n');
    const auto place = static_cast<int>(rows[0].split(',').indexOf("max_x"));
    BOOST_TEST(rows.value(2).section(',', place, place).toDouble() == 7 * 0.5, rows.join('\n').toStdString());
}

BOOST_AUTO_TEST_CASE(lost_frames_are_counted_and_a_camera_that_vanishes_leaves_its_recording_and_opens_again)
{
    startBurst(
        100, {"SimulatedLossEvery=4", "SimulatedIncompleteEvery=5", "SimulatedVanishAfter=11", "Colour=Red"});
    BOOST_TEST(has(text("notice"), "Colour"));
    answerWithFile(folder.path("cut.tif"));
    clickAndWaitForEnd("record raw");
    waitForText("camera activity", "7 written, 0 dropped, 4 lost by the camera");
    BOOST_TEST(has(text("camera counts"), "7 processed, 2 lost, 2 incomplete"));
    BOOST_TEST((has(text("problem"), "has vanished") && has(text("problem"), "Play opens the camera again")));
    BOOST_TEST((shown() == ramp(11) && planeOf(folder.path("cut.tif"), 3) == ramp(6)));

    launch({"camera:nonsense"});
    waitForText("problem", "nonsense");
    start({"--kernel", "flip", "src=camera:replay:" + folder.path("cut.tif")});
    waitFor([this] { return camera().hasEnded; });
    BOOST_TEST(shown().at(0) == ramp(11).at(7));

    replay(writeStack("two.tif", {Format::r16, {8, 4}, 2},
                      [](int, int, const PlaneIndex& plane) { return plane.channel == 1 ? 9 : 0; }));
    BOOST_TEST(has(text("problem"), "ReplayChannel"));
    pick("ReplayChannel", "1");
    waitFor([this] { return camera().valueOf("ReplayChannel") == "1"; });
    menu({"View", "Play"});
    waitFor([this] { return camera().hasEnded && camera().frames == 1; });
    BOOST_TEST((shown() == Pixels(32, 9)));
}

BOOST_AUTO_TEST_CASE(a_followed_folder_shows_its_new_files_and_takes_no_recording)
{
    std::filesystem::create_directory(folder.path("incoming"));
    launch({"camera:folder:" + folder.path("incoming")});
    waitFor([this] { return camera().features != nullptr; });
    halves("incoming/1.tif");
    waitForText("Width", "40 px");
    BOOST_TEST((shown() == halvesOf(1000, 1100)));
    answerWithFile(folder.path("incoming/again.tif"));
    answerWithButton("OK", "another folder");
    click("record raw");
}

#ifndef _WIN32
BOOST_AUTO_TEST_CASE(a_full_disk_ends_the_recording_with_whole_frames_and_the_camera_goes_on)
{
    startBurst(200, {"Width=64", "Height=64"});
    answerWithFile(folder.path("full.npy"));
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{1'000'000, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    clickAndWaitForEnd("record raw");
    setrlimit(RLIMIT_FSIZE, &before);
    waitForText("problem", "The recording has stopped after 122 frames");
    BOOST_TEST((has(text("problem"), "full.npy") && camera().frames == 200U));
    BOOST_TEST(planeOf(folder.path("full.npy"), 121).at(0) == 7 * 122);
}
#endif

BOOST_AUTO_TEST_SUITE_END()
