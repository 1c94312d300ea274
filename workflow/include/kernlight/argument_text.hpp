// The words that users type for a kernel and its arguments. They mean the same in every program, in every
// locale. Nothing here needs a device. Every function may be called from any thread, and throws Error.
#pragma once

#include <kernlight/chosen_stack.hpp>
#include <kernlight/kernlight.hpp>

#include <optional>

namespace kernlight {

/// What the user wants to run.
struct KernelName {
    enum class Kind { operation, chain, source };

    Kind kind = Kind::operation;
    std::string file{}; ///< Of a chain or of source.
    std::string
        name{}; ///< Of an operation, or of a kernel in the source. Empty for the source's only kernel.
};

/// From the name of a built-in operation, a chain's .json file, or FILE[:KERNEL]. A word that is no
/// operation's name is a file if it exists, with or without an extension, or if it has a dot or a slash.
KernelName parse_kernel_name(const std::string& what);

struct Assignment {
    std::string name;
    std::string value;
};

/// From NAME=VALUE.
Assignment parse_assignment(const std::string& text);
/// From W, WxH or WxHxD.
Extent parse_size(const std::string& text);
/// From X, XxY or XxYxZ: a block or a grid.
Extent parse_groups(const std::string& text);
/// From a whole number of bytes.
std::uint32_t parse_bytes(const std::string& text);
/// From a whole number from `least` to `most`.
std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most);
/// From a number of bytes, or of KiB, MiB or GiB with K, M or G after it.
std::uint64_t parse_memory(const std::string& text);
/// From X, XxY or XxYxZ and a unit, as in 0.65um; `none` is unknown.
PixelSize parse_pixel_size(const std::string& text);
/// A unit of length as a PixelSize has it: µm for um.
std::string parse_unit(const std::string& text);
/// The distances in that unit; unknown if the one unit cannot be converted to the other.
Spacing spacing_in(const std::string& unit, const PixelSize& size);
/// From its name. A miss lists the formats there are.
Format parse_format(const std::string& text);
/// From seconds, to milliseconds.
std::uint32_t parse_timeout(const std::string& text);

/// The value of an image or a table: [WORD,...:]FILE. docs/command-line.md lists the words.
struct ImageValue {
    std::string file;
    std::optional<Direction> direction{}; ///< From in: or out:. A choice of planes and a texture mean in:.
    ArgumentKind kind = ArgumentKind::object; ///< Or texture, or surface.
    std::uint32_t sampling = 0;
    OutputWish wish{};
    PlaneChoice planes{};
};

/// The SOURCE of a file name that is camera:SOURCE.
std::optional<std::string> camera_source(const std::string& file);

/// If no known word stands before the first colon, the whole text is the file's name. Known words beside
/// unknown ones, or before a second colon, are refused as a slip. The text of an Error is meant to follow the
/// parameter's name.
ImageValue parse_image_value(const std::string& text);

} // namespace kernlight
