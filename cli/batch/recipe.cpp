#include "recipe.hpp"

#include <kernlight/imaging.hpp>
#include <kernlight/support/text.hpp>

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <set>

namespace kernlight::cli {

namespace {

std::string contents_of(std::span<const std::string> files)
{
    std::string text;
    for (const std::string& name : files) {
        QFile file(QString::fromStdString(name));
        if (!file.open(QIODevice::ReadOnly))
            throw Error(Result::file_error, "cannot read " + support::in_quotes(name) + " again");
        text += file.readAll().toStdString() + "\n";
    }
    return text;
}

/// As a user would type it; a list's items have `separator` between them.
std::string typed(const QJsonValue& value, std::string_view separator = ",")
{
    if (value.isArray())
        return support::joined(
            value.toArray(), [](const QJsonValue& item) { return typed(item); }, separator);
    if (value.isBool())
        return value.toBool() ? "1" : "0";
    return value.isDouble() ? support::number_text(value.toDouble()) : value.toString().toStdString();
}

bool is_value(const Parameter& parameter)
{
    return parameter.kind != ParameterKind::image && parameter.kind != ParameterKind::table;
}

/// Reads the JSON of a chain that has been loaded, and so is valid.
class ChainReader {
public:
    ChainReader(const FoundKernel& found, const Invocation& invocation) : found_(found)
    {
        for (const Parameter& parameter : found.kernel.parameters()) {
            if (is_value(parameter))
                values_[parameter.name] = invocation.value(parameter.name);
            else if (parameter.direction != Direction::out)
                known_images_.insert(parameter.name);
        }
    }

    Step read(const QJsonObject& json)
    {
        Step step{.name = typed(json["operation"]), .built_in = json.contains("operation")};
        const QJsonObject arguments = json["arguments"].toObject();
        step.has_given_size = json.contains("extent");
        for (const QJsonValue argument : arguments)
            step.has_given_size = step.has_given_size || !argument["size"].isUndefined();
        if (step.built_in)
            read_operation(arguments, step);
        else
            read_kernel(json, step);
        known_images_.insert(step.images.begin(), step.images.end());
        return step;
    }

private:
    static std::string image_name(const QJsonValue& argument)
    {
        return typed(argument.isObject() ? argument["image"] : argument);
    }

    void read_operation(const QJsonObject& arguments, Step& step)
    {
        for (const Parameter& parameter : operation(device_of(found_.kernel), step.name).parameters()) {
            const QJsonValue argument = arguments[QString::fromStdString(parameter.name)];
            if (is_value(parameter)) {
                const bool is_word =
                    parameter.kind == ParameterKind::string || parameter.kind == ParameterKind::choice;
                const bool is_name = argument.isObject() || (argument.isString() && !is_word);
                const std::string text =
                    is_name ? values_[typed(argument.isObject() ? argument["parameter"] : argument)]
                            : typed(argument);
                step.values[parameter.name] = text.empty() ? parameter.default_text : text;
                step.has_given_size = step.has_given_size || is_side(argument);
            } else if (!argument.isUndefined()) {
                (parameter.kind == ParameterKind::table ? step.tables
                 : parameter.direction == Direction::in ? step.inputs
                                                        : step.images)
                    .push_back(image_name(argument));
            }
        }
    }

    /// Such as {"depth_of": "frame"}.
    static bool is_side(const QJsonValue& argument)
    {
        return argument.isObject() && argument["parameter"].isUndefined() && argument["image"].isUndefined();
    }

    void read_kernel(const QJsonObject& json, Step& step) const
    {
        const std::string file = typed(json["file"]);
        const std::string language = typed(json["language"]);
        step.name = json.contains("kernel") ? typed(json["kernel"]) : file.empty() ? "a step's source" : file;
        if (language == "portable" || (language.empty() && (file.empty() || file.ends_with(".knl"))))
            step.reach = reach_of(typed(json["defines"], "\n") + "\n" + typed(json["source"], "\n") + "\n" +
                                      contents_of(std::span(found_.files).subspan(1)),
                                  typed(json["kernel"]));
        for (const QJsonValue argument : json["arguments"].toObject()) {
            step.has_given_size = step.has_given_size || is_side(argument);
            const std::string name = image_name(argument);
            if ((argument.isString() || argument.isObject()) && !name.empty() && !values_.contains(name))
                (known_images_.contains(name) ? step.inputs : step.images).push_back(name);
        }
    }

    const FoundKernel& found_;
    std::map<std::string, std::string> values_;
    std::set<std::string> known_images_;
};

Step only_step(const FoundKernel& found, const Invocation& invocation, const CompileOptions& compile)
{
    Step step{.name = found.kernel.name(), .built_in = !found.program};
    for (const Invocation::Input& input : invocation.inputs())
        step.inputs.push_back(input.name);
    for (const Invocation::Output& output : invocation.outputs())
        (output.kind == ParameterKind::table ? step.tables : step.images).push_back(output.name);
    if (step.built_in) {
        for (const Parameter& parameter : found.kernel.parameters())
            if (is_value(parameter))
                step.values[parameter.name] = invocation.value(parameter.name);
    } else if (!(found.kernel.info().flags & KernelInfo::native)) {
        std::string macros;
        for (const std::string& option : compile.options)
            macros += option.starts_with("-D") ? option.substr(2) + "\n" : "";
        step.reach = reach_of(macros + contents_of(found.program.file_names()), step.name);
    }
    return step;
}

} // namespace

std::string Step::text(const std::string& parameter) const
{
    const auto value = values.find(parameter);
    return value == values.end() ? "" : value->second;
}

std::vector<double> Step::numbers(const std::string& parameter) const
{
    std::vector<double> list;
    for (const QString& part : QString::fromStdString(text(parameter)).split(',', Qt::SkipEmptyParts))
        list.push_back(part.toDouble()); // NOLINT(*-vector-operation)
    return list;
}

double Step::number(const std::string& parameter, double otherwise) const
{
    return has(parameter) ? numbers(parameter).front() : otherwise;
}

bool Step::keeps_places() const
{
    constexpr std::string_view names[] = {
        "flat_field",  "hot_pixels", "demosaic",  "running_mean", "oxy_deoxy", "formula", "convert",
        "split",       "merge",      "colorize",  "gaussian",     "box",       "median",  "convolve",
        "sobel",       "erode",      "dilate",    "open",         "close",     "top_hat", "histogram",
        "percentiles", "statistics", "threshold", "label",        "regions"};
    return built_in && std::ranges::count(names, name) > 0;
}

Recipe recipe_of(const FoundKernel& found, const Invocation& invocation, const CompileOptions& compile,
                 const LaunchDesc& launch)
{
    Recipe recipe;
    if (const Chain chain(found.kernel); chain) {
        ChainReader reader(found, invocation);
        const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(chain.json())).object();
        for (const QJsonValue step : json["steps"].toArray())
            recipe.push_back(reader.read(step.toObject()));
    } else {
        recipe.push_back(only_step(found, invocation, compile));
    }
    for (Step& step : recipe)
        step.has_given_size = step.has_given_size || invocation.has_given_size() || launch.extent.width != 0;
    return recipe;
}

} // namespace kernlight::cli
