// How the GUI thread waits for a device.
#pragma once

#include <kernlight/kernlight.hpp>

namespace kernlight::widgets {

/// A queue on which a device that hangs costs one timeout, however often it is tried again.
class PatientQueue {
public:
    static constexpr std::uint32_t timeoutMs = 2000;

    /// Calls `work` with the queue, once that is idle. The waits in `work` take `timeoutMs`. Throws Error.
    template <class Work>
    void run(const Device& device, const Work& work)
    try {
        if (!queue_ || device_of(queue_).get() != device.get()) {
            queue_ = device.create_queue();
            stalled_ = false;
        }
        queue_.wait(stalled_ ? 0 : timeoutMs);
        stalled_ = false;
        work(queue_);
    } catch (const Error& error) {
        if (error.code() != Result::timeout)
            throw;
        stalled_ = true;
        throw Error(Result::timeout, "the device is busy: the picture will follow when it answers");
    }

private:
    Queue queue_;
    bool stalled_ = false;
};

} // namespace kernlight::widgets
