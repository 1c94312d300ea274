// Which pixels went with a lost device, and have not been written since it recovered. A loss takes all device
// memory, which finds that out from Context::losses when next asked. Host memory loses only what the backend
// marks. GL objects keep their pixels.
#pragma once

#include "objects/device.hpp"

namespace kernlight::kit {

inline Region byte_range(std::uint64_t offset, std::uint64_t bytes)
{
    return {{static_cast<std::int64_t>(offset)}, {static_cast<std::int64_t>(bytes)}};
}

bool is_lost(const View& view);
bool is_lost(Memory& host, const Region& bytes);
/// Of an image, table or host buffer; false for anything else.
bool is_lost(IObject* object);
/// Does nothing if the device has been lost more often than `losses` by now.
void set_lost(const View& view, bool lost, std::uint32_t losses);
void set_lost(Memory& host, const Region& bytes, bool lost);
/// For device memory that is new, or whose contents are undefined anyway.
void clear_losses(Memory& memory, std::uint32_t losses);
/// For a wait on work that a loss ended.
[[noreturn]] void throw_work_lost();

/// Made before a transfer is queued. It does nothing on a device that was never lost, or in a recording.
class LossCheck {
public:
    explicit LossCheck(Queue& queue)
        : context_(queue.device().context()), losses_(context_.losses()), records_(queue.records())
    {
    }

    /// These two throw Result::contents_lost.
    void reads(const View& view, const char* verb) const;
    void reads(Memory& host, const Region& bytes) const;
    void wrote(const View& view) const;
    void wrote(Memory& host, const Region& bytes) const;

private:
    bool applies() const { return !records_ && context_.losses() > 0; }

    const Context& context_;
    std::uint32_t losses_;
    bool records_;
};

} // namespace kernlight::kit
