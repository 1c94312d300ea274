// Opens one image of a TIFF file, as its dialect and its tags mean it.
#include "dialects/dialects.hpp"
#include "image_source.hpp"
#include "pixels/adjustments.hpp"
#include "write.hpp"

#include <algorithm>
#include <utility>

namespace kernlight::files {

namespace {

/// "Pos1: 640x480x10, 2 channels"
std::string image_line(TiffFile& file, const TiffImage& image)
{
    const TiffPageEntry& page = file.pages()[first_own_page(file, image)];
    return (image.name.empty() ? "" : image.name + ": ") +
           (image.obstacle.empty() ? to_string(Extent{page.width, page.height, image.desc.extent.depth}) +
                                         describe_other_axes(image.desc)
                                   : "no whole stack") +
           (image.is_preview ? ", a preview" : "");
}

std::size_t chosen_image(const std::vector<TiffImage>& images, const OpenOptions& options)
{
    if (images.size() == 1)
        return 0;
    const std::string range = "0 to " + std::to_string(images.size() - 1);
    if (options.image && (*options.image < 0 || *options.image >= std::ssize(images)))
        throw Error(Result::invalid_argument,
                    "it has no image " + std::to_string(*options.image) + ", only " + range);
    if (options.image)
        return static_cast<std::size_t>(*options.image);
    if (std::ranges::count(images, false, &TiffImage::is_preview) > 1 && !options.first_image_by_default)
        unsupported("it holds " + std::to_string(images.size()) +
                    " images, such as positions: choose one with --image " + range +
                    "; 'kernlight info' lists them");
    return static_cast<std::size_t>(std::ranges::find(images, false, &TiffImage::is_preview) -
                                    images.begin());
}

/// What turns the stored values and rows into those that the file means.
Adjustments adjustments_for(TiffFile& file, std::size_t page, const TiffLayout& layout, PlaneSource& source)
{
    const auto value = [&](std::uint16_t tag, double absent) { return file.value(tag, absent, page); };
    const Format format = source.desc.format;
    Adjustments adjustments{.is_offset_signed = layout.is_offset_signed && format == Format::r16};
    adjustments.orientation = orientation_of(value(TIFFTAG_ORIENTATION, 1));
    adjustments.makes_opaque = traits(format).channels == 4 && file.pages()[page].samples == 4 &&
                               value(TIFFTAG_EXTRASAMPLES, EXTRASAMPLE_UNASSALPHA) == EXTRASAMPLE_UNSPECIFIED;
    const double model = value(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (model == PHOTOMETRIC_PALETTE && layout.ignores_display)
        source.storage.applied.emplace_back("its palette is only for display: the indices are the values");
    if (model == PHOTOMETRIC_MINISWHITE) {
        adjustments.inverts = !layout.ignores_display && file.pages()[page].samples == 1 &&
                              !traits(traits(format).type).is_real;
        if (!adjustments.inverts && file.pages()[page].bits > 1)
            source.storage.notes.emplace_back("its values are read as stored, but its own program shows the "
                                              "lowest as white, so a converted file looks like its negative");
    }
    return adjustments;
}

std::unique_ptr<PlaneSource> open_tiff(InputFile& input, const OpenOptions& options)
{
    TiffFile file(input);
    TiffLayout layout = layout_of(file, options);
    const std::vector<TiffImage> images = std::exchange(layout.images, {});
    const std::size_t chosen = chosen_image(images, options);
    const TiffImage& image = images[chosen];
    std::unique_ptr<PlaneSource> source = open_tiff_image(file, layout, image);

    StackDesc& desc = source->desc;
    if (desc.pixel_size.unit.empty())
        desc.pixel_size = layout.pixel_size.value_or(PixelSize());
    if (desc.frame_interval == 0)
        desc.frame_interval = layout.frame_interval;
    if (desc.channel_names.empty())
        desc.channel_names = layout.channel_names;
    if (std::ssize(desc.channel_names) != desc.channels)
        desc.channel_names.clear();
    desc.camera_region = layout.camera_region;

    Storage& storage = source->storage;
    storage.notes = layout.notes;
    storage.notes.insert(storage.notes.end(), image.notes.begin(), image.notes.end());
    storage.image = static_cast<std::int64_t>(chosen);
    if (images.size() > 1)
        for (const TiffImage& each : images)
            storage.images.push_back(image_line(file, each));
    if (!options.image && std::ranges::any_of(images, &TiffImage::is_preview))
        storage.notes.emplace_back("a page that seems a preview is passed over; 'kernlight info' lists it");

    if (options.as_stored)
        return source;
    const Adjustments adjustments = adjustments_for(file, first_own_page(file, image), layout, *source);
    return adjusted(std::move(source), adjustments);
}

} // namespace

Codec tiff_codec()
{
    using namespace std::string_view_literals;
    return {.name = "TIFF",
            .extensions = {".tif", ".tiff"},
            .signatures = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
            .open = open_tiff,
            .create = create_tiff,
            .check_holds = check_tiff_holds,
            .keeps_calibration = true,
            .compresses = true,
            .makers_extensions = {".lsm", ".stk"}};
}

} // namespace kernlight::files
