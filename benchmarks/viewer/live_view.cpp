// A camera's loop against its uploads alone, with no window and with a LiveView, whose window is in another
// process.
#include "camera.hpp"
#include "common.hpp"

#include <QCursor>
#include <QImage>
#include <QPixmap>
#include <QScreen>
#include <QWindow>

#include <cstdio>
#include <future>

namespace kernlight::benchmark {

namespace {

using namespace std::chrono_literals;

/// A view as a host first gets it, with its histogram and levels that follow the frames.
struct Candidate {
    template <class Condition>
    void await(const Condition& holds, const QString& what) const
    {
        for (const auto end = Clock::now() + 30s; !holds(); runEventsFor(5ms))
            require(Clock::now() < end, what + ". " + QString::fromStdString(view->state().problem));
    }

    void awaitLastFrame() const
    {
        await([&] { return view->state().on_screen == view->state().shown; }, "the view, which stopped");
    }

    /// Pixels of the last frame, as the cursor tells them and as the screen has them.
    void check(const CameraLoop& loop, int side)
    {
        const int brightest = 8 * side;
        const double white = brightest + 1; // Odd, so that no shade is a tie.
        view->set_levels(0, white);
        Position before{-1};
        for (int step = 0; step < 4; ++step) {
            const QPoint point = parent.mapToGlobal(QPoint(100 + 70 * step, 200 + 60 * step));
            QCursor::setPos(point);
            const auto isRight = [&] {
                const std::optional<CursorPixel> pixel = view->state().cursor;
                if (!pixel || pixel->position.x == before.x)
                    return false;
                const auto valueAt = [&](std::int64_t right, std::int64_t down) {
                    const auto inside = [&](std::int64_t place) {
                        return std::clamp<std::int64_t>(place, 0, side - 1);
                    };
                    return loop.expected().at(static_cast<std::size_t>(
                        inside(pixel->position.y + down) * side + inside(pixel->position.x + right)));
                };
                // A picture that is larger than the window is shown as means of neighbouring pixels.
                const int reach = side / parent.height();
                int least = valueAt(0, 0);
                int greatest = least;
                for (int down = -reach; down <= reach; ++down) {
                    for (int right = -reach; right <= reach; ++right) {
                        least = std::min<int>(least, valueAt(right, down));
                        greatest = std::max<int>(greatest, valueAt(right, down));
                    }
                }
                const int shade =
                    qRed(parent.screen()->grabWindow(0, point.x(), point.y(), 1, 1).toImage().pixel(0, 0));
                if (pixel->values.at(0) != valueAt(0, 0) || shade < qRound(least * 255 / white) ||
                    shade > qRound(greatest * 255 / white))
                    return false;
                before = pixel->position;
                return true;
            };
            await(isRight, "the live view");
        }
    }

    QWindow parent;
    std::optional<LiveView> view;
    std::vector<double> rates;
    double painted = 0;
    double transferred = 0;
    double seconds = 0;
};

} // namespace

bool liveView(const Device& device, CameraLoop& loop, int side)
{
    // As it comes, and with the other way from the window's device to GL.
    std::array<Candidate, 2> candidates;
    const auto stages = [](std::size_t index) { return LiveViewOptions().stage_gl != (index == 1); };
    std::vector<std::future<void>> openings;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        Candidate& one = candidates[index];
        // Xvfb copies each frame through the host, and cannot show a much larger window 60 times a second.
        one.parent.setGeometry(1000 * static_cast<int>(index), 0, 900, 560);
        one.parent.show();
        runEventsFor(20ms);
        const LiveViewOptions options{.parent_window = one.parent.winId(), .stage_gl = stages(index)};
        openings.push_back(
            std::async(std::launch::async, [&, options] { one.view.emplace(device, options); }));
    }
    QCursor::setPos(950, 600);
    loop.run(lasting(100ms));
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        openings[index].get();
        loop.run(lasting(10ms), &*candidates[index].view);
    }
    for (const Candidate& one : candidates)
        one.awaitLastFrame();
    runEventsFor(500ms); // The histograms compile their kernels.

    std::vector<double> alone;
    std::vector<double> unseen;
    for (int round = 0; round < 3; ++round) {
        alone.push_back(loop.uploadRate());
        unseen.push_back(loop.run(lasting(250ms)));
        loop.check();
        for (Candidate& one : candidates) {
            loop.run(lasting(70ms), &*one.view);
            const LiveViewState before = one.view->state();
            const Clock::time_point begun = Clock::now();
            one.rates.push_back(loop.run(lasting(500ms), &*one.view));
            const LiveViewState after = one.view->state();
            one.seconds += std::chrono::duration<double>(Clock::now() - begun).count();
            one.painted += static_cast<double>(after.painted - before.painted);
            one.transferred += static_cast<double>(after.transferred - before.transferred);
            loop.check();
            one.awaitLastFrame();
            runEventsFor(70ms); // Its last histogram.
        }
    }

    std::printf("%-19s %9s %9s %7s %8s %12s\n", "a camera", "upload", "frames", "share", "painted",
                "transferred");
    const double unseenShare = medianOf(unseen) / medianOf(alone);
    std::printf("%-19s %9.0f %9.0f %6.1f%%\n", "no window", medianOf(alone), medianOf(unseen),
                100 * unseenShare);
    const auto shareOf = [&](const Candidate& one) { return medianOf(one.rates) / medianOf(alone); };
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const Candidate& one = candidates[index];
        std::printf("%-19s %9.0f %9.0f %6.1f%% %8.1f %12.1f\n",
                    stages(index) ? "view, stage_gl" : "view, no stage_gl", medianOf(alone),
                    medianOf(one.rates), 100 * shareOf(one), one.painted / one.seconds,
                    one.transferred / one.seconds);
    }
    std::fflush(stdout);
    for (Candidate& one : candidates) {
        loop.run(lasting(20ms), &*one.view);
        one.check(loop, side);
    }
    loop.printLatency();
    std::printf("the first two rows must be 90%%, painting 57");
    const Candidate& usual = candidates.front();
    return unseenShare >= 0.9 && shareOf(usual) >= 0.9 && usual.painted / usual.seconds >= 57;
}

} // namespace kernlight::benchmark
