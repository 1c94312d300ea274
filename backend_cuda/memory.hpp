#pragma once

#include "context.hpp"

namespace kernlight::cuda {

/// What every kind of memory shows to a stream.
struct Memory : kit::Memory {
    /// What a kernel gets: a device pointer, or a surface object.
    std::uint64_t address = 0;
    CUarray array = nullptr; ///< Of a surface.
};

inline Memory& memory_of(kit::Memory* memory)
{
    return *static_cast<Memory*>(memory);
}

} // namespace kernlight::cuda
