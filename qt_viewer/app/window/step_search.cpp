#include "step_search.hpp"

#include "dialogs.hpp"

#include <kernlight/imaging.hpp>

#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace kernlight::viewer {

StepSearch::StepSearch(QWidget* parent, Workbench& bench, const std::function<void(const QString&)>& chosen)
    : QDialog(parent), bench_(bench), words_(new QLineEdit), list_(new QTreeWidget),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel))
{
    setWindowTitle(tr("Add Step"));
    resize(860, 520);
    words_->setObjectName("search");
    words_->setPlaceholderText(tr("Type a name, or what the step should do"));
    list_->setObjectName("operations");
    list_->setHeaderLabels({tr("Step"), tr("Group"), tr("What it does")});
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setColumnWidth(0, 20 * fontMetrics().averageCharWidth());
    buttons_->button(QDialogButtonBox::Ok)->setText(tr("&Add"));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(words_);
    layout->addWidget(list_);
    layout->addWidget(buttons_);
    connect(words_, &QLineEdit::textChanged, this, &StepSearch::fill);
    connect(list_, &QTreeWidget::doubleClicked, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this, chosen] { chosen(list_->currentItem()->text(0)); });
}

void StepSearch::offer(const QString& text, const std::function<void()>& action)
{
    QPushButton* button = buttons_->addButton(text, QDialogButtonBox::ResetRole);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, action] {
        reject();
        action();
    });
}

void StepSearch::begin()
{
    words_->clear();
    words_->setFocus();
    fill();
    open();
    load();
}

void StepSearch::load()
{
    if (!entries_.empty())
        return;
    // Only an operation that has been created tells its group, so the engine asks them, on its device.
    bench_.engine().post([this, &engine = bench_.engine()] {
        std::vector<Entry> entries;
        for (const std::string& name : operations().names()) {
            const Kernel kernel = operation(engine.session().device(), name);
            entries.push_back({qt(name), qt(kernel.group()), qt(kernel.summary())});
        }
        return [this, entries] {
            entries_ = entries;
            fill();
        };
    });
}

void StepSearch::fill()
{
    const QString typed = words_->text().replace('_', ' ').simplified().toLower();
    std::multimap<int, const Entry*> ranked; // Entries of one rank stay in the catalogue's order.
    for (const Entry& entry : entries_) {
        const QString name = QString(entry.name).replace('_', ' ');
        const QString all = name + ' ' + entry.group + ' ' + entry.summary;
        if (std::ranges::all_of(typed.split(' '),
                                [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); }))
            ranked.emplace(name == typed            ? 0
                           : name.startsWith(typed) ? 1
                           : name.contains(typed)   ? 2
                                                    : 3,
                           &entry);
    }
    list_->clear();
    for (const auto& [rank, entry] : ranked)
        (new QTreeWidgetItem(list_, {entry->name, entry->group, entry->summary}))
            ->setToolTip(2, plainTip(entry->summary));
    list_->setCurrentItem(list_->topLevelItem(0));
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(!ranked.empty());
}

void StepSearch::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    if (step == 0)
        QDialog::keyPressEvent(event);
    else if (QTreeWidgetItem* next = list_->topLevelItem(list_->currentIndex().row() + step))
        list_->setCurrentItem(next);
}

} // namespace kernlight::viewer
