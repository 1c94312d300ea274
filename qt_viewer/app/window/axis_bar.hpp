// Sliders for a stack's channel, slice and time, and the clock that plays it. Play also starts a camera.
#pragma once

#include "engine/workbench.hpp"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QGridLayout;
class QLabel;
class QSlider;
class QSpinBox;

namespace kernlight::viewer {

class AxisBar : public QWidget {
public:
    /// `sliceChosen` is for a volume that is on the device whole.
    AxisBar(Workbench& bench, std::function<void(qint64)> sliceChosen);

    QAction* playAction() const { return play_; }
    /// For a view that changed its slice itself.
    void setSlice(qint64 slice);
    /// A file's next frame is held back while this gives true. Call `refresh` when it no longer does.
    void waitWhile(const std::function<bool()>& isWanted) { isFrameWanted_ = isWanted; }
    /// After every change of the workbench.
    void refresh();

private:
    struct Axis {
        QLabel* name;
        QSlider* slider;
        QLabel* place;
        QString term; ///< What tables and the command line call its number, which is from 0.
    };

    Axis addAxis(QGridLayout& grid, const QString& name, const char* objectName, const QString& term);
    /// `origin` is the number in the file of the slider's first place.
    void setLength(const Axis& axis, qint64 length, qint64 origin = 0);
    bool isBlended() const;
    void select();
    void setPlaying(bool playing);
    void advance();

    Workbench& bench_;
    std::function<void(qint64)> sliceChosen_;
    std::function<bool()> isFrameWanted_ = [] { return false; };
    std::optional<std::shared_ptr<const Source>> source_; ///< That the controls are for.
    QAction* play_;
    Axis channel_{};
    Axis z_{};
    Axis time_{};
    QCheckBox* blend_;
    QCheckBox* volume_;
    QSpinBox* rate_;
    QTimer tick_;
    bool isDue_ = false;
};

} // namespace kernlight::viewer
