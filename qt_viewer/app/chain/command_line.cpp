#include "command_line.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <QFileInfo>

#include <algorithm>

namespace kernlight::viewer {

using support::refuse;

namespace {

/// A step's parameter that NAME=VALUE can set.
struct Target {
    int step = 0;
    Parameter parameter;
    QString name; ///< On the command line: a chain's own, or else the kernel's.
};

struct AssignedFile {
    Target target;
    InputFile file;
};

std::vector<Target> targetsOf(const Document& document)
{
    const WiredChain chain = document.wire();
    std::vector<Target> targets;
    for (const StepEntry& step : chain.steps) {
        for (const Parameter& parameter : step.parameters()) {
            const QString name = step.isAdded ? qt(parameter.name)
                                 : parameter.kind == ParameterKind::image
                                     ? imageName(step.argument(parameter.name))
                                     : step.boundName(parameter);
            if (step.isAdded || !declaration(chain.parameters, name).isEmpty())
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

/// The file that an image or a table is given, which the viewer only ever reads.
InputFile fileToRead(const Parameter& parameter, const Assignment& assignment)
{
    const std::string name = support::in_quotes(assignment.name);
    if (cameraNamed(qt(assignment.value)) && isInput(parameter))
        return {qt(assignment.value)};
    ImageValue value;
    try {
        value = parse_image_value(assignment.value);
    } catch (const Error& error) {
        refuse(name + " " + error.what());
    }
    if (parameter.direction == Direction::out ||
        value.direction.value_or(parameter.direction) != Direction::in)
        refuse("the viewer writes no file for " + name + ": leave it out, or use `kernlight run`" +
               (parameter.direction == Direction::in_out ? "; to read it, write in:FILE or declare it const"
                                                         : ""));
    if (value.kind != ArgumentKind::object || value.wish.size || value.wish.format)
        refuse("before the file of " + name +
               ", the viewer takes only in: and a choice of planes, such as c1: use `kernlight run`");
    return {QFileInfo(qt(value.file)).absoluteFilePath(), value.planes};
}

/// Takes a choice of one channel out of `planes`. Undefined if they choose all channels, or a range.
QJsonValue takeSingleChannel(PlaneChoice& planes)
{
    QJsonValue channel = channelValue(qt(planes[channel_axis]));
    if (!channel.isDouble())
        return QJsonValue::Undefined;
    planes[channel_axis].clear();
    return channel;
}

/// One channel of the source's own file becomes part of the chain, so that it is saved and follows the
/// source.
void connectFile(Document& document, const AssignedFile& assigned, const std::optional<InputFile>& source)
{
    const auto& [step, parameter, name] = assigned.target;
    if (cameraNamed(assigned.file.path))
        refuse("only the first input can read a camera, and '" + name.toStdString() + "' is another");
    PlaneChoice others = assigned.file.planes;
    const QJsonValue channel = takeSingleChannel(others);
    const bool isOfSource = source && isInput(parameter) && !channel.isUndefined() &&
                            others == source->planes &&
                            QFileInfo(assigned.file.path) == QFileInfo(source->path);
    // A lone kernel has no inputs of a chain yet. Those of an opened chain stay as they are declared.
    const bool isDeclaredInput = !document.find(step)->isAdded && isInput(parameter);
    if (isOfSource && isDeclaredInput)
        document.setDeclared(name, "channel", channel);
    else if (isOfSource)
        document.setChannel(step, parameter, channel);
    else if (isDeclaredInput)
        document.setFileOfInput(name, assigned.file);
    else
        document.setFile(step, parameter, assigned.file);
}

/// `first` is the input that reads the source, if there is one. Gives the source, if one of `files` is that.
std::optional<InputFile> connectFiles(Document& document, std::vector<AssignedFile> files,
                                      const Target* first, const Options& options)
{
    auto own = std::ranges::find_if(
        files, [&](const AssignedFile& each) { return first && each.target.name == first->name; });
    if (own != files.end() && !options.files.empty())
        refuse("'" + first->name.toStdString() + "' was given twice: it is the first input");
    if (own == files.end() && first && options.files.empty() && document.find(first->step)->isAdded &&
        isOptional(first->parameter)) {
        // Another input can stand in the place of an optional first one.
        own = std::ranges::find_if(files,
                                   [](const AssignedFile& each) { return isInput(each.target.parameter); });
        if (own != files.end()) {
            document.setInput(first->step, first->parameter, {});
            document.setInput(own->target.step, own->target.parameter, previousImage);
        }
    }
    QString sourceInput = document.input();
    if (own == files.end() && options.files.empty()) {
        // So can an input that names a channel.
        own = std::ranges::find_if(files, [&](const AssignedFile& each) {
            return declaration(document.parameters(), each.target.name).contains("channel");
        });
        sourceInput = own == files.end() ? QString() : own->target.name;
    }

    std::optional<InputFile> source;
    if (own != files.end()) {
        source = own->file;
        if (const QJsonValue channel = takeSingleChannel(source->planes); !channel.isUndefined())
            document.setDeclared(sourceInput, "channel", channel);
        files.erase(own);
    } else if (options.files.size() == 1) {
        source = {qt(options.files.front())};
    }
    for (const AssignedFile& assigned : files)
        connectFile(document, assigned, source);
    return options.files.empty() ? source : std::nullopt;
}

} // namespace

QJsonObject stepFor(const KernelName& what)
{
    if (what.kind == KernelName::Kind::operation)
        return {{"operation", qt(what.name)}};
    QJsonObject step{{"file", QFileInfo(qt(what.file)).absoluteFilePath()}};
    if (!what.name.empty())
        step["kernel"] = qt(what.name);
    return step;
}

std::optional<InputFile> applyAssignments(Document& document, const Options& options)
{
    const std::vector<Target> targets = targetsOf(document);
    std::vector<AssignedFile> files;
    QStringList given;
    for (const std::string& text : options.assignments) {
        const Assignment assignment = parse_assignment(text);
        const Target& target = findTarget(targets, qt(assignment.name));
        if (given.contains(target.name))
            refuse("'" + assignment.name + "' was given twice");
        given << target.name;
        if (target.parameter.kind == ParameterKind::image || target.parameter.kind == ParameterKind::table)
            files.push_back({target, fileToRead(target.parameter, assignment)});
        else
            document.setValue(target.step, target.parameter,
                              parseValue(target.parameter, qt(assignment.value)));
    }
    const auto first = std::ranges::find_if(targets, [&](const Target& target) {
        return isInput(target.parameter) &&
               (document.find(target.step)->isAdded || target.name == document.input());
    });
    std::optional<InputFile> source =
        connectFiles(document, std::move(files), first == targets.end() ? nullptr : &*first, options);

    for (const auto& [step, parameter, name] : targets) {
        if (!isWritten(parameter) || document.find(step)->argument(parameter.name).isUndefined())
            continue;
        if (const std::optional<Extent>& size = options.outputs.size)
            document.setOutputKey(step, parameter, "size", sidesOf(*size));
        if (const std::optional<Format>& format = options.outputs.format)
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
    return imageName(
        std::ranges::find(chain.steps, target.step, &StepEntry::id)->argument(target.parameter.name));
}

} // namespace kernlight::viewer
