// An image as an uncompressed TIFF, with a page for each slice.
#include "file_types.hpp"
#include "samples.hpp"
#include "tiff_stream.hpp"

#include <QBuffer>

namespace kernlight::files {

namespace {

/// More than a page's directory takes.
constexpr std::size_t directory_bytes = 512;

void write_page(const TiffStream& tiff, const HostImage& image, std::int64_t z)
{
    const StoredPixel pixel = stored_pixel(image.format);
    const auto set = [&](std::uint32_t tag, auto... values) {
        tiff.check(TIFFSetField(tiff.get(), tag, values...));
    };
    set(TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(image.extent.width));
    set(TIFFTAG_IMAGELENGTH, static_cast<std::uint32_t>(image.extent.height));
    set(TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(image.extent.height));
    set(TIFFTAG_BITSPERSAMPLE, pixel.bits);
    set(TIFFTAG_SAMPLESPERPIXEL, pixel.samples);
    set(TIFFTAG_SAMPLEFORMAT, pixel.number == Number::real      ? SAMPLEFORMAT_IEEEFP
                              : pixel.number == Number::integer ? SAMPLEFORMAT_INT
                                                                : SAMPLEFORMAT_UINT);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_PHOTOMETRIC, pixel.samples == 4 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    const std::uint16_t last_sample = pixel.samples == 4 ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_UNSPECIFIED;
    if (pixel.samples > 1)
        set(TIFFTAG_EXTRASAMPLES, 1, &last_sample);

    const auto bytes = static_cast<tmsize_t>(image.pixels.size() / image.extent.depth);
    auto* slice = const_cast<std::byte*>(&image.pixels[z * bytes]);
    tiff.check(TIFFWriteRawStrip(tiff.get(), 0, slice, bytes) == bytes && TIFFWriteDirectory(tiff.get()));
}

} // namespace

void write_tiff(QIODevice& file, const HostImage& image)
{
    // libtiff reads a directory back to link the next one, and a file that is being saved cannot be read.
    const std::uint64_t most_bytes = image.pixels.size() + directory_bytes * image.extent.depth;
    QBuffer memory;
    memory.buffer().reserve(static_cast<qsizetype>(most_bytes));
    memory.open(QIODevice::ReadWrite);
    {
        const TiffStream tiff(memory, most_bytes > UINT32_MAX ? "w8" : "w");
        for (std::int64_t z = 0; z < image.extent.depth; ++z)
            write_page(tiff, image, z);
    }
    write_bytes(file, memory.data().constData(), memory.size());
}

} // namespace kernlight::files
