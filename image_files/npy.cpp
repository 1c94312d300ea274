// The axes of an array are (depth, height, width, channel).
#include "file_types.hpp"
#include "npy_header.hpp"

#include <kernlight/support/extents.hpp>

#include <QFile>

#include <algorithm>
#include <array>

namespace kernlight::files {

namespace {

bool ends_in_channels(const NpyHeader& header)
{
    if (header.shape.size() != 3)
        return header.shape.size() == 4;
    const std::int64_t last = header.shape.back();
    return last == 3 || last == 4 || (last == 2 && header.number == Number::real && header.bytes == 4);
}

std::array<std::int64_t, 4> all_axes(const NpyHeader& header)
{
    if (header.shape.empty() || header.shape.size() > 4)
        unsupported("the array has " + std::to_string(header.shape.size()) +
                    " axes, and an image has 1 to 4");
    std::array<std::int64_t, 4> axes{1, 1, 1, 1};
    std::ranges::copy_backward(header.shape, axes.end() - (ends_in_channels(header) ? 0 : 1));
    if (axes[3] < 1 || axes[3] > 4)
        unsupported("the last of the axes (depth, height, width, channel) has length " +
                    std::to_string(axes[3]) + ", and an image has 1 to 4 channels");
    return axes;
}

std::vector<std::byte> read_elements(QFile& file, const NpyHeader& header, qint64 count)
{
    const qint64 bytes = count * header.bytes;
    if (file.bytesAvailable() < bytes)
        fail("the file is cut short: its header announces " + std::to_string(bytes) +
             " bytes of pixels, but " + std::to_string(file.bytesAvailable()) + " follow");
    std::vector<std::byte> elements(static_cast<std::size_t>(bytes));
    if (file.read(reinterpret_cast<char*>(elements.data()), bytes) != bytes)
        fail(file.errorString().toStdString());
    if (header.swapped)
        for (auto element = elements.begin(); element != elements.end(); element += header.bytes)
            std::reverse(element, element + header.bytes);
    return elements;
}

std::vector<std::byte> rearranged(const std::vector<std::byte>& elements, bool fortran_order,
                                  const StoredPixel& pixel, const ImageDesc& desc)
{
    const auto width = static_cast<std::size_t>(desc.extent.width);
    const auto height = static_cast<std::size_t>(desc.extent.height);
    const auto depth = static_cast<std::size_t>(desc.extent.depth);
    const std::size_t samples = pixel.samples;
    const std::size_t channels = traits(desc.format).channels;
    const auto [z_step, y_step, x_step, sample_step] =
        fortran_order ? std::array<std::size_t, 4>{1, depth, depth * height, depth * height * width}
                      : std::array<std::size_t, 4>{height * width * samples, width * samples, samples, 1};

    std::vector<std::byte> pixels(support::byte_count(desc));
    for (std::size_t row = 0; row < depth * height; ++row) {
        const std::size_t first = row / height * z_step + row % height * y_step;
        for (std::size_t sample = 0; sample < samples; ++sample)
            copy_samples(pixel, {elements.data(), first + sample * sample_step, x_step},
                         {pixels.data(), row * width * channels + sample, channels}, width);
    }
    return pixels;
}

} // namespace

HostImage read_npy(QFile& file)
{
    const NpyHeader header = read_npy_header(file);
    const auto [depth, height, width, samples] = all_axes(header);
    const StoredPixel pixel{header.number, header.bytes * 8, static_cast<std::uint32_t>(samples)};
    const ImageDesc desc{.format = format_for(pixel), .extent = {width, height, depth}};
    support::checked_desc(&desc);

    HostImage image{desc.format, desc.extent, read_elements(file, header, depth * height * width * samples)};
    if (header.fortran_order || pixel != stored_pixel(desc.format))
        image.pixels = rearranged(image.pixels, header.fortran_order, pixel, desc);
    if (pixel.samples == 3)
        make_opaque(image);
    return image;
}

void write_npy(QIODevice& file, const HostImage& image)
{
    const StoredPixel pixel = stored_pixel(image.format);
    NpyHeader header{.number = pixel.number, .bytes = pixel.bits / 8};
    if (image.extent.depth > 1)
        header.shape.push_back(image.extent.depth);
    header.shape.push_back(image.extent.height);
    header.shape.push_back(image.extent.width);
    // Without its channel axis, a very narrow stack would read back as colour.
    if (pixel.samples > 1 || ends_in_channels(header))
        header.shape.push_back(pixel.samples);

    const std::string start = npy_header_bytes(header);
    write_bytes(file, start.data(), start.size());
    write_bytes(file, image.pixels.data(), image.pixels.size());
}

} // namespace kernlight::files
