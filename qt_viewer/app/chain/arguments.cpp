#include "arguments.hpp"

#include <kernlight/support/boundary.hpp>

#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>

namespace kernlight::viewer {

using support::refuse;

namespace {

struct Target {
    int step = 0;
    Parameter parameter;
    QString name; ///< On the command line: a chain's own, or else the kernel's.
};

std::vector<Target> targetsOf(const Document& document)
{
    const WiredChain chain = document.wire();
    std::vector<Target> targets;
    for (const Step& step : chain.steps) {
        for (const Parameter& parameter : step.parameters.value_or(Parameters())) {
            const QString name = step.added ? qt(parameter.name)
                                 : parameter.kind == ParameterKind::image
                                     ? imageName(step.argument(parameter.name))
                                     : step.boundName(parameter);
            if (step.added || !declaration(chain.parameters, name).isEmpty())
                targets.push_back({step.id, asDeclared(step, parameter, chain.parameters), name});
        }
    }
    return targets;
}

const Target& findTarget(const std::vector<Target>& targets, const QString& name)
{
    QStringList names;
    for (const Target& target : targets) {
        if (target.name == name)
            return target;
        names << target.name;
    }
    names.removeDuplicates();
    refuse(("there is no parameter '" + name + "'; there are " + names.join(", ")).toStdString());
}

} // namespace

QJsonValue valueOf(const Step& step, const Parameter& parameter, const QJsonArray& declared)
{
    const QString bound = step.boundName(parameter);
    return bound.isEmpty() ? step.argument(parameter.name) : declaration(declared, bound).value("default");
}

Parameter asDeclared(const Step& step, Parameter parameter, const QJsonArray& declared)
{
    const QJsonObject own = declaration(declared, step.boundName(parameter));
    const double widest = std::numeric_limits<double>::max();
    const bool hasRange = parameter.flags & ParameterInfo::has_range;
    parameter.minimum = std::max(hasRange ? parameter.minimum : -widest, own["min"].toDouble(-widest));
    parameter.maximum = std::min(hasRange ? parameter.maximum : widest, own["max"].toDouble(widest));
    parameter.summary = own["summary"].toString(qt(parameter.summary)).toStdString();
    return parameter;
}

QJsonObject stepFor(const QString& what)
{
    // Both parts of FILE:KERNEL may hold colons.
    for (qsizetype colon = 0; (colon = what.indexOf(':', colon + 1)) > 0;)
        if (const QFileInfo file(what.left(colon)); file.isFile())
            return {{"file", file.absoluteFilePath()}, {"kernel", what.mid(colon + 1)}};
    if (what.contains(QRegularExpression(R"([./\\])")))
        return {{"file", QFileInfo(what).absoluteFilePath()}};
    return {{"operation", what}};
}

QString valueText(const QJsonValue& value)
{
    if (!value.isArray())
        return value.isBool() ? QString::number(value.toBool() ? 1 : 0) : value.toVariant().toString();
    QStringList numbers;
    for (const QJsonValue number : value.toArray())
        numbers << valueText(number);
    return numbers.join(", ");
}

QJsonValue parseValue(const Parameter& parameter, const QString& text)
{
    if (isText(parameter))
        return text;
    QJsonArray numbers;
    for (const QString& word : text.split(',')) {
        bool isWhole = false;
        bool isReal = false;
        const qint64 whole = word.toLongLong(&isWhole);
        const double real = word.toDouble(&isReal);
        if (!isReal || !std::isfinite(real) || (!numbers.isEmpty() && parameter.kind != ParameterKind::array))
            throw Error(Result::invalid_argument,
                        "'" + parameter.name + "' takes " +
                            (parameter.kind == ParameterKind::array ? "numbers with commas between them"
                                                                    : "one number") +
                            ", with a decimal point, and not '" + text.toStdString() + "'");
        if (real < parameter.minimum || real > parameter.maximum)
            throw Error(Result::invalid_argument,
                        QString("'%1' must be from %2 to %3")
                            .arg(qt(parameter.name), QString::number(parameter.minimum, 'g', 10),
                                 QString::number(parameter.maximum, 'g', 10))
                            .toStdString());
        numbers.append(isWhole ? QJsonValue(whole) : QJsonValue(real));
    }
    return parameter.kind == ParameterKind::array ? numbers : numbers.first();
}

QString applyArguments(Document& document, const Options& options)
{
    const std::vector<Target> targets = targetsOf(document);
    const auto first = std::ranges::find_if(targets, [&](const Target& target) {
        return isInput(target.parameter) &&
               (document.find(target.step)->added || target.name == document.input());
    });
    QString source;
    QStringList given;
    for (const std::string& text : options.assignments) {
        const Assignment assignment = parse_assignment(text);
        const auto& [step, parameter, name] = findTarget(targets, qt(assignment.name));
        const QString value = qt(assignment.value);
        const bool isFirst = first != targets.end() && first->name == name;
        if (given.contains(name) || (isFirst && !options.files.empty()))
            refuse("'" + assignment.name + "' was given twice" + (isFirst ? ": it is the first input" : ""));
        given << name;
        const QString file = QFileInfo(value.mid(value.startsWith("in:") ? 3 : 0)).absoluteFilePath();
        if (parameter.direction != Direction::in &&
            !(parameter.direction == Direction::in_out && value.startsWith("in:")))
            refuse("the viewer writes no file for '" + assignment.name +
                   "': leave it out, or use `kernlight run`" +
                   (parameter.direction == Direction::in_out
                        ? "; to read it, write in:FILE or declare it const"
                        : ""));
        if (parameter.kind != ParameterKind::image) {
            document.setValue(step, parameter, parseValue(parameter, value));
        } else if (isFirst || (isInput(parameter) && options.files.empty() && source.isEmpty() &&
                               document.find(step)->added && isOptional(first->parameter))) {
            // Other inputs can stand in the place of an optional first one.
            if (!isFirst)
                document.setInput(first->step, first->parameter, {});
            if (source.isEmpty() && !isFirst)
                document.setInput(step, parameter, previousImage);
            if (source.isEmpty())
                source = file;
            else
                document.setFile(step, parameter, file);
        } else {
            document.setFile(step, parameter, file);
        }
    }
    for (const auto& [step, parameter, name] : targets) {
        if (!isWritten(parameter) || document.find(step)->argument(parameter.name).isUndefined())
            continue;
        if (const std::optional<Extent>& size = options.overrides.size)
            document.setOutputKey(step, parameter, "size", sidesOf(*size));
        if (const std::optional<Format>& format = options.overrides.format)
            document.setOutputKey(step, parameter, "format", traits(*format).name);
    }
    return source;
}

QString imageToShow(Document& document, const QString& name)
{
    const Target target = findTarget(targetsOf(document), name);
    if (!isWritten(target.parameter))
        refuse("'" + name.toStdString() + "' is not an output image");
    if (document.find(target.step)->argument(target.parameter.name).isUndefined())
        document.setWanted(target.step, target.parameter, true);
    const WiredChain chain = document.wire();
    return imageName(std::ranges::find(chain.steps, target.step, &Step::id)->argument(target.parameter.name));
}

} // namespace kernlight::viewer
