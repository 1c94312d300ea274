#include "file_watch.hpp"

#include <QFileInfo>

namespace kernlight::viewer {

std::optional<QByteArray> readSource(const QString& path)
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    return file.read(std::min(file.size(), maxSourceBytes + 1));
}

FileWatch::FileWatch(std::function<void(const QStringList&)> changed) : changed_(std::move(changed))
{
    // An editor's save is several events, between which the file is empty or absent.
    settled_.setSingleShot(true);
    settled_.setInterval(60);
    connect(&settled_, &QTimer::timeout, this, &FileWatch::check);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settled_, qOverload<>(&QTimer::start));
    // A camera that writes into the folder must not put the check off for ever.
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!settled_.isActive())
            settled_.start();
    });
}

void FileWatch::setFiles(const QStringList& paths)
{
    QMap<QString, std::optional<QByteArray>> contents;
    for (const QString& path : paths)
        contents[path] = contents_.contains(path) ? contents_[path] : readSource(path);
    const bool isNew = contents.keys() != contents_.keys();
    contents_ = contents;
    if (isNew)
        watch();
}

/// Afresh, since a watch stays with a file that another has replaced. Only its folder tells of one that
/// returns.
void FileWatch::watch()
{
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
        watcher_.removePaths(old);
    for (const QString& path : contents_.keys())
        for (const QString& entry : {path, QFileInfo(path).path()})
            if (QFileInfo::exists(entry))
                watcher_.addPath(entry);
}

void FileWatch::check()
{
    watch();
    QStringList changed;
    for (auto file = contents_.begin(); file != contents_.end(); ++file)
        if (const auto now = readSource(file.key()); now != std::exchange(*file, now))
            changed << file.key();
    if (!changed.isEmpty())
        changed_(changed);
}

} // namespace kernlight::viewer
