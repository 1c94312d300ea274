#include "gl/texture_formats.hpp"

#include <algorithm>

namespace kernlight::kit::gl {

namespace {

constexpr Enum red = 0x1903, rg = 0x8227, rgba = 0x1908, luminance = 0x1909;
constexpr Enum red_integer = 0x8D94, rgba_integer = 0x8D99;
constexpr Enum u8 = 0x1401, i16 = 0x1402, u16 = 0x1403, i32 = 0x1404, u32 = 0x1405, f32 = 0x1406;

// A format's first row is what new textures get.
constexpr TextureFormat table[] = {
    {0x8229, Format::r8, red, u8, true},               // R8
    {0x822A, Format::r16, red, u16, true},             // R16
    {0x8233, Format::r16i, red_integer, i16, true},    // R16I
    {0x8236, Format::r32u, red_integer, u32, true},    // R32UI
    {0x8235, Format::r32i, red_integer, i32, true},    // R32I
    {0x822E, Format::r32f, red, f32, true},            // R32F
    {0x8230, Format::rg32f, rg, f32, true},            // RG32F
    {0x8058, Format::rgba8, rgba, u8, true},           // RGBA8
    {0x805B, Format::rgba16, rgba, u16, true},         // RGBA16
    {0x8814, Format::rgba32f, rgba, f32, true},        // RGBA32F
    {0x8232, Format::r8, red_integer, u8, true},       // R8UI
    {0x8234, Format::r16, red_integer, u16, true},     // R16UI
    {0x8D7C, Format::rgba8, rgba_integer, u8, true},   // RGBA8UI
    {0x8D76, Format::rgba16, rgba_integer, u16, true}, // RGBA16UI
    {red, Format::r8, red, u8, true},
    {rgba, Format::rgba8, rgba, u8, true},
    {4, Format::rgba8, rgba, u8, true},       // OpenGL 1.0's name for RGBA
    {0x8C43, Format::rgba8, rgba, u8, false}, // SRGB8_ALPHA8
    {0x1907, Format::rgba8, rgba, u8, false}, // RGB
    {3, Format::rgba8, rgba, u8, false},
    {0x8051, Format::rgba8, rgba, u8, false},    // RGB8
    {0x8C41, Format::rgba8, rgba, u8, false},    // SRGB8
    {0x8054, Format::rgba16, rgba, u16, false},  // RGB16
    {0x8815, Format::rgba32f, rgba, f32, false}, // RGB32F
    {luminance, Format::r8, luminance, u8, false},
    {0x8040, Format::r8, luminance, u8, false},   // LUMINANCE8
    {0x8042, Format::r16, luminance, u16, false}, // LUMINANCE16
};

template <class Value>
const TextureFormat* find(Value value, Value TextureFormat::*member)
{
    const auto* found = std::ranges::find(table, value, member);
    return found == std::end(table) ? nullptr : found;
}

} // namespace

bool TextureFormat::is_integer() const
{
    return layout == red_integer || layout == rgba_integer;
}

const TextureFormat* find_texture_format(Enum internal)
{
    return find(internal, &TextureFormat::internal);
}

const TextureFormat* find_texture_format(Format format)
{
    return find(format, &TextureFormat::format);
}

} // namespace kernlight::kit::gl
