// One page of a TIFF file.
#pragma once

#include "samples.hpp"
#include "tiff_stream.hpp"

namespace kernlight::files {

struct TiffPage {
    Extent extent;
    StoredPixel pixel;
    bool has_palette = false;
};

/// The stream's current page. Refuses one that has no image format or reaches past the end of the file.
TiffPage describe_page(const TiffStream& tiff, std::uint64_t file_bytes);

/// Appends that page's samples, as format_for(page.pixel), without setting a missing alpha.
void append_page(TiffStream& tiff, const TiffPage& page, std::vector<std::byte>& pixels);

} // namespace kernlight::files
