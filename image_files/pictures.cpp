// PNG, BMP and JPEG, through Qt.
#include "file_types.hpp"
#include "watched_file.hpp"

#include <QImageReader>
#include <QImageWriter>

#include <cstring>

namespace kernlight::files {

namespace {

/// Qt's own limit, 256 MiB or less, is below a stitched slide.
constexpr int max_picture_mebibytes = 4096;

QImage decode(QFile& file, const std::string& type)
{
    [[maybe_unused]] static const bool raised =
        (QImageReader::setAllocationLimit(max_picture_mebibytes), true);
    WatchedFile watched(file);
    QImageReader reader(&watched, type.c_str());
    reader.setAutoDetectImageFormat(false);
    if (!QImageReader::supportedImageFormats().contains(reader.format().toLower()))
        unsupported("Qt's plug-in for " + type + " is not installed");
    QImage picture = reader.read();
    // The JPEG reader asks for whole blocks, whatever it needs.
    if (type == "JPEG" ? watched.gave_nothing() : watched.gave_too_little())
        fail("the " + type + " file is cut short");
    if (picture.isNull())
        fail("the " + type + " file is damaged, or its pixels take over " +
             std::to_string(max_picture_mebibytes) + " MiB");
    return picture;
}

/// Of a picture whose pixels are laid out as `format`'s.
HostImage packed(const QImage& picture, Format format)
{
    if (picture.isNull())
        throw std::bad_alloc();
    HostImage image{format, {picture.width(), picture.height()}, {}};
    const std::size_t row_bytes = static_cast<std::size_t>(picture.width()) * traits(format).pixel_bytes;
    image.pixels.resize(row_bytes * picture.height());
    for (int y = 0; y < picture.height(); ++y)
        std::memcpy(&image.pixels[y * row_bytes], picture.constScanLine(y), row_bytes);
    return image;
}

HostImage to_image(const QImage& picture)
{
    if (picture.format() == QImage::Format_Grayscale8)
        return packed(picture, Format::r8);
    if (picture.format() == QImage::Format_Grayscale16)
        return packed(picture, Format::r16);
    if (picture.depth() == 64)
        return packed(picture.convertToFormat(QImage::Format_RGBA64), Format::rgba16);
    if (picture.colorCount() == 0 || !picture.allGray() || picture.hasAlphaChannel())
        return packed(picture.convertToFormat(QImage::Format_RGBA8888), Format::rgba8);

    // Qt's own conversion to grey goes through the picture's colour space, which changes values.
    HostImage image = packed(picture.convertToFormat(QImage::Format_Indexed8), Format::r8);
    const QList<QRgb> palette = picture.colorTable();
    for (std::byte& value : image.pixels)
        value = static_cast<std::byte>(qRed(palette.value(std::to_integer<int>(value))));
    return image;
}

void encode(QIODevice& file, const HostImage& image, const char* type)
{
    const auto layout = image.format == Format::r8      ? QImage::Format_Grayscale8
                        : image.format == Format::r16   ? QImage::Format_Grayscale16
                        : image.format == Format::rgba8 ? QImage::Format_RGBA8888
                                                        : QImage::Format_RGBA64;
    const QImage picture(reinterpret_cast<const uchar*>(image.pixels.data()),
                         static_cast<int>(image.extent.width), static_cast<int>(image.extent.height),
                         image.extent.width * traits(image.format).pixel_bytes, layout);
    if (!QImageWriter(&file, type).write(picture))
        fail(std::string("writing a ") + to_string(image.extent) + " " + type +
             " failed: " + file.errorString().toStdString());
}

} // namespace

HostImage read_png(QFile& file)
{
    const QByteArray header = file.peek(26);
    HostImage image = to_image(decode(file, "PNG"));
    // Qt stretches grey values of 1, 2 and 4 bits to 0..255.
    const int bits = static_cast<unsigned char>(header.at(24));
    const bool is_grey = header.at(25) == 0;
    if (is_grey && bits < 8 && image.format == Format::r8)
        for (std::byte& value : image.pixels)
            value >>= 8 - bits;
    return image;
}

HostImage read_bmp(QFile& file)
{
    return to_image(decode(file, "BMP"));
}

HostImage read_jpeg(QFile& file)
{
    return to_image(decode(file, "JPEG"));
}

void write_png(QIODevice& file, const HostImage& image)
{
    encode(file, image, "PNG");
}

void write_bmp(QIODevice& file, const HostImage& image)
{
    if (image.format == Format::rgba8)
        for (std::size_t at = 3; at < image.pixels.size(); at += 4)
            if (image.pixels[at] != std::byte{255})
                unsupported("BMP cannot hold alpha, and the image is not opaque; write .png, .tif or .npy");
    encode(file, image, "BMP");
}

} // namespace kernlight::files
