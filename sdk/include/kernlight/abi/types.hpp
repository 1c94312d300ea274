// Pixel formats and geometry. Row 0 is the top row.
#pragma once

#include <cstdint>

namespace kernlight {

enum class Format : std::uint32_t {
    none = 0,
    r8 = 1,   ///< Unsigned, 8 bits.
    r16 = 2,  ///< Unsigned, 16 bits.
    r16i = 3, ///< Signed, 16 bits.
    r32u = 4,
    r32i = 5,
    r64i = 6,
    r32f = 7,
    r64f = 8,
    rg32f = 9,
    rgba8 = 10,
    rgba16 = 11,
    rgba32f = 12,
    bytes = 13, ///< Untyped memory, one byte a pixel. Binds to any pointer parameter.
};

/// The type of a scalar, of an array's elements, or of a pixel's channels.
enum class Type : std::uint32_t {
    none = 0,
    i8 = 1,
    u8 = 2,
    i16 = 3,
    u16 = 4,
    i32 = 5,
    u32 = 6,
    i64 = 7,
    u64 = 8,
    f32 = 9,
    f64 = 10,
};

/// The largest width, height or depth.
inline constexpr std::int64_t max_extent = 0x7FFFFFFF;

/// A size in pixels. Each side is from 1 to max_extent.
struct Extent {
    std::int64_t width = 0;
    std::int64_t height = 1;
    std::int64_t depth = 1;
};

struct Position {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
};

/// A box of pixels, which must lie inside its image.
struct Region {
    Position origin;
    Extent extent;
};

struct ImageDesc {
    std::uint32_t size = sizeof(ImageDesc);
    Format format = Format::none;
    Extent extent;
};

} // namespace kernlight
