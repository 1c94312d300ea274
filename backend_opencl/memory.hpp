#pragma once

#include "context.hpp"

namespace kernlight::opencl {

struct Memory : kit::Memory {
    Buffer buffer; ///< Null for the caller's own host memory.
};

inline cl_mem buffer_of(kit::Memory* memory)
{
    return static_cast<Memory*>(memory)->buffer;
}

} // namespace kernlight::opencl
