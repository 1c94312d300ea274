#include "channel_names.hpp"
#include "shape_parts.hpp"

#include <kernlight/image_files.hpp>

#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMessageBox>
#include <QSaveFile>
#include <QToolButton>

namespace kernlight {

ShapePanel::Parts::Parts(ShapePanel& panel, bool isLine)
    : tool(isLine,
           [this] {
               if (view_)
                   view_->update();
               panel_.loop().measureNow();
               Q_EMIT panel_.shapeChanged();
           }),
      exportAction(ShapePanel::tr("Export CSV…")), buttons(new QHBoxLayout), caption(new QLabel),
      plot(new CurvePlot(table)), panel_(panel), note_(new QLabel),
      invitation_(isLine ? ShapePanel::tr("Choose Draw, then drag a line across the image.")
                         : ShapePanel::tr("Choose Draw, then drag a rectangle on the image."))
{
    exportAction.setEnabled(false);
    connect(&exportAction, &QAction::triggered, this, &Parts::askAndExport);
    auto* remove = new QAction(ShapePanel::tr("Remove"), this);
    remove->setEnabled(false);
    connect(remove, &QAction::triggered, &panel, &ShapePanel::removeShape);
    connect(&panel, &ShapePanel::shapeChanged, this, [this, remove] {
        remove->setEnabled(!tool.shape().isNull());
        plot->setPlaceholder(tool.shape().isNull() ? invitation_
                                                   : ShapePanel::tr("Nothing is measured yet."));
    });
    for (QAction* action : {tool.drawAction(), remove, &exportAction}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        buttons->addWidget(button);
    }
    buttons->insertStretch(2);
    exportAction.setIconText(ShapePanel::tr("CSV…"));
    tool.drawAction()->setIconText(ShapePanel::tr("Draw"));

    caption->setTextFormat(Qt::PlainText);
    caption->setTextInteractionFlags(Qt::TextSelectableByMouse);
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    plot->setPlaceholder(invitation_);
    note_->setObjectName(QStringLiteral("note"));
    note_->setTextFormat(Qt::PlainText);
    note_->setWordWrap(true);
    QBoxLayout& column = panel.loop().column();
    column.addLayout(buttons);
    column.addWidget(caption);
    column.addWidget(note_);
    note_->hide();
    column.addWidget(plot, 1);
}

void ShapePanel::Parts::show(std::size_t along, const QString& title, std::size_t first, Format format,
                             int channels)
{
    replot_ = [=, this] {
        std::vector<Curve> curves;
        for (int channel = 0; channel < channels; ++channel)
            if (channels == 1 || settings_->channel(channel).visible)
                curves.push_back({first + static_cast<std::size_t>(channel),
                                  channels > 1 ? channelName(format, channel) : table.columns[first].name,
                                  curveColour(*plot, *settings_, channel, channels)});
        plot->plot(along, title, std::move(curves));
    };
    replot_();
    exportAction.setEnabled(table.rows() > 0);
    Q_EMIT panel_.measured();
}

void ShapePanel::Parts::clear()
{
    caption->clear();
    if (table.columns.empty())
        return;
    table = {};
    show(0, {}, 0, Format::none, 0);
}

qint64 ShapePanel::Parts::sliceOf(const Frame& frame) const
{
    return std::clamp<qint64>(view_ ? view_->slice() : 0, 0, frame.extent().depth - 1);
}

void ShapePanel::Parts::askAndExport()
{
    auto* dialog = new QFileDialog(&panel_, ShapePanel::tr("Export CSV"), exportFolder_,
                                   ShapePanel::tr("CSV files (*.csv)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QStringLiteral("csv"));
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        try {
            panel_.exportCsv(path);
        } catch (const Error& error) {
            auto* box = new QMessageBox(QMessageBox::Warning, ShapePanel::tr("Export CSV"),
                                        QString::fromUtf8(error.what()), QMessageBox::Ok, &panel_);
            box->setTextFormat(Qt::PlainText);
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->open();
        }
    });
    dialog->open();
}

ShapePanel::ShapePanel(bool isLine, QWidget* parent)
    : MeasuringPanel(parent), parts_(std::make_unique<Parts>(*this, isLine))
{
    loop().clear = [this] { parts_->clear(); };
}

ShapePanel::~ShapePanel() = default;

void ShapePanel::viewChanged()
{
    Parts& parts = *parts_;
    parts.settings_->disconnect(&parts);
    if (parts.view_ != view()) {
        if (parts.view_) {
            parts.view_->disconnect(&parts);
            parts.view_->removeOverlay(&parts.tool);
        }
        parts.view_ = view();
        if (view()) {
            view()->addOverlay(&parts.tool);
            connect(view(), &ImageView::sliceChanged, &parts, [&parts] { parts.sliceChanged(); });
        }
    }
    if (view())
        parts.settings_ = view()->settings();
    connect(parts.settings_.get(), &DisplaySettings::changed, &parts, [&parts] { parts.replot_(); });
    parts.replot_();
}

QAction* ShapePanel::drawAction() const
{
    return parts_->tool.drawAction();
}

QAction* ShapePanel::exportAction() const
{
    return &parts_->exportAction;
}

void ShapePanel::setExportFolder(const QString& folder)
{
    parts_->exportFolder_ = folder;
}

void ShapePanel::setNote(const QString& note)
{
    parts_->note_->setText(note);
    parts_->note_->setVisible(!note.isEmpty());
}

Measurements ShapePanel::table() const
{
    return parts_->table;
}

void ShapePanel::exportCsv(const QString& path) const
{
    const auto failure = [&](Result code, const QString& cause) {
        return Error(code, tr("cannot write '%1': %2").arg(path, cause).toStdString());
    };
    if (parts_->table.rows() == 0)
        throw failure(Result::invalid_argument, tr("nothing has been measured"));
    // Saving would put a file in the place of a pipe or a device.
    if (const QFileInfo entry(path); entry.exists() && !entry.isFile())
        throw failure(Result::file_error, tr("it is not a regular file"));
    // Not PendingFile, which would bring libtiff into every host.
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(QByteArray::fromStdString(to_csv(parts_->table))) < 0 || !file.commit())
        throw failure(Result::file_error, file.errorString());
}

void ShapePanel::removeShape()
{
    parts_->tool.setShape({});
}

} // namespace kernlight
