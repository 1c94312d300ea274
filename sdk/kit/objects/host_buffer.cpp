#include "objects/host_buffer.hpp"

#include "objects/losses.hpp"

namespace kernlight::kit {

using namespace support;

Result HostBuffer::get_info(HostBufferInfo* info) noexcept
{
    return guard([&] {
        write_struct(info, {.copied = memory_->copied, .lost = is_lost(*memory_, byte_range(0, bytes_))});
    });
}

Result HostBuffer::mark_written(std::uint64_t offset, std::uint64_t bytes) noexcept
{
    return guard([&] {
        if (offset > bytes_ || bytes > bytes_ - offset)
            refuse("the host buffer has " + std::to_string(bytes_) + " bytes, so not " +
                   std::to_string(bytes) + " at offset " + std::to_string(offset));
        set_lost(*memory_, byte_range(offset, bytes), false);
    });
}

} // namespace kernlight::kit
