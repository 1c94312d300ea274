#pragma once

#include <chrono>

namespace kernlight::cameras {

/// When a paced source's next frame is due. Small delays are made up for, so that the mean rate is right.
class Schedule {
public:
    using Clock = std::chrono::steady_clock;

    /// How long it is until `seconds` after the last frame. The first is due at once.
    std::chrono::nanoseconds left(double seconds) const
    {
        return is_first_ ? std::chrono::nanoseconds(0) : due(seconds) - Clock::now();
    }
    /// That frame is taken. Gives when it was due.
    Clock::time_point take(double seconds)
    {
        constexpr std::chrono::milliseconds longest_delay(100);
        const Clock::time_point now = Clock::now();
        last_ = is_first_ || seconds == 0 || now - due(seconds) > longest_delay ? now : due(seconds);
        is_first_ = false;
        return last_;
    }

private:
    Clock::time_point due(double seconds) const
    {
        return last_ + std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
    }

    bool is_first_ = true;
    Clock::time_point last_;
};

} // namespace kernlight::cameras
