// Transfers between a device and ordinary memory, in pieces that pass through pinned memory. Unlike a
// driver's own copy of ordinary memory, these can time out, convert, and use several cores.
#pragma once

#include "driver/deadline.hpp"
#include "transfers/host_pixels.hpp"

#include <list>
#include <mutex>

namespace kernlight::kit {

class Device;

class Staging {
public:
    struct Job {
        Stream& stream;
        Place place; ///< On the device.
        ImageDesc image;
        const HostPixels& layout;
        const Deadline& deadline;
    };

    explicit Staging(Device& device) : device_(device) {}

    /// Returns when the host's pixels have been read.
    void upload(const Job& job, const std::byte* host);
    void download(const Job& job, std::byte* host);

private:
    struct Buffer {
        std::shared_ptr<Memory> memory;
        std::unique_ptr<Fence> last_use;
    };
    using Buffers = std::list<Buffer>;
    class Lease;

    Device& device_;
    std::mutex mutex_;
    Buffers spare_; ///< The one used longest ago first. The device may still be using them.
    std::size_t count_ = 0;
};

} // namespace kernlight::kit
