#include "dialogs.hpp"

#include "options.hpp"
#include "text.hpp"

#include <kernlight/file_types.hpp>
#include <kernlight/qt/frame.hpp>

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTextDocument>

namespace kernlight::viewer {

namespace {

struct PlainBox : QMessageBox {
    PlainBox(QWidget* parent, Icon icon, const QString& text, StandardButtons buttons)
        : QMessageBox(icon, "Kernlight", {}, buttons, parent)
    {
        setTextFormat(Qt::PlainText);
        setText(text);
    }
};

} // namespace

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

void showError(QWidget* parent, const QString& text)
{
    auto* box = new PlainBox(parent, QMessageBox::Critical, text, QMessageBox::Ok);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void tell(QWidget* parent, const QString& text, const QString& details)
{
    PlainBox box(parent, details.isEmpty() ? QMessageBox::Information : QMessageBox::Warning, text,
                 QMessageBox::Ok);
    box.setDetailedText(details);
    box.exec();
}

bool reporting(QWidget* parent, const std::function<void()>& action)
try {
    action();
    return true;
} catch (const Error& error) {
    showError(parent, error.what());
    return false;
}

bool choose(QWidget* parent, const QString& question, const QString& yes, const QString& no)
{
    PlainBox box(parent, QMessageBox::Question, question, QMessageBox::NoButton);
    const QPushButton* accept = box.addButton(yes, QMessageBox::AcceptRole);
    box.setDefaultButton(box.addButton(no, QMessageBox::RejectRole));
    box.exec();
    return box.clickedButton() == accept;
}

bool mayDiscard(QWidget* parent, const QString& question, const std::function<bool()>& save)
{
    const int answer = PlainBox(parent, QMessageBox::Warning, question,
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel)
                           .exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

QDialogButtonBox* addOkAndCancel(QDialog& dialog, QFormLayout& form, const QString& ok)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(ok);
    form.addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

QString workFilter()
{
    return QObject::tr("Work files (*.%1)").arg(workSuffix);
}

QString chainFilter()
{
    return QObject::tr("Chains (*.json)");
}

QString kernelFilter()
{
    return QObject::tr("Kernels (*.knl *.cu *.cl *.h *.cuh)");
}

QString imageFilter()
{
    return QObject::tr("Images (*%1);;All files (*)").arg(qt(readable_extensions()).join(" *"));
}

QString resultFilter()
{
    return QObject::tr("Stored values (*%1)").arg(qt(writable_extensions()).join(" *"));
}

QStringList askToOpen(QWidget* parent, const QString& title, const QString& filter, bool several)
{
    QFileDialog dialog(parent, title, {}, filter);
    dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    return dialog.exec() ? dialog.selectedFiles() : QStringList();
}

QString askToSave(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion,
                  bool asksToReplace)
{
    QFileDialog dialog(parent, title, {}, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite, !asksToReplace);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog.selectFile(suggestion);
    if (!dialog.exec())
        return {};
    QString path = dialog.selectedFiles().first();
    // Qt takes the end of a name such as "run 1.5ms" for an extension, and adds none.
    if (const QString end = QFileInfo(path).suffix(); end.isEmpty() || !end.front().isDigit())
        return path;
    path += '.' + dialog.defaultSuffix();
    const QString question = QObject::tr("%1 exists already.").arg(QDir::toNativeSeparators(path));
    if (asksToReplace && QFileInfo::exists(path) &&
        !choose(parent, question, QObject::tr("&Replace"), QObject::tr("Cancel")))
        return {};
    return path;
}

std::optional<RawLayout> askRawLayout(QWidget* parent, const QString& path, const RawLayout& last)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(QDialog::tr("Raw File"));
    auto* form = new QFormLayout(&dialog);
    const qint64 bytes = QFileInfo(path).size();
    form->addRow(plainLabel(QDialog::tr("%1 has %L2 bytes.").arg(QFileInfo(path).fileName()).arg(bytes)));
    const auto number = [&](const char* name, const QString& label, int least, qint64 value) {
        auto* box = new QSpinBox;
        box->setObjectName(name);
        box->setRange(least, max_extent);
        box->setValue(static_cast<int>(value));
        form->addRow(label, box);
        return box;
    };
    QSpinBox* width = number("width", QDialog::tr("&Width"), 1, last.extent.width);
    QSpinBox* height = number("height", QDialog::tr("&Height"), 1, last.extent.height);
    auto* format = new QComboBox;
    for (const FormatTraits& each : all_formats)
        if (each.format != Format::bytes)
            format->addItem(formatText(each.format), each.name);
    format->setCurrentIndex(format->findData(traits(last.format).name));
    form->addRow(QDialog::tr("&Format"), format);
    QSpinBox* offset = number("offset", QDialog::tr("H&eader bytes"), 0, static_cast<qint64>(last.offset));
    auto* bigEndian = new QCheckBox(QDialog::tr("&Big-endian"));
    bigEndian->setChecked(last.big_endian);
    form->addRow(QString(), bigEndian);
    QLabel* planes = plainLabel();
    form->addRow(planes);
    const QDialogButtonBox* buttons = addOkAndCancel(dialog, *form, QDialog::tr("&Open"));

    const auto layout = [&] {
        return RawLayout{find_format(format->currentData().toString().toStdString()),
                         {width->value(), height->value(), 0},
                         static_cast<std::uint64_t>(offset->value()),
                         bigEndian->isChecked()};
    };
    const auto count = [&] {
        const qint64 rest = std::max(bytes - offset->value(), qint64{0});
        const qint64 unit = traits(layout().format).pixel_bytes;
        const qint64 pixels = qint64{width->value()} * height->value();
        const qint64 whole = rest / unit / pixels;
        const qint64 over = rest - whole * pixels * unit;
        planes->setText(over ? QDialog::tr("Planes: %1, and %L2 bytes are left over.").arg(whole).arg(over)
                             : QDialog::tr("Planes: %1.").arg(whole));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(whole > 0 && over == 0);
    };
    for (const QSpinBox* box : {width, height, offset})
        QObject::connect(box, &QSpinBox::valueChanged, &dialog, count);
    QObject::connect(format, &QComboBox::currentIndexChanged, &dialog, count);
    count();
    return dialog.exec() ? std::optional(layout()) : std::nullopt;
}

} // namespace kernlight::viewer
