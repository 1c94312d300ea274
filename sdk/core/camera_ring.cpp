#include "camera_ring.hpp"

#include <kernlight/support/deadline.hpp>
#include <kernlight/support/object.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::core {

using namespace support;

namespace {

/// A stop waits for this long at most.
constexpr std::uint32_t driver_wait_ms = 20;

/// How far a counter has moved. A counter that stands still, or was reset, says nothing of lost frames.
std::uint64_t counter_step(std::uint64_t before, std::uint64_t now, std::uint64_t period,
                           std::uint64_t expected)
{
    if (period == 0 || before > period || now > period)
        return now > before ? now - before : expected;
    const std::uint64_t step = (now + period - before) % period;
    // The counter cannot show whole turns, but the frames that the driver has reported can.
    const std::uint64_t turns = expected > step ? (expected - step + period / 2) / period : 0;
    return std::max<std::uint64_t>(step + turns * period, 1);
}

} // namespace

std::int64_t arrival_clock() noexcept
{
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class CameraRing::Frame final : public Object<ICameraFrame> {
public:
    Frame(std::shared_ptr<CameraRing> ring, const Waiting& frame) : ring_(std::move(ring)), frame_(frame)
    {
        ++ring_->held_;
    }
    ~Frame() override
    {
        --ring_->held_;
        ring_->give_back(frame_.buffer);
    }

    Result KERNLIGHT_CALL get_info(FrameInfo* info) noexcept override
    {
        return guard([&] { write_struct(info, frame_.info); });
    }
    Result KERNLIGHT_CALL get_layout(FrameLayout* layout) noexcept override
    {
        return guard([&] { write_struct(layout, ring_->layout_); });
    }
    const void* KERNLIGHT_CALL data() noexcept override { return ring_->memory_[frame_.buffer]; }
    Result KERNLIGHT_CALL get_buffer(IHostBuffer** out) noexcept override
    {
        return give(
            out, [&] { return Ref(ring_->pinned_.empty() ? nullptr : ring_->pinned_[frame_.buffer].get()); });
    }

private:
    std::shared_ptr<CameraRing> ring_;
    Waiting frame_;
};

CameraRing::CameraRing(ICameraDriver& driver, const FrameLayout& layout, std::uint64_t buffer_bytes,
                       const Device& device, std::uint32_t count)
    : layout_(layout), driver_(&driver)
{
    while (memory_.size() < count)
        memory_.push_back(device ? pinned_.emplace_back(device.create_host_buffer(buffer_bytes)).data()
                                 : ordinary_.emplace_back(static_cast<std::size_t>(buffer_bytes)).data());
    check(driver.start(&layout_, memory_.data(), count, buffer_bytes), &driver);
    try {
        thread_ = std::thread([this] { receive(); });
    } catch (...) {
        driver.stop();
        throw;
    }
}

Result CameraRing::stop() noexcept
{
    end(Result::ok);
    thread_.join();
    const std::scoped_lock lock(driver_mutex_);
    return std::exchange(driver_, nullptr)->stop();
}

void CameraRing::receive() noexcept
{
    end(guard([&] {
        for (bool goes_on = true; goes_on;) {
            DriverFrame frame;
            check(driver_->wait_frame(driver_wait_ms, &frame), driver_);
            const bool has_buffer = frame.buffer < memory_.size();
            if (frame.outcome == FrameOutcome::whole && !has_buffer)
                throw Error(Result::failed,
                            "the camera's plug-in gave a frame in none of the ring's buffers");
            const std::int64_t arrival_ns = arrival_clock();
            // Before it is counted, so that whoever sees the count finds the buffer free.
            if (frame.outcome != FrameOutcome::whole && has_buffer)
                give_back(frame.buffer);
            goes_on = take(frame, arrival_ns);
        }
    }));
}

bool CameraRing::take(const DriverFrame& frame, std::int64_t arrival_ns)
{
    std::unique_lock lock(mutex_);
    if (has_ended_ || frame.outcome == FrameOutcome::ended)
        return false;
    awaited_ = frame.outcome == FrameOutcome::none ? frame.problem : "";
    if (frame.outcome == FrameOutcome::lost) {
        ++counts_.lost;
        ++known_missed_;
    } else if (frame.outcome == FrameOutcome::incomplete) {
        ++counts_.incomplete;
        ++known_missed_;
        copy_text(counts_.problem, frame.problem);
    } else if (frame.outcome == FrameOutcome::whole) {
        waiting_.push_back({frame.buffer, count_whole(frame, arrival_ns)});
        lock.unlock();
        changed_.notify_one();
    }
    return true;
}

FrameInfo CameraRing::count_whole(const DriverFrame& frame, std::int64_t arrival_ns)
{
    FrameInfo info{.number = frame.number,
                   .missed = std::exchange(known_missed_, 0),
                   .timestamp_ns = frame.timestamp_ns,
                   .arrival_ns = arrival_ns};
    if (counts_.whole++ == 0) {
        first_ = info;
    } else {
        const std::uint64_t step =
            counter_step(latest_own_number_, frame.number, frame.number_period, info.missed + 1);
        const std::uint64_t unreported = step - 1 - std::min(step - 1, info.missed);
        counts_.lost += unreported;
        info.missed += unreported;
        info.number = latest_.number + step;
    }
    const bool has_clock = info.timestamp_ns != 0 || first_.timestamp_ns != 0;
    info.seconds = static_cast<double>(has_clock ? info.timestamp_ns - first_.timestamp_ns
                                                 : arrival_ns - first_.arrival_ns) /
                   1e9;
    latest_own_number_ = frame.number;
    return latest_ = info;
}

void CameraRing::give_back(std::uint32_t buffer) noexcept
{
    const std::scoped_lock lock(driver_mutex_);
    if (const Result result = driver_ ? driver_->queue_buffer(buffer) : Result::ok; result != Result::ok)
        end(result);
}

/// The first ending counts. A failure's text is this thread's last error.
void CameraRing::end(Result result) noexcept
{
    const std::scoped_lock lock(mutex_);
    if (std::exchange(has_ended_, true))
        return;
    ending_ = result;
    copy_text(ending_text_, host()->last_error());
    changed_.notify_all();
}

std::optional<Ref<ICameraFrame>> CameraRing::grab(std::uint32_t timeout_ms)
{
    const Deadline deadline(timeout_ms);
    std::unique_lock lock(mutex_);
    while (waiting_.empty() && !has_ended_) {
        if (deadline.left() == 0)
            return std::nullopt;
        changed_.wait_until(lock, deadline.end());
    }
    if (waiting_.empty() && ending_ != Result::ok)
        throw Error(ending_, ending_text_);
    if (waiting_.empty())
        return Ref<ICameraFrame>();
    auto frame = Ref<ICameraFrame>::adopt(new Frame(shared_from_this(), waiting_.front()));
    waiting_.pop_front();
    return frame;
}

CameraCounts CameraRing::counts() const
{
    const std::scoped_lock lock(mutex_);
    CameraCounts counts = counts_;
    counts.waiting = static_cast<std::uint32_t>(waiting_.size());
    return counts;
}

std::string CameraRing::awaited() const
{
    const std::scoped_lock lock(mutex_);
    if (held_ == memory_.size())
        return "the frames that were grabbed hold all " + std::to_string(memory_.size()) +
               " buffers: release them sooner";
    if (known_missed_ != 0 && counts_.incomplete != 0 && awaited_.empty())
        return "the latest " + std::to_string(known_missed_) + " were lost or incomplete: " + counts_.problem;
    return awaited_;
}

std::optional<Error> CameraRing::failure() const
{
    const std::scoped_lock lock(mutex_);
    return ending_ == Result::ok ? std::nullopt : std::optional(Error(ending_, ending_text_));
}

} // namespace kernlight::core
