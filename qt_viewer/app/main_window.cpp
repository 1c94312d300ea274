#include "main_window.hpp"

#include <QApplication>
#include <QDockWidget>
#include <QFileInfo>
#include <QLabel>
#include <QMessageBox>
#include <QSaveFile>
#include <QScrollBar>
#include <QSlider>
#include <QStatusBar>
#include <QToolBar>

namespace kernlight::viewer {

namespace {

constexpr int frameMilliseconds = 16;

QLabel* plainLabel(const QString& text = {})
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setContentsMargins(6, 0, 6, 0);
    label->setText(text);
    return label;
}

/// A label that gives way in a narrow window, and then tells the rest in its tool tip.
void setLongText(QLabel* label, const QString& text)
{
    label->setMinimumWidth(1);
    label->setText(text);
    label->setToolTip(Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal));
}

QString fileName(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path)).fileName();
}

} // namespace

MainWindow::MainWindow(const Device& device, const Options& options)
    : source_(device, options), view_(new ImageView(this)), levelsButton_(new QToolButton(this))
{
    deviceText_ = QString("%1 (%2)").arg(device.info().selector, device.info().name);
    QStringList title{source_.isSimulated() ? tr("Simulated camera") : fileName(options.file),
                      fileName(options.kernel), "Kernlight"};
    title.removeAll(QString());
    setWindowTitle(title.join(" - "));
    setCentralWidget(view_);
    setContextMenuPolicy(Qt::NoContextMenu);
    resize(1100, 760);

    const Image image = source_.frame(0);
    view_->source()->submitConstant({image});
    view_->source()->flush(60'000);
    if (image.extent().depth > 1)
        addSlider(image.extent().depth);
    if (const std::string tables = source_.tables(); !tables.empty())
        addTables(tables);
    addStatus(image.info());
    adjustLevels();

    if (source_.isSimulated()) {
        connect(&nextFrame_, &QTimer::timeout, this, [this] { guarded(&MainWindow::showNextFrame); });
        clock_.start();
        nextFrame_.start(frameMilliseconds);
    }
}

void MainWindow::addSlider(qint64 slices)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, static_cast<int>(slices - 1));
    const auto caption = [slices](qint64 slice) { return tr("Slice %1 of %2").arg(slice + 1).arg(slices); };
    QLabel* label = plainLabel(caption(slices - 1));
    label->setMinimumWidth(label->sizeHint().width());
    const auto choose = [this, label, caption](int slice) {
        view_->setSlice(slice);
        label->setText(caption(slice));
    };
    connect(slider, &QSlider::valueChanged, this, choose);
    slider->setValue(static_cast<int>(slices / 2));

    auto* bar = new QToolBar(this);
    bar->setMovable(false);
    bar->addWidget(slider);
    bar->addWidget(label);
    addToolBar(Qt::BottomToolBarArea, bar);
    slider->setFocus();
}

void MainWindow::addTables(const std::string& text)
{
    auto* dock = new QDockWidget(tr("Tables"), this);
    dock->setFeatures(QDockWidget::DockWidgetMovable);
    tables_ = new QPlainTextEdit(QString::fromStdString(text), dock);
    tables_->setReadOnly(true);
    dock->setWidget(tables_);
    addDockWidget(Qt::BottomDockWidgetArea, dock);
}

void MainWindow::addStatus(const ImageInfo& image)
{
    if (source_.isSimulated())
        statusBar()->addWidget(plainLabel(tr("Simulated camera")));
    statusBar()->addWidget(
        plainLabel(QString::fromStdString(to_string(image.extent) + " " + traits(image.format).name)));
    levelsButton_->setAutoRaise(true);
    levelsButton_->setShortcut(Qt::Key_A);
    levelsButton_->setToolTip(tr("Set the levels from the picture on show (A)"));
    connect(levelsButton_, &QToolButton::clicked, this, [this] { guarded(&MainWindow::adjustLevels); });
    statusBar()->addWidget(levelsButton_);

    QLabel* device = plainLabel();
    setLongText(device, deviceText_);
    statusBar()->addWidget(device);
    QLabel* interop = plainLabel();
    statusBar()->addWidget(interop, 1);
    connect(view_, &ImageView::interopChanged, interop,
            [this, interop] { setLongText(interop, interopText()); });
}

QString MainWindow::interopText() const
{
    return view_->isShared() ? "shared" : "staged: " + view_->stagingReason();
}

void MainWindow::adjustLevels()
{
    const Levels levels = automaticLevels(view_->source()->latest().image().slice(view_->slice()));
    view_->settings()->setLevels(levels);
    levelsButton_->setText(tr("levels %1 to %2").arg(levels.low, 0, 'g', 5).arg(levels.high, 0, 'g', 5));
}

void MainWindow::showNextFrame()
{
    view_->source()->submit(source_.frame(static_cast<double>(clock_.elapsed()) / 1000));
    if (!tables_)
        return;
    const int line = tables_->verticalScrollBar()->value();
    tables_->setPlainText(QString::fromStdString(source_.tables()));
    tables_->verticalScrollBar()->setValue(line);
}

void MainWindow::guarded(void (MainWindow::*action)())
try {
    (this->*action)();
} catch (const Error& error) {
    nextFrame_.stop();
    auto* box = new QMessageBox(QMessageBox::Critical, "Kernlight", error.what(), QMessageBox::Ok, this);
    box->setTextFormat(Qt::PlainText);
    box->open();
}

QString MainWindow::saveScreenshot(const QString& path)
{
    nextFrame_.stop();
    // The first grab draws the picture, which the status bar hears of from the event loop.
    grab();
    QApplication::processEvents();
    const QPixmap picture = grab();
    if (!view_->errorText().isEmpty())
        throw Error(Result::failed, view_->errorText().toStdString());
    if (!view_->isShared() && view_->stagingReason().isEmpty())
        throw Error(Result::failed, "the window was never drawn");

    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !picture.save(&file, "PNG") || !file.commit())
        throw Error(Result::file_error,
                    QString("cannot write '%1': %2").arg(path, file.errorString()).toStdString());
    return deviceText_ + ": " + interopText();
}

} // namespace kernlight::viewer
