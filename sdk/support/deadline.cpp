#include <kernlight/support/deadline.hpp>

#include <kernlight/support/boundary.hpp>

#ifdef _WIN32
#include <windows.h>
#endif

namespace kernlight::support {

std::uint32_t Deadline::left() const
{
    if (is_forever())
        return wait_forever;
    const auto spent = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start_).count();
    return spent < timeout_ms_ ? timeout_ms_ - static_cast<std::uint32_t>(spent) : 0;
}

void Deadline::expire() const
{
    throw Error(Result::timeout, "timeout: the device has not finished after " + std::to_string(timeout_ms_) +
                                     " ms, and its work goes on");
}

void Deadline::nap(std::chrono::nanoseconds length)
{
#ifdef _WIN32
    // Sleep lasts until the system's next tick, which can be 16 ms away. This timer needs Windows 10, 1803.
    constexpr DWORD high_resolution = 2;
    if (const HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS)) {
        LARGE_INTEGER from_now{};
        from_now.QuadPart = -length.count() / 100;
        if (SetWaitableTimer(timer, &from_now, 0, nullptr, nullptr, FALSE))
            WaitForSingleObject(timer, INFINITE);
        CloseHandle(timer);
        return;
    }
#endif
    std::this_thread::sleep_for(length);
}

} // namespace kernlight::support
