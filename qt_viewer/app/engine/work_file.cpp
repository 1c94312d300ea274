#include "work_file.hpp"

#include <QDir>
#include <QJsonDocument>

#include <algorithm>

namespace kernlight::viewer {

namespace {

constexpr char workFormat[] = "kernlight work";
constexpr int workVersion = 1;
constexpr qint64 mostWorkBytes = qint64{64} << 20;

QJsonObject cameraJson(CameraChoice camera, const QDir& folder)
{
    camera.changePath([&](const QString& path) {
        const QString relative = folder.relativeFilePath(path);
        return relative.isEmpty() ? "." : relative;
    });
    QJsonArray features;
    for (const FeatureValue& feature : std::as_const(camera.features))
        features << QJsonObject{{"name", feature.name}, {"value", feature.text}};
    return {{"source", camera.source}, {"features", features}, {"keep_mosaic", camera.keepsMosaic}};
}

CameraChoice cameraFrom(const QJsonValue& json)
{
    CameraChoice camera{.source = json["source"].toString(simulatedCamera),
                        .keepsMosaic = json["keep_mosaic"].toBool()};
    for (const QJsonValue feature : json["features"].toArray())
        camera.features << FeatureValue{feature["name"].toString(), feature["value"].toVariant().toString()};
    return camera;
}

QJsonObject sourceJson(const Work& work, const QDir& folder)
{
    QJsonArray files;
    for (const QString& path : work.paths)
        files << folder.relativeFilePath(path);
    const OpenOptions& open = work.options.open;
    QJsonObject json{{"files", files},
                     {"planes", planesJson(work.options.planes)},
                     {"axes", qt(open.axes)},
                     {"as_stored", open.as_stored}};
    if (work.paths.isEmpty())
        json["camera"] = cameraJson(work.camera, folder);
    if (open.image)
        json["image"] = qint64{*open.image};
    if (const std::optional<RawLayout>& raw = work.options.raw)
        json["raw"] = QJsonObject{{"format", traits(raw->format).name},
                                  {"width", qint64{raw->extent.width}},
                                  {"height", qint64{raw->extent.height}},
                                  {"offset", static_cast<qint64>(raw->offset)},
                                  {"big_endian", raw->big_endian}};
    if (const std::optional<PixelSize>& size = work.selection.pixelSize)
        json["pixel_size"] =
            QJsonObject{{"x", size->x}, {"y", size->y}, {"z", size->z}, {"unit", qt(size->unit)}};
    return json;
}

qint64 countIn(const QJsonValue& json)
{
    return std::max(json.toInt(), 0);
}

SourceOptions sourceOptionsFrom(const QJsonValue& json)
{
    SourceOptions options{
        .planes = planesFrom(json["planes"]),
        .open = {.axes = json["axes"].toString().toStdString(), .as_stored = json["as_stored"].toBool()}};
    if (json["image"].isDouble())
        options.open.image = countIn(json["image"]);
    if (const QJsonValue raw = json["raw"]; raw.isObject())
        options.raw = {parse_format(raw["format"].toString().toStdString()),
                       {countIn(raw["width"]), countIn(raw["height"]), 0},
                       static_cast<std::uint64_t>(countIn(raw["offset"])),
                       raw["big_endian"].toBool()};
    if (const QJsonValue size = json["pixel_size"]; size.isObject()) {
        const auto side = [&](const char* axis) { return std::max(size[axis].toDouble(), 0.0); };
        options.pixelSize = {side("x"), side("y"), side("z"), size["unit"].toString().toStdString()};
    }
    return options;
}

QJsonObject workJson(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(Result::file_error, file.errorString().toStdString());
    if (file.size() > mostWorkBytes)
        throw Error(Result::limit_exceeded, "a work file has at most 64 MiB");
    QJsonParseError fault{};
    const QJsonObject json = QJsonDocument::fromJson(file.readAll(), &fault).object();
    if (fault.error != QJsonParseError::NoError)
        throw Error(Result::file_error, QString("it is damaged at byte %1 (%2)")
                                            .arg(fault.offset)
                                            .arg(fault.errorString())
                                            .toStdString());
    const int version = json["version"].toInt();
    if (json["format"] != workFormat || version < 1)
        throw Error(Result::file_error, "it is no work file of the viewer");
    if (version > workVersion)
        throw Error(Result::not_supported, "a later Kernlight saved it, as version " +
                                               std::to_string(version) + ". Update Kernlight to open it");
    if (!json["source"]["files"].isArray())
        throw Error(Result::file_error, "it lacks its source");
    return json;
}

} // namespace

void writeWork(const QString& path, const Work& work)
{
    const QDir folder = QFileInfo(path).absoluteDir();
    const Selection& selection = work.selection;
    const QJsonObject json{{"format", workFormat},
                           {"version", workVersion},
                           {"folder", folder.path()},
                           {"source", sourceJson(work, folder)},
                           {"chain", work.document.toWork(folder)},
                           {"frame", QJsonObject{{"channel", selection.channel},
                                                 {"z", selection.z},
                                                 {"time", selection.time},
                                                 {"blend", selection.allChannels},
                                                 {"whole_volume", selection.allSlices},
                                                 {"show", work.show}}},
                           {"view", work.view},
                           {"measuring", work.measuring}};
    writeFile(path, QJsonDocument(json).toJson().toStdString());
}

Work readWork(const QString& path, const QString& otherFolder)
try {
    const QJsonValue json = workJson(path);
    const QDir folder = QFileInfo(path).absoluteDir();
    const QDir formerFolder(json["folder"].toString(folder.path()));
    Work work;
    const auto locate = [&](const QString& relative) {
        QString expected = QDir::cleanPath(folder.absoluteFilePath(relative));
        if (QFileInfo::exists(expected))
            return expected;
        if (QString former = QDir::cleanPath(formerFolder.absoluteFilePath(relative));
            QFileInfo::exists(former)) {
            work.leftBehind << former;
            return former;
        }
        const QString other = QDir(otherFolder).filePath(QFileInfo(relative).fileName());
        return !otherFolder.isEmpty() && QFileInfo::exists(other) ? other : expected;
    };
    for (const QJsonValue file : json["source"]["files"].toArray())
        work.paths << locate(file.toString());
    work.camera = cameraFrom(json["source"]["camera"]);
    work.camera.changePath(locate);
    work.options = sourceOptionsFrom(json["source"]);
    work.document = Document::fromWork(json["chain"], folder, locate);
    const QJsonValue frame = json["frame"];
    work.selection = {.channel = countIn(frame["channel"]),
                      .z = countIn(frame["z"]),
                      .time = countIn(frame["time"]),
                      .allChannels = frame["blend"].toBool(),
                      .allSlices = frame["whole_volume"].toBool(true),
                      .pixelSize = work.options.pixelSize};
    work.show = frame["show"].toString();
    work.view = json["view"].toObject();
    work.measuring = json["measuring"].toObject();
    return work;
} catch (const Error& error) {
    throw Error(error.code(), "cannot open '" + path.toStdString() + "': " + error.what());
}

} // namespace kernlight::viewer
