// Which GL texture formats stand for which image formats.
#pragma once

#include "gl/api.hpp"

#include <kernlight/abi/types.hpp>

namespace kernlight::kit::gl {

struct TextureFormat {
    Enum internal;
    Format format;
    Enum layout; ///< The `format` and `type` of glTexImage2D that move the stored values unchanged.
    Enum type;
    bool shareable; ///< Its texels are the image's pixels, bit for bit.

    bool is_integer() const;
};

/// Null if there is none.
const TextureFormat* find_texture_format(Enum internal);
const TextureFormat* find_texture_format(Format format);

} // namespace kernlight::kit::gl
