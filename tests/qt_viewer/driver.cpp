#include "driver.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QTreeWidget>

namespace kernlight::test {

namespace {

constexpr int patienceMs = 120'000;

QString plain(QString text)
{
    return text.remove('&');
}

/// Gives the keys back to the window, as a window manager would; Xvfb has none. Qt's own wait will not do:
/// it is content with a list or dialog of the window, which keeps the keys for 100 ms after it has closed.
void activate(QWidget* window)
{
    const auto hasKeys = [window] {
        QGuiApplication::sync(); // So that no change of focus is still on its way.
        if (QGuiApplication::focusWindow() == window->windowHandle() &&
            QApplication::activeWindow() == window)
            return true;
        window->activateWindow();
        return false;
    };
    BOOST_TEST_REQUIRE(QTest::qWaitFor(hasKeys, patienceMs));
}

/// Until then, the view's zoom, slice and places are those of the frame before.
bool hasPaintedNewest(const ImageView& view)
{
    return !view.isVisible() || view.frame().number == view.source()->latest().number ||
           (!view.errorText().isEmpty() && !isWaitingForDevice(view));
}

} // namespace

boost::test_tools::assertion_result has(const std::string& text, std::string_view part)
{
    boost::test_tools::assertion_result result(text.find(part) != std::string::npos);
    result.message() << "'" << part << "' is not in '" << text << "'";
    return result;
}

Driver::Driver()
{
    for (const QSettings::Format format : {QSettings::IniFormat, QSettings::NativeFormat})
        QSettings::setPath(format, QSettings::UserScope, viewer::qt(folder.path("settings")));
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QObject::connect(&dialogWatch_, &QTimer::timeout, [this] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || dialog->inherits("QProgressDialog") || dialog->property("answered").toBool())
            return;
        dialog->setProperty("answered", true);
        if (auto* reused = qobject_cast<QDialog*>(dialog))
            QObject::connect(reused, &QDialog::finished, reused,
                             [reused] { reused->setProperty("answered", false); });
        if (replies_.isEmpty()) {
            BOOST_ERROR("an unexpected dialog: " << dialog->property("text").toString().toStdString());
            for (QWidget* each = dialog; qobject_cast<QDialog*>(each); each = each->parentWidget())
                each->close();
        } else {
            // From an event of its own, since a timer is silent while it is being handled.
            QTimer::singleShot(0, dialog, [dialog, reply = replies_.takeFirst()] { reply(*dialog); });
        }
    });
    dialogWatch_.start(10);
}

void Driver::start(const std::vector<std::string>& words)
{
    launch(words);
    waitFor([this] { return !window->workbench().report().shown.isEmpty(); });
}

void Driver::launch(const std::vector<std::string>& words)
{
    const std::string selector = device().info().selector;
    std::vector<const char*> arguments{"kernlight-viewer"};
    for (const std::string& word : words)
        arguments.push_back(word.c_str());
    auto options =
        std::get<viewer::Options>(viewer::parseOptions(static_cast<int>(arguments.size()), arguments.data()));
    options.device = options.device.empty() ? selector : options.device;
    window.reset();
    window = std::make_unique<viewer::MainWindow>(options);
    window->show();
    activate(window.get());
    window->start();
}

void Driver::settle() const
{
    // A stream never settles.
    const auto isPlaying = [this] {
        return std::ranges::any_of(window->findChildren<QAction*>(),
                                   [](const QAction* action) { return action->text() == "&Pause"; });
    };
    const auto isQuiet = [&] {
        return replies_.isEmpty() && !QApplication::activeModalWidget() &&
               (isPlaying() || (window->isSettled() && hasPaintedNewest(*window->findChild<ImageView*>())));
    };
    // The events that follow the last report may start more work.
    do {
        QApplication::processEvents();
        BOOST_TEST_REQUIRE(QTest::qWaitFor(isQuiet, patienceMs));
        if (window->isVisible())
            activate(window.get());
        QApplication::processEvents();
    } while (!isQuiet());
}

void Driver::waitFor(const std::function<bool()>& condition) const
{
    BOOST_TEST_REQUIRE(QTest::qWaitFor(condition, patienceMs), text("problem"));
    settle();
}

std::string Driver::text(const QString& name) const
{
    for (const QWidget* widget : window->findChildren<QWidget*>(name))
        if (widget->isVisible())
            return widget->property("text").toString().toStdString();
    return {};
}

void Driver::press(const QString& keys) const
{
    activate(window.get());
    QTest::keySequence(window->windowHandle(), QKeySequence(keys));
    settle();
}

QWidget* Driver::typeWithoutEnter(const QString& name, const QString& text) const
{
    QWidget* field = find(name);
    field->setFocus();
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClick(field, Qt::Key_Backspace);
    QTest::keyClicks(field, text);
    return field;
}

void Driver::type(const QString& name, const QString& text) const
{
    QTest::keyClick(typeWithoutEnter(name, text), Qt::Key_Return);
    settle();
}

void Driver::click(const QString& name) const
{
    auto* widget = find<QAbstractButton>(name);
    QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
    settle();
}

void Driver::slide(const QString& name, Qt::Key key) const
{
    QTest::keyClick(find<QAbstractSlider>(name), key);
    settle();
}

