// Tells when files' contents change, however an editor saves them.
#pragma once

#include <QFileSystemWatcher>
#include <QMap>
#include <QTimer>

#include <functional>
#include <optional>

namespace kernlight::viewer {

/// A source file's bytes, or one more than a kernel may have. Empty if it cannot be read.
std::optional<QByteArray> readSource(const QString& path);
inline constexpr qint64 maxSourceBytes = qint64{4} << 20;

class FileWatch : public QObject {
public:
    explicit FileWatch(std::function<void(const QStringList&)> changed);

    /// Absolute paths, which need not exist.
    void setFiles(const QStringList& paths);
    /// Looks now, without waiting for the system's notice.
    void check();

private:
    void watch();

    std::function<void(const QStringList&)> changed_;
    QMap<QString, std::optional<QByteArray>> contents_;
    QFileSystemWatcher watcher_;
    QTimer settled_;
};

} // namespace kernlight::viewer
