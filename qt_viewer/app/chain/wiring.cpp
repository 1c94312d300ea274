// Between a document's "previous image" and the names of a chain.
#include "document.hpp"

#include <QSet>

#include <algorithm>

namespace kernlight::viewer {

namespace {

const QStringList imageKeys{"image", "size", "width_of", "height_of", "depth_of", "pixels_of"};

QString mainImage(const StepEntry& step)
{
    const Parameter* output = step.mainOutput();
    return output ? imageName(step.argument(output->name)) : QString();
}

/// Every name that the steps mention. A step that never compiled may mean a name by any string.
QSet<QString> mentions(const std::vector<StepEntry>& steps)
{
    QSet<QString> names;
    for (const StepEntry& step : steps) {
        QJsonObject arguments = step.json["arguments"].toObject();
        for (const Parameter& parameter : step.parameters())
            if (isText(parameter) && step.argument(parameter.name).isString())
                arguments.remove(qt(parameter.name));
        for (const QJsonValue argument : std::as_const(arguments))
            names << imageName(argument) << argument["parameter"].toString();
    }
    return names;
}

/// Drops the arguments of parameters that an edit of the kernel took away.
void dropStale(StepEntry& step)
{
    if (!step.kernel)
        return;
    QJsonObject arguments;
    for (const Parameter& parameter : step.parameters())
        arguments.insert(qt(parameter.name), step.argument(parameter.name));
    step.json["arguments"] = arguments;
}

/// Some state is needed only with one choice, as in "axis=time", or without an input, as in "reference=".
bool isNeeded(const StepEntry& step, const Parameter& state)
{
    const QString condition = qt(state.needed_with);
    const QString choice = condition.section('=', 1);
    const QJsonValue given = step.argument(condition.section('=', 0, 0).toStdString());
    return given.isUndefined() || (!choice.isEmpty() && given.toString(choice) == choice);
}

} // namespace

QStringList WiredChain::stateOf(const StepEntry& step) const
{
    QStringList names;
    for (const Parameter& parameter : step.parameters()) {
        const QString name = imageName(step.argument(parameter.name));
        const bool isDeclared =
            isWritten(parameter) && declaration(parameters, name).value("kind") == "state";
        if ((isDeclared || step.isState(parameter)) && isNeeded(step, parameter))
            names << (isDeclared ? name : QString());
    }
    return names;
}

void renameImages(StepEntry& step, const QMap<QString, QString>& names)
{
    const auto renamed = [&](const QJsonValue& name) {
        return name.isString() ? QJsonValue(names.value(name.toString(), name.toString())) : name;
    };
    step.json.insert("extent", renamed(step.json.value("extent")));
    for (const Parameter& parameter : step.parameters()) {
        const QJsonValue argument = step.argument(parameter.name);
        QJsonObject object = argument.toObject();
        for (const QString& key : imageKeys)
            object.insert(key, renamed(object.value(key)));
        if (argument.isObject() || parameter.kind == ParameterKind::image)
            step.setArgument(parameter.name, argument.isObject() ? object : renamed(argument));
    }
}

void Document::linkToPreviousImages()
{
    QString current = input_;
    bool isNew = false;
    for (StepEntry& step : steps_) {
        if (step.isAdded)
            continue;
        if (!step.kernel)
            return;
        if (!std::exchange(step.isLinked, true)) {
            isNew = true;
            for (const Parameter& parameter : step.parameters())
                if (isInput(parameter) && step.argument(parameter.name) == current)
                    step.setArgument(parameter.name, previousImage);
        }
        current = step.mainOutput() ? mainImage(step) : current;
    }
    if (isNew && declaration(parameters_, current).value("kind") == "output")
        result_ = current;
}

QString Document::resolveNames(std::vector<StepEntry>& wired, QMap<QString, QString>& aliases) const
{
    QString current = input_;
    for (StepEntry step : steps_) {
        dropStale(step);
        const QString own = mainImage(step);
        QMap<QString, QString> names = aliases;
        names[previousImage] = current;
        if (!step.isBypassed)
            names.remove(own);
        renameImages(step, names);
        if (!step.isBypassed) {
            current = own.isEmpty() ? current : own;
            wired.push_back(std::move(step));
        } else if (!own.isEmpty() && !mentions(wired).contains(own)) {
            const Parameters& parameters = step.parameters();
            const auto input = std::ranges::find_if(parameters, isInput);
            const QString read = input == parameters.end() ? "" : imageName(step.argument(input->name));
            aliases[own] = read.isEmpty() ? current : read;
        }
    }
    return current;
}

/// The last image leaves the chain, under the name that its result has always had.
void Document::giveOutResult(const QString& lastImage)
{
    const auto writer = std::ranges::find(steps_, lastImage, mainImage);
    if (writer == steps_.end() || !declaration(parameters_, lastImage).isEmpty() ||
        (!writer->isAdded && result_.isEmpty()))
        return;
    const QString name = result_.isEmpty() ? declare("dst", "output") : result_;
    const QJsonValue format = declaration(parameters_, name).value("format");
    setDeclared(name, "format", QJsonValue::Undefined);
    for (const StepEntry& step : steps_)
        if (mainImage(step) == name && format.isString())
            setOutputKey(step.id, *step.mainOutput(), "format", format);
    const QMap<QString, QString> names{{name, freshName("before_" + name)}, {lastImage, name}};
    for (StepEntry& step : steps_)
        renameImages(step, names);
}

/// If the steps read only single channels of the source, the first of these takes the name of the chain's
/// input. So `kernlight run` is given the source under that name, whichever channels were chosen.
void Document::nameSourceChannelAsInput()
{
    const QSet<QString> used = mentions(steps_);
    if (used.contains(input_))
        return;
    for (const QJsonValue declared : QJsonArray(parameters_)) {
        const QString name = declared["name"].toString();
        if (used.contains(name) && !declared["channel"].isUndefined() && !files_.contains(name)) {
            setDeclared(input_, "channel", declared["channel"]);
            for (StepEntry& step : steps_)
                renameImages(step, {{name, input_}});
            return;
        }
    }
}

WiredChain Document::wire() const
{
    Document draft = *this;
    draft.steps_.clear();
    QMap<QString, QString> aliases;
    draft.giveOutResult(resolveNames(draft.steps_, aliases));
    draft.nameSourceChannelAsInput();

    WiredChain chain{{}, draft.steps_, input_, {}};
    const QSet<QString> used = mentions(chain.steps);
    for (const QString& kind :
         handWritten_ ? QStringList{""} : QStringList{"input", "output", "state", "table"}) {
        for (const QJsonValue parameter : std::as_const(draft.parameters_)) {
            const QString name = parameter["name"].toString();
            if ((!kind.isEmpty() && parameter["kind"] != kind) || !used.contains(name))
                continue;
            chain.parameters.append(parameter);
            if (files_.contains(name))
                chain.files[name] = files_[name];
        }
    }
    return chain;
}

} // namespace kernlight::viewer
