#include "stream.hpp"

#include "compiler.hpp"

#include <condition_variable>
#include <cstring>
#include <deque>
#include <future>
#include <thread>
#include <utility>

namespace example {

namespace {

using Clock = std::chrono::steady_clock;
/// When a job ended, once it has.
using End = std::shared_future<Clock::time_point>;

class Fence final : public kit::Fence {
public:
    Fence()
    {
        std::promise<Clock::time_point> already;
        already.set_value({});
        end_ = already.get_future();
    }

    bool reached() override { return end().wait_for(Clock::duration{}) == std::future_status::ready; }
    void wait() override { end().wait(); }
    double milliseconds_since(kit::Fence& start) override
    {
        const Clock::duration between = end().get() - static_cast<Fence&>(start).end().get();
        return std::chrono::duration<double, std::milli>(between).count();
    }

    End end()
    {
        const std::scoped_lock lock(mutex_);
        return end_;
    }
    void set(End end)
    {
        const std::scoped_lock lock(mutex_);
        end_ = std::move(end);
    }

private:
    std::mutex mutex_;
    End end_;
};

std::byte* address(kit::Memory* memory, std::uint64_t offset)
{
    return static_cast<Memory*>(memory)->data + offset;
}

std::byte* row_at(const kit::Place& place, std::uint64_t row, std::uint64_t slice)
{
    return address(place.memory, place.offset + row * place.row_pitch + slice * place.slice_pitch);
}

/// A thread with a list of jobs. These hold plain pointers, since the kit keeps what they use alive.
class Stream final : public kit::Stream {
public:
    void launch(const kit::Launch& launch) override
    {
        // The slots and values are gone once this call returns.
        enqueue([this, launch, slots = std::vector(launch.slots.begin(), launch.slots.end()),
                 values = std::vector(launch.values.begin(), launch.values.end())]() mutable {
            kit::FaultRecord fault;
            std::array<void*, kit::max_slots> arguments{};
            for (std::size_t index = 0; const kit::Slot& slot : slots)
                arguments[index++] = slot.kind == kit::Slot::Kind::fault ? static_cast<void*>(&fault)
                                     : slot.kind == kit::Slot::Kind::value
                                         ? &values[slot.offset]
                                         : address(slot.memory, slot.offset);
            const auto& function = *static_cast<Function*>(launch.function);
            grid_.run(function.entry, function.has_barriers, arguments.data(), launch.groups,
                      launch.group_size);
            const std::scoped_lock lock(mutex_);
            if (fault_.kind == kit::FaultRecord::Kind::none)
                fault_ = fault;
        });
    }

    void copy(const kit::Copy& copy) override
    {
        enqueue([copy] {
            for (std::uint64_t slice = 0; slice < copy.slices; ++slice)
                for (std::uint64_t row = 0; row < copy.rows; ++row)
                    std::memcpy(row_at(copy.to, row, slice), row_at(copy.from, row, slice), copy.row_bytes);
        });
    }

    void fill(const kit::Fill& fill) override
    {
        enqueue([fill] {
            std::byte* to = address(fill.memory, fill.offset);
            for (std::uint64_t index = 0; index < fill.count; ++index, to += fill.pattern_bytes)
                std::memcpy(to, &fill.pattern, fill.pattern_bytes);
        });
    }

    void signal(kit::Fence& fence) override
    {
        static_cast<Fence&>(fence).set(enqueue([] {}));
    }
    void wait_for(kit::Fence& fence) override
    {
        enqueue([end = static_cast<Fence&>(fence).end()] { end.wait(); });
    }
    bool idle() override { return last_job_.reached(); }
    void wait() override { last_job_.wait(); }

    kit::FaultRecord take_fault() override
    {
        const std::scoped_lock lock(mutex_);
        return std::exchange(fault_, {});
    }

private:
    End enqueue(std::function<void()> work)
    {
        const std::scoped_lock lock(mutex_);
        jobs_.emplace_back([work = std::move(work)] {
            work();
            return Clock::now();
        });
        last_job_.set(jobs_.back().get_future());
        has_jobs_.notify_one();
        return last_job_.end();
    }

    void serve(const std::stop_token& stop)
    {
        for (std::unique_lock lock(mutex_); has_jobs_.wait(lock, stop, [&] { return !jobs_.empty(); });
             lock.lock()) {
            auto job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            job();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any has_jobs_;
    std::deque<std::packaged_task<Clock::time_point()>> jobs_;
    Fence last_job_;
    kit::FaultRecord fault_;
    Grid grid_;
    std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

} // namespace

std::unique_ptr<kit::Stream> create_stream()
{
    return std::make_unique<Stream>();
}

std::unique_ptr<kit::Fence> create_fence()
{
    return std::make_unique<Fence>();
}

} // namespace example
