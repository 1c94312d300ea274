#include "measuring_loop.hpp"

#include <QCoreApplication>
#include <QLabel>
#include <QVBoxLayout>

#include <future>
#include <mutex>

namespace kernlight {

namespace {

/// A thread for each measurement that is under way. Qt's global pool would not do, since the host needs its
/// threads while ours wait for a device. The application owns this object, and so waits for them as it ends.
class MeasuringThreads : public QObject {
public:
    /// From the GUI thread.
    static void start(std::function<void()> work)
    {
        static QPointer<MeasuringThreads> all;
        if (!all) {
            all = new MeasuringThreads;
            all->setParent(QCoreApplication::instance());
        }
        std::erase_if(all->threads_, [](const std::future<void>& thread) {
            return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        });
        // The work lets go of its frame as it ends, and not when its future is erased.
        all->threads_.push_back(std::async(
            std::launch::async, [held = std::move(work)]() mutable { std::exchange(held, {})(); }));
    }

private:
    std::vector<std::future<void>> threads_;
};

} // namespace

/// What a job keeps, so that a panel is destroyed without waiting for it.
struct MeasuringPanel::Loop::Shared {
    Meter meter;
    std::mutex mutex;
    Loop* loop = nullptr;
};

MeasuringPanel::Loop::Loop(MeasuringPanel& panel)
    : panel_(panel), column_(new QVBoxLayout(&panel)), error_(new QLabel), shared_(std::make_shared<Shared>())
{
    shared_->loop = this;
    error_->setObjectName(QStringLiteral("error"));
    error_->setTextFormat(Qt::PlainText);
    error_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    error_->setWordWrap(true);
    error_->setStyleSheet(
        QStringLiteral("background: #a8322d; color: white; padding: 6px; border-radius: 3px"));
    column_->setContentsMargins(6, 6, 6, 6);
    column_->addWidget(error_);
    error_->hide();
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &Loop::advance);
    longestHold_.setSingleShot(true);
    longestHold_.setInterval(std::chrono::milliseconds(30));
    connect(&longestHold_, &QTimer::timeout, this, &Loop::finishHeld);
}

MeasuringPanel::Loop::~Loop()
{
    shared_->meter.abandon();
    const std::scoped_lock lock(shared_->mutex);
    shared_->loop = nullptr;
}

void MeasuringPanel::Loop::setSource(std::shared_ptr<FrameSource> source)
{
    if (source == source_)
        return;
    if (source_)
        source_->disconnect(this);
    source_ = std::move(source);
    if (source_) {
        connect(source_.get(), &FrameSource::frameReady, this, &Loop::advance);
        connect(source_.get(), &FrameSource::frameReady, this, &Loop::finishHeld);
        connect(source_.get(), &FrameSource::calibrationChanged, this, &Loop::measureNow);
    }
    stale_ = running_;
    clear();
    measureNow();
}

void MeasuringPanel::Loop::measureNow()
{
    urgent_ = true;
    // From the event loop, so that several changes make one measurement.
    if (!running_)
        rest_.start(0);
}

bool MeasuringPanel::Loop::active() const
{
    return (panel_.isVisible() && !panel_.window()->isMinimized()) || runsHidden();
}

void MeasuringPanel::Loop::advance()
{
    if (running_ || !active())
        return;
    const Frame frame = latest();
    if (!urgent_ && frame.number == number_)
        return;
    if (!urgent_ && Clock::now() < restEnds_ && !isAwaited(frame)) {
        rest_.start(std::chrono::ceil<std::chrono::milliseconds>(restEnds_ - Clock::now()));
        return;
    }
    urgent_ = false;
    number_ = frame.number;
    started_ = Clock::now();
    const Job job = frame ? plan(frame) : Job();
    if (!job)
        return publish(clear, {});

    running_ = true;
    MeasuringThreads::start([shared = shared_, job, image = frame.image()] {
        const Clock::time_point begun = Clock::now();
        Delivery delivery;
        QString error;
        try {
            shared->meter.use(device_of(image));
            delivery = job(shared->meter);
        } catch (const std::exception& failure) {
            error = QString::fromUtf8(failure.what());
        }
        const Clock::duration taken = Clock::now() - begun;
        const std::scoped_lock lock(shared->mutex);
        if (Loop* loop = shared->loop)
            loop->guiCalls_.post(
                [=] { loop->holdForNextFrame([=] { loop->finish(delivery, error, taken); }); });
    });
}

