// From the samples that a file stores to the channels of an image.
#pragma once

#include <kernlight/image_files.hpp>

namespace kernlight::files {

enum class Number { natural, integer, real };

/// A pixel as a file stores it.
struct StoredPixel {
    Number number = Number::natural;
    std::uint32_t bits = 8; ///< Of a sample.
    std::uint32_t samples = 1;

    bool operator==(const StoredPixel&) const = default;
};

/// The narrowest format that holds every such pixel. Refuses a pixel that has none.
Format format_for(const StoredPixel& pixel);
/// How a format's pixels are stored.
StoredPixel stored_pixel(Format format);

/// The samples `first`, `first + step` and so on of a block of memory.
template <class Byte>
struct Run {
    Byte* start;
    std::size_t first;
    std::size_t step;
};

/// Copies `count` samples, in the host's byte order, into channels of format_for(pixel). Samples that are not
/// whole bytes follow one another from the most significant bit on.
void copy_samples(const StoredPixel& pixel, Run<const std::byte> from, Run<std::byte> to, std::size_t count);

/// Sets the alpha of every pixel of an RGBA image.
void make_opaque(HostImage& image);

} // namespace kernlight::files
