// A growing stack and its timestamps. The header counts a frame only once all of it is in the file.
#pragma once

#include "periodic_flush.hpp"
#include "stack_layout.hpp"

#include <kernlight/recorder.hpp>
#include <kernlight/recording_place.hpp>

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

class RecordingFiles {
public:
    RecordingFiles(const std::string& utf8_path, const ImageDesc& frame, const RecorderOptions& options);

    /// After a failure the files are closed, and end with the frame before.
    void append(std::span<const std::byte> pixels, const FrameTimes& times);
    /// Waits until all is on the disk.
    void close();
    /// Call it last, also after a failure: it removes the files that are not to stay.
    void leave();

private:
    struct File {
        std::size_t index; ///< In the place.
        std::ofstream stream{};
        std::uint64_t whole_bytes = 0; ///< Up to the end of the latest frame.
    };

    void open(std::ios::openmode mode);
    void write(File& file, std::uint64_t offset, std::string_view bytes);
    void check(const File& file) const;
    void close_streams();
    /// Fails with the system's text, unless `failure` is 0.
    void check_flushed(int failure) const;
    void close_after_whole_frames();

    std::unique_ptr<StackLayout> layout_;
    RecordingPlace place_; ///< Before the streams, so that they are closed when it removes a draft.
    File stack_{0};
    File times_{1};
    bool keeps_empty_;
    bool timestamps_are_seconds_;
    double seconds_ = 0; ///< Of the latest frame. They never fall, though a camera's clock may.
    std::uint64_t frames_ = 0;
    std::optional<PeriodicFlush> flush_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::duration<double> unix_start_ = std::chrono::system_clock::now().time_since_epoch();
};

} // namespace kernlight::files
