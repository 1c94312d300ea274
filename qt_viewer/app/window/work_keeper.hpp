// Saves and opens the user's work, and asks before any of it is dropped.
#pragma once

#include "engine/workbench.hpp"

namespace kernlight::viewer {

class Measuring;
class PictureArea;

class WorkKeeper {
public:
    WorkKeeper(QWidget* window, Workbench& bench, PictureArea& picture, Measuring& measuring,
               QAction& lockLevels);

    /// The work file that was opened or saved with the source that is open; empty if none.
    QString path() const { return keptSource_ == bench_.sourceNames() ? path_ : QString(); }
    /// Where the work on that source file goes by default.
    static QString pathBeside(const QString& source);
    /// Whether the user has made something that no file holds. With `exceptChain`, apart from the chain's
    /// steps and values.
    bool isModified(bool exceptChain = false) const;
    /// Whether that includes the files or frames of the chain's inputs, which its own file would not hold.
    bool hasUnsavedInputs() const;

    /// Asks for a source that is missing. Nothing changes unless the file and its source can be read.
    void open(const QString& path);
    /// False after Cancel or a failure, which the user has been shown.
    bool save(bool asksForName);
    /// Call it when a picture has got its levels, since a reopened view then takes their place.
    void followLevels(const Report& report);

private:
    void markKept(const QString& path);

    QWidget* window_;
    Workbench& bench_;
    PictureArea& picture_;
    Measuring& measuring_;
    QAction& lockLevels_;
    std::optional<QJsonObject> awaitedView_; ///< Of a reopened work, until its picture is there.

    QString path_; ///< The rest is as that file has it.
    QStringList keptSource_;
    CameraChoice keptCamera_;
    quint64 keptEdits_ = 0;
    QJsonArray keptRegions_;
    std::optional<PixelSize> keptScale_;
};

} // namespace kernlight::viewer
