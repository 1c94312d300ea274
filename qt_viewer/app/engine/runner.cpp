#include "runner.hpp"

#include "batch/calibration.hpp"
#include "chain/arguments.hpp"

#include <kernlight/support/boundary.hpp>

#include <algorithm>
#include <any>
#include <list>

namespace kernlight::viewer {

using support::refuse;

namespace {

std::string inQuotes(const QString& name)
{
    return "'" + name.toStdString() + "'";
}

Extent extentOf(const QJsonValue& sides, qint64 missing = 1)
{
    const qint64 rest = sides.isArray() ? 1 : missing;
    return {sides[0].toInteger(missing), sides[1].toInteger(rest), sides[2].toInteger(rest)};
}

bool isWhole(const QJsonValue& number)
{
    return number.isBool() || number.toInteger(0) == number.toInteger(1);
}

template <class T>
T numberOf(const QJsonValue& number)
{
    return number.isBool()         ? static_cast<T>(number.toBool())
           : std::is_integral_v<T> ? static_cast<T>(number.toInteger())
                                   : static_cast<T>(number.toDouble());
}

} // namespace

/// One step's arguments, with what they borrow from.
class Runner::Launch {
public:
    Launch(Runner& runner, const RunContext& context, const WiredChain& chain, const Step& step)
        : runner_(runner), context_(context), chain_(chain), step_(step), kernel_(context.kernelOf(step)),
          parameters_(step.parameters.value_or(Parameters())), arguments_(parameters_.size())
    {
        kernel_ = kernel_.in_groups(extentOf(step.json["block"], 0), extentOf(step.json["grid"], 0))
                      .with_local_bytes(static_cast<std::uint32_t>(step.json["shared_bytes"].toInteger()));
        if (step.json.contains("extent"))
            kernel_ = kernel_.over(sizeOf(step.json["extent"]));
    }

    void run(bool continues, Report& report)
    {
        // What is read comes first, since it describes what is written.
        for (const bool inputs : {true, false})
            for (std::size_t index = 0; index < parameters_.size(); ++index)
                if (const Parameter& parameter = parameters_[index];
                    (parameter.direction == Direction::in) == inputs)
                    arguments_[index] = parameter.kind == ParameterKind::image
                                            ? image(parameter, continues, report)
                                        : parameter.kind == ParameterKind::table ? table(parameter)
                                                                                 : value(parameter);
        kernel_.prepare(arguments_);
        const Event start = context_.device.create_event();
        const Event end = context_.device.create_event();
        context_.queue.signal(start);
        kernel_.on(context_.queue)(arguments_);
        context_.queue.signal(end);
        context_.wait();
        std::optional<double>& time = report.steps[step_.id].milliseconds;
        time = time.value_or(0) + end.milliseconds_since(start);
        for (const QString& name : tables_) {
            const auto table = std::make_shared<Measurements>(runner_.tables_[name].read(context_.queue));
            const bool hasUnit = context_.pixelSize.x > 0 && cli::has_lengths(*table);
            report.tables.push_back(
                {name, table, hasUnit ? cli::convert_lengths(*table, runner_.pixelSize(source_)) : ""});
        }
        for (const auto& [name, image] : made_)
            runner_.pixelSizes_[name] = pixelSizeOf(image);
        runner_.images_.merge(made_);
    }

private:
    template <class T>
    Argument kept(T value)
    {
        return to_argument(std::any_cast<const T&>(held_.emplace_back(std::move(value))));
    }

    template <class T>
    Argument numbers(const Parameter& parameter, const QJsonValue& given)
    {
        if (parameter.kind == ParameterKind::scalar)
            return to_argument(numberOf<T>(given));
        std::vector<T> list;
        for (const QJsonValue number : given.isArray() ? given.toArray() : QJsonArray{given})
            list.push_back(numberOf<T>(number));
        return kept(std::move(list));
    }

