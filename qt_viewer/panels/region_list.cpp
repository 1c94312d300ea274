#include "region_list.hpp"

#include "shape_parts.hpp"

#include <QHeaderView>
#include <QKeyEvent>

namespace kernlight {

RegionList::RegionList(const QStringList& quantities, std::function<RegionSet&()> regions)
    : regions_(std::move(regions))
{
    setObjectName(QStringLiteral("numbers"));
    setHeaderLabels(QStringList{ShapePanel::tr("Name"), ShapePanel::tr("Ch.")} + quantities);
    setToolTip(ShapePanel::tr("Double-click a name to change it"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setEditTriggers(NoEditTriggers);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setDefaultSectionSize(20);
    header()->setDefaultAlignment(Qt::AlignRight);
    headerItem()->setTextAlignment(0, Qt::AlignLeft);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            regions_().setCurrent(indexOfTopLevelItem(item) / channels_);
    });
    connect(this, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* item) {
        editItem(topLevelItem(indexOfTopLevelItem(item) / channels_ * channels_));
    });
    connect(this, &QTreeWidget::itemChanged, this,
            [this](QTreeWidgetItem* item) { rename(indexOfTopLevelItem(item) / channels_, item->text(0)); });
}

void RegionList::rename(int region, const QString& name)
try {
    QList<RegionShape> all = regions_().regions();
    const QSignalBlocker quiet(this);
    topLevelItem(region * channels_)->setText(0, std::exchange(all[region].name, name));
    regions_().setRegions(all);
} catch (const Error& error) {
    showRefusal(*this, ShapePanel::tr("Rename"), error);
}

void RegionList::refresh(const QStringList& channels, const std::function<QStringList(int, int)>& cells)
{
    const QSignalBlocker quiet(this);
    const RegionSet& set = regions_();
    channels_ = std::max(static_cast<int>(channels.size()), 1);
    const int rows = static_cast<int>(set.regions().size()) * channels_;
    while (topLevelItemCount() > rows)
        delete topLevelItem(rows);
    for (int row = 0; row < rows; ++row) {
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        const RegionShape& region = set.regions()[row / channels_];
        const int channel = row % channels_;
        const QStringList texts =
            QStringList{channel == 0 ? region.name : QString(), channels.value(channel)} +
            cells(row / channels_, channel);
        // Only what differs is set, so that a name can be typed while the numbers change.
        if (!item->flags().testFlag(Qt::ItemIsEditable))
            item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setData(0, Qt::DecorationRole, channel == 0 ? QVariant(region.colour) : QVariant());
        for (int column = 0; column < columnCount(); ++column) {
            item->setText(column, texts.value(column));
            if (column > 0)
                item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    if (rows > 0 && (!currentItem() || indexOfTopLevelItem(currentItem()) / channels_ != set.current()))
        setCurrentItem(topLevelItem(set.current() * channels_));
    setVisible(rows > 0);
    setColumnHidden(1, channels_ == 1);
    // Columns only grow, so that live numbers stay in their places.
    for (int column = 0; column < columnCount(); ++column)
        if (!isColumnHidden(column))
            setColumnWidth(column, std::max({columnWidth(column), sizeHintForColumn(column) + 2,
                                             header()->sectionSizeHint(column)}));
    constexpr int mostRowsInSight = 6;
    const bool scrolls = header()->length() > viewport()->width();
    setFixedHeight(header()->sizeHint().height() + 2 * frameWidth() +
                   sizeHintForRow(0) * (std::min(rows, mostRowsInSight) + (scrolls ? 1 : 0)));
}

void RegionList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Delete)
        regions_().removeCurrent();
    else if (event->key() == Qt::Key_F2)
        editItem(topLevelItem(regions_().current() * channels_));
    else
        QTreeWidget::keyPressEvent(event);
}

} // namespace kernlight
