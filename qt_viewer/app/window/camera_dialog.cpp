#include "camera_dialog.hpp"

#include "dialogs.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QPushButton>

namespace kernlight::viewer {

namespace {

void showCameras(QListWidget& list, const std::vector<CameraInfo>& cameras)
{
    list.clear();
    for (const CameraInfo& camera : cameras) {
        const QString name = QStringList{camera.vendor, camera.model, camera.serial}.join(' ').simplified();
        const QString problem = camera.problem;
        auto* item =
            new QListWidgetItem(problem.isEmpty() ? QString("%1 (%2)").arg(name, camera.source)
                                                  : QObject::tr("%1: not available").arg(camera.source),
                                &list);
        item->setData(Qt::UserRole, QString(camera.source));
        item->setToolTip(plainTip(problem));
        if (!problem.isEmpty())
            item->setFlags(Qt::NoItemFlags);
    }
}

} // namespace

QString askForCamera(QWidget* parent, Workbench& bench)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(QDialog::tr("Choose Camera"));
    auto* form = new QFormLayout(&dialog);
    auto* list = new QListWidget;
    list->setObjectName("cameras");
    list->setMinimumWidth(420);
    form->addRow(list);
    auto* network = new QPushButton(QDialog::tr("Search the &Network"));
    network->setAutoDefault(false);
    network->setToolTip(
        QDialog::tr("Sends a broadcast on every network of this computer, to find GigE cameras"));
    QLabel* state = plainLabel();
    form->addRow(network, state);
    auto* source = new QLineEdit(bench.isCamera() ? bench.job().camera.choice.source : QString());
    source->setObjectName("source");
    source->setPlaceholderText(QDialog::tr("Choose one above, or type its address"));
    form->addRow(QDialog::tr("&Source"), source);
    addOkAndCancel(dialog, *form, QDialog::tr("&Open"));

    const auto search = [&](CameraSearch where) {
        state->setText(QDialog::tr("Looking for cameras..."));
        bench.engine().post([=, alive = QPointer(list)] {
            return [=, cameras = list_cameras(where)] {
                if (!alive)
                    return;
                showCameras(*list, cameras);
                state->setText(where == CameraSearch::local
                                   ? QDialog::tr("Network cameras are not listed yet.")
                                   : QDialog::tr("The network was searched."));
            };
        });
    };
    QObject::connect(network, &QPushButton::clicked, &dialog, [&] { search(CameraSearch::network); });
    QObject::connect(list, &QListWidget::currentItemChanged, &dialog, [=](const QListWidgetItem* item) {
        if (item)
            source->setText(item->data(Qt::UserRole).toString());
    });
    QObject::connect(list, &QListWidget::itemDoubleClicked, &dialog, &QDialog::accept);
    search(CameraSearch::local);
    const bool isChosen = dialog.exec() == QDialog::Accepted;
    const QString typed = source->text().trimmed();
    return isChosen ? cameraNamed(typed).value_or(typed) : QString();
}

} // namespace kernlight::viewer
