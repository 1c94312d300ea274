// The bar under a camera's picture: dark and flat frames, recording, the trigger, and the counts of frames.
#pragma once

#include "engine/workbench.hpp"

#include <QWidget>

class QLabel;
class QMenu;

namespace kernlight::viewer {

class CameraBar : public QWidget {
public:
    /// `beforeRecording` is for work that would otherwise hold the engine up during a recording.
    CameraBar(Workbench& bench, std::function<void()> beforeRecording);

    void addActionsTo(QMenu& menu);
    /// After every change of the workbench.
    void refresh();

private:
    QAction* addButton(QLayout& row, const char* name, const QString& text, const QString& tip,
                       const std::function<void()>& act);
    void take(const QString& input);
    void saveCorrection(const QString& input);
    void record(bool isRaw);
    QString activityText() const;

    Workbench& bench_;
    std::function<void()> beforeRecording_;
    QAction* dark_ = nullptr;
    QAction* flat_ = nullptr;
    QAction* recordRaw_ = nullptr;
    QAction* recordResult_ = nullptr;
    QAction* stop_ = nullptr;
    QAction* trigger_ = nullptr;
    QAction* keepMosaic_ = nullptr;
    QLabel* counts_;
    QLabel* activity_;
    QDir folder_ = QDir::current(); ///< Of the last recording.
};

} // namespace kernlight::viewer
