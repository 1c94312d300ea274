// A document's edits.
#include "document.hpp"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>
#include <atomic>
#include <cmath>

namespace kernlight::viewer {

namespace {

/// Where the control of a parameter with no default starts. Undefined if no guess is harmless.
QJsonValue startingValue(const Step& step, const Parameter& parameter)
{
    const QJsonObject known{{"formula.expr", "a"},
                            {"hot_pixels.threshold", 100},
                            {"convolve.weights", QJsonArray{0, -1, 0, -1, 5, -1, 0, -1, 0}},
                            {"affine.matrix", QJsonArray{1, 0, 0, 0, 1, 0}}};
    if (parameter.kind == ParameterKind::choice)
        return qt(parameter.choices).section('|', 0, 0);
    QJsonValue value = known[step.title() + '.' + qt(parameter.name)];
    if (parameter.kind != ParameterKind::scalar || !value.isUndefined())
        return value;
    return parameter.flags & ParameterInfo::has_range ? std::clamp(1.0, parameter.minimum, parameter.maximum)
                                                      : 1;
}

bool isSame(const Parameter& a, const Parameter& b)
{
    return a.name == b.name && a.kind == b.kind && a.direction == b.direction && a.type == b.type &&
           a.flags == b.flags && a.count == b.count && a.default_text == b.default_text &&
           a.minimum == b.minimum && a.maximum == b.maximum;
}

} // namespace

QString Step::title() const
{
    const QString kernel = json["kernel"].toString();
    if (json.contains("file"))
        return QFileInfo(json["file"].toString()).fileName() + (kernel.isEmpty() ? "" : ':' + kernel);
    return json["operation"].toString(kernel.isEmpty() ? "source" : kernel);
}

void Step::setArgument(const std::string& name, const QJsonValue& value)
{
    QJsonObject arguments = json.value("arguments").toObject();
    arguments.insert(qt(name), value);
    json["arguments"] = arguments;
}

const Parameter* Step::mainOutput() const
{
    if (!parameters)
        return nullptr;
    for (const Direction direction : {Direction::out, Direction::in_out})
        for (const Parameter& parameter : *parameters)
            if (isWritten(parameter) && parameter.direction == direction &&
                !argument(parameter.name).isUndefined())
                return &parameter;
    return nullptr;
}

QString Step::boundName(const Parameter& parameter) const
{
    const QJsonValue given = argument(parameter.name);
    return given.isObject() || isText(parameter) ? given["parameter"].toString() : given.toString();
}

Document::Document() : folder_(QDir::currentPath()), head_{{"version", 1}}
{
    input_ = declare("src", "input");
}

const Step* Document::find(int id) const
{
    const auto step = std::ranges::find(steps_, id, &Step::id);
    return step == steps_.end() ? nullptr : &*step;
}

QString Document::placeOf(int id) const
{
    return QString("Step %1, ").arg(find(id) - steps_.data() + 1) + find(id)->title();
}

Step& Document::edit(int id)
{
    modified_ = true;
    return steps_.at(static_cast<std::size_t>(std::ranges::find(steps_, id, &Step::id) - steps_.begin()));
}

QString Document::absolute(const QString& path) const
{
    return QDir::cleanPath(QDir(folder_).absoluteFilePath(QString(path).replace('\\', '/')));
}

QString Document::freshName(const QString& wish) const
{
    QStringList taken;
    for (const QJsonValue parameter : parameters_)
        taken << parameter["name"].toString();
    for (const Step& step : steps_)
        for (const QJsonValue argument : step.json["arguments"].toObject())
            taken << imageName(argument);
    QString stem = wish.left(50).replace(QRegularExpression("[^A-Za-z0-9_]"), "_");
    stem.prepend(stem.isEmpty() || stem[0].isDigit() ? "_" : "");
    QString name = stem;
    for (int number = 2; taken.contains(name); ++number)
        name = stem + '_' + QString::number(number);
    return name;
}

QString Document::declare(const QString& wish, const QString& kind, bool optional)
{
    QString name = freshName(wish);
    parameters_.append(QJsonObject{{"name", name}, {"kind", kind}});
    if (optional)
        setDeclared(name, "optional", true);
    return name;
}

void Document::setDeclared(const QString& name, const QString& key, const QJsonValue& value)
{
    for (QJsonValueRef entry : parameters_) {
        if (QJsonObject parameter = entry.toObject(); parameter.value("name") == name) {
            parameter.insert(key, value);
            entry = parameter;
        }
    }
}

int Document::add(const QJsonObject& what, std::size_t position)
{
    // Never used twice, so that what is known of one document's step is not taken for another's.
    static std::atomic<int> lastId = 0;
    const int id = ++lastId;
    steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(position), {id, what, true, false, true});
    edit(id).json["arguments"] = what["arguments"].toObject();
    return id;
}

void Document::remove(int id)
{
    // Whoever read its output now reads its input, as if it were bypassed and no other step were.
    Document alone = *this;
    for (Step& step : alone.steps_)
        step.bypassed = step.id == id;
    std::vector<Step> wired;
    QMap<QString, QString> aliases;
    alone.follow(wired, aliases);
    std::erase_if(steps_, [id](const Step& step) { return step.id == id; });
    for (Step& step : steps_)
        renameImages(step, aliases);
    modified_ = true;
}

void Document::restore(const Document& version)
{
    const QString path = path_;
    *this = version;
    path_ = path;
    modified_ = true;
}

void Document::move(int id, std::size_t position)
{
    Step step = edit(id);
    std::erase_if(steps_, [id](const Step& other) { return other.id == id; });
    steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(position), std::move(step));
}

