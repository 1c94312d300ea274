// What the sources that read files share.
#pragma once

#include <kernlight/camera_kit.hpp>
#include <kernlight/stack_files.hpp>

namespace kernlight::cameras {

/// Of a stack's planes as frames.
inline FrameLayout layout_of(const StackDesc& stack)
{
    // In the order of Format.
    constexpr const char* names[] = {"",        "Mono8",   "Mono16",  "Data16s", "Mono32",
                                     "Data32s", "Data64s", "Data32f", "Data64f", "Complex32f",
                                     "RGBa8",   "RGBa16",  "RGBa32f", "Mono8"};
    static_assert(std::size(names) == std::size(all_formats) + 1);
    return camera_kit::frame_layout(names[static_cast<std::size_t>(stack.format)], stack.extent.width,
                                    stack.extent.height);
}

/// Width, Height, PixelFormat and RecordedRegion, which files only tell.
inline std::vector<camera_kit::Feature> layout_features()
{
    using camera_kit::Feature;
    const auto side = [](const char* name) {
        return Feature(FeatureType::integer, name, "Of a frame").number(0, 1, max_extent, "px").read_only();
    };
    return {side("Width"), side("Height"),
            Feature(FeatureType::text, "PixelFormat", "The depth and colours of the pixels").read_only(),
            Feature(FeatureType::text, "RecordedRegion", "The part of the sensor, if the file names it")
                .read_only()
                .advanced()};
}

/// Gives those features their values, and leaves others alone. A width of 0 is not known yet. `region` is a
/// StackDesc::camera_region.
inline void read_layout_feature(const FrameLayout& layout, const std::string& region, FeatureInfo& feature)
{
    const std::string_view name = feature.name;
    if (name == "PixelFormat")
        camera_kit::put(feature.text, layout.pixel_format);
    else if (name == "RecordedRegion")
        camera_kit::put(feature.text, region);
    else if (name == "Width" || name == "Height")
        feature.number = static_cast<double>(name == "Width" ? layout.width : layout.height);
    else
        return;
    if (layout.width == 0)
        feature.flags |= FeatureInfo::no_value;
}

} // namespace kernlight::cameras
