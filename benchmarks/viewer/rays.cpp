#include "common.hpp"

#include <kernlight/qt/volume_view.hpp>

#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <cstdio>

namespace kernlight::benchmark {

namespace {

using namespace std::chrono_literals;

void rayCaster(const Device& device, qint64 edge, int side, VolumeView::Mode mode, const char* name)
{
    // Dim all through, so that no ray ends early.
    const Image volume = device.create_image(Format::r16, {edge, edge, edge});
    volume.fill(20 * 257);
    struct Rays : VolumeView {
        using VolumeView::paintGL;
    } rays;
    rays.source()->submitConstant({volume});
    rays.setMode(mode);
    rays.setGuidesVisible(false);
    rays.resize(side, side);
    rays.show();
    rays.screenshot();
    int turns = 0;
    const auto turn = [&] {
        rays.setOrientation(QQuaternion::fromEulerAngles(25, static_cast<float>(++turns), 0));
    };
    rays.makeCurrent();
    for (const auto more = lasting(1s); more(turns); turn()) {
        rays.paintGL();
        rays.context()->functions()->glFinish();
    }
    const int drawn = turns;
    QObject::connect(&rays, &QOpenGLWidget::frameSwapped, &rays, turn);
    runEventsFor(200ms);
    const int first = turns;
    runEventsFor(1s);
    const int painted = turns - first;
    const QImage picture = rays.screenshot();
    const int middle = qRed(picture.pixel(side / 2, side / 2));
    // Translucent rays let some of the background through.
    const int ground = mode == VolumeView::Mode::Translucent ? qRed(picture.pixel(0, 0)) : 20;
    require(rays.errorText().isEmpty() && (middle == 20 || (middle - 20) * (ground - middle) > 0),
            "the ray caster " + rays.errorText());
    std::printf("%s of %lld^3 r16, turning in %dx%d: %d frames/s drawn, %d on the screen\n", name, edge, side,
                side, drawn, painted);
}

} // namespace

void rayCasters(const Device& device, qint64 edge, int side)
{
    rayCaster(device, edge, side, VolumeView::Mode::MaximumIntensity, "maximum intensity");
    rayCaster(device, edge, side, VolumeView::Mode::Translucent, "translucent rays");
}

} // namespace kernlight::benchmark
