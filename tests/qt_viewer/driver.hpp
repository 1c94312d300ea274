// Uses the viewer's window as a user does, with mouse and key events.
#pragma once

#include "examples/run.hpp"
#include "finished_picture.hpp"
#include "support/helpers.hpp"
#include "window/main_window.hpp"

#include <kernlight/qt/image_view.hpp>

#include <QTest>

class QMenu;

namespace kernlight::test {

using Pixels = std::vector<double>;

struct Driver {
    /// Keeps the settings in `folder`.
    Driver();

    /// With the words of a command line.
    void start(const std::vector<std::string>& words = {});
    /// The same, without waiting for a picture.
    void launch(const std::vector<std::string>& words);
    /// Until the chain has run, its frame is painted, and the window has the keys.
    void settle() const;
    /// Settles afterwards.
    void waitFor(const std::function<bool()>& condition) const;

    /// The one that is on the screen.
    template <class Widget = QWidget>
    Widget* find(const QString& name = {}) const
    {
        for (Widget* widget : window->findChildren<Widget*>(name))
            if (widget->isVisible())
                return widget;
        throw std::runtime_error("no widget '" + name.toStdString() + "' is on show");
    }
    /// Of a label or a field; empty if it is hidden.
    std::string text(const QString& name) const;

    void press(const QString& keys) const;
    /// Replaces a field's text, and gives the field.
    QWidget* typeWithoutEnter(const QString& name, const QString& text) const;
    /// Replaces a field's text, and presses Enter.
    void type(const QString& name, const QString& text) const;
    void click(const QString& name) const;
    void slide(const QString& name, Qt::Key key) const;
    /// The middle of that pixel of the image.
    void hoverOver(double x, double y) const;
    /// An entry of a combo box.
    void pick(const QString& name, const QString& entry) const;
    /// Such as {"File", "Open..."}.
    void menu(const QStringList& path) const;
    /// Types the name into Add Step, and requires the first entry to be of that group.
    void addStep(const QString& group, const QString& name);
    void drop(const std::vector<std::string>& paths) const;

    /// These answer the next dialogs in turn, and so come before what opens them.
    void answer(const std::function<void(QWidget& dialog)>& reply);
    void answerWithFile(const std::string& path);
    /// Requires the question to hold `words`.
    void answerWithButton(const QString& button, const QString& words);
    /// Types into the dialog's fields, and clicks those of its buttons whose text is empty. Then presses
    /// Enter.
    void answerWithForm(const QList<std::pair<QString, QString>>& entries);

    /// The stored values of the frame that is painted.
    Pixels shown(std::size_t channel = 0) const;
    /// On the screen, in the middle of that pixel of the image.
    QRgb colourAt(double x, double y) const;

    /// A 16-bit file. `value` gets x, y and the plane.
    std::string writeStack(const std::string& name, const StackDesc& desc,
                           const std::function<int(int, int, const PlaneIndex&)>& value) const;
    /// 40x20: 1000 on the left and 1100 on the right.
    std::string halves(const std::string& name = "in.tif") const;
    static Pixels halvesOf(double left, double right);
    static Pixels read(const std::string& path);
    static std::string contents(const std::string& path);

    TemporaryFolder folder;
    std::unique_ptr<viewer::MainWindow> window;

private:
    QTimer dialogWatch_;
    QList<std::function<void(QWidget&)>> replies_;
};

/// Whether `text` has `part`, with both in the message if not.
boost::test_tools::assertion_result has(const std::string& text, std::string_view part);

} // namespace kernlight::test