void Driver::hoverOver(double x, double y) const
{
    auto* view = find<ImageView>();
    QTest::mouseMove(window->windowHandle(),
                     view->mapTo(window.get(), view->mapFromImage({x + 0.5, y + 0.5}).toPoint()));
}

void Driver::pick(const QString& name, const QString& entry) const
{
    auto* box = find<QComboBox>(name);
    const int index = box->findText(entry);
    BOOST_TEST_REQUIRE(index >= 0, entry.toStdString());
    box->setFocus();
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(index, 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    settle();
}

void Driver::menu(const QStringList& path) const
{
    activate(window.get());
    QWidget* open = window->menuBar();
    for (const QString& entry : path) {
        QAction* action = nullptr;
        const auto isThere = [&] {
            for (QAction* each : open->actions())
                action = !action && plain(each->text()).startsWith(entry) ? each : action;
            return action && open->isVisible();
        };
        BOOST_TEST_REQUIRE(QTest::qWaitFor(isThere, patienceMs), entry.toStdString());
        auto* popup = qobject_cast<QMenu*>(open);
        QMenu* next = action->menu();
        const QRect place = popup ? popup->actionGeometry(action) : window->menuBar()->actionGeometry(action);
        QTest::mouseClick(open, Qt::LeftButton, {}, place.center());
        open = next;
    }
    settle();
}

void Driver::addStep(const QString& group, const QString& name)
{
    answer([=](QWidget& dialog) {
        const auto* list = dialog.findChild<QTreeWidget*>();
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), name);
        BOOST_TEST_REQUIRE(QTest::qWaitFor([list] { return list->currentItem() != nullptr; }, patienceMs));
        BOOST_TEST((list->currentItem()->text(1) == group), name.toStdString());
        QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
    });
    press("Ctrl+L");
}

void Driver::drop(const std::vector<std::string>& paths) const
{
    QList<QUrl> urls;
    for (const std::string& path : paths)
        urls << QUrl::fromLocalFile(viewer::qt(path));
    QMimeData data;
    data.setUrls(urls);
    const QPoint middle = window->rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &enter);
    QDropEvent release(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &release);
    settle();
}

void Driver::answer(const std::function<void(QWidget&)>& reply)
{
    replies_ << reply;
}

void Driver::answerWithFile(const std::string& path)
{
    answer([path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        BOOST_TEST_REQUIRE(name);
        // Typing would do this, and a file that is selected counts for more than the name.
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
        name->setText(viewer::qt(path)); // QTest types only ASCII.
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void Driver::answerWithButton(const QString& button, const QString& words)
{
    answer([=](QWidget& dialog) {
        const auto& box = dynamic_cast<QMessageBox&>(dialog);
        BOOST_TEST(has(box.text().toStdString(), words.toStdString()));
        BOOST_TEST((box.textFormat() == Qt::PlainText));
        for (QAbstractButton* each : box.buttons())
            if (plain(each->text()).startsWith(button))
                return QTest::mouseClick(each, Qt::LeftButton);
        BOOST_ERROR("no button " << button.toStdString());
        dialog.close();
    });
}

void Driver::answerWithForm(const QList<std::pair<QString, QString>>& entries)
{
    answer([=](QWidget& dialog) {
        for (const auto& [name, text] : entries) {
            auto* widget = dialog.findChild<QWidget*>(name);
            BOOST_TEST_REQUIRE(widget, name.toStdString());
            if (text.isEmpty()) {
                QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
            } else {
                QTest::keySequence(widget, QKeySequence::SelectAll);
                QTest::keyClicks(widget, text);
            }
        }
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
}

Pixels Driver::shown(std::size_t channel) const
{
    auto* view = window->findChild<ImageView*>();
    finishedPicture(*view);
    return view->frame() ? view->frame().images.at(channel).download<double>() : Pixels();
}

QRgb Driver::colourAt(double x, double y) const
{
    auto* view = find<ImageView>();
    const QImage picture = finishedPicture(*view);
    return picture.pixel(view->mapFromImage({x + 0.5, y + 0.5}).toPoint());
}

std::string Driver::writeStack(const std::string& name, const StackDesc& desc,
                               const std::function<int(int, int, const PlaneIndex&)>& value) const
{
    StackWriter writer(folder.path(name), desc);
    for (std::int64_t plane = 0; plane < desc.planes(); ++plane) {
        std::vector<std::uint16_t> pixels;
        for (int y = 0; y < desc.extent.height; ++y)
            for (int x = 0; x < desc.extent.width; ++x)
                pixels.push_back(static_cast<std::uint16_t>(value(x, y, desc.plane(plane))));
        writer.write(std::as_bytes(std::span(pixels)));
    }
    writer.commit();
    return folder.path(name);
}

std::string Driver::halves(const std::string& name) const
{
    return writeStack(name, {Format::r16, {40, 20}},
                      [](int x, int, const PlaneIndex&) { return x < 20 ? 1000 : 1100; });
}

Pixels Driver::halvesOf(double left, double right)
{
    Pixels pixels(800);
    for (std::size_t index = 0; index < pixels.size(); ++index)
        pixels[index] = index % 40 < 20 ? left : right;
    return pixels;
}

Pixels Driver::read(const std::string& path)
{
    return to_device(device(), read_image(path)).download<double>();
}

std::string Driver::contents(const std::string& path)
{
    return viewer::readSource(viewer::qt(path)).value_or(QByteArray()).toStdString();
}

} // namespace kernlight::test
