// The value of an image: [WORD,...:]FILE. The words say what the parameter's type cannot.
#pragma once

#include <kernlight/invocation.hpp>

namespace kernlight::cli {

struct ImageValue {
    std::string file;
    std::optional<Direction> direction{};
    ArgumentKind kind = ArgumentKind::object; ///< Or texture, or surface.
    std::uint32_t sampling = 0;
    OutputOverrides overrides{};
    PlaneChoice planes{};
};

/// Unless all that stands before the first colon is known words, the whole text is the file's name. Throws
/// Error with text that continues the parameter's name.
ImageValue parse_image_value(const std::string& text);

} // namespace kernlight::cli
