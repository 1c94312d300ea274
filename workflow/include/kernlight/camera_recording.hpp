// Files that grow by a camera's frame at a time: images as a stack, and tables as CSV. At any moment, and so
// after a crash or a full disk, they hold whole frames. An old file stays until the first of them is written.
// Paths are UTF-8, and everything throws Error.
#pragma once

#include <kernlight/abi/camera.hpp>
#include <kernlight/placed_table.hpp>
#include <kernlight/recorder.hpp>
#include <kernlight/recording_place.hpp>

#include <fstream>

namespace kernlight {

/// Refuses an output that the camera of this name, such as "camera:replay:run.tif", reads or would come to
/// read.
void refuse_input_of_camera(const std::string& name, const std::string& output);

/// Raw frames or results, in NAME.tif or NAME.npy. In NAME.timestamps.csv, `frame` is the camera's number,
/// and `seconds` and `timestamp` are FrameInfo::seconds. One thread at a time may add; any may ask for the
/// counts.
class ImageRecording {
public:
    /// The two files that a recording of this name writes.
    static std::vector<std::string> files_of(const std::string& path) { return Recorder::files_of(path); }

    /// Takes all the memory that it needs. Refuses files that exist, unless it may replace them.
    ImageRecording(const std::string& path, const Device& device, const ImageDesc& frame,
                   const std::string& camera_region, bool replace);

    /// As Recorder::add: it never waits, and gives false if it had to drop the frame.
    bool add(const Image& image, const FrameInfo& frame, const Queue& queue = {});
    /// As Recorder's. A caller that waits for room before each `add` drops nothing.
    bool wait_for_room(std::uint32_t timeout_ms) const { return recorder_.wait_for_room(timeout_ms); }
    RecorderCounts counts() const { return recorder_.counts(); }
    /// As Recorder::finish. A recording with no frame leaves no file.
    void finish(std::uint32_t timeout_ms = wait_forever) { recorder_.finish(timeout_ms); }

private:
    Recorder recorder_;
};

/// The table with the columns `frame` and `seconds` before its numbers. A plain one is `{.numbers = table}`.
PlacedTable with_frame_columns(PlacedTable table, const FrameInfo& frame);

/// The rows of each frame's table, in one CSV file. One thread at a time may use it.
class TableRecording {
public:
    /// Refuses a file that exists, unless it may replace it.
    TableRecording(const std::string& path, bool replace);

    /// Writes with_frame_columns of the table. Refuses one with other columns than the first. After a failure
    /// the file ends with the frame before.
    void add(PlacedTable table, const FrameInfo& frame);
    /// How many frames are in the file.
    std::uint64_t written() const { return written_; }
    /// Closes the file. A recording with no frame leaves none.
    void finish();

private:
    void open(std::ios::openmode mode);
    void check() const;
    [[noreturn]] void fail(const std::string& cause) const;

    files::RecordingPlace place_;
    std::ofstream file_;
    std::string heading_;
    std::uint64_t written_ = 0;
    std::uint64_t whole_bytes_ = 0;
};

} // namespace kernlight
