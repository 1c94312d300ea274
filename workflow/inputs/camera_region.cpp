#include <kernlight/camera_region.hpp>

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight {

namespace {

void compare_regions(const std::string& subject, const std::string& taken, const std::string& other,
                     const std::string& now)
{
    std::vector<std::string_view> before;
    std::vector<std::string_view> after;
    const std::vector<std::string_view> old_settings = support::split_at(taken, ", ");
    for (const std::string_view setting : support::split_at(now, ", ")) {
        const std::string_view name = setting.substr(0, setting.find(' ') + 1);
        const auto old =
            std::ranges::find_if(old_settings, [&](std::string_view each) { return each.starts_with(name); });
        if (old == old_settings.end() || *old == setting)
            continue;
        if (name == "Width " || name == "Height ")
            return;
        before.push_back(*old);
        after.push_back(setting);
    }
    if (!before.empty())
        support::refuse(subject + " was taken with " + support::joined(before) + ", but " + other + " with " +
                        support::joined(after) +
                        ": take it again with the same settings or, to use it as it is, convert it to .npy");
}

} // namespace

std::string region_of(const Camera& camera)
{
    if (camera.info().flags & CameraInfo::waits)
        return camera.has("RecordedRegion") ? camera.feature("RecordedRegion").text : "";
    std::vector<std::string> settings;
    for (const std::string name :
         {"Width", "Height", "OffsetX", "OffsetY", "BinningHorizontal", "BinningVertical",
          "DecimationHorizontal", "DecimationVertical", "ReverseX", "ReverseY", "PixelFormat"}) {
        std::string value = camera.has(name) ? std::string(camera.feature(name).text) : "";
        // Mono12, Mono12p and Mono12Packed give the same values.
        for (const std::string_view packing : {"Packed", "p"})
            if (name == "PixelFormat" && value.ends_with(packing))
                value.resize(value.size() - packing.size());
        if (!value.empty())
            settings.push_back(std::string(name).append(" ").append(value));
    }
    return support::joined(settings);
}

std::string region_of_result(const Extent& result, const Extent& frames, const std::string& region)
{
    return result.width == frames.width && result.height == frames.height ? region : "";
}

void check_camera_region(const std::string& subject, const std::string& taken, const std::string& now,
                         const InputSet& inputs)
{
    if (!now.empty())
        return compare_regions(subject, taken, "the frames", now);
    for (const InputSet::Input& input : inputs.inputs())
        compare_regions(subject, taken, input.stack.subject(), input.stack.desc().camera_region);
}

} // namespace kernlight