    Argument value(const Parameter& parameter)
    {
        if (parameter.kind == ParameterKind::structure || parameter.kind == ParameterKind::untyped)
            refuse(inQuotes(qt(parameter.name)) +
                   " is a struct or has no known type, which a chain cannot pass: use `kernlight run`");
        const QJsonValue given = valueOf(step_, parameter, chain_.parameters);
        if (given.isUndefined())
            return {};
        if (given.isString())
            return kept(given.toString().toStdString());
        if (given.isObject()) {
            const QJsonObject side = given.toObject();
            const Extent extent = sizeOf(side.begin().value());
            return to_argument(side.contains("width_of")    ? extent.width
                               : side.contains("height_of") ? extent.height
                               : side.contains("depth_of")  ? extent.depth
                                                            : static_cast<std::int64_t>(pixel_count(extent)));
        }
        // A fraction stays a double, which the kernel refuses for an integer.
        const QJsonArray list = given.isArray() ? given.toArray() : QJsonArray{given};
        return parameter.type == Type::f32 ? numbers<float>(parameter, given)
               : parameter.type != Type::f64 && std::all_of(list.begin(), list.end(), isWhole)
                   ? numbers<std::int64_t>(parameter, given)
                   : numbers<double>(parameter, given);
    }

    /// The user's own kernel is taken to keep it, if it keeps the image's size.
    PixelSize pixelSizeOf(const Image& output) const
    {
        if (runner_.pixelSize(source_).x == 0)
            return {};
        cli::Step step{.name = step_.title().toStdString(),
                       .built_in = step_.isBuiltIn(),
                       .inputs = {"in"},
                       .images = {"out"}};
        for (const Parameter& parameter : parameters_) {
            const QJsonValue value = valueOf(step_, parameter, chain_.parameters);
            step.values[parameter.name] =
                value.isUndefined() ? parameter.default_text : valueText(value).toStdString();
        }
        const Extent from = runner_.image(source_).extent();
        return cli::pixel_sizes({step}, "in", runner_.pixelSize(source_),
                                {{"in", from}, {"out", output.extent()}}, from == output.extent())["out"];
    }

    Argument table(const Parameter& parameter)
    {
        const QString name = step_.boundName(parameter);
        if (name.isEmpty())
            return {};
        Table& table = runner_.tables_[name];
        table = table ? table : context_.device.create_table();
        tables_ << name;
        return to_argument(table);
    }

    /// An input of the chain, or what an earlier step wrote. Empty for an optional input with no file.
    Image known(const QString& name) const
    {
        if (Image image = runner_.image(name))
            return image;
        const QJsonObject declared = declaration(chain_.parameters, name);
        if (declared["kind"] != "input")
            refuse("reads " + inQuotes(name) + ", which no earlier step writes: choose another image");
        if (!chain_.files.contains(name) && !declared["optional"].toBool())
            refuse("the input " + inQuotes(name) + " needs a file: choose one in this step's controls");
        return chain_.files.contains(name) ? context_.imageOf(chain_.files[name]) : Image();
    }

    Extent sizeOf(const QJsonValue& size) const
    {
        return size.isString() ? known(size.toString()).extent() : extentOf(size);
    }

    Argument image(const Parameter& parameter, bool continues, Report& report)
    {
        const QJsonValue given = step_.argument(parameter.name);
        const QString name = imageName(given);
        if (name.isEmpty() && isInput(parameter) && !isOptional(parameter))
            refuse(inQuotes(qt(parameter.name)) + " needs an image: choose one in this step's controls");
        if (name.isEmpty() && isOptional(parameter))
            return {};
        const QJsonObject declared = declaration(chain_.parameters, name);
        const bool isState = declared["kind"] == "state";
        if (runner_.image(name) || (isInput(parameter) && !isState)) {
            const Image image = known(name);
            if (isInput(parameter) && image) {
                inputFormats_.push_back(image.format());
                source_ = runner_.pixelSize(source_).x == 0 ? name : source_;
            }
            return image ? kept(image) : Argument();
        }

        const Image start = chain_.files.contains(name) ? context_.imageOf(chain_.files[name]) : Image();
        const ImageDesc desc = start ? ImageDesc{.format = start.format(), .extent = start.extent()}
                                     : describe(parameter, given, declared, report);
        const QString key = name.isEmpty() ? QString("%1 %2").arg(step_.id).arg(qt(parameter.name)) : name;
        Image& image = runner_.owned_[key];
        const bool isNew = !image || image.format() != desc.format || image.extent() != desc.extent;
        if (isNew) {
            image = {};
            image = context_.device.create_image(desc);
        }
        if (isState && start && (isNew || !continues))
            image.copy_from(start, context_.queue);
        else if (isState ? !continues : !step_.isBuiltIn() && step_.json["clear"].toBool(true))
            image.fill(0, context_.queue);
        made_[key] = image;
        return to_argument(image);
    }

