#include "main_window.hpp"

#include <QApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#include <iostream>

using namespace kernlight;
using namespace kernlight::viewer;

namespace {

/// Where there is no display Qt would abort, which is no way to report a failure.
void printQtMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text)
{
    std::cerr << "kernlight-viewer: " << text.toStdString() << '\n';
    if (type == QtFatalMsg)
        std::_Exit(1);
}

/// Opens the device with a GL context current, so that "gl" finds the one behind the display.
Device openDevice(const std::string& selector)
{
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (QGuiApplication::platformName() == "offscreen" || !context.create() || !context.makeCurrent(&surface))
        throw Error(
            Result::no_gl_context,
            "there is no display with OpenGL 3.3: without a screen, start the viewer with `xvfb-run -a`");
    return open_device(selector.empty() && qEnvironmentVariableIsEmpty("KERNLIGHT_DEVICE") ? "gl" : selector);
}

} // namespace

int main(int argc, char** argv)
try {
    const auto parsed = parseOptions(argc, argv);
    if (const int* status = std::get_if<int>(&parsed))
        return *status;
    const Options& options = std::get<Options>(parsed);

    qInstallMessageHandler(printQtMessage);
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    const QApplication application(argc, argv);

    MainWindow window(openDevice(options.device), options);
    window.show();
    if (options.screenshot.empty())
        return QApplication::exec();
    std::cout << window.saveScreenshot(QString::fromStdString(options.screenshot)).toStdString() << '\n';
} catch (const std::exception& error) {
    std::cerr << "kernlight-viewer: " << error.what() << '\n';
    return 1;
}
