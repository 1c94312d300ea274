#include <kernlight/option_text.hpp>

#include "values.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight {

namespace {

StackAxis parse_axis(const std::string& text)
{
    const auto* name = std::ranges::find(stack_axis_names, text);
    if (name == std::end(stack_axis_names))
        support::refuse(support::in_quotes(text) + " is not an axis; there are " +
                        support::joined(stack_axis_names));
    return stack_axes[name - stack_axis_names];
}

std::int64_t parse_image_number(const std::string& text)
{
    const auto range = workflow::read_range(text);
    if (!range || range->first != range->second)
        support::refuse(support::in_quotes(text) + " is not the number of an image: count from 0");
    return range->first;
}

/// What reads an option into `place`.
template <class Place, class Parse>
auto parsed_into(Place& place, Parse parse)
{
    return [&place, parse](const std::string& text) { place = parse(text); };
}

auto copied_into(std::string& place)
{
    return [&place](const std::string& text) { place = text; };
}

auto turning_on(bool& flag)
{
    return [&flag](const std::string& /*text*/) { flag = true; };
}

} // namespace

TextOptions options_for(ReadOptions& options)
{
    RawLayout& raw = options.raw;
    const auto read_raw_size = [&raw](const std::string& text) {
        raw.extent = parse_size(text);
        raw.extent.depth *= std::ranges::count(text, 'x') == 2;
    };
    return {
        {"--channel", "N[-M]|NAME", "Only these channels, counted from 0",
         copied_into(options.planes[channel_axis])},
        {"--z", "N[-M]", "Only these slices, counted from 0", copied_into(options.planes[z_axis])},
        {"--time", "N[-M]", "Only these time points, counted from 0", copied_into(options.planes[time_axis])},
        {"--series", nullptr, "Take many files as one stack", turning_on(options.series)},
        {"--slices-are", "AXIS",
         "What the planes of a stack or the files of a series really are: z, time or channel",
         parsed_into(options.slices_are, parse_axis)},
        {"--pixel-size", "SIZE", "In place of the files' own: 0.65um, 0.2x0.2x1um or none",
         parsed_into(options.pixel_size, parse_pixel_size)},
        {"--image", "N", "Which of a file's images, such as positions, counted from 0",
         parsed_into(options.open.image, parse_image_number)},
        {"--axes", "LETTERS", "The axes of an NPY or TIFF that names none, as in zcyx",
         copied_into(options.open.axes)},
        {"--as-stored", nullptr, "Ignore what a file says of its axes, values and orientation",
         turning_on(options.open.as_stored)},
        {"--raw-size", "WxH[xD]", "Of files without a header; default depth: all there is", read_raw_size,
         "--raw-format"},
        {"--raw-format", "F", "Their format, such as r16", parsed_into(raw.format, parse_format),
         "--raw-size"},
        {"--raw-offset", "BYTES", "What comes before their pixels", parsed_into(raw.offset, parse_bytes),
         "--raw-size"},
        {"--raw-big-endian", nullptr, "Their numbers have the highest byte first", turning_on(raw.big_endian),
         "--raw-size"},
    };
}

TextOptions options_for(WriteOptions& options)
{
    return {
        {"--compress", nullptr, "Compress the TIFFs that are written, without loss",
         turning_on(options.compress)},
        {"--imagej-layout", nullptr, "Write a TIFF over 4 GB as ImageJ opens it, and not as BigTIFF",
         turning_on(options.imagej_layout)},
    };
}

TextOptions options_for(CompileOptions& how)
{
    const auto passed_on = [&how](const char* name, const char* value, const char* help) {
        const auto read = [&how, name](const std::string& text) { how.options.push_back(name + text); };
        return TextOption{.name = name, .value = value, .help = help, .read = read, .repeats = true};
    };
    return {passed_on("-D", "NAME[=VALUE]", "Define a macro"),
            passed_on("-I", "FOLDER", "Look for included files there")};
}

TextOptions options_for(LaunchDesc& launch)
{
    return {
        {"--extent", "WxH[xD]", "The pixels to run over; default: those of the first image that it can write",
         parsed_into(launch.extent, parse_size)},
        {"--block", "X[xY[xZ]]", "A native kernel's threads in a block (work-group)",
         parsed_into(launch.group_size, parse_groups)},
        {"--grid", "X[xY[xZ]]", "Its blocks; default: enough for the extent",
         parsed_into(launch.groups, parse_groups), "--block", "--extent"},
        {"--shared", "BYTES", "Its dynamic shared memory", parsed_into(launch.local_bytes, parse_bytes)},
    };
}

TextOptions options_for(OutputWish& wish)
{
    return {
        {"--size", "W[xH[xD]]", "Size of the output images; default: the first input's",
         parsed_into(wish.size, parse_size)},
        {"--format", "F", "Format of the output images, such as r16; default: one that holds the result",
         parsed_into(wish.format, parse_format)},
    };
}

} // namespace kernlight
