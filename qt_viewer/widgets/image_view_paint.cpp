// How an ImageView paints, and what it tells afterwards.
#include "decorations.hpp"
#include "view_state.hpp"

#include <QOpenGLContext>
#include <QOpenGLPaintDevice>
#include <QPainter>

#include <algorithm>

namespace kernlight {

using namespace widgets;

void ImageView::initializeGL()
{
    state_->contextWatch =
        connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] { state_->releaseGL(); });
}

void ImageView::State::releaseGL()
{
    disconnect(contextWatch);
    if (!painter)
        return;
    view.makeCurrent();
    main->releaseGL();
    if (before)
        before->releaseGL();
    painter.reset();
    view.doneCurrent();
}

void ImageView::paintGL()
{
    QOpenGLFunctions* gl = context()->functions();
    gl->glClearColor(0.125f, 0.125f, 0.125f, 1);
    gl->glClear(GL_COLOR_BUFFER_BIT);

    State& state = *state_;
    state.error = source()->errorText();
    state.colours = {};
    state.attempt([&] { state.paintPictures(); });
    state.probeText.clear();
    if (const auto value = probe())
        state.probeText =
            tr("x %1, y %2: %3").arg(value->position.x).arg(value->position.y).arg(value->text());
    if (state.main->texture())
        state.attempt([&] { state.paintDecorations(); });
    state.publishLater();
}

void ImageView::paintEvent(QPaintEvent* event)
{
    QOpenGLWidget::paintEvent(event);
    if (isValid())
        return;
    state_->error = tr("showing an image needs OpenGL 3.3, but no context could be created");
    state_->publishLater();
}

void ImageView::State::attempt(const std::function<void()>& action)
try {
    action();
} catch (const std::exception& failure) {
    error = QString::fromUtf8(failure.what());
    if (const auto* own = dynamic_cast<const Error*>(&failure); own && own->code() == Result::timeout)
        retry.start();
}

void ImageView::State::paintPictures()
{
    PicturePainter& pictures = painter ? *painter : painter.emplace();
    // A frame that cannot be loaded leaves the one before it on show.
    const Frame newest = main->source()->latest();
    attempt([&] { main->load(newest, slice, placement(newest), *settings, pictures.textureLimit()); });
    if (!main->texture())
        return;
    const Placement place = placement();
    colours = settings->colourTable(main->frame());
    pictures.draw(*main->texture(), place, *settings, colours, splitOnScreen(), place.x.screen);
    count(main->frame());
    if (!before)
        return;

    const DisplaySettings& look = beforeSettings ? *beforeSettings : *settings;
    const Frame other = before->source()->latest();
    if (error.isEmpty())
        error = before->source()->errorText();
    attempt(
        [&] { before->load(other, slice, place.stretched(other.extent()), look, pictures.textureLimit()); });
    if (before->texture())
        pictures.draw(*before->texture(), place.stretched(before->frame().extent()), look,
                      look.colourTable(before->frame()), 0, splitOnScreen());
}

void ImageView::State::count(const Frame& frame)
{
    if (frame.number == countedNumber)
        return;
    // A volume holds the slices of those before it, so only a slice that was replaced is lost.
    statistics.dropped +=
        frame.sliceNumbers ? frame.dropped - countedDrops : frame.number - countedNumber - 1;
    ++statistics.shown;
    countedNumber = frame.number;
    countedDrops = frame.dropped;
    const Clock::time_point now = Clock::now();
    statistics.latencyMs = std::chrono::duration<double, std::milli>(now - frame.submitted).count();
    awaitsSwap = true;
    paintTimes.push_back(now);
    while (paintTimes.front() < now - std::chrono::seconds(1))
        paintTimes.pop_front();
}

void ImageView::State::paintDecorations()
{
    // Not on the widget, whose painters QWidget::grab would turn aside.
    QOpenGLPaintDevice screen(view.size() * view.devicePixelRatioF());
    screen.setDevicePixelRatio(view.devicePixelRatioF());
    QPainter over(&screen);
    over.setFont(view.font());
    for (const QPointer<Overlay>& overlay : QList(overlays)) {
        over.save();
        if (overlay)
            overlay->paint(over, view);
        over.restore();
    }
    if (before)
        paintSplit(over, view.rect(), splitX());
    if (decorations.testFlag(ColourBar) && colours.height() == 1)
        paintColourBar(over, view.rect(), colours, settings->levels(0, main->frame().format()),
                       settings->channel(0).gamma);
    if (const Calibration pixel = main->source()->calibration();
        decorations.testFlag(ScaleBar) && !pixel.unit.isEmpty())
        paintScaleBar(over, view.rect(), pixel.x / view.imageToWidget().m11(), pixel.unit);
    if (decorations.testFlag(Probe) && !probeText.isEmpty())
        paintProbe(over, view.rect(), probeText);
}

/// Neither showing a widget nor whatever a slot does is safe in the middle of a paint.
void ImageView::State::publishLater()
{
    QMetaObject::invokeMethod(
        &view, [this] { publish(); }, Qt::QueuedConnection);
}

void ImageView::State::publish()
{
    const bool drawn = main->texture() != nullptr;
    const Told now{statistics.shown,
                   drawn ? view.slice() : told.slice,
                   drawn ? view.zoom() : told.zoom,
                   probeText,
                   drawn ? std::optional(view.stagingReason()) : std::nullopt,
                   error};
    const Told old = std::exchange(told, now);
    message.setText(error);
    message.setVisible(!error.isEmpty());

    // A slot may delete the view.
    const QPointer<ImageView> alive = &view;
    if (now.shown != old.shown)
        Q_EMIT alive->framePainted();
    if (alive && now.slice != old.slice)
        Q_EMIT alive->sliceChanged(now.slice);
    if (alive && now.zoom != old.zoom)
        Q_EMIT alive->zoomChanged(now.zoom);
    if (alive && now.probe != old.probe)
        Q_EMIT alive->probeChanged(now.probe);
    if (alive && now.stagingReason && now.stagingReason != old.stagingReason)
        Q_EMIT alive->interopChanged(now.stagingReason->isEmpty(), *now.stagingReason);
    if (alive && !now.error.isEmpty() && now.error != old.error)
        Q_EMIT alive->errorOccurred(now.error);
}

ViewStatistics ImageView::statistics() const
{
    ViewStatistics result = state_->statistics;
    const auto& times = state_->paintTimes;
    const auto first = std::ranges::lower_bound(times, State::Clock::now() - std::chrono::seconds(1));
    if (const auto intervals = times.end() - first - 1; intervals > 0)
        result.framesPerSecond =
            static_cast<double>(intervals) / std::chrono::duration<double>(times.back() - *first).count();
    return result;
}

bool ImageView::isShared() const
{
    const SliceTexture* texture = state_->main->texture();
    return texture && texture->interop().shared != 0;
}

QString ImageView::stagingReason() const
{
    const SliceTexture* texture = state_->main->texture();
    return texture ? QString::fromUtf8(texture->interop().reason) : QString();
}

QString ImageView::errorText() const
{
    return state_->error;
}

QImage ImageView::screenshot()
{
    source()->flush();
    if (state_->before)
        state_->before->source()->flush();
    return grabFramebuffer();
}

} // namespace kernlight
