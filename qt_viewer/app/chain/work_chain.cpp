// A document as a work file holds it: with its bypassed steps, its links to previous images and its files.
#include "document.hpp"

namespace kernlight::viewer {

QJsonArray planesJson(const PlaneChoice& planes)
{
    return {qt(planes[channel_axis]), qt(planes[z_axis]), qt(planes[time_axis])};
}

PlaneChoice planesFrom(const QJsonValue& json)
{
    PlaneChoice planes;
    for (const StackAxis axis : stack_axes)
        planes[axis] = json[qsizetype{axis}].toString().toStdString();
    return planes;
}

QJsonObject Document::toWork(const QDir& folder) const
{
    QJsonArray steps;
    for (const StepEntry& step : steps_)
        steps << QJsonObject{{"step", rebased(step, folder.path())},
                             {"bypassed", step.isBypassed},
                             {"added", step.isAdded},
                             {"linked", step.isLinked}};
    QJsonObject files;
    for (auto file = files_.begin(); file != files_.end(); ++file)
        files[file.key()] = QJsonObject{{"file", file->isSource() ? "" : folder.relativeFilePath(file->path)},
                                        {"planes", planesJson(file->planes)}};
    return {{"head", head_},   {"parameters", parameters_}, {"steps", steps},         {"files", files},
            {"input", input_}, {"result", result_},         {"ordered", handWritten_}};
}

Document Document::fromWork(const QJsonValue& json, const QDir& folder,
                            const std::function<QString(const QString&)>& locate)
{
    Document document;
    document.folder_ = folder.path();
    document.head_ = json["head"].toObject(document.head_);
    document.parameters_ = json["parameters"].toArray();
    document.input_ = json["input"].toString();
    document.result_ = json["result"].toString();
    document.handWritten_ = json["ordered"].toBool();
    if (!json["steps"].isArray() || declaration(document.parameters_, document.input_).isEmpty())
        throw Error(Result::file_error, "its chain lacks its steps or its input");
    // A path stays as it is written, unless its file is only found somewhere else.
    const auto found = [&](const QString& path) {
        const QString place = locate(path);
        return place == document.absolute(path) ? path : place;
    };
    for (const QJsonValue entry : json["steps"].toArray()) {
        if (!entry["step"].isObject())
            throw Error(Result::file_error, "a step of its chain is missing");
        StepEntry& step = document.edit(document.add(entry["step"].toObject(), document.steps_.size()));
        step.isBypassed = entry["bypassed"].toBool();
        step.isAdded = entry["added"].toBool();
        step.isLinked = entry["linked"].toBool();
        changePaths(step.json, found);
    }
    const QJsonObject files = json["files"].toObject();
    for (const QString& name : files.keys()) {
        const QString path = files[name]["file"].toString();
        document.files_[name] = {path.isEmpty() ? path : locate(path), planesFrom(files[name]["planes"])};
    }
    document.modified_ = false;
    return document;
}

} // namespace kernlight::viewer
