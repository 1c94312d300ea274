// Stands in for a vendor's SDK. Its one camera shows a moving ramp of 12 bits.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace acme {

enum class Status : std::uint8_t { ok, timeout, unplugged };

inline constexpr char serial_number[] = "A1";
inline constexpr int width = 320;
inline constexpr int height = 240;

class Camera {
public:
    void set_exposure(int microseconds) { exposure_ = std::chrono::microseconds(microseconds); }
    void start() { ready_ = Clock::now() + exposure_.load(); }

    /// Waits for the next frame, and copies it unless `pixels` is null.
    Status read(std::uint16_t* pixels, std::uint16_t& counter, unsigned timeout_ms)
    {
        const Clock::time_point end = Clock::now() + std::chrono::milliseconds(timeout_ms);
        std::this_thread::sleep_until(ready_ < end ? ready_ : end);
        if (end < ready_)
            return Status::timeout;
        counter = ++counter_;
        for (int index = 0; pixels && index < width * height; ++index)
            pixels[index] = static_cast<std::uint16_t>((index % width + counter) * 8 % 4096);
        start();
        return Status::ok;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::atomic<std::chrono::microseconds> exposure_{std::chrono::microseconds(10000)};
    Clock::time_point ready_;
    std::uint16_t counter_ = 0;
};

} // namespace acme
