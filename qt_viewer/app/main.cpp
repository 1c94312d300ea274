#include "window/each_frame.hpp"
#include "window/main_window.hpp"

#include <kernlight/console.hpp>
#include <kernlight/fallback_note.hpp>
#include <kernlight/prefer_discrete_gpu.hpp>
#include <kernlight/support/gl_device.hpp>

#include <QApplication>
#include <QDeadlineTimer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QStatusBar>

#include <boost/nowide/args.hpp>

#include <atomic>
#include <iostream>
#include <sstream>

#ifdef _WIN32
#include <windows.h>
#endif

using namespace kernlight;
using namespace kernlight::viewer;

namespace {

#ifdef _WIN32
constexpr char noDisplay[] = "there is no display with OpenGL 3.3: install the graphics card's driver";
#else
constexpr char noDisplay[] =
    "there is no display with OpenGL 3.3: without a screen, start the viewer with `xvfb-run -a`";
#endif

bool errorsAreSeen = true;

/// Started from Windows' Explorer, the viewer has nowhere to print.
void tellWhyItEnds(const std::string& text)
{
    if (errorsAreSeen)
        std::cerr << text;
#ifdef _WIN32
    else
        MessageBoxW(nullptr, QString::fromStdString(text).toStdWString().c_str(), L"Kernlight", MB_ICONERROR);
#endif
}

std::variant<Options, int> readCommandLine(int argc, char** argv)
{
    const boost::nowide::args asUtf8(argc, argv);
    std::ostringstream mistakes;
    auto parsed = parseOptions(argc, argv, mistakes);
    if (!mistakes.view().empty())
        tellWhyItEnds(mistakes.str());
    return parsed;
}

/// Where there is no display Qt would abort, and blame its installation.
void printQtMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text)
{
    static std::atomic<bool> lacksDisplay = false;
    if (text.contains("could not connect to display"))
        lacksDisplay = true;
    const bool misleads = lacksDisplay && text.contains("platform plugin");
    const std::string line = "kernlight-viewer: " + (misleads ? noDisplay : text.toStdString()) + '\n';
    if (type == QtFatalMsg) {
        tellWhyItEnds(line);
        end_at_once(1);
    }
    if (!misleads)
        std::cerr << line;
}

/// Devices are opened on another thread, where "gl" could not find the one behind the display.
std::string chooseDevice(const std::string& selector)
{
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (QGuiApplication::platformName() == "offscreen" || !context.create() || !context.makeCurrent(&surface))
        throw Error(Result::no_gl_context, noDisplay);
    std::string wanted = selector.empty() ? qEnvironmentVariable("KERNLIGHT_DEVICE").toStdString() : selector;
    if (!wanted.empty() && wanted != "gl")
        return wanted;
    for (const Backend& backend : runtime().backends())
        if (const std::optional<std::uint32_t> index = support::find_sharing_device(backend))
            return backend.name() + ':' + std::to_string(*index);
    return "best";
}

void mentionFallback(const QMainWindow& window)
{
    for (const Backend& backend : runtime().backends()) {
        for (const DeviceInfo& device : backend.devices()) {
            if (const std::string note = fallback_note(device); !note.empty()) {
                std::cerr << "note: " << note << '\n';
                return window.statusBar()->showMessage(QString::fromStdString(note), 20'000);
            }
        }
    }
}

} // namespace

int main(int argc, char** argv)
try {
    errorsAreSeen = use_utf8_console();
    const auto parsed = readCommandLine(argc, argv);
    if (const int* status = std::get_if<int>(&parsed))
        return *status;
    Options options = std::get<Options>(parsed);

#ifdef __MINGW32__
    // MinGW frees a thread's variables before it runs their destructors, and Qt's for this would then crash.
    qputenv("QT_ENABLE_REGEXP_JIT", "0");
#endif
    qInstallMessageHandler(printQtMessage);
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    const QApplication application(argc, argv);

    QApplication::setCursorFlashTime(0); // Each blink would compose the whole window again.
    const bool isChosen = !options.device.empty() || !qEnvironmentVariableIsEmpty("KERNLIGHT_DEVICE");
    options.device = chooseDevice(options.device);
    MainWindow window(options);
    if (!isChosen)
        mentionFallback(window);
    window.show();
    window.start();
    if (options.screenshot.empty()) {
        const int status = QApplication::exec();
        // The time for a camera to stop.
        handleEventsUntil([&, end = QDeadlineTimer(1000)] { return window.isSettled() || end.hasExpired(); });
        if (!window.isSettled())
            end_at_once(status); // All is saved, and a driver that is stuck in a kernel would never let go.
        return status;
    }
    std::cout << window.saveScreenshot(QString::fromStdString(options.screenshot)).toStdString() << '\n';
} catch (const std::exception& error) {
    tellWhyItEnds(std::string("kernlight-viewer: ") + error.what() + '\n');
    return 1;
}
