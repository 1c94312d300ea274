// Appends frames to an NPY or TIFF stack in the background; docs/files.md describes the files.
#pragma once

#include <kernlight/kernlight.hpp>

#include <memory>
#include <span>

namespace kernlight {

namespace files {
class FrameRing;
}

struct RecorderOptions {
    /// Whose images it can take. The buffers are then pinned.
    Device device{};
    /// How many frames can wait for the disk, up to 65,536. Zero is 256 MiB of them, but from 4 to 256.
    std::uint32_t buffers = 0;
    /// A recording of that name is replaced once the first frame is written. Otherwise it is refused.
    bool replace = false;
    /// Otherwise a recording that is finished with no frame leaves no file.
    bool keeps_empty = true;
    /// As StackDesc::camera_region. A TIFF holds it, if it is printable ASCII with no backslash.
    std::string camera_region{};
    /// The timestamps are the seconds at which the frames were taken. The column `seconds` then has those,
    /// and not the times at which the frames were offered.
    bool timestamps_are_seconds = false;
};

/// Each frame that was offered is in one of these.
struct RecorderCounts {
    std::uint64_t written = 0; ///< In the file, whatever becomes of the process.
    std::uint64_t waiting = 0;
    std::uint64_t dropped = 0; ///< For want of a buffer, or because writing failed.
};

/// Every method is thread-safe. Once writing has failed, `add` and `finish` throw that Error.
class Recorder {
public:
    /// The stack and its timestamps.
    static std::vector<std::string> files_of(const std::string& utf8_path);
    /// The file of times that has the stack's name, or nothing. NAME.ome.tif also has that of NAME.
    static std::string times_beside(const std::string& utf8_path);
    /// Of the stacks that have this name with any extension, the one that was recorded with the file of
    /// times. Empty if there is none.
    static std::string owner_of_times(const std::string& utf8_path);
    /// True of a recorded TIFF, and of an NPY that was recorded with the file of times beside it. False of a
    /// converted copy.
    static bool is_recording(const std::string& utf8_path);
    /// True of a CSV file with the rows of a camera's frames, which starts with `frame` and `seconds`.
    static bool is_recorded_table(const std::string& utf8_path);
    /// Why no ordinary file may replace this one, if it is a recording, the copy that stands in for one, its
    /// times or a recorded table. Otherwise empty.
    static std::string why_irreplaceable(const std::string& utf8_path);
    /// Stacks whose names differ only in the extension have one file for their times, so the constructor
    /// refuses a new one beside another. This does the same, for a program that asks before it replaces.
    static void refuse_times_of_another_stack(const std::string& utf8_path);

    /// Creates NAME.npy or NAME.tif, as the path says, and NAME.timestamps.csv, and takes all the memory that
    /// it needs.
    Recorder(const std::string& utf8_path, Format format, const Extent& frame,
             const RecorderOptions& options = {});
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    /// Waits for the frames to be written, unless `finish` was called. Only `finish` reports a failure.
    ~Recorder();

    /// Copies a frame, and never waits: with no buffer free it drops the frame, and gives false. `timestamp`
    /// is the caller's own, in any unit. `row_pitch` is the bytes from a row to the next, or 0 for a packed
    /// frame of exactly that size; if it is negative, the bottom row comes first. `pixels` end with the last
    /// pixel, or with its row's padding.
    bool add(std::span<const std::byte> pixels, double timestamp = 0, std::int64_t row_pitch = 0);
    /// The same for an image as the queue's earlier work leaves it. Later work on that queue may change it.
    bool add(const Image& image, double timestamp = 0, const Queue& queue = {});
    /// For a caller that would rather wait than drop a frame. False if no buffer came free in time.
    bool wait_for_room(std::uint32_t timeout_ms) const;
    /// What the timestamps call the next frame, such as the camera's number. Later ones count on from it.
    void set_next_number(std::uint64_t number);

    RecorderCounts counts() const;
    /// Takes no more frames, and waits until the files are complete, on the disk and closed. After
    /// Result::timeout the writing goes on, and it can be called again.
    void finish(std::uint32_t timeout_ms = wait_forever);

private:
    std::shared_ptr<files::FrameRing> ring_;
};

} // namespace kernlight
