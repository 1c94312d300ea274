// A caller's pixels in host memory, and their conversion to and from an image's.
#pragma once

#include <kernlight/abi/image.hpp>
#include <kernlight/formats.hpp>

#include <cstddef>

namespace kernlight::kit {

class HostPixels {
public:
    enum class Fit {
        exact,  ///< Packed pixels must fill the block, so that an array of the wrong size is noticed.
        within, ///< The block may be larger.
    };

    /// Checks a caller's layout for an image against a block of `bytes` bytes.
    HostPixels(const ImageDesc& image, const HostLayout* layout, std::uint64_t bytes, Fit fit);

    /// Whether a driver can copy the pixels as they lie.
    bool is_plain() const { return !converts_ && row_pitch_ > 0; }
    std::uint64_t offset() const { return first_row_; }
    std::uint64_t row_pitch() const { return row_pitch_; }
    std::uint64_t slice_pitch() const { return slice_pitch_; }
    /// The bytes from the lowest pixel to the end of the highest, along x.
    const Region& byte_span() const { return span_; }

    /// From a box of the block at `host` to packed pixels of the image's format, and back.
    void gather(const std::byte* host, const Region& box, std::byte* packed) const;
    void scatter(const std::byte* packed, const Region& box, std::byte* host) const;

private:
    void choose_conversion(const ImageDesc& image, const HostLayout& layout);
    template <class Row>
    void for_each_row(const Region& box, const Row& row) const;
    template <class Convert>
    void with_types(const Convert& convert) const;

    FormatTraits image_;
    bool converts_ = false;
    bool as_double_ = false;
    bool swapped_ = false; ///< Blue comes first.
    std::uint32_t channels_ = 0;
    std::int64_t pixel_bytes_ = 0;
    std::int64_t first_row_ = 0;
    std::int64_t row_pitch_ = 0;
    std::int64_t slice_pitch_ = 0;
    Region span_;
};

} // namespace kernlight::kit
