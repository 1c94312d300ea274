// A growing stack and its timestamps. The header counts a frame only once all of it is in the file.
#pragma once

#include "periodic_flush.hpp"
#include "stack_layout.hpp"

#include <chrono>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>

namespace kernlight::files {

struct FrameTimes {
    std::uint64_t number = 0; ///< Among the frames that were offered.
    std::chrono::steady_clock::time_point offered{};
    double timestamp = 0;
};

inline std::filesystem::path timestamps_path_for(std::filesystem::path stack)
{
    return stack.replace_extension(".timestamps.csv");
}

class RecordingFiles {
public:
    RecordingFiles(const std::string& utf8_path, const ImageDesc& frame, bool replace);

    /// After a failure the files are closed, and end with the frame before.
    void append(std::span<const std::byte> pixels, const FrameTimes& times);
    /// Waits until all is on the disk.
    void close();

private:
    struct File {
        std::filesystem::path path;
        std::ofstream stream{};
        std::uint64_t whole_bytes = 0; ///< Up to the end of the latest frame.

        void write(std::uint64_t offset, std::string_view bytes);
        void check() const;
    };

    /// Fails with the system's text, unless `failure` is 0.
    void check_flushed(int failure) const;
    void close_after_whole_frames();

    File stack_;
    File times_;
    std::unique_ptr<StackLayout> layout_;
    std::uint64_t frames_ = 0;
    std::optional<PeriodicFlush> flush_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::duration<double> unix_start_ = std::chrono::system_clock::now().time_since_epoch();
};

} // namespace kernlight::files
