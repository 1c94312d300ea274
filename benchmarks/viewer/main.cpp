// kernlight-benchmark-viewer [--small] [camera]: exits with 0 if every target was met, 77 with no GPU, and
// otherwise 1.
// --small tries the program itself out on any device, and judges nothing. `camera` runs that part
// alone.
#include "camera.hpp"
#include "common.hpp"

#include <kernlight/qt/histogram_panel.hpp>
#include <kernlight/qt/image_view.hpp>

#include <QApplication>
#include <QHBoxLayout>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <future>
#include <thread>

#include <unistd.h>

double kernlight::benchmark::residentMegabytes()
{
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

namespace {

using namespace kernlight;
using namespace kernlight::benchmark;
using namespace std::chrono_literals;

struct Bench {
    Bench(const Device& chosen, bool isSmall)
        : device(chosen), small(isSmall), camera(device, side), stream(device, side)
    {
        auto* row = new QHBoxLayout(&window);
        row->addWidget(view, 1);
        row->addWidget(histogram);
        histogram->setView(view);
        view->settings()->setLevels(Levels{0, 16 * 255 + 1});
        // Xvfb copies each frame through the host, and cannot show a much larger window 60 times a second.
        window.resize(900, 640);
        QObject::connect(view, &ImageView::framePainted, view,
                         [this] { latencies.push_back(view->statistics().latencyMs); });
        QObject::connect(histogram, &HistogramPanel::measured, histogram, [this] { ++histograms; });
    }

    void judge(bool met)
    {
        std::printf(small ? "\n" : met ? ": met\n" : ": MISSED\n");
        std::fflush(stdout);
        allMet &= met || small;
    }

    /// The stream runs on a thread of its own while this one serves the window.
    double run(const Stream::Way& way, const std::function<bool(int)>& more)
    {
        latencies.clear();
        histograms = 0;
        QEventLoop loop;
        auto rate = std::async(std::launch::async, [&] {
            const auto quit = qScopeGuard([&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit); });
            return stream.run(way, more);
        });
        loop.exec();
        return rate.get();
    }

    /// The last frame, its middle on the screen, and its histogram.
    void checkWindow()
    {
        view->zoomToActualSize();
        const QImage picture = view->screenshot();
        const Pixels& expected = stream.expected(view->frame());
        require(view->frame().image().download<std::uint16_t>() == expected, "the frame source");
        for (int x = picture.width() / 2 - 50, y = picture.height() / 2; x < picture.width() / 2 + 50; ++x) {
            const QPointF pixel = view->mapToImage({x + 0.51, y + 0.51});
            const int value = expected[static_cast<std::size_t>(std::floor(pixel.y()) * side + pixel.x())];
            require(qRed(picture.pixel(x, y)) == qRound(value * 255.0 / (16 * 255 + 1)),
                    "the view " + view->errorText());
        }
        view->zoomToFit();
        do
            runEventsFor(20ms);
        while (histogram->isMeasuring());
        const Measurements bins = histogram->table();
        double counted = 0;
        for (std::size_t bin = 0; bin < bins.rows(); ++bin)
            counted += bins.at(bin, "count");
        require(counted == side * side, "the histogram " + histogram->errorText());
    }

    void streamShare(bool fromHost, bool copies)
    {
        constexpr std::chrono::duration<double> time = 1s;
        std::vector<double> alone, shown, delivered, painted, measured, late;
        for (int round = 0; round < 3; ++round) {
            window.hide();
            alone.push_back(run({fromHost}, lasting(400ms)));
            window.show();
            run({fromHost, view->source().get(), copies}, lasting(200ms));
            const quint64 deliveredBefore = view->source()->counts().delivered;
            shown.push_back(run({fromHost, view->source().get(), copies}, lasting(1s)));
            delivered.push_back(static_cast<double>(view->source()->counts().delivered - deliveredBefore) /
                                time.count());
            painted.push_back(static_cast<double>(latencies.size()) / time.count());
            measured.push_back(histograms / time.count());
            late.insert(late.end(), latencies.begin(), latencies.end());
            checkWindow();
        }
        const double share = medianOf(shown) / medianOf(alone);
        std::printf("%-10s %-8s %9.0f %9.0f %6.1f%% %9.1f %8.1f %10.1f %8.2f",
                    fromHost ? "pinned" : "on device", copies ? "submit" : "produce", medianOf(alone),
                    medianOf(shown), 100 * share, medianOf(delivered), medianOf(painted), medianOf(measured),
                    medianOf(late));
        if (!fromHost)
            return static_cast<void>(std::printf("\n"));
        std::printf("  must be 80%%, painting 57");
        judge(share >= 0.8 && medianOf(painted) >= 57 && medianOf(measured) >= 10);
    }

    void latency()
    {
        const Clock::time_point start = Clock::now();
        run({true, view->source().get()}, [&](int count) {
            std::this_thread::sleep_until(start + count * 20ms);
            return count < 100;
        });
        const double middle = medianOf(latencies);
        std::printf(
            "a camera at 50 frames/s: %zu of 100 painted, %.2f ms after submit, at worst %.2f ms; %s\n",
            latencies.size(), middle, std::ranges::max(latencies), view->isShared() ? "shared" : "staged");
        checkWindow();
    }

    void memory()
    {
        const auto heldAfter = [&](int frames) {
            run({false, view->source().get()}, [=](int count) { return count < frames; });
            checkWindow();
            return std::pair(residentMegabytes(),
                             static_cast<double>(device.memory_use().device_bytes) / 1e6);
        };
        const int frames = small ? 1000 : 100'000;
        const auto [host, onDevice] = heldAfter(frames / 5);
        const auto [laterHost, laterOnDevice] = heldAfter(frames);
        std::printf("over %d frames: host %.1f to %.1f MB, device %.1f to %.1f MB  must be flat", frames,
                    host, laterHost, onDevice, laterOnDevice);
        // How many frames are under way at once is a matter of chance.
        judge(laterHost < host + 2 && laterOnDevice <= onDevice + 2 * side * side * 2 / 1e6);
    }

    void viewer()
    {
        const int frames = small ? 1000 : 100'000;
        const CameraFigures figures = viewerOnCamera(device, camera, side, static_cast<quint64>(frames));
        std::printf(
            "the viewer on a camera: %.0f frames/s, %.1f%% of the upload, painting %.0f  must be 90%%",
            figures.rate, 100 * figures.share, figures.painted);
        judge(figures.share >= 0.9);
        std::printf("over %d of its frames: host %.1f to %.1f MB  must be flat", frames, figures.hostBefore,
                    figures.hostAfter);
        judge(figures.hostAfter < figures.hostBefore + 5);
    }

    void idle()
    {
        runEventsFor(500ms);
        const std::clock_t before = std::clock();
        runEventsFor(2s);
        const double share = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / 2;
        std::printf("idle: %.2f%% of a core  must be below 1%%", 100 * share);
        judge(share < 0.01);
    }

    const Device device;
    const bool small;
    const int side = small ? 256 : 2048;
    CameraLoop camera;
    Stream stream;
    QWidget window;
    ImageView* view = new ImageView;
    HistogramPanel* histogram = new HistogramPanel;
    std::vector<double> latencies;
    int histograms = 0;
    bool allMet = true;
};

} // namespace