    ImageDesc describe(const Parameter& output, const QJsonValue& given, const QJsonObject& declared,
                       Report& report)
    {
        const Format format =
            find_format(given["format"].toString(declared["format"].toString()).toStdString());

        const ImageInfo frame = runner_.image(chain_.input).info();
        const bool hasSize = !given["size"].isUndefined();
        const Extent size = hasSize ? sizeOf(given["size"]) : frame.extent;
        ImageDesc own{.format = frame.format, .extent = frame.extent}; // As state is, if it is read first.
        if (!isInput(output) && !(hasSize && format != Format::none)) {
            const bool isFree = step_.isBuiltIn() && (output.flags & ParameterInfo::any_size);
            const bool lacksExtent = inputFormats_.empty() && !step_.json.contains("extent");
            const Kernel sized = lacksExtent || (hasSize && isFree) ? kernel_.over(size) : kernel_;
            own = sized.describe_output(output.name, arguments_);
        }
        own.extent = hasSize ? size : own.extent;
        if (format != Format::none) {
            own.format = format;
        } else if (!step_.isBuiltIn() && !isInput(output) && output.type == Type::none) {
            const bool isMixed =
                std::ranges::adjacent_find(inputFormats_, std::not_equal_to()) != inputFormats_.end();
            if (isMixed && !step_.added && !given.isUndefined())
                refuse("its inputs' formats differ, so " + inQuotes(qt(output.name)) +
                       " needs one of its own: choose it in this step's controls");
            if (step_.added) {
                own.format = roomy(own, isMixed);
                report.formats[{step_.id, qt(output.name)}] = own.format;
            }
        }
        return own;
    }

    /// In the input's format, a ratio or a difference would be rounded and clipped to black.
    Format roomy(const ImageDesc& own, bool isMixed) const
    {
        const bool isNarrow =
            own.format == Format::r8 || own.format == Format::r16 || own.format == Format::r16i;
        if ((kernel_.info().flags & KernelInfo::native) || !(isNarrow || isMixed))
            return own.format;
        const bool isColour =
            std::ranges::any_of(inputFormats_, [](Format each) { return traits(each).channels > 1; });
        const ImageDesc real{.format = isColour ? Format::rgba32f : Format::r32f, .extent = own.extent};
        Arguments trial = arguments_;
        for (std::size_t index = 0; index < trial.size(); ++index)
            if (isWritten(parameters_[index]) && trial[index].kind == ArgumentKind::none)
                trial[index] = to_argument(real);
        try {
            kernel_.prepare(trial);
            return real.format;
        } catch (const Error&) {
            return own.format; // It needs integers.
        }
    }

    Runner& runner_;
    const RunContext& context_;
    const WiredChain& chain_;
    const Step& step_;
    Kernel kernel_;
    Parameters parameters_;
    Arguments arguments_;
    std::list<std::any> held_;
    std::vector<Format> inputFormats_;
    QString source_; ///< The input that the outputs' pixel size follows from.
    std::map<QString, Image> made_;
    QStringList tables_;
};

void Runner::run(const RunContext& context, const WiredChain& chain, const Image& input, bool continues,
                 Report& report)
{
    images_ = {{chain.input, input}};
    pixelSizes_ = {{chain.input, context.pixelSize}};
    last_ = chain.input;
    const int failedBefore = report.failedStep; // In another channel.
    for (const Step& step : chain.steps) {
        report.failedStep = step.id;
        Launch(*this, context, chain, step).run(continues, report);
        if (const Parameter* output = step.mainOutput())
            last_ = imageName(step.argument(output->name));
    }
    report.failedStep = failedBefore;
    std::erase_if(owned_, [&](const auto& entry) { return !images_.contains(entry.first); });
}

PixelSize Runner::pixelSize(const QString& name) const
{
    return pixelSizes_.value(name);
}

Image Runner::image(const QString& name) const
{
    const auto found = images_.find(name);
    return found == images_.end() ? Image() : found->second;
}

} // namespace kernlight::viewer
