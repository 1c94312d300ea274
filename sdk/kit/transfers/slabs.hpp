#pragma once

#include <kernlight/formats.hpp>

#include <algorithm>

namespace kernlight::kit {

/// An image cut into boxes of at most so many bytes: whole slices, whole rows, or parts of a row.
class Slabs {
public:
    Slabs(const ImageDesc& image, std::int64_t bytes) : whole_(image.extent)
    {
        const std::int64_t pixels = bytes / traits(image.format).pixel_bytes;
        slab_ = {std::min(whole_.width, pixels),
                 std::clamp<std::int64_t>(pixels / whole_.width, 1, whole_.height),
                 std::clamp<std::int64_t>(pixels / (whole_.width * whole_.height), 1, whole_.depth)};
        const auto parts = [](std::int64_t side, std::int64_t part) { return (side + part - 1) / part; };
        across_ = parts(whole_.width, slab_.width);
        down_ = parts(whole_.height, slab_.height);
        count_ = across_ * down_ * parts(whole_.depth, slab_.depth);
    }

    std::int64_t count() const { return count_; }

    Region at(std::int64_t index) const
    {
        const Position start{index % across_ * slab_.width, index / across_ % down_ * slab_.height,
                             index / across_ / down_ * slab_.depth};
        return {start,
                {std::min(slab_.width, whole_.width - start.x),
                 std::min(slab_.height, whole_.height - start.y),
                 std::min(slab_.depth, whole_.depth - start.z)}};
    }

private:
    Extent whole_;
    Extent slab_;
    std::int64_t across_;
    std::int64_t down_;
    std::int64_t count_;
};

} // namespace kernlight::kit