/// Qt composes the whole window anew for each repaint in it. So if a frame is on its way, the result is
/// painted together with that frame, and takes no picture's turn.
void MeasuringPanel::Loop::holdForNextFrame(std::function<void()> finishing)
{
    held_ = std::move(finishing);
    if (source_ && source_->counts().submitted > latest().number)
        longestHold_.start();
    else
        finishHeld();
}

void MeasuringPanel::Loop::finishHeld()
{
    longestHold_.stop();
    if (const std::function<void()> finishing = std::exchange(held_, {}))
        finishing();
}

void MeasuringPanel::Loop::finish(const Delivery& delivery, const QString& error,
                                  std::chrono::duration<double> taken)
{
    // The shorter of two, since one that had to compile says nothing of the next.
    const auto usual = std::min(taken, std::exchange(lastDuration_, taken));
    const auto pause = std::min<std::chrono::duration<double>>(9 * usual, std::chrono::seconds(2));
    restEnds_ = started_ + std::chrono::ceil<Clock::duration>(std::max(interval_, taken + pause));
    running_ = false;
    rest_.start(0);
    if (!std::exchange(stale_, false))
        publish(delivery ? delivery : clear, error);
}

void MeasuringPanel::Loop::publish(const Delivery& delivery, const QString& error)
{
    const bool fresh = error != error_->text();
    error_->setText(error);
    error_->setVisible(!error.isEmpty());
    delivery();
    if (fresh && !error.isEmpty())
        Q_EMIT panel_.errorOccurred(error);
}

MeasuringPanel::MeasuringPanel(QWidget* parent) : QWidget(parent), loop_(std::make_unique<Loop>(*this)) {}

MeasuringPanel::~MeasuringPanel() = default;

void MeasuringPanel::setView(ImageView* view)
{
    if (loop_->view_)
        loop_->view_->disconnect(loop_.get());
    loop_->view_ = view;
    const auto follow = [this] {
        loop_->setSource(loop_->view_ ? loop_->view_->source() : nullptr);
        viewChanged();
    };
    if (view) {
        connect(view, &ImageView::sourceChanged, loop_.get(), follow);
        connect(view, &ImageView::settingsChanged, loop_.get(), follow);
        // Queued, since a view that is being destroyed takes no calls.
        connect(view, &QObject::destroyed, loop_.get(), follow, Qt::QueuedConnection);
    }
    follow();
}

ImageView* MeasuringPanel::view() const
{
    return loop_->view_;
}

void MeasuringPanel::setMaximumRate(double framesPerSecond)
{
    if (!(framesPerSecond >= 0.01 && framesPerSecond <= 1000))
        throw Error(Result::invalid_argument, "a panel measures from 0.01 to 1000 frames a second, not " +
                                                  QString::number(framesPerSecond).toStdString());
    loop_->interval_ = std::chrono::duration<double>(1 / framesPerSecond);
    loop_->restEnds_ = {};
    loop_->rest_.start(0);
}

bool MeasuringPanel::isMeasuring() const
{
    return loop_->running_ ||
           (loop_->active() && (loop_->urgent_ || loop_->latest().number != loop_->number_));
}

QString MeasuringPanel::errorText() const
{
    return loop_->error_->text();
}

void MeasuringPanel::showEvent(QShowEvent* /*event*/)
{
    loop_->rest_.start(0);
}

} // namespace kernlight
