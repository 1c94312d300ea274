// The file that holds all of a user's work: docs/work-files.md describes it. Everything throws Error.
#pragma once

#include "job.hpp"

namespace kernlight::viewer {

struct Work {
    QStringList paths; ///< Of the source; none for the camera.
    SourceOptions options;
    Document document;
    Selection selection; ///< Its source is not used.
    QString show;
    QJsonObject view; ///< These two are the window's.
    QJsonObject measuring;
    CameraChoice camera{};
    QStringList leftBehind{}; ///< The files that were found only where they were before the work file moved.
};

void writeWork(const QString& path, const Work& work);
/// Gives a file that is missing the path at which it is expected. With `otherFolder`, looks there too.
Work readWork(const QString& path, const QString& otherFolder = {});

} // namespace kernlight::viewer
