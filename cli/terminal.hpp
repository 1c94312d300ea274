// What a command over many files prints, and how the user stops it.
#pragma once

#include <kernlight/batch.hpp>

#include <chrono>

namespace kernlight::cli {

inline constexpr int failure_status = 1;

/// Prints the failure. If a signal came, it ends the program by that signal.
void tell_failure(const std::exception& failure);
/// Throws if a file failed.
void check_all_succeeded(const BatchProgress& result);

/// Prints tables on standard output, and all else on standard error, with a bar if that is a terminal.
class Terminal final : public BatchObserver {
public:
    Terminal();
    Terminal(const Terminal&) = delete;
    ~Terminal() override;

    /// Set by the first Ctrl-C or SIGTERM once the batch has files to tidy up. A second one ends the program.
    static const std::atomic<bool>& interrupted();

    void progress(const BatchProgress& progress) override;
    void camera_progress(const CameraProgress& progress) override;
    void note(const std::string& text) override;
    void compiler_warnings(const std::string& lines) override;
    void table_lines(const std::string& lines) override;
    void file_failed(const std::string& file, const std::exception& failure) override;
    /// Ends the program with no exit handler, since a kernel may still be running, and a driver would wait
    /// for it.
    [[noreturn]] void ending_early(const std::exception& failure) override;
    void finished(const BatchProgress& result) override;

    /// Makes `finished` end the program if no file failed. The system releases a GPU sooner than its driver
    /// does.
    void exit_on_success() { exits_on_success_ = true; }
    /// From now on it passes on what the kernels of that device write with printf.
    void listen_to(const Device& device) { device_ = device; }

private:
    using Clock = std::chrono::steady_clock;

    void draw_bar(const BatchProgress& progress);
    void draw_line(std::string line);
    void clear_bar();
    void show_printed();

    const bool on_terminal_;
    Device device_;
    bool exits_on_success_ = false;
    std::optional<Clock::time_point> start_;
    Clock::time_point next_drawing_;
    std::size_t drawn_ = 0; ///< Characters.
};

} // namespace kernlight::cli