void Document::setBypassed(int id, bool bypassed)
{
    edit(id).bypassed = bypassed;
}

void Document::name(Step& step, const Parameter& output, bool isMain)
{
    const QString own = qt(output.name);
    const QString stem = step.title().section(':', -1).section('.', 0, 0);
    step.setArgument(output.name, output.kind == ParameterKind::table ? declare(stem, "table")
                                  : output.direction == Direction::in_out && step.isBuiltIn()
                                      ? declare(own, "state")
                                  : isMain ? freshName(stem)
                                           : declare(own, "output", true));
}

void Document::complete(Step& step, const Parameters& before)
{
    const Parameters now = step.parameters.value_or(Parameters());
    const auto isNew = [&](const Parameter& parameter) {
        return std::ranges::none_of(before, [&](const Parameter& old) {
            return old.name == parameter.name && old.kind == parameter.kind &&
                   isInput(old) == isInput(parameter);
        });
    };
    for (const Parameter& parameter : now)
        if (isNew(parameter))
            step.setArgument(parameter.name, QJsonValue::Undefined);
    bool follows = std::ranges::any_of(
        now, [&](const Parameter& each) { return isInput(each) && !step.argument(each.name).isUndefined(); });
    if (step.title() == "regions") { // What comes before it makes labels, and not the intensities to measure.
        step.setArgument("src", input_);
        step.setArgument("labels", previousImage);
        follows = true;
    }
    const bool hasOut = std::ranges::any_of(
        now, [](const Parameter& each) { return isWritten(each) && each.direction == Direction::out; });
    for (const Parameter& parameter : now) {
        if (!isNew(parameter) || (isOptional(parameter) && !isInput(parameter)))
            continue;
        if (isInput(parameter)) {
            if (!std::exchange(follows, true))
                step.setArgument(parameter.name, previousImage);
        } else if (parameter.direction == Direction::in) {
            step.setArgument(parameter.name, startingValue(step, parameter));
        } else {
            const Parameter* main = step.mainOutput();
            name(step, parameter, !main && (parameter.direction == Direction::out || !hasOut));
            if (isWritten(parameter) && std::ranges::none_of(now, isInput))
                step.setArgument(parameter.name, QJsonObject{{"image", step.argument(parameter.name)},
                                                             {"size", sidesOf(cameraSize)}});
        }
    }
}

bool Document::learn(const std::map<int, Parameters>& kernels)
{
    bool changed = false;
    for (Step& step : steps_) {
        const auto kernel = kernels.find(step.id);
        if (kernel == kernels.end() ||
            (step.parameters && std::ranges::equal(*step.parameters, kernel->second, isSame)))
            continue;
        const std::optional<Parameters> before = std::exchange(step.parameters, kernel->second);
        if (before || step.added)
            complete(step, before.value_or(Parameters()));
        changed = true;
    }
    link();
    return changed;
}

void Document::learnFormats(const ChosenFormats& formats)
{
    for (const auto& [output, format] : formats)
        if (formats_.insert_or_assign(output, format).second && find(output.first) && !path_.isEmpty())
            modified_ = true; // It was saved without that format.
}

void Document::setKey(int id, const QString& key, const QJsonValue& value)
{
    edit(id).json.insert(key, value);
}

void Document::setValue(int id, const Parameter& parameter, const QJsonValue& value)
{
    Step& step = edit(id);
    if (const QString bound = step.boundName(parameter); !bound.isEmpty())
        setDeclared(bound, "default", value);
    else
        step.setArgument(parameter.name, value);
}

void Document::setInput(int id, const Parameter& parameter, const QString& name)
{
    edit(id).setArgument(parameter.name, name.isEmpty() ? QJsonValue(QJsonValue::Undefined) : name);
}

void Document::setFile(int id, const Parameter& parameter, const QString& path)
{
    QString name = imageName(find(id)->argument(parameter.name));
    if (!isInput(parameter)) {
        setKept(id, parameter, true);
        name = imageName(find(id)->argument(parameter.name));
    } else if (name == input_ || declaration(parameters_, name).value("kind") != "input") {
        name = declare(qt(parameter.name), "input");
        setInput(id, parameter, name);
    }
    files_[name] = path;
}

void Document::setWanted(int id, const Parameter& parameter, bool wanted)
{
    if (wanted)
        name(edit(id), parameter, false);
    else
        edit(id).setArgument(parameter.name, QJsonValue::Undefined);
}

void Document::setKept(int id, const Parameter& parameter, bool kept)
{
    const QString name = imageName(find(id)->argument(parameter.name));
    const QJsonObject declared = declaration(parameters_, name);
    files_.remove(name);
    if (kept == (declared["kind"] == "state"))
        return;
    modified_ = true;
    if (declared.isEmpty())
        parameters_.append(QJsonObject{{"name", name}});
    setDeclared(name, "kind", kept ? "state" : "output");
    setDeclared(name, "optional", QJsonValue::Undefined);
}

void Document::setOutputKey(int id, const Parameter& parameter, const QString& key, const QJsonValue& value)
{
    Step& step = edit(id);
    const QString name = imageName(step.argument(parameter.name));
    if (declaration(parameters_, name).contains(key))
        return setDeclared(name, key, value);
    QJsonObject image = step.argument(parameter.name).toObject();
    image["image"] = name;
    image.insert(key, value);
    step.setArgument(parameter.name, image.size() == 1 ? QJsonValue(name) : image);
}

} // namespace kernlight::viewer
