// The tables that the chain's measurements write.
#pragma once

#include "engine/job.hpp"

#include <QWidget>

class QTabBar;
class QTableView;

namespace kernlight::viewer {

class TablesPanel : public QWidget {
public:
    TablesPanel();

    void setTables(const std::vector<NamedTable>& tables);

private:
    class Model;

    void showCurrent();
    void save();

    std::vector<NamedTable> tables_;
    QTabBar* tabs_;
    QTableView* view_;
    Model* model_;
};

} // namespace kernlight::viewer
