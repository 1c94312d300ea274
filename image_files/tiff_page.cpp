#include "tiff_page.hpp"

#include "file_types.hpp"

#include <kernlight/support/extents.hpp>

#include <algorithm>

namespace kernlight::files {

namespace {

Number number_of(const TiffStream& tiff)
{
    switch (tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT)) {
    case SAMPLEFORMAT_UINT:
    case SAMPLEFORMAT_VOID:
        return Number::natural;
    case SAMPLEFORMAT_INT:
        return Number::integer;
    case SAMPLEFORMAT_IEEEFP:
        return Number::real;
    default:
        unsupported("its samples are complex numbers");
    }
}

void check_colours(const TiffStream& tiff, const StoredPixel& pixel)
{
    const auto model = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    const bool decodes_to_rgb = model == PHOTOMETRIC_YCBCR &&
                                tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
                                tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE;
    if (decodes_to_rgb)
        tiff.check(TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB));
    else if (model > PHOTOMETRIC_PALETTE)
        unsupported("its colours are not grey, palette or RGB (photometric interpretation " +
                    std::to_string(model) + ")");
    if (model == PHOTOMETRIC_PALETTE &&
        (pixel.samples != 1 || pixel.number != Number::natural || pixel.bits > 16))
        unsupported("its palette's indices are not single unsigned samples of up to 16 bits");
}

void check_storage(const TiffStream& tiff, const TiffPage& page, std::uint64_t file_bytes)
{
    const auto compression = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    if (!TIFFIsCODECConfigured(compression))
        unsupported("libtiff has no decoder for its compression, number " + std::to_string(compression));
    if (tiff.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) != 1)
        unsupported("it stores a volume in one page (the ImageDepth tag)");

    const double bytes =
        static_cast<double>(pixel_count(page.extent)) * page.pixel.samples * page.pixel.bits / 8;
    bool fits = compression != COMPRESSION_NONE || bytes <= static_cast<double>(file_bytes);
    const std::uint32_t blocks =
        (TIFFIsTiled(tiff.get()) ? TIFFNumberOfTiles : TIFFNumberOfStrips)(tiff.get());
    for (std::uint32_t block = 0; fits && block < blocks; ++block) {
        const std::uint64_t offset = TIFFGetStrileOffset(tiff.get(), block);
        fits = offset <= file_bytes && TIFFGetStrileByteCount(tiff.get(), block) <= file_bytes - offset;
    }
    if (!fits)
        fail("the file is cut short: a " + to_string(page.extent) + " page reaches past its end");
}

/// A page's strips or tiles, decoded one at a time.
class Blocks {
public:
    Blocks(TiffStream& tiff, const TiffPage& page)
        : tiff_(tiff), tiled_(TIFFIsTiled(tiff.get())),
          bytes_((tiled_ ? TIFFTileSize : TIFFStripSize)(tiff.get())),
          row_bytes_((tiled_ ? TIFFTileRowSize : TIFFScanlineSize)(tiff.get())),
          width_(tiled_ ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.extent.width)
    {
        tiff.check(row_bytes_ > 0 && bytes_ >= row_bytes_ && width_ > 0);
        // Untouched until it is decoded into, so that a false size costs no memory.
        buffer_ = std::make_unique_for_overwrite<std::byte[]>(bytes_);
    }

    std::size_t width() const { return width_; }
    std::size_t height() const { return bytes_ / row_bytes_; }
    const std::byte* row(std::size_t index) const { return &buffer_[index * row_bytes_]; }

    /// Decodes the block that starts at that pixel, of which `rows` are inside the page.
    void decode(std::uint32_t x, std::uint32_t y, std::uint16_t plane, std::size_t rows)
    {
        TIFF* tiff = tiff_.get();
        tiff_.forget_errors();
        const tmsize_t count =
            tiled_ ? TIFFReadTile(tiff, buffer_.get(), x, y, 0, plane)
                   : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), buffer_.get(), bytes_);
        tiff_.check(count >= static_cast<tmsize_t>(rows) * row_bytes_ && !tiff_.has_error());
    }

private:
    TiffStream& tiff_;
    bool tiled_;
    tmsize_t bytes_;
    tmsize_t row_bytes_;
    std::size_t width_;
    std::unique_ptr<std::byte[]> buffer_;
};

} // namespace

TiffPage describe_page(const TiffStream& tiff, std::uint64_t file_bytes)
{
    const TiffPage page{
        {tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)},
        {number_of(tiff), tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1),
         tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)},
        tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE};
    check_colours(tiff, page.pixel);
    const ImageDesc desc{.format = format_for(page.pixel), .extent = page.extent};
    support::checked_desc(&desc);
    check_storage(tiff, page, file_bytes);
    return page;
}

void append_page(TiffStream& tiff, const TiffPage& page, std::vector<std::byte>& pixels)
{
    const FormatTraits format = traits(format_for(page.pixel));
    const auto width = static_cast<std::size_t>(page.extent.width);
    const auto height = static_cast<std::size_t>(page.extent.height);
    const bool planar = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t start = pixels.size();
    const std::size_t row_bytes = width * format.pixel_bytes;

    Blocks blocks(tiff, page);
    for (std::size_t y = 0; y < height; y += blocks.height()) {
        const std::size_t rows = std::min(blocks.height(), height - y);
        for (std::size_t x = 0; x < width; x += blocks.width()) {
            for (std::uint32_t sample = 0; sample < page.pixel.samples; ++sample) {
                if (planar || sample == 0)
                    blocks.decode(x, y, sample, rows);
                pixels.resize(start + (y + rows) * row_bytes);
                for (std::size_t row = 0; row < rows; ++row)
                    copy_samples(page.pixel,
                                 {blocks.row(row), planar ? 0 : sample, planar ? 1 : page.pixel.samples},
                                 {&pixels[start + (y + row) * row_bytes], x * format.channels + sample,
                                  format.channels},
                                 std::min(blocks.width(), width - x));
            }
        }
    }
}

} // namespace kernlight::files
