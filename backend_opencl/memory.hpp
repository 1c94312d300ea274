#pragma once

#include "context.hpp"

#include <algorithm>
#include <deque>

namespace kernlight::opencl {

/// The queued downloads into memory that the driver has not pinned. It may read such memory as soon as an
/// upload is queued, and the specification forbids any use of it until the download has ended.
class Downloads {
public:
    void add(Context& context, Event end, const kit::Copy& copy);
    /// Waits for those that write what this upload reads.
    void await(Context& context, const kit::Copy& copy);

private:
    struct Download {
        std::shared_ptr<Event> end;
        std::uint64_t first;
        std::uint64_t past;
    };

    std::mutex mutex_;
    std::deque<Download> queued_;
};

struct Memory : kit::Memory {
    Buffer buffer;                        ///< Null for host memory that the driver does not know.
    std::unique_ptr<Downloads> downloads; ///< Only for the caller's own.
};

inline cl_mem buffer_of(kit::Memory* memory)
{
    return static_cast<Memory*>(memory)->buffer;
}

/// A buffer that starts further on in another, at a place that the device can align.
Buffer rest_of(cl_mem buffer, std::size_t offset);

/// Calls `fill(buffer, offset, bytes)` for each piece of a range. NVIDIA's driver faults where a fill ends
/// 2^31 patterns or more into its buffer, so far pieces get buffers of their own.
template <class FillPiece>
void fill_in_pieces(cl_mem buffer, std::size_t offset, std::size_t bytes, const FillPiece& fill)
{
    constexpr std::size_t piece = std::size_t{1} << 30;
    while (bytes > 0) {
        const std::size_t inside = offset % piece;
        const std::size_t count = std::min(bytes, piece - inside);
        if (offset == inside)
            fill(buffer, inside, count);
        else
            fill(rest_of(buffer, offset - inside), inside, count);
        offset += count;
        bytes -= count;
    }
}

} // namespace kernlight::opencl
