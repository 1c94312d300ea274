// What the region and profile panels have in common.
#pragma once

#include "measuring_panel.hpp"

class QAction;

namespace kernlight {

/// A panel that measures a shape on its view, in the slice that the view shows. The shape is moved by its
/// body and resized by its handles; Delete removes the one touched last.
class KERNLIGHT_QT_API ShapePanel : public MeasuringPanel {
    Q_OBJECT

public:
    ~ShapePanel() override;

    /// Checkable, for a menu or tool bar; the panel shows it too. While it is checked, the next drag on the
    /// view draws the shape, in place of panning.
    QAction* drawAction() const;
    /// Asks for a file name, and calls exportCsv. Enabled while `table` has rows.
    QAction* exportAction() const;
    /// Where its dialog starts; empty, as at first, leaves that to Qt.
    void setExportFolder(const QString& folder);
    /// A remark on what is measured, above the plot; empty for none.
    void setNote(const QString& note);

    /// What is plotted. Lengths are in the calibration's unit, which then ends the column's name.
    Measurements table() const;
    /// Writes `table`. Throws Error, and then a file that was there is unchanged.
    void exportCsv(const QString& path) const;

public Q_SLOTS:
    void removeShape();

Q_SIGNALS:
    /// By the user or by a call.
    void shapeChanged();

protected:
    class Parts;
    ShapePanel(bool isLine, QWidget* parent);
    Parts& parts() const { return *parts_; }

private:
    void viewChanged() override;

    std::unique_ptr<Parts> parts_;
};

} // namespace kernlight
