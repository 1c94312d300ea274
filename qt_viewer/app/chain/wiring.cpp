// Between a document's "previous image" and the names of a chain.
#include "document.hpp"

#include <QSet>

#include <algorithm>

namespace kernlight::viewer {

namespace {

const QStringList imageKeys{"image", "size", "width_of", "height_of", "depth_of", "pixels_of"};

QString mainImage(const Step& step)
{
    const Parameter* output = step.mainOutput();
    return output ? imageName(step.argument(output->name)) : QString();
}

/// Every name that the steps mention. A step that never compiled may mean a name by any string.
QSet<QString> mentions(const std::vector<Step>& steps)
{
    QSet<QString> names;
    for (const Step& step : steps) {
        QJsonObject arguments = step.json["arguments"].toObject();
        for (const Parameter& parameter : step.parameters.value_or(Parameters()))
            if (isText(parameter) && step.argument(parameter.name).isString())
                arguments.remove(qt(parameter.name));
        for (const QJsonValue argument : std::as_const(arguments))
            names << imageName(argument) << argument["parameter"].toString();
    }
    return names;
}

/// Drops the arguments of parameters that an edit of the kernel took away.
void dropStale(Step& step)
{
    if (!step.parameters)
        return;
    QJsonObject arguments;
    for (const Parameter& parameter : *step.parameters)
        arguments.insert(qt(parameter.name), step.argument(parameter.name));
    step.json["arguments"] = arguments;
}

} // namespace

QJsonObject declaration(const QJsonArray& parameters, const QString& name)
{
    for (const QJsonValue parameter : parameters)
        if (parameter["name"] == name)
            return parameter.toObject();
    return {};
}

void renameImages(Step& step, const QMap<QString, QString>& names)
{
    const auto renamed = [&](const QJsonValue& name) {
        return name.isString() ? QJsonValue(names.value(name.toString(), name.toString())) : name;
    };
    step.json.insert("extent", renamed(step.json.value("extent")));
    for (const Parameter& parameter : step.parameters.value_or(Parameters())) {
        const QJsonValue argument = step.argument(parameter.name);
        QJsonObject object = argument.toObject();
        for (const QString& key : imageKeys)
            object.insert(key, renamed(object.value(key)));
        if (argument.isObject() || parameter.kind == ParameterKind::image)
            step.setArgument(parameter.name, argument.isObject() ? object : renamed(argument));
    }
}

void Document::link()
{
    QString current = input_;
    bool isNew = false;
    for (Step& step : steps_) {
        if (step.added)
            continue;
        if (!step.parameters)
            return;
        if (!std::exchange(step.linked, true)) {
            isNew = true;
            for (const Parameter& parameter : *step.parameters)
                if (isInput(parameter) && step.argument(parameter.name) == current)
                    step.setArgument(parameter.name, previousImage);
        }
        current = step.mainOutput() ? mainImage(step) : current;
    }
    if (isNew && declaration(parameters_, current).value("kind") == "output")
        result_ = current;
}

QString Document::follow(std::vector<Step>& wired, QMap<QString, QString>& aliases) const
{
    QString current = input_;
    for (Step step : steps_) {
        dropStale(step);
        const QString own = mainImage(step);
        QMap<QString, QString> names = aliases;
        names[previousImage] = current;
        if (!step.bypassed)
            names.remove(own);
        renameImages(step, names);
        if (!step.bypassed) {
            current = own.isEmpty() ? current : own;
            wired.push_back(std::move(step));
        } else if (!own.isEmpty() && !mentions(wired).contains(own)) {
            const Parameters parameters = step.parameters.value_or(Parameters());
            const auto input = std::ranges::find_if(parameters, isInput);
            const QString read = input == parameters.end() ? "" : imageName(step.argument(input->name));
            aliases[own] = read.isEmpty() ? current : read;
        }
    }
    return current;
}

WiredChain Document::wire() const
{
    Document draft = *this;
    WiredChain chain{{}, {}, input_, {}, files_};
    QMap<QString, QString> aliases;
    chain.result = follow(chain.steps, aliases);

    // The last image leaves the chain, under the name that its result has always had.
    const auto writer = std::ranges::find(chain.steps, chain.result, mainImage);
    if (writer != chain.steps.end() && declaration(parameters_, chain.result).isEmpty() &&
        (writer->added || !result_.isEmpty())) {
        const QString name = result_.isEmpty() ? draft.declare("dst", "output") : result_;
        const QJsonValue format = declaration(parameters_, name).value("format");
        draft.setDeclared(name, "format", QJsonValue::Undefined);
        draft.steps_ = chain.steps;
        for (const Step& step : chain.steps)
            if (mainImage(step) == name && format.isString())
                draft.setOutputKey(step.id, *step.mainOutput(), "format", format);
        const QMap<QString, QString> names{{name, freshName("before_" + name)}, {chain.result, name}};
        chain.steps = draft.steps_;
        for (Step& step : chain.steps)
            renameImages(step, names);
        chain.result = name;
    }

    const QSet<QString> used = mentions(chain.steps);
    for (const QString& kind :
         handWritten_ ? QStringList{""} : QStringList{"input", "output", "state", "table"})
        for (const QJsonValue parameter : std::as_const(draft.parameters_))
            if ((kind.isEmpty() || parameter["kind"] == kind) && used.contains(parameter["name"].toString()))
                chain.parameters.append(parameter);
    return chain;
}

} // namespace kernlight::viewer
