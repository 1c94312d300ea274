// A control for each of the camera's features.
#pragma once

#include "engine/workbench.hpp"

#include <QWidget>

class QCheckBox;
class QLabel;
class QScrollArea;

namespace kernlight::viewer {

class CameraPanel : public QWidget {
public:
    explicit CameraPanel(Workbench& bench);

    /// After every change of the workbench.
    void refresh();

private:
    struct Row {
        std::size_t feature = 0; ///< Its index.
        QWidget* holder = nullptr;
        QString shape{}; ///< All that its control was made from, but for the value.
        QString value{}; ///< That its control shows.
    };

    void makeRows();
    QWidget* makeControl(const FeatureInfo& feature);
    void set(const QString& name, const QString& text);

    Workbench& bench_;
    QLabel* note_;
    QScrollArea* area_;
    QCheckBox* showsAll_;
    std::shared_ptr<const std::vector<FeatureInfo>> features_;
    quint64 opening_ = 0; ///< That the rows are for.
    std::map<QString, Row> rows_;
    bool isStale_ = false; ///< Whether a control may show another value than the camera has.
};

} // namespace kernlight::viewer
