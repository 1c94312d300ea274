// The list of steps, and the controls of the one that is chosen.
#pragma once

#include "engine/workbench.hpp"

#include <QWidget>

class QListWidget;
class QMenu;
class QScrollArea;

namespace kernlight::viewer {

class ChainPanel : public QWidget {
public:
    /// `chosen` gets the file of a step that the user clicks on, if it has one.
    ChainPanel(Workbench& bench, const std::function<void(const QString& path)>& chosen);

    /// The operations, after whatever the window puts first.
    QMenu* addMenu() const { return addMenu_; }
    /// After the chosen step, which it then is.
    void addStep(const QJsonObject& what);
    void refresh();

private:
    const Step* current() const;
    void listOperations();
    void addActions(QLayout& layout);
    void moveCurrent(int row);
    void showForm();

    Workbench& bench_;
    QMenu* addMenu_;
    QListWidget* list_;
    QScrollArea* form_;
    quint64 structure_ = 0;
    int current_ = 0; ///< A step's id.
};

/// Controls made from a step's parameters, which edit the workbench's chain.
QWidget* makeStepForm(Workbench& bench, const Step& step);

/// By name.
QMap<QString, QString> operationSummaries();
/// "0.42 ms"
QString timeText(double milliseconds);

} // namespace kernlight::viewer
