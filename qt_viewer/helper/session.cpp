#include "session.hpp"

#include "parent_window.hpp"

#include "ipc/process.hpp"

#include <kernlight/support/extents.hpp>

#include <QApplication>
#include <QWindow>

#include <cmath>
#include <thread>

namespace kernlight::live {

namespace {

constexpr std::chrono::nanoseconds framePeriod{1'000'000'000 / 60};

/// Waits for the upload, so that the GUI thread need not.
void submit(FrameSource& source, const Picture& picture, const std::byte* pixels, const Queue& queue)
{
    source.produce(picture.format, picture.extent, queue, [&](const Image& image) {
        const std::uint64_t bytes = support::byte_count({.format = picture.format, .extent = picture.extent});
        image.upload(pixels, bytes, {.queue = queue});
        queue.wait();
    });
}

} // namespace

Session::Session(const ipc::Pipe& pipe, const LiveViewOptions& options, Device device)
    : pipe_(pipe), parent_(options.parent_window), device_(std::move(device)), reporter_(pipe),
      window_(options, [this] { report(); })
{
    pace_.setSingleShot(true);
    pace_.setTimerType(Qt::PreciseTimer);
    pace_.callOnTimeout(this, &Session::report);
    // Nothing tells of a parent's changes, nor always of a window that goes out of sight.
    watch_.callOnTimeout(this, [this] {
        followParent();
        report();
    });
}

void Session::run()
{
    if (parent_)
        embed();
    window_.show();
    watch_.start(parent_ ? 40 : 250);
    std::thread([this, source = window_.source()] { receiveUpdates(*source); }).detach();
    QApplication::exec();
    report_.state.closed = true;
    report_.state.cursor.reset();
    report_.state.problem.clear();
    reporter_.post(report_);
    for (;;)
        std::this_thread::sleep_for(std::chrono::seconds(1));
}

void Session::embed()
{
    window_.setWindowFlags(Qt::FramelessWindowHint);
    window_.setAttribute(Qt::WA_ShowWithoutActivating);
    const WId own = window_.winId();
    window_.windowHandle()->setParent(QWindow::fromWinId(static_cast<WId>(parent_)));
    finishEmbedding(own);
    followParent();
}

void Session::followParent()
{
    if (!parent_)
        return;
    const std::optional<ParentState> parent = parentState(parent_);
    if (!parent)
        return QApplication::exit();
    isParentVisible_ = parent->isVisible && parent->width > 0 && parent->height > 0;
    const auto side = [&](int pixels) {
        return std::max(1, static_cast<int>(std::ceil(pixels / window_.devicePixelRatioF())));
    };
    const QSize size(side(parent->width), side(parent->height));
    if (window_.size() != size || !window_.isVisible())
        window_.setGeometry({QPoint(), size});
}

void Session::receiveUpdates(FrameSource& source)
{
    std::optional<ipc::Mapping> memory;
    ipc::File file;
    Queue queue;
    try {
        while (std::optional<ipc::Frame> frame = ipc::receive_frame(pipe_)) {
            Update update = ipc::Reader(frame->body).next<Update>();
            if (frame->file) {
                memory.reset();
                file = std::move(frame->file);
            }
            try {
                if (const std::optional<Picture>& picture = update.picture) {
                    const ipc::Mapping& pixels =
                        memory ? *memory : memory.emplace(file, picture->memory_bytes);
                    if (!queue)
                        queue = device_.create_queue();
                    submit(source, *picture, pixels.data(), queue);
                }
            } catch (const Error& error) {
                update.picture.reset();
                update.problem = error.what();
            }
            QMetaObject::invokeMethod(
                this, [this, update, number = source.counts().submitted] { take(update, number); },
                Qt::QueuedConnection);
        }
    } catch (const std::exception&) {
        // The host tells how the process ended.
    }
    ipc::exit_at_once();
}

void Session::take(const Update& update, quint64 frameNumber)
{
    ++received_;
    awaitsPaint_ = update.picture.has_value();
    if (update.picture) {
        if (!notePaint())
            isKeepingUp_ = false;
        taken_ = Clock::now();
        frameNumber_ = frameNumber;
        hostNumber_ = update.picture->number;
        // So that one paint shows the frame and what was drawn for it.
        constexpr int patienceMs = 20;
        window_.source()->flush(patienceMs);
    }
    window_.apply(update);
    report();
}

bool Session::notePaint()
{
    if (report_.state.on_screen == hostNumber_)
        return true;
    if (window_.paintedNumber() != frameNumber_)
        return false;
    report_.state.on_screen = hostNumber_;
    ++report_.state.painted;
    isKeepingUp_ = Clock::now() - taken_ < framePeriod;
    return true;
}

void Session::report()
{
    LiveViewState& state = report_.state;
    const bool isPainted = notePaint();
    state.problem = window_.problem().toStdString();
    state.cursor = window_.cursorPixel();
    state.rectangle = window_.rectangle();
    report_.is_visible = isParentVisible_ && window_.isInSight();

    const Clock::time_point now = Clock::now();
    if (!awaitsPaint_) {
        report_.handled = received_;
    } else if (now < nextRequest_) {
        pace_.start(std::chrono::ceil<std::chrono::milliseconds>(nextRequest_ - now));
    } else if (isPainted || isKeepingUp_ || !report_.is_visible || !state.problem.empty()) {
        report_.handled = received_;
        awaitsPaint_ = false;
        // Lateness of up to two periods is made up for, so that a slow paint now and then costs no picture.
        nextRequest_ = std::max<Clock::time_point>(nextRequest_, now - 2 * framePeriod) + framePeriod;
    }
    reporter_.post(report_);
}

} // namespace kernlight::live
