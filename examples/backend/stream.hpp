// Memory, and the streams that work on it.
#pragma once

#include <driver/stream.hpp>

namespace example {

namespace kit = kernlight::kit;

/// Of the device or of the host, which here are the same.
struct Memory final : kit::Memory {
    std::byte* data = nullptr;
    std::unique_ptr<void, void (*)(void*)> owned{nullptr, std::free};
};

std::unique_ptr<kit::Stream> create_stream();
std::unique_ptr<kit::Fence> create_fence();

} // namespace example
