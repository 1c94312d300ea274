// Facts about formats and types.
#pragma once

#include "abi/types.hpp"

#include <string>
#include <string_view>
#include <type_traits>

namespace kernlight {

struct FormatTraits {
    Format format;
    const char* name;
    Type type; ///< Of a channel.
    std::uint32_t channels;
    std::uint32_t pixel_bytes;
};

inline constexpr FormatTraits all_formats[] = {
    {Format::r8, "r8", Type::u8, 1, 1},          {Format::r16, "r16", Type::u16, 1, 2},
    {Format::r16i, "r16i", Type::i16, 1, 2},     {Format::r32u, "r32u", Type::u32, 1, 4},
    {Format::r32i, "r32i", Type::i32, 1, 4},     {Format::r64i, "r64i", Type::i64, 1, 8},
    {Format::r32f, "r32f", Type::f32, 1, 4},     {Format::r64f, "r64f", Type::f64, 1, 8},
    {Format::rg32f, "rg32f", Type::f32, 2, 8},   {Format::rgba8, "rgba8", Type::u8, 4, 4},
    {Format::rgba16, "rgba16", Type::u16, 4, 8}, {Format::rgba32f, "rgba32f", Type::f32, 4, 16},
    {Format::bytes, "bytes", Type::u8, 1, 1},
};

/// A value that is no format has no channels.
constexpr FormatTraits traits(Format format)
{
    const auto index = static_cast<std::uint32_t>(format) - 1;
    return index < std::size(all_formats) ? all_formats[index]
                                          : FormatTraits{Format::none, "none", Type::none, 0, 0};
}

/// The format of that name, or Format::none.
constexpr Format find_format(std::string_view name)
{
    for (const FormatTraits& entry : all_formats)
        if (name == entry.name)
            return entry.format;
    return Format::none;
}

/// The format with such channels, or Format::none.
constexpr Format find_format(Type type, std::uint32_t channels)
{
    for (const FormatTraits& entry : all_formats)
        if (entry.type == type && entry.channels == channels)
            return entry.format;
    return Format::none;
}

struct TypeTraits {
    const char* name; ///< As in a kernel.
    std::uint32_t bytes;
    bool is_real;
    bool is_signed;
};

/// In the order of Type.
inline constexpr TypeTraits all_types[] = {
    {"none", 0, false, false}, {"char", 1, false, true},    {"uchar", 1, false, false},
    {"short", 2, false, true}, {"ushort", 2, false, false}, {"int", 4, false, true},
    {"uint", 4, false, false}, {"long", 8, false, true},    {"ulong", 8, false, false},
    {"float", 4, true, true},  {"double", 8, true, true},
};

/// A value that is no type has no bytes.
constexpr const TypeTraits& traits(Type type)
{
    const auto index = static_cast<std::uint32_t>(type);
    return all_types[index < std::size(all_types) ? index : 0];
}

/// The Type of a C++ number; Type::none for anything else.
template <class T>
constexpr Type type_of()
{
    if constexpr (std::is_same_v<T, float>)
        return Type::f32;
    else if constexpr (std::is_same_v<T, double>)
        return Type::f64;
    else if constexpr (!std::is_integral_v<T>)
        return Type::none;
    else if constexpr (sizeof(T) == 1)
        return std::is_signed_v<T> ? Type::i8 : Type::u8;
    else if constexpr (sizeof(T) == 2)
        return std::is_signed_v<T> ? Type::i16 : Type::u16;
    else if constexpr (sizeof(T) == 4)
        return std::is_signed_v<T> ? Type::i32 : Type::u32;
    else
        return std::is_signed_v<T> ? Type::i64 : Type::u64;
}

constexpr bool operator==(const Extent& a, const Extent& b)
{
    return a.width == b.width && a.height == b.height && a.depth == b.depth;
}

constexpr bool operator!=(const Extent& a, const Extent& b)
{
    return !(a == b);
}

/// Of an extent that an image has; the product of arbitrary sides can overflow.
constexpr std::uint64_t pixel_count(const Extent& extent)
{
    return static_cast<std::uint64_t>(extent.width) * static_cast<std::uint64_t>(extent.height) *
           static_cast<std::uint64_t>(extent.depth);
}

/// "640x480", or "640x480x10" for a stack.
inline std::string to_string(const Extent& extent)
{
    std::string text = std::to_string(extent.width) + "x" + std::to_string(extent.height);
    return extent.depth == 1 ? text : text + "x" + std::to_string(extent.depth);
}

} // namespace kernlight
