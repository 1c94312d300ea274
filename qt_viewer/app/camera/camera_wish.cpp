#include "camera_wish.hpp"

#include <kernlight/camera_recording.hpp>

#include <QFileInfo>

namespace kernlight::viewer {

QString CameraChoice::title() const
{
    const QString name = QFileInfo(path()).fileName();
    return source == simulatedCamera      ? QObject::tr("Simulated camera")
           : source.startsWith("replay:") ? QObject::tr("Replay of %1").arg(name)
           : source.startsWith("folder:") ? QObject::tr("Following %1").arg(name)
                                          : source;
}

QString CameraChoice::path() const
{
    return source.startsWith("replay:") || source.startsWith("folder:") ? source.section(':', 1) : QString();
}

void CameraChoice::changePath(const std::function<QString(const QString&)>& change)
{
    if (const QString old = path(); !old.isEmpty())
        source = source.section(':', 0, 0) + ':' + change(old);
}

RecordingWish RecordingWish::ofResult(const QString& path, const QStringList& tableNames)
{
    const QFileInfo file(path);
    const bool isTable = file.suffix().compare("csv", Qt::CaseInsensitive) == 0;
    if (isTable && tableNames.isEmpty())
        throw Error(Result::invalid_argument,
                    "the chain has no table to record: add a step that measures, or record to a .tif file");
    RecordingWish wish{.stack = isTable ? QString() : path};
    for (const QString& name : tableNames)
        wish.tables[name] = isTable && tableNames.size() == 1
                                ? path
                                : file.dir().filePath(file.completeBaseName() + '_' + name + ".csv");
    return wish;
}

QStringList RecordingWish::files() const
{
    return (stack.isEmpty() ? QStringList() : qt(ImageRecording::files_of(stack.toStdString()))) +
           tables.values();
}

QString CameraStatus::valueOf(const char* feature) const
{
    if (features)
        for (const FeatureInfo& each : *features)
            if (std::string_view(each.name) == feature)
                return each.text;
    return {};
}

QString CameraStatus::waitText() const
{
    constexpr int longSeconds = 2;
    const QString silence =
        silentSeconds < longSeconds ? QString() : QObject::tr("No frame for %1 s. ").arg(silentSeconds);
    if (valueOf("TriggerMode") != "On")
        return silence.isEmpty() && frames == 0 ? QObject::tr("Waiting for the first frame.")
                                                : silence.trimmed();
    const QString line = valueOf("TriggerSource");
    return silence +
           (line.isEmpty() ? QObject::tr("Each frame waits for a trigger")
                           : QObject::tr("Each frame waits for a trigger from %1").arg(line)) +
           (silence.isEmpty() ? "." : QObject::tr(": send one, or set Trigger Mode to Off."));
}

} // namespace kernlight::viewer
