// Add Step: the built-in operations and recipes, in a list that is narrowed by typing.
#pragma once

#include "engine/workbench.hpp"

#include <QDialog>

class QDialogButtonBox;
class QLineEdit;
class QTreeWidget;

namespace kernlight::viewer {

class StepSearch : public QDialog {
public:
    StepSearch(QWidget* parent, Workbench& bench, const std::function<void(const QString& name)>& chosen);

    /// A button for a step that is no operation.
    void offer(const QString& text, const std::function<void()>& action);
    /// Shows it, with nothing typed.
    void begin();
    /// Has the engine list the operations, unless it has done so.
    void load();

protected:
    /// Up and Down in the field go through the list.
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Entry {
        QString name;
        QString group;
        QString summary;
    };

    void fill();

    Workbench& bench_;
    std::vector<Entry> entries_;
    QLineEdit* words_;
    QTreeWidget* list_;
    QDialogButtonBox* buttons_;
};

} // namespace kernlight::viewer
