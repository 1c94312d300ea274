#pragma once

#include "context.hpp"

#include <map>

namespace kernlight::cuda {

/// Memory that can be a CUDA array, with the surface and texture objects on that. All memory whose storage is
/// not linear is one.
class ArrayMemory : public kit::Memory {
public:
    CUarray array() const { return array_; }
    /// Made on first use, with Sampling bits.
    CUtexObject texture(Context& context, std::uint32_t sampling);

protected:
    explicit ArrayMemory(const PrimaryContext& context) : context_(context), surface_(context) {}

    /// These two destroy the objects on the array before, so no work may be using those.
    void show(Context& context, CUarray array);
    void show_nothing() noexcept;

private:
    CUDA_RESOURCE_DESC resource() const;

    const PrimaryContext& context_;
    CUarray array_ = nullptr;
    Owned<CUsurfObject, &Api::cuSurfObjectDestroy> surface_;
    std::mutex mutex_;
    std::map<std::uint32_t, Owned<CUtexObject, &Api::cuTexObjectDestroy>> textures_;
};

} // namespace kernlight::cuda
