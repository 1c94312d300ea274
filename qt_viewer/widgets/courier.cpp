#include "courier.hpp"

#include "errand.hpp"

#include <algorithm>

namespace kernlight::widgets {

namespace {

using namespace std::chrono_literals;

constexpr auto overdueAfter = std::chrono::duration_cast<std::chrono::seconds>(Errand::overdueAfter);

/// By polling, because a wait on an event would take the report of a kernel's fault away from its producer.
bool isWritten(const std::vector<SlotPointer>& images)
{
    return std::ranges::all_of(images, [](const SlotPointer& slot) { return slot->written.done(); });
}

} // namespace

Courier::Courier(std::function<void()> changed) : changed_(std::move(changed)), thread_([this] { run(); }) {}

Courier::~Courier()
{
    Lock lock(mutex_);
    stopping_ = true;
    lock.unlock();
    wake_.notify_one();
    thread_.join();
}

void Courier::stamp(Parcel& parcel, FrameSource::Time time)
{
    parcel.frame.number = ++counts_.submitted;
    parcel.frame.submitted = Clock::now();
    parcel.frame.time =
        time.seconds.value_or(std::chrono::duration<double>(parcel.frame.submitted - made_).count());
    parcel.frame.place = time.place;
    ++parcel.submissions;
}

void Courier::post(Parcel parcel, FrameSource::Time time)
{
    std::optional<Parcel> replaced;
    std::shared_ptr<GrowingVolume> ended = parcel.volume;
    const Lock lock(mutex_);
    if (parcel.volume || !parcel.images.empty())
        stamp(parcel, time);
    ++posts_;
    volume_.swap(ended);
    replaced = std::exchange(waiting_, std::move(parcel));
    // With a parcel waiting the courier is awake already, so a frame that is dropped costs no system call.
    if (replaced)
        counts_.dropped += replaced->submissions;
    else
        wake_.notify_one();
}

void Courier::postSlice(const std::shared_ptr<GrowingVolume>& volume, qint64 z, SlotPointer slice,
                        FrameSource::Time time)
{
    const Lock lock(mutex_);
    if (volume != volume_) {
        ++counts_.submitted;
        ++counts_.dropped;
        return;
    }
    if (!waiting_) {
        waiting_ = Parcel{.volume = volume};
        wake_.notify_one();
    }
    stamp(*waiting_, time);
    ++posts_;
    waiting_->slices[z].swap(slice);
    if (slice) {
        --waiting_->submissions;
        ++counts_.dropped;
    }
}

void Courier::run()
{
    Clock::time_point last = made_ - 100s;
    Lock lock(mutex_);
    while (true) {
        wake_.wait(lock, [&] { return stopping_ || waiting_; });
        while (!stopping_ && urgentPosts_ <= settledPosts_ && Clock::now() < last + period_)
            wake_.wait_until(lock, last + period_);
        if (stopping_)
            return;
        // Lateness of up to half a period is made up for, so a camera at the same rate loses nothing to
        // jitter.
        const Clock::time_point now = Clock::now();
        last = std::clamp(last + period_, now - period_ / 2, now);

        Parcel parcel = std::exchange(waiting_, std::nullopt).value_or(Parcel());
        parcel.frame.dropped = counts_.dropped;
        const quint64 posts = posts_;
        lock.unlock();
        deliver(std::move(parcel), posts);
        lock.lock();
    }
}

void Courier::deliver(Parcel parcel, quint64 posts)
{
    Frame frame = parcel.frame;
    QString error;
    bool complete = false;
    try {
        if (parcel.volume) {
            parcel.images = {parcel.volume->with(parcel.slices, frame.number)};
            frame.sliceNumbers = std::make_shared<std::vector<quint64>>(parcel.volume->sliceNumbers());
        }
        for (const SlotPointer& slot : parcel.images)
            frame.images.push_back(slot->image.read_only());
        frame.hold = std::make_shared<std::vector<SlotPointer>>(parcel.images);
        complete = await(parcel);
    } catch (const std::exception& failure) {
        error = QString::fromUtf8(failure.what());
    }

    Lock lock(mutex_);
    if (complete)
        std::swap(latest_, frame);
    (complete ? counts_.delivered : counts_.dropped) += parcel.submissions;
    error_ = error;
    lock.unlock();
    frame = {};
    parcel = {};
    changed_();

    lock.lock();
    settledPosts_ = posts;
    settle_.notify_all();
}

/// False if it was given up.
bool Courier::await(const Parcel& parcel)
{
    const Clock::time_point begun = Clock::now();
    bool reported = false;
    while (!isWritten(parcel.images)) {
        const Clock::duration waited = Clock::now() - begun;
        Lock lock(mutex_);
        if (wake_.wait_for(lock, std::clamp<Clock::duration>(waited / 8, 50us, 50ms),
                           [&] { return stopping_; }))
            return false;
        if (waited < overdueAfter)
            continue;
        // A frame that hangs must not hold up one that is ready, from another queue or device.
        if (waiting_ && (waiting_->volume ? waiting_->volume != parcel.volume : isWritten(waiting_->images)))
            return false;
        if (!std::exchange(reported, true)) {
            error_ = QString("the device is busy: frame %1 is not finished after %2 s")
                         .arg(parcel.frame.number)
                         .arg(overdueAfter.count());
            lock.unlock();
            changed_();
        }
    }
    return true;
}

std::shared_ptr<GrowingVolume> Courier::volume() const
{
    const Lock lock(mutex_);
    return volume_;
}

void Courier::setPeriod(std::chrono::duration<double> period)
{
    const Lock lock(mutex_);
    period_ = std::chrono::duration_cast<Clock::duration>(period);
    wake_.notify_one();
}

bool Courier::flush(std::chrono::milliseconds timeout)
{
    Lock lock(mutex_);
    const quint64 posts = urgentPosts_ = posts_;
    wake_.notify_one();
    return settle_.wait_for(lock, timeout, [&] { return settledPosts_ >= posts; });
}

Frame Courier::latest() const
{
    const Lock lock(mutex_);
    return latest_;
}

FrameCounts Courier::counts() const
{
    const Lock lock(mutex_);
    return counts_;
}

QString Courier::error() const
{
    const Lock lock(mutex_);
    return error_;
}

} // namespace kernlight::widgets