int main(int argc, char** argv)
try {
    const auto isGiven = [&](std::string_view word) {
        return std::find(argv + 1, argv + argc, word) != argv + argc;
    };
    const bool small = isGiven("--small");
    const bool isCameraAlone = isGiven("camera");
    if (argc != 1 + (small ? 1 : 0) + (isCameraAlone ? 1 : 0))
        throw std::runtime_error("usage: kernlight-benchmark-viewer [--small] [camera]");
    const Device device = open_device();
    if (!small && device.info().kind == DeviceKind::cpu) {
        std::printf("SKIPPED: there is no GPU\n");
        return 77;
    }
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    Bench bench(device, small);
    std::printf("%s, %s; medians\n", device.info().name, device.info().driver);
    std::printf("%dx%d r16 through flat_field and median, a second (the upload alone: %.0f):\n", bench.side,
                bench.side, bench.stream.uploadRate());
    if (isCameraAlone) {
        bench.judge(liveView(device, bench.camera, bench.side));
        bench.viewer();
        return bench.allMet ? 0 : 1;
    }
    std::printf("%-19s %9s %9s %7s %9s %8s %10s %8s\n", "", "no window", "shown", "share", "delivered",
                "painted", "histograms", "late, ms");
    for (const bool fromHost : {true, false})
        for (const bool copies : {true, false})
            bench.streamShare(fromHost, copies);
    bench.latency();
    bench.memory();
    bench.idle();
    bench.window.hide();
    bench.judge(liveView(device, bench.camera, bench.side));
    rayCasters(device, bench.side / 8, bench.side / 2);
    bench.viewer();
    return bench.allMet ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "kernlight-benchmark-viewer: %s\n", error.what());
    return 1;
}
