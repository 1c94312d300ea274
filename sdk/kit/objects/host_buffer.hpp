#pragma once

#include "objects/device.hpp"

namespace kernlight::kit {

class HostBuffer final : public Child<HostBuffer, IHostBuffer> {
public:
    HostBuffer(Device& device, std::shared_ptr<Memory> memory, std::uint64_t bytes)
        : Child(device), memory_(std::move(memory)), bytes_(bytes)
    {
    }

    Memory& memory() const { return *memory_; }

    void* KERNLIGHT_CALL data() noexcept override { return memory_->host; }
    std::uint64_t KERNLIGHT_CALL byte_count() noexcept override { return bytes_; }
    Result KERNLIGHT_CALL get_info(HostBufferInfo* info) noexcept override;
    Result KERNLIGHT_CALL mark_written(std::uint64_t offset, std::uint64_t bytes) noexcept override;

private:
    std::shared_ptr<Memory> memory_;
    std::uint64_t bytes_;
};

} // namespace kernlight::kit
