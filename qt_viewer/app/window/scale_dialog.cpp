#include "scale_dialog.hpp"

#include "dialogs.hpp"
#include "panels/typed_number.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace kernlight::viewer {

namespace {

/// 0 for an empty field. Throws Error.
double typedLength(const QLineEdit& field)
{
    if (field.text().trimmed().isEmpty())
        return 0;
    const double length = typedNumber(field);
    if (length < 1e-12 || length > 1e12)
        throw Error(Result::invalid_argument,
                    "a length is from 1e-12 to 1e12, not " + field.text().toStdString());
    return length;
}

} // namespace

void askForScale(QWidget* parent, Workbench& bench, double linePixels)
{
    const Selection& selection = bench.job().selection;
    const PixelSize now = selection.pixelSize.value_or(
        selection.source ? selection.source->reader->desc().pixel_size : PixelSize());
    QDialog dialog(parent);
    dialog.setWindowTitle(QDialog::tr("Set Scale"));
    auto* form = new QFormLayout(&dialog);
    const auto addField = [&](const char* name, const QString& label, double value, const QString& ifEmpty) {
        auto* field = new QLineEdit(value > 0 ? QString::number(value, 'g', QLocale::FloatingPointShortest)
                                              : QString());
        field->setObjectName(name);
        field->setPlaceholderText(ifEmpty);
        field->setMinimumWidth(200);
        form->addRow(label, field);
        return field;
    };
    QLineEdit* width =
        addField("width", QDialog::tr("Pixel &width"), now.x, QDialog::tr("unknown: measure in pixels"));
    QLineEdit* height = addField("height", QDialog::tr("Pixel &height"), now.y != now.x ? now.y : 0,
                                 QDialog::tr("as the width"));
    QLineEdit* depth = addField("depth", QDialog::tr("&Slice distance"), now.z, QDialog::tr("unknown"));
    auto* unit = new QComboBox;
    QStringList units{"nm", "µm", "mm", "cm", "m", now.unit.empty() ? "µm" : qt(now.unit)};
    const QString first = units.back();
    units.removeDuplicates();
    unit->addItems(units);
    unit->setCurrentText(first);
    form->addRow(QDialog::tr("&Unit"), unit);
    QLineEdit* line = nullptr;
    if (linePixels > 0) {
        line = addField("line", QDialog::tr("Or the &line's length"), 0,
                        QDialog::tr("of its %1 pixels").arg(linePixels, 0, 'g', 5));
        QObject::connect(line, &QLineEdit::textChanged, &dialog, [=](const QString& text) {
            for (QLineEdit* side : {width, height})
                side->setEnabled(text.trimmed().isEmpty());
        });
    }
    QLabel* problem = plainLabel();
    problem->setObjectName("problem");
    problem->setWordWrap(true);
    problem->setStyleSheet("color: #c0392b");
    form->addRow(problem);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);

    const QString reset = selection.source ? QDialog::tr("Use the &File's") : QDialog::tr("Use &Pixels");
    QObject::connect(buttons->addButton(reset, QDialogButtonBox::ResetRole), &QPushButton::clicked, &dialog,
                     [&] {
                         bench.setPixelSize({});
                         dialog.accept();
                     });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        try {
            const double known = line ? typedLength(*line) / linePixels : 0;
            const double x = known > 0 ? known : typedLength(*width);
            const double y = known > 0 ? known : typedLength(*height);
            const double z = typedLength(*depth);
            if (x == 0 && y + z > 0)
                throw Error(Result::invalid_argument, "give the pixel's width too, or empty all the fields");
            bench.setPixelSize(x > 0 ? PixelSize{x, y > 0 ? y : x, z, unit->currentText().toStdString()}
                                     : PixelSize());
            dialog.accept();
        } catch (const Error& error) {
            problem->setText(error.what());
        }
    });
    dialog.exec();
}

} // namespace kernlight::viewer
