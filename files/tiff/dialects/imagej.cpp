// ImageJ's axes, pixel size and labels.
#include "dialects.hpp"

#include "settings.hpp"
#include "tiff/calibration.hpp"
#include "tiff/descriptions.hpp"

#include <algorithm>

namespace kernlight::files {

namespace {

std::vector<std::string> imagej_names(TiffFile& file, std::int64_t channels)
{
    const std::string lengths = file.bytes(imagej_lengths_tag);
    if (lengths.size() > max_tag_bytes / 8)
        return {};
    ImagejLabels labels{{}, file.bytes(imagej_parts_tag)};
    for (std::size_t at = 0; at + 4 <= lengths.size(); at += 4)
        labels.lengths.push_back(
            static_cast<std::uint32_t>(number_in(lengths.substr(at, 4), file.big_endian())));
    return imagej_channel_names(labels, file.big_endian(), channels);
}

/// The description's order goes from the fastest axis to the slowest, and may start with "xy".
std::vector<StoredAxis> imagej_axes(std::string_view description, PlaneIndex lengths)
{
    std::string_view order = setting(description, "\norder");
    order = order.empty() ? "czt" : order.substr(order.starts_with("xy") ? 2 : 0);
    order = order.substr(0, order.find("(default)"));
    if (!std::ranges::is_permutation(order, std::string_view("czt")))
        refuse_description("ImageJ's description has no valid 'order'");
    std::vector<StoredAxis> axes;
    for (const char letter : order)
        axes.insert(axes.begin(), {letter, along(lengths, letter)});
    return axes;
}

/// ImageJ has no signed images. It stores them as unsigned, with a straight line that leads back.
void read_value_calibration(TiffFile& file, TiffLayout& layout)
{
    const std::string& text = file.description();
    layout.is_offset_signed = setting(text, "\ncf") == "0" && number_setting(text, "\nc0") == -32768 &&
                              number_setting(text, "\nc1") == 1;
    if (!layout.is_offset_signed && !setting(text, "\nc0").empty())
        layout.notes.emplace_back(
            "ImageJ's calibration of its values is not applied: they are read as stored");
}

} // namespace

std::optional<TiffLayout> imagej_dialect(TiffFile& file, const OpenOptions& /*options*/)
{
    // ImageJ takes a missing resolution for 1.
    const std::optional<StackDesc> desc =
        parse_imagej(file.description(), pixel_spacing_of(file.value(TIFFTAG_XRESOLUTION, 1)),
                     pixel_spacing_of(file.value(TIFFTAG_YRESOLUTION, 1)));
    if (!desc)
        return {};
    TiffLayout layout{.file_type = "ImageJ TIFF",
                      .frame_interval = desc->frame_interval,
                      .channel_names = imagej_names(file, desc->channels),
                      .camera_region = desc->camera_region,
                      .ignores_display = true};
    if (!setting(file.description(), "\nunit").empty())
        layout.pixel_size = desc->pixel_size;
    read_value_calibration(file, layout);
    if (desc->planes() == 1)
        return layout;

    if (file.outgrows_offsets())
        file.end_at_first_page();
    const std::int64_t pages = std::ssize(file.main_pages());
    const std::int64_t stored = pages == 1 ? planes_in_run(file, file.main_pages()[0]) : pages;
    const std::int64_t samples = file.pages()[0].samples;
    // ImageJ and Bio-Formats may count a page's red, green and blue as channels.
    layout.samples_are_channels = samples > 1 && desc->channels % samples == 0 && stored < desc->planes() &&
                                  pages * samples == desc->planes();
    const PlaneIndex lengths{desc->channels / (layout.samples_are_channels ? samples : 1), desc->extent.depth,
                             desc->time_points};
    check_all_pages_taken(file, add_regular_images(layout, file, imagej_axes(file.description(), lengths), 0,
                                                   pages == 1 && stored > 1));
    return layout;
}

} // namespace kernlight::files
