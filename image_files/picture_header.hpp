// What Qt tells of a PNG, BMP or JPEG only after it has taken the memory and made up the missing pixels.
#pragma once

#include "samples.hpp"

class QFile;

namespace kernlight::files {

struct PictureHeader {
    StoredPixel pixel;
    Format format = Format::none;
    double least_bits = 0;          ///< That the file needs for a pixel, at best.
    std::uint32_t stretch_bits = 0; ///< By which Qt shifts grey values up to fill a byte.
};

/// Each refuses a file whose end is missing.
PictureHeader png_header(QFile& file);
PictureHeader bmp_header(QFile& file);
PictureHeader jpeg_header(QFile& file);

} // namespace kernlight::files
