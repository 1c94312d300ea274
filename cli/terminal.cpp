#include "terminal.hpp"

#include <kernlight/console.hpp>
#include <kernlight/printing.hpp>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace kernlight::cli {

namespace {

constexpr std::chrono::milliseconds drawing_interval(100);

std::atomic<int> pending_signal{0};
std::atomic<bool> is_interrupted{false};

extern "C" void remember_signal(int number)
{
    pending_signal = number;
    is_interrupted = true;
}

extern "C" void remember_first_signal(int number)
{
    remember_signal(number);
    std::signal(number, SIG_DFL);
}

void defer_interrupts()
{
#ifdef _WIN32
    constexpr int other_interrupt = SIGBREAK;
#else
    constexpr int other_interrupt = SIGTERM;
#endif
    for (const int number : {SIGINT, other_interrupt})
        if (std::signal(number, remember_first_signal) == SIG_IGN)
            std::signal(number, SIG_IGN);
    on_console_closed(remember_signal); // Both the system and the shell may tell of that.
}

} // namespace

void tell_failure(const std::exception& failure)
{
    std::cout.flush();
    std::cerr << "kernlight: " << failure.what() << '\n';
    // A shell stops its script only if the program died of the signal.
    if (const int number = pending_signal) {
#ifdef _WIN32
        end_at_once(static_cast<int>(0xC000013A)); // STATUS_CONTROL_C_EXIT
#endif
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

void check_all_succeeded(const BatchProgress& result)
{
    if (result.failed > 0)
        throw Error(Result::failed,
                    std::to_string(result.failed) + " of " + std::to_string(result.files) + " files failed");
}

Terminal::Terminal() : on_terminal_(isatty(2) != 0) {}

Terminal::~Terminal()
{
    show_printed();
    clear_bar();
}

void Terminal::show_printed()
try {
    constexpr std::uint32_t patience_ms = 1000;
    if (const std::string text = device_ ? read_printed(device_, patience_ms) : ""; !text.empty()) {
        clear_bar();
        std::cerr << text << (text.ends_with('\n') ? "" : "\n");
    }
} catch (const std::exception&) {
    return; // The text of a slow kernel comes later, and the batch reports a lost device.
}

const std::atomic<bool>& Terminal::interrupted()
{
    return is_interrupted;
}

void Terminal::progress(const BatchProgress& progress)
{
    show_printed();
    if (!start_) {
        defer_interrupts();
        start_ = Clock::now();
    } else if (on_terminal_) {
        draw_bar(progress);
    }
}

void Terminal::draw_bar(const BatchProgress& progress)
{
    constexpr std::size_t width = 30;
    const Clock::time_point now = Clock::now();
    const double done =
        (static_cast<double>(progress.ended) + progress.part) / static_cast<double>(progress.files);
    if (now < next_drawing_ || done >= 1)
        return;
    next_drawing_ = now + drawing_interval;

    std::string bar(static_cast<std::size_t>(done * width), '#');
    bar.resize(width, '.');
    std::string line = "[" + bar + "] " + std::to_string(static_cast<int>(100 * done)) + "%";
    if (progress.files > 1)
        line += "  " + std::to_string(progress.ended) + " of " + std::to_string(progress.files) + " files";
    const double seconds = std::chrono::duration<double>(now - *start_).count();
    const double worked = static_cast<double>(progress.ended - progress.skipped) + progress.part;
    const double left = static_cast<double>(progress.files - progress.ended) - progress.part;
    if (seconds > 2 && worked > 0)
        line += "  " + std::to_string(static_cast<long long>(seconds / worked * left) + 1) + " s left";
    draw_line(std::move(line));
}

void Terminal::camera_progress(const CameraProgress& progress)
{
    if (!std::cout) // The rows go nowhere, which main reports.
        is_interrupted = true;
    if (Clock::now() < next_drawing_)
        return;
    next_drawing_ = Clock::now() + drawing_interval;
    show_printed();
    if (on_terminal_)
        draw_line("frames: " + std::to_string(progress.frames) +
                  ", missing: " + std::to_string(progress.missing) + "  (Ctrl-C ends the run)");
}

void Terminal::draw_line(std::string line)
{
    line.resize(std::max(line.size(), drawn_), ' ');
    drawn_ = line.size();
    std::cerr << '\r' + line;
}

void Terminal::clear_bar()
{
    if (drawn_ > 0)
        std::cerr << '\r' + std::string(std::exchange(drawn_, 0), ' ') + '\r';
}

void Terminal::note(const std::string& text)
{
    clear_bar();
    std::cerr << "note: " + text + "\n";
}

void Terminal::compiler_warnings(const std::string& lines)
{
    std::cerr << lines << (lines.ends_with('\n') ? "" : "\n");
}

void Terminal::table_lines(const std::string& lines)
{
    clear_bar();
    std::cout << lines << std::flush;
}

void Terminal::file_failed(const std::string& file, const std::exception& failure)
{
    show_printed();
    clear_bar();
    std::cerr << "kernlight: " + file + ": " + failure.what() + "\n";
}

void Terminal::finished(const BatchProgress& result)
{
    show_printed();
    clear_bar();
    if (exits_on_success_ && result.failed == 0 && std::cout.flush() && std::fflush(nullptr) == 0)
        end_at_once(0);
}

void Terminal::ending_early(const std::exception& failure)
{
    show_printed();
    clear_bar();
    tell_failure(failure);
    end_at_once(failure_status);
}

} // namespace kernlight::cli
