// Results that sum up the time points of a file, or the frames of the camera.
#include "driver.hpp"

#include <kernlight/imaging.hpp>

#include <QAbstractButton>

using namespace kernlight;
using namespace kernlight::test;

namespace {

struct OverTime : Driver {
    /// 10 times the number of its time point, and 1000 for each channel.
    std::string film(std::int64_t channels, std::int64_t timePoints) const
    {
        return writeStack("film.tif", {Format::r16, {4, 2}, channels, timePoints},
                          [](int, int, const PlaneIndex& plane) {
                              return static_cast<int>(1000 * plane.channel + 10 * plane.time);
                          });
    }
    const viewer::Report& report() const { return window->workbench().report(); }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(viewer_over_time, OverTime)

BOOST_AUTO_TEST_CASE(a_projection_over_time_is_of_all_time_points_wherever_the_slider_is)
{
    start({film(2, 5), "--kernel", "project", "mode=sum"});
    BOOST_TEST(has(text("problem"), "axis=time"));
    BOOST_TEST(has(text("problem"), "kernlight convert")); // The viewer has no --slices-are of its own.
    pick("axis", "time");
    for (int time = 0; time < 2; ++time) {
        BOOST_TEST((shown(0) == Pixels(8, 100) && shown(1) == Pixels(8, 5100)));
        slide("time", Qt::Key_Right);
    }
    for (const Parameter& parameter : operation(device(), "project").parameters())
        BOOST_TEST(
            (parameter.needed_with.empty() || !window->findChild<QWidget*>(viewer::qt(parameter.name))));

    answerWithFile(folder.path("sum.tif"));
    press("Ctrl+E");
    const StackReader saved(folder.path("sum.tif"));
    BOOST_TEST((saved.desc().time_points == 1 &&
                to_device(device(), saved.read({1, 0, 0})).download<double>() == shown(1)));

    // What comes before it is still of the slider's time point, and what follows is of them all.
    addStep("Measuring", "statistics");
    BOOST_TEST(report().tables.at(0).table->numbers.at(0, "mean") == 100);
    pick("show", "Source");
    BOOST_TEST((shown(0) == Pixels(8, 20)));
}

BOOST_AUTO_TEST_CASE(going_through_a_long_series_can_be_stopped_and_half_a_result_is_not_saved)
{
    start({film(1, 2), "--kernel", "project", "axis=time", "mode=sum"});
    const auto ones = [this](const char* name, std::int64_t count) {
        return writeStack(name, {Format::r16, {4, 2}, 1, count},
                          [](int, int, const PlaneIndex&) { return 1; });
    };
    // Stop is pressed as soon as it shows, however fast the machine is.
    QTimer watch;
    watch.callOnTimeout([this] {
        if (auto* stop = window->findChild<QAbstractButton*>("stop"); stop->isVisible())
            stop->click();
    });
    watch.start(0);
    drop({ones("long.tif", 50'000)});
    watch.stop();
    BOOST_TEST_REQUIRE((window->workbench().state() == viewer::WorkbenchState::stopped));
    const qint64 done = report().progress.done;
    BOOST_TEST((done > 0 && done < 50'000 && shown() == Pixels(8, static_cast<double>(done))));
    BOOST_TEST(has(text("notice"), "Stopped after " + std::to_string(done) + " of 50000"));
    answerWithButton("OK", "time points so far");
    press("Ctrl+E");

    drop({ones("shorter.tif", 1500)});
    BOOST_TEST((shown() == Pixels(8, 1500) && text("notice").empty()));
}

BOOST_AUTO_TEST_CASE(stabilize_aligns_with_the_first_frame_wherever_the_slider_was)
{
    const auto spot = [](int x, int y, const PlaneIndex& plane) {
        const double across = x - 12 - 2 * static_cast<double>(plane.time);
        return static_cast<int>(1000 * std::exp(-(across * across + (y - 16) * (y - 16)) / 8));
    };
    start({writeStack("drift.tif", {Format::r16, {32, 32}, 1, 3}, spot)});
    slide("time", Qt::Key_End);
    addStep("Recipes", "stabilize");
    const Pixels steady = shown();
    BOOST_TEST((std::ranges::max_element(steady) - steady.begin() == 16 * 32 + 12), text("problem"));
    BOOST_TEST(report().stepsWithLastingState.isEmpty());
}

BOOST_AUTO_TEST_CASE(on_the_camera_it_is_of_the_frames_so_far)
{
    start({"--kernel", "project", "axis=time", "mode=max"});
    waitFor([this] { return !shown().empty(); });
    const Pixels first = shown();
    waitFor([&] { return shown() != first; });
    press("P");
    BOOST_TEST(report().isShownOverTime);
    BOOST_TEST(std::ranges::equal(shown(), first, std::greater_equal()));
    pick("axis", "z");
    BOOST_TEST(has(text("problem"), "no slices to project"));
}

BOOST_AUTO_TEST_SUITE_END()
