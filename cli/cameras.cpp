#include "commands.hpp"

#include "properties.hpp"

#include <kernlight/support/text.hpp>

#include <cmath>

namespace kernlight::cli {

namespace {

Json unless_empty(const char* text)
{
    return *text ? Json(text) : Json();
}

Json identity_of(const CameraInfo& camera)
{
    return {{"source", +camera.source},
            {"vendor", unless_empty(camera.vendor)},
            {"model", unless_empty(camera.model)},
            {"serial", unless_empty(camera.serial)}};
}

void print_camera(Json camera)
{
    std::cout << "camera:" << plain(camera["source"]) << '\n';
    camera.erase("source");
    print_properties(camera);
}

Json feature_of(const FeatureInfo& feature)
{
    constexpr const char* types[] = {"integer", "real", "boolean", "choice", "text", "command"};
    const bool is_integer = feature.type == FeatureType::integer;
    const bool is_number = is_integer || feature.type == FeatureType::real;
    const auto number = [&](double value) {
        const bool is_whole = value == std::trunc(value) && std::abs(value) <= 0x1p53;
        return !is_number ? Json() : is_whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
    };
    Json value = is_number                              ? number(feature.number)
                 : feature.type == FeatureType::boolean ? Json(feature.number != 0)
                                                        : Json(+feature.text);
    if (feature.type == FeatureType::command || (feature.flags & FeatureInfo::no_value))
        value = nullptr;
    return {{"name", +feature.name},
            {"type", types[static_cast<std::size_t>(feature.type) - 1]},
            {"value", value},
            {"unit", unless_empty(feature.unit)},
            {"minimum", number(feature.minimum)},
            {"maximum", number(feature.maximum)},
            {"increment", feature.increment > 0 ? number(feature.increment) : Json()},
            {"choices", support::split_at(feature.choices, "|")},
            {"writable", (feature.flags & FeatureInfo::writable) != 0},
            {"category", unless_empty(feature.category)},
            {"description", unless_empty(feature.description)}};
}

void print_feature(const Json& feature)
{
    const Json& value = feature["value"];
    const std::string shown = (value.is_null()      ? ""
                               : value.is_boolean() ? value.dump()
                                                    : plain(value)) +
                              (feature["unit"].is_null() ? "" : " " + plain(feature["unit"]));
    std::string takes = plain(feature["type"]);
    if (!feature["writable"].get<bool>())
        takes = "read-only";
    else if (!feature["choices"].empty())
        takes = support::joined(feature["choices"], plain);
    else if (!feature["minimum"].is_null())
        takes = plain(feature["minimum"]) + " to " + plain(feature["maximum"]);
    if (const Json& step = feature["increment"];
        feature["writable"].get<bool>() && !step.is_null() && step != 1)
        takes += " in steps of " + plain(step);
    std::cout << "  " << std::left << std::setw(28) << plain(feature["name"]) << ' ' << std::setw(14) << shown
              << ' ' << takes << '\n';
}

} // namespace

void list_cameras(CameraSearch search, bool as_json)
{
    Json cameras = Json::array();
    Json absent = Json::array();
    for (const CameraInfo& camera : kernlight::list_cameras(search)) {
        if (camera.problem[0])
            absent.push_back({{"plug_in", +camera.source}, {"reason", +camera.problem}});
        else
            cameras.push_back(identity_of(camera));
    }
    if (as_json)
        return print_json({{"cameras", cameras}, {"absent_plug_ins", absent}});
    for (const Json& camera : cameras)
        print_camera(camera);
    for (const Json& plug_in : absent)
        std::cout << plain(plug_in["plug_in"]) << " is absent: " << plain(plug_in["reason"]) << '\n';
    std::cout << "Files serve as cameras too: camera:replay:FILE and camera:folder:PATH.\n"
              << (search == CameraSearch::local
                      ? "No network was searched: --network looks for GigE cameras.\n"
                      : "");
}

void describe_camera(const std::string& name, const CameraOptions& options, bool as_json)
{
    const Camera camera = options.open(name);
    Json all = identity_of(camera.info());
    try {
        const ImageDesc frame = image_desc_of(camera.layout(), options.stream);
        all.update({{"width", frame.extent.width},
                    {"height", frame.extent.height},
                    {"format", traits(frame.format).name}});
    } catch (const Error& error) {
        // The features are what the user needs to mend that.
        all.update({{"width", nullptr}, {"height", nullptr}, {"format", nullptr}, {"problem", error.what()}});
    }
    Json features = Json::array();
    for (const FeatureInfo& feature : camera.features())
        features.push_back(feature_of(feature));
    if (as_json) {
        all["features"] = features;
        return print_json(all);
    }
    print_camera(all);
    std::cout << "Features, for --set NAME=VALUE:\n";
    for (const Json& feature : features)
        print_feature(feature);
}

} // namespace kernlight::cli
