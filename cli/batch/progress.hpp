// What a command over many files tells on standard error, and how the user stops it.
#pragma once

#include <kernlight/abi/object.hpp>

#include <chrono>
#include <exception>
#include <string>

namespace kernlight::cli {

inline constexpr int failure_status = 1;

/// From now on the first Ctrl-C or SIGTERM only makes check_interrupt throw. A second one ends the program.
void defer_interrupts();
void check_interrupt();
/// Whether the device is lost, or still busy with a kernel that took too long.
bool stops_the_device(Result code);
/// Its text without the library's advice to recover the device, which is for programs.
std::string without_cure(const std::exception& failure);
/// Whether the files after this failure cannot succeed either.
bool ends_everything(const std::exception& failure);
/// Tells the failure. If a signal came, it ends the program by that.
void tell_failure(const std::exception& failure);
/// Tells it and ends the program. It waits for no thread and runs no exit
/// handler, since a kernel may still be running, and a driver would wait for it.
[[noreturn]] void leave_at_once(const std::exception& failure);

/// Counts files and, on a terminal, draws a bar.
class Progress {
public:
    explicit Progress(std::size_t files);
    Progress(const Progress&) = delete;
    ~Progress() { clear(); }

    /// The part of the current file that is done, from 0 to 1.
    void advance(double part);
    void succeed();
    void skip();
    /// Tells it, and goes on.
    void fail(const std::string& file, const std::exception& failure);
    void note(const std::string& text);
    /// Takes the bar away, before other text is printed.
    void clear();
    /// Throws if a file failed.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    const std::size_t files_;
    const bool on_terminal_;
    const Clock::time_point start_ = Clock::now();
    Clock::time_point next_drawing_ = start_;
    std::size_t ended_ = 0;
    std::size_t skipped_ = 0;
    std::size_t failed_ = 0;
    std::size_t drawn_ = 0; ///< Characters.
};

} // namespace kernlight::cli
