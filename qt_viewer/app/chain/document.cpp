// A document's edits.
#include "document.hpp"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>
#include <atomic>

namespace kernlight::viewer {

namespace {

bool isFlatField(const StepEntry& step)
{
    return step.json["operation"] == "flat_field";
}

} // namespace

PlaneChoice InputFile::planesWithin(PlaneChoice others) const
{
    for (const StackAxis axis : stack_axes)
        if (!planes[axis].empty())
            others[axis] = planes[axis];
    return others;
}

Document::Document() : folder_(QDir::currentPath()), head_{{"version", 1}}
{
    input_ = declare("src", "input");
}

const StepEntry* Document::find(int id) const
{
    const auto step = std::ranges::find(steps_, id, &StepEntry::id);
    return step == steps_.end() ? nullptr : &*step;
}

QString Document::placeOf(int id) const
{
    return QString("Step %1, ").arg(find(id) - steps_.data() + 1) + find(id)->title();
}

std::vector<StepResult> Document::resultsOf(std::span<const StepEntry> steps) const
{
    std::vector<StepResult> results;
    for (const StepEntry& step : steps) {
        const QString place = QString::number(find(step.id) - steps_.data() + 1) + ' ' + step.title();
        const QString brief =
            std::ranges::count(steps, step.title(), &StepEntry::title) > 1 ? placeOf(step.id) : step.title();
        for (const Parameter& parameter : step.parameters()) {
            const QString name = imageName(step.argument(parameter.name));
            const bool isTable = parameter.kind == ParameterKind::table;
            if (name.isEmpty() || (!isTable && !isWritten(parameter)))
                continue;
            // A step that changes an image in place takes it over.
            std::erase_if(results, [&](const StepResult& earlier) { return earlier.name == name; });
            const bool isMainTable = isTable && parameter.name == "result";
            const QString part =
                isMainTable || &parameter == step.mainOutput() ? QString() : ": " + qt(parameter.name);
            results.push_back({name, place + (isMainTable ? ": table" : part), isTable, brief + part});
        }
    }
    return results;
}

StepEntry& Document::edit(int id)
{
    modified_ = true;
    return steps_.at(
        static_cast<std::size_t>(std::ranges::find(steps_, id, &StepEntry::id) - steps_.begin()));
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
    for (const StepEntry& step : steps_)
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
    steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(position),
                  {.id = id, .json = what, .isAdded = true, .isLinked = true});
    edit(id).json["arguments"] = what["arguments"].toObject();
    return id;
}

void Document::remove(int id)
{
    // Whoever read its output now reads its input, as if it were bypassed and no other step were.
    Document alone = *this;
    for (StepEntry& step : alone.steps_)
        step.isBypassed = step.id == id;
    std::vector<StepEntry> wired;
    QMap<QString, QString> aliases;
    alone.resolveNames(wired, aliases);
    std::erase_if(steps_, [id](const StepEntry& step) { return step.id == id; });
    for (StepEntry& step : steps_)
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
    StepEntry step = edit(id);
    std::erase_if(steps_, [id](const StepEntry& other) { return other.id == id; });
    steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(position), std::move(step));
}

void Document::setBypassed(int id, bool bypassed)
{
    edit(id).isBypassed = bypassed;
}

void Document::setKey(int id, const QString& key, const QJsonValue& value)
{
    edit(id).json.insert(key, value);
}

void Document::setValue(int id, const Parameter& parameter, const QJsonValue& value)
{
    StepEntry& step = edit(id);
    if (const QString bound = step.boundName(parameter); !bound.isEmpty())
        setDeclared(bound, "default", value);
    else
        step.setArgument(parameter.name, value);
}

void Document::setCell(int id, const Parameter& parameter, const QJsonValue& cell)
{
    StepEntry& step = edit(id);
    const bool needsNumber = cell.isUndefined() && !isOptional(parameter);
    step.setArgument(parameter.name, needsNumber ? startingValue(step, parameter) : cell);
}

void Document::setInput(int id, const Parameter& parameter, const QString& name)
{
    edit(id).setArgument(parameter.name, name.isEmpty() ? QJsonValue(QJsonValue::Undefined) : name);
}

void Document::setFile(int id, const Parameter& parameter, const InputFile& file)
{
    QString name = imageName(find(id)->argument(parameter.name));
    if (!isInput(parameter)) {
        setKept(id, parameter, true);
        name = imageName(find(id)->argument(parameter.name));
    } else if (const QJsonObject declared = declaration(parameters_, name);
               name == input_ || declared["kind"] != "input" || declared.contains("channel")) {
        name = declare(qt(parameter.name), "input");
        setInput(id, parameter, name);
    }
    files_[name] = file;
}

QString Document::correctionInput(const QString& parameter) const
{
    const auto step = std::ranges::find_if(steps_, isFlatField);
    return step == steps_.end() ? QString() : imageName(step->argument(parameter.toStdString()));
}

void Document::setCorrection(const QString& parameter, const InputFile& file)
{
    const auto step = std::ranges::find_if(steps_, isFlatField);
    const QJsonObject arguments{{"src", previousImage}, {"dst", freshName("flat_field")}};
    const int id =
        step != steps_.end() ? step->id : add({{"operation", "flat_field"}, {"arguments", arguments}}, 0);
    setBypassed(id, false);
    Parameter input{};
    input.kind = ParameterKind::image;
    input.direction = Direction::in;
    input.name = parameter.toStdString();
    setFile(id, input, file);
}

void Document::setChannel(int id, const Parameter& parameter, const QJsonValue& channel)
{
    setInput(id, parameter, inputForChannel(channel));
}

QString Document::inputForChannel(const QJsonValue& channel)
{
    for (const QJsonValue declared : std::as_const(parameters_))
        if (declared["channel"] == channel && !files_.contains(declared["name"].toString()))
            return declared["name"].toString();
    QString name = declare(
        channel.isString() ? channel.toString() : QString("channel_%1").arg(channel.toInt()), "input");
    setDeclared(name, "channel", channel);
    return name;
}

void Document::setWanted(int id, const Parameter& parameter, bool wanted)
{
    if (wanted)
        nameOutput(edit(id), parameter, false);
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
    StepEntry& step = edit(id);
    const QString name = imageName(step.argument(parameter.name));
    if (declaration(parameters_, name).contains(key))
        return setDeclared(name, key, value);
    QJsonObject image = step.argument(parameter.name).toObject();
    image["image"] = name;
    image.insert(key, value);
    step.setArgument(parameter.name, image.size() == 1 ? QJsonValue(name) : image);
}

} // namespace kernlight::viewer
