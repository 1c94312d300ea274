// The viewer's own window on the simulated camera, which gives its frames as fast as they are taken.
#include "camera.hpp"
#include "common.hpp"

#include "window/each_frame.hpp"
#include "window/main_window.hpp"

#include <kernlight/qt/image_view.hpp>

#include <QAction>

#include <cmath>

namespace kernlight::benchmark {

namespace {

constexpr float darkLevel = 10;

viewer::InputFile evenFile(const QString& path, int side, float level)
{
    const std::vector<float> pixels(static_cast<std::size_t>(side) * static_cast<std::size_t>(side), level);
    StackWriter writer(path.toStdString(), {Format::r32f, {side, side}});
    writer.write(std::as_bytes(std::span(pixels)));
    writer.commit();
    return {path};
}

QString cameraWork(const QTemporaryDir& folder, int side)
{
    viewer::Work work;
    work.camera.features = {{"Width", QString::number(side)},
                            {"Height", QString::number(side)},
                            {"TestPattern", "Still"},
                            {"AcquisitionFrameRateEnable", "false"}};
    work.selection.allSlices = true;
    work.document.add({{"operation", "median"}}, 0);
    work.document.setCorrection("dark", evenFile(folder.filePath("dark.tif"), side, darkLevel));
    work.document.setCorrection("flat", evenFile(folder.filePath("flat.tif"), side, darkLevel + 1024));
    QString path = folder.filePath("camera.kernlight");
    viewer::writeWork(path, work);
    return path;
}

} // namespace

CameraFigures viewerOnCamera(const Device& device, const CameraLoop& loop, int side, quint64 frames)
{
    const QTemporaryDir folder;
    viewer::Options options;
    options.files = {cameraWork(folder, side).toStdString()};
    options.device = device.info().selector;
    options.screenshot = "unused"; // The window then asks nothing, and leaves the user's settings alone.
    viewer::MainWindow window(options);
    window.resize(1100, 700);
    window.show();
    window.start();
    auto* view = window.findChild<ImageView*>();
    int painted = 0;
    QObject::connect(view, &ImageView::framePainted, view, [&] { ++painted; });

    const viewer::Report& report = window.workbench().report();
    const auto secondsFor = [&](quint64 count) {
        const Clock::time_point start = Clock::now();
        viewer::handleEventsUntil([&, last = report.camera.frames + count] {
            return report.camera.frames >= last || report.camera.hasEnded || !report.error.isEmpty() ||
                   report.camera.silentSeconds > 30;
        });
        require(report.error.isEmpty() && !report.camera.hasEnded && report.camera.silentSeconds <= 30,
                "the viewer: " + report.error + report.camera.error);
        return std::chrono::duration<double>(Clock::now() - start).count();
    };
    secondsFor(frames / 5);
    CameraFigures figures{.hostBefore = residentMegabytes()};
    const QList<QAction*> actions = window.findChildren<QAction*>();
    const auto pause = std::ranges::find(actions, "&Pause", &QAction::text);
    require(pause != actions.end(), "the viewer, which does not play");
    constexpr int rounds = 15;
    const auto uploadAlone = [&] {
        (*pause)->trigger();
        viewer::handleEventsUntil([&] { return !window.workbench().engine().isBusy(); });
        runEventsFor(std::chrono::milliseconds(30)); // The last picture.
        const double rate = loop.uploadRate();
        (*pause)->trigger();
        secondsFor(frames / 500 + 1);
        return rate;
    };
    std::vector<double> rates, pictures, shares;
    for (double before = uploadAlone(); rates.size() < rounds;) {
        const quint64 first = report.camera.frames;
        const quint64 lost = report.camera.lost; // A pause drops the frames that wait.
        painted = 0;
        const double seconds = secondsFor(frames / rounds + 1);
        rates.push_back(static_cast<double>(report.camera.frames - first) / seconds);
        require(report.camera.lost == lost, "the viewer, which lost frames");
        pictures.push_back(painted / seconds);
        const double after = uploadAlone();
        shares.push_back(2 * rates.back() / (std::exchange(before, after) + after));
    }
    figures.rate = medianOf(rates);
    figures.painted = medianOf(pictures);
    figures.share = medianOf(shares);
    figures.hostAfter = residentMegabytes();

    // The pattern is x + 3 y, which a median leaves as it is.
    const std::vector<float> shown = view->source()->latest().image().download<float>();
    require(std::abs(shown.at(20 * static_cast<std::size_t>(side) + 30) - (90 - darkLevel)) < 1e-3 &&
                report.steps.size() == 2 && report.camera.incomplete == 0,
            "the viewer on a camera");
    return figures;
}

} // namespace kernlight::benchmark
