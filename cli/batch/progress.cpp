#include "progress.hpp"

#include <kernlight/cpp/handle.hpp>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace kernlight::cli {

namespace {

std::atomic<int> pending_signal{0};

extern "C" void remember_signal(int number)
{
    pending_signal = number;
    std::signal(number, SIG_DFL);
}

} // namespace

void defer_interrupts()
{
    for (const int number : {SIGINT, SIGTERM})
        if (std::signal(number, remember_signal) == SIG_IGN)
            std::signal(number, SIG_IGN);
}

void check_interrupt()
{
    if (pending_signal != 0)
        throw Error(Result::failed,
                    "interrupted: finished files are whole, and --skip-done goes on from them");
}

bool stops_the_device(Result code)
{
    return code == Result::timeout || loses_device(code);
}

std::string without_cure(const std::exception& failure)
{
    const std::string text = failure.what();
    return text.substr(0, text.rfind(". Recover the device"));
}

bool ends_everything(const std::exception& failure)
{
    const auto* own = dynamic_cast<const Error*>(&failure);
    const Result code = own ? own->code() : Result::failed;
    return pending_signal != 0 || stops_the_device(code) || code == Result::compile_error;
}

void tell_failure(const std::exception& failure)
{
    std::cout.flush();
    std::cerr << "kernlight: " << without_cure(failure) << '\n';
    // A shell stops its script only if the program died of the signal.
    if (const int number = pending_signal) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

void leave_at_once(const std::exception& failure)
{
    tell_failure(failure);
    std::_Exit(failure_status);
}

Progress::Progress(std::size_t files) : files_(files), on_terminal_(isatty(2) != 0) {}

void Progress::advance(double part)
{
    constexpr std::size_t width = 30;
    const Clock::time_point now = Clock::now();
    const double done = (static_cast<double>(ended_) + part) / static_cast<double>(files_);
    if (!on_terminal_ || now < next_drawing_ || done >= 1)
        return;
    next_drawing_ = now + std::chrono::milliseconds(100);

    std::string bar(static_cast<std::size_t>(done * width), '#');
    bar.resize(width, '.');
    std::string line = "[" + bar + "] " + std::to_string(static_cast<int>(100 * done)) + "%";
    if (files_ > 1)
        line += "  " + std::to_string(ended_) + " of " + std::to_string(files_) + " files";
    const double seconds = std::chrono::duration<double>(now - start_).count();
    const double worked = static_cast<double>(ended_ - skipped_) + part;
    const double left = static_cast<double>(files_ - ended_) - part;
    if (seconds > 2 && worked > 0)
        line += "  " + std::to_string(static_cast<long long>(seconds / worked * left) + 1) + " s left";
    line.resize(std::max(line.size(), drawn_), ' ');
    drawn_ = line.size();
    std::cerr << '\r' + line;
}

void Progress::succeed()
{
    ++ended_;
    advance(0);
}

void Progress::skip()
{
    ++skipped_;
    succeed();
}

void Progress::fail(const std::string& file, const std::exception& failure)
{
    clear();
    std::cerr << "kernlight: " + file + ": " + failure.what() + "\n";
    ++failed_;
    ++ended_;
}

void Progress::note(const std::string& text)
{
    clear();
    std::cerr << "note: " + text + "\n";
}

void Progress::clear()
{
    if (drawn_ > 0)
        std::cerr << '\r' + std::string(std::exchange(drawn_, 0), ' ') + '\r';
}

void Progress::finish()
{
    const std::string of_all = " of " + std::to_string(files_) + " files";
    clear();
    if (skipped_ > 0)
        note("skipped " + std::to_string(skipped_) + of_all +
             ", whose outputs are newer than their inputs; options and parameters are not compared");
    if (failed_ > 0)
        throw Error(Result::failed, std::to_string(failed_) + of_all + " failed");
}

} // namespace kernlight::cli
