#include <kernlight/qt/image_view.hpp>

#include "picture_painter.hpp"
#include "slice_texture.hpp"

#include <QLabel>
#include <QOpenGLContext>
#include <QVBoxLayout>

#include <algorithm>
#include <optional>

namespace kernlight {

/// All that goes with a GL context.
struct ViewGraphics {
    PicturePainter painter;
    SliceTexture texture;
    bool upToDate = false;
};

struct ImageView::State {
    Image image;
    ImageInfo info;
    Queue queue;
    std::optional<Levels> levels;
    qint64 slice = 0;

    std::optional<ViewGraphics> graphics;
    QMetaObject::Connection contextWatch;
    std::optional<InteropInfo> interop;
    QString error;
    QLabel* message = nullptr;

    void invalidate()
    {
        if (graphics)
            graphics->upToDate = false;
    }
};

ImageView::ImageView(QWidget* parent) : QOpenGLWidget(parent), state_(std::make_unique<State>())
{
    QSurfaceFormat wanted = format();
    wanted.setVersion(3, 3);
    wanted.setProfile(QSurfaceFormat::CoreProfile);
    wanted.setSamples(0);
    setFormat(wanted);

    QLabel* message = state_->message = new QLabel(this);
    message->setTextFormat(Qt::PlainText);
    message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    message->setAlignment(Qt::AlignCenter);
    message->setWordWrap(true);
    message->setMargin(16);
    message->setAutoFillBackground(true);
    message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    message->hide();
    auto* cover = new QVBoxLayout(this);
    cover->setContentsMargins({});
    cover->addWidget(message);
}

ImageView::~ImageView()
{
    releaseGL();
}

void ImageView::setImage(const Image& image, const Queue& queue)
{
    state_->image = image;
    state_->queue = queue;
    // A failure here, such as a lost device, recurs in the next paint, which reports it.
    state_->info = {};
    if (image)
        image.get()->get_info(&state_->info);
    state_->invalidate();
    update();
}

Image ImageView::image() const
{
    return state_->image;
}

void ImageView::setLevels(const Levels& levels)
{
    state_->levels = levels;
    update();
}

void ImageView::resetLevels()
{
    state_->levels.reset();
    update();
}

Levels ImageView::levels() const
{
    return state_->levels.value_or(defaultLevels(state_->info.format));
}

void ImageView::setSlice(qint64 slice)
{
    state_->slice = slice;
    state_->invalidate();
    update();
}

qint64 ImageView::slice() const
{
    return std::clamp<qint64>(state_->slice, 0, state_->info.extent.depth - 1);
}

bool ImageView::isShared() const
{
    return state_->interop.value_or(InteropInfo()).shared != 0;
}

QString ImageView::stagingReason() const
{
    return QString::fromUtf8(state_->interop.value_or(InteropInfo()).reason);
}

QString ImageView::errorText() const
{
    return state_->error;
}

QSize ImageView::sizeHint() const
{
    return {640, 480};
}

void ImageView::initializeGL()
{
    state_->contextWatch =
        connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &ImageView::releaseGL);
}

void ImageView::releaseGL()
{
    disconnect(state_->contextWatch);
    if (!state_->graphics)
        return;
    makeCurrent();
    state_->graphics.reset();
    doneCurrent();
}

void ImageView::paintGL()
{
    QOpenGLFunctions* gl = context()->functions();
    gl->glClearColor(0.125f, 0.125f, 0.125f, 1);
    gl->glClear(GL_COLOR_BUFFER_BIT);

    State& state = *state_;
    const std::optional<InteropInfo> before = std::exchange(state.interop, std::nullopt);
    try {
        if (state.image) {
            ViewGraphics& graphics = state.graphics ? *state.graphics : state.graphics.emplace();
            if (!graphics.upToDate)
                graphics.texture.load(state.image.slice(slice()), state.queue);
            graphics.upToDate = true;
            graphics.painter.draw(graphics.texture.get(), levels());
            state.interop = graphics.texture.get().interop_info();
        } else {
            state.graphics.reset();
        }
        setError({});
    } catch (const std::exception& error) {
        setError(QString::fromUtf8(error.what()));
    }
    if (state.interop && (!before || stagingReason() != QString::fromUtf8(before->reason)))
        QMetaObject::invokeMethod(
            this,
            [this, shared = isShared(), reason = stagingReason()] { Q_EMIT interopChanged(shared, reason); },
            Qt::QueuedConnection);
}

void ImageView::paintEvent(QPaintEvent* event)
{
    QOpenGLWidget::paintEvent(event);
    if (!isValid())
        setError(tr("showing an image needs OpenGL 3.3, but no context could be created"));
}

void ImageView::setError(const QString& text)
{
    if (std::exchange(state_->error, text) == text)
        return;
    // Later, because neither showing a widget nor whatever a slot does is safe in the middle of a paint.
    const auto publish = [this, text] {
        state_->message->setText(text);
        state_->message->setVisible(!text.isEmpty());
        if (!text.isEmpty())
            Q_EMIT errorOccurred(text);
    };
    QMetaObject::invokeMethod(this, publish, Qt::QueuedConnection);
}

} // namespace kernlight
