#include "nodes.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace kernlight::cameras {

namespace {

using camera_kit::put;

/// An enumeration is also an integer and a string, so the order matters.
std::optional<FeatureType> type_of_node(ArvGcNode* node)
{
    if (ARV_IS_GC_COMMAND(node))
        return FeatureType::command;
    if (ARV_IS_GC_ENUMERATION(node))
        return FeatureType::choice;
    if (ARV_IS_GC_BOOLEAN(node))
        return FeatureType::boolean;
    if (ARV_IS_GC_INTEGER(node))
        return FeatureType::integer;
    if (ARV_IS_GC_FLOAT(node))
        return FeatureType::real;
    if (ARV_IS_GC_STRING(node))
        return FeatureType::text;
    return {};
}

/// Not every camera locks these by itself while it runs.
bool shapes_frames(std::string_view name)
{
    constexpr std::string_view starts[] = {"Width",
                                           "Height",
                                           "PixelFormat",
                                           "Binning",
                                           "Decimation",
                                           "Reverse",
                                           "Chunk",
                                           "UserSetLoad",
                                           "AcquisitionMode",
                                           "AcquisitionFrameCount",
                                           "GevSCPSPacketSize"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

class FeatureFinder {
public:
    explicit FeatureFinder(ArvDevice* device) : device_(device) {}

    /// The node as the feature `name`, or all that lies in it if it is a category.
    void add(const std::string& category, const std::string& name, const std::string& node_name)
    {
        ArvGcNode* const node = arv_device_get_feature(device_, node_name.c_str());
        if (!ARV_IS_GC_FEATURE_NODE(node) || !seen_.insert(name).second)
            return;
        if (ARV_IS_GC_CATEGORY(node))
            for (const GSList* each = arv_gc_category_get_features(ARV_GC_CATEGORY(node)); each;
                 each = each->next)
                add(name, static_cast<const char*>(each->data), static_cast<const char*>(each->data));
        auto* const own = ARV_GC_FEATURE_NODE(node);
        const std::optional<FeatureType> type = type_of_node(node);
        if (!type || !arv_gc_feature_node_is_implemented(own, nullptr))
            return;
        const char* const tip = arv_gc_feature_node_get_tooltip(own);
        camera_kit::Feature feature(*type, name,
                                    text_or_empty(tip ? tip : arv_gc_feature_node_get_description(own)));
        if (shapes_frames(name))
            feature.needs_stop();
        if (const auto level = arv_gc_feature_node_get_visibility(own);
            level != ARV_GC_VISIBILITY_BEGINNER && level != ARV_GC_VISIBILITY_UNDEFINED)
            feature.advanced();
        found.push_back({category, feature, own});
    }

    std::vector<NodeFeature> found;

private:
    ArvDevice* device_;
    /// Starting and stopping are the driver's.
    std::set<std::string> seen_{"AcquisitionStart", "AcquisitionStop", "AcquisitionAbort", "TLParamsLocked"};
};

void read_choice(ArvGcEnumeration* node, FeatureInfo& feature)
{
    guint count = 0;
    const std::unique_ptr<const char*, decltype(&g_free)> names(
        call(arv_gc_enumeration_dup_available_string_values, node, &count), g_free);
    std::string choices;
    for (guint index = 0; index < count; ++index)
        if (const std::string name = names.get()[index];
            choices.size() + name.size() + 1 < sizeof(feature.choices))
            choices += (choices.empty() ? "" : "|") + name;
    put(feature.choices, choices);
    put(feature.text, text_or_empty(call(arv_gc_enumeration_get_string_value, node)));
}

void read_integer(ArvGcInteger* node, FeatureInfo& feature)
{
    put(feature.unit, text_or_empty(arv_gc_integer_get_unit(node)));
    // Some kinds of node have no limits, which is an error to Aravis. It then gives the widest.
    // The ends stay where a double holds every whole number.
    constexpr gint64 largest = gint64{1} << 53;
    feature.minimum = static_cast<double>(std::max(arv_gc_integer_get_min(node, nullptr), -largest));
    feature.maximum = static_cast<double>(std::min(arv_gc_integer_get_max(node, nullptr), largest));
    feature.increment = static_cast<double>(arv_gc_integer_get_inc(node, nullptr));
    const gint64 value = call(arv_gc_integer_get_value, node);
    feature.number = static_cast<double>(value);
    put(feature.text, std::to_string(value));
}

void read_real(ArvGcFloat* node, FeatureInfo& feature)
{
    put(feature.unit, text_or_empty(arv_gc_float_get_unit(node)));
    feature.minimum = arv_gc_float_get_min(node, nullptr);
    feature.maximum = arv_gc_float_get_max(node, nullptr);
    // The increment is left to the camera, which rounds. Aravis takes it from a register in another unit.
    feature.number = call(arv_gc_float_get_value, node);
}

} // namespace

std::vector<NodeFeature> features_of(ArvDevice* device)
{
    FeatureFinder finder(device);
    finder.add("", "Root", "Root");
    for (const std::string ending : {"", "Abs"}) {
        finder.add("AcquisitionControl", "ExposureTime", "ExposureTime" + ending);
        finder.add("AcquisitionControl", "AcquisitionFrameRate", "AcquisitionFrameRate" + ending);
        finder.add("AnalogControl", "Gain", "Gain" + ending);
    }
    // It is not in decibels, so it keeps its name.
    finder.add("AnalogControl", "GainRaw", "GainRaw");
    return std::move(finder.found);
}

void read_node(ArvGcFeatureNode* node, FeatureInfo& feature)
try {
    feature.text[0] = '\0';
    const bool is_available = call(arv_gc_feature_node_is_available, node) != FALSE;
    const bool is_read_only = arv_gc_feature_node_get_actual_access_mode(node) == ARV_GC_ACCESS_MODE_RO;
    if (!is_available || is_read_only || call(arv_gc_feature_node_is_locked, node))
        feature.flags &= ~FeatureInfo::writable;
    if (!is_available)
        feature.flags |= FeatureInfo::no_value;
    else if (feature.type == FeatureType::choice)
        read_choice(ARV_GC_ENUMERATION(node), feature);
    else if (feature.type == FeatureType::integer)
        read_integer(ARV_GC_INTEGER(node), feature);
    else if (feature.type == FeatureType::real)
        read_real(ARV_GC_FLOAT(node), feature);
    else if (feature.type == FeatureType::boolean)
        feature.number = call(arv_gc_boolean_get_value, ARV_GC_BOOLEAN(node)) ? 1 : 0;
    else if (feature.type == FeatureType::text)
        put(feature.text, text_or_empty(call(arv_gc_string_get_value, ARV_GC_STRING(node))));
} catch (const Error& error) {
    // One feature that cannot be read must not spoil the list of all.
    if (error.code() != Result::invalid_argument)
        throw;
    feature.flags |= FeatureInfo::no_value;
}

void write_node(ArvGcFeatureNode* node, const FeatureInfo& feature)
{
    switch (feature.type) {
    case FeatureType::integer:
        return call(arv_gc_integer_set_value, ARV_GC_INTEGER(node), static_cast<gint64>(feature.number));
    case FeatureType::real:
        return call(arv_gc_float_set_value, ARV_GC_FLOAT(node), feature.number);
    case FeatureType::boolean:
        return call(arv_gc_boolean_set_value, ARV_GC_BOOLEAN(node), feature.number != 0);
    case FeatureType::choice:
    case FeatureType::text:
        return call(arv_gc_string_set_value, ARV_GC_STRING(node), static_cast<const char*>(feature.text));
    case FeatureType::command:
        return call(arv_gc_command_execute, ARV_GC_COMMAND(node));
    }
}

} // namespace kernlight::cameras
