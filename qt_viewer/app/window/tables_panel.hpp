// The tables that the chain's measurements write.
#pragma once

#include "engine/job.hpp"

#include <QDir>
#include <QWidget>

class QTabBar;
class QTableView;

namespace kernlight::viewer {

class TablesPanel : public QWidget {
public:
    TablesPanel();

    void setTables(const std::vector<NamedTable>& tables);
    /// Where the dialog of Save CSV starts.
    void setFolder(const QDir& folder) { folder_ = folder; }

private:
    class Model;

    void showCurrent();
    void save();

    std::vector<NamedTable> tables_;
    QDir folder_;
    QTabBar* tabs_;
    QTableView* view_;
    Model* model_;
};

} // namespace kernlight::viewer
