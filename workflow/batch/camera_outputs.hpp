// Where the results of a camera's frames go.
#pragma once

#include "results.hpp"

#include <kernlight/camera_recording.hpp>

namespace kernlight::workflow {

/// "1 frame", "2 frames"
inline std::string frames_text(std::uint64_t count)
{
    return std::to_string(count) + (count == 1 ? " frame" : " frames");
}

/// An output that each frame gives anew is recorded as it comes. State and projections over time are saved at
/// the end, as any image is, and so are the images of a run of one frame.
class CameraOutputs {
public:
    using Results = std::vector<Invocation::Output>;

    CameraOutputs(const BatchSetup& setup, const Plan& plan, BatchObserver& observer);

    /// Creates the files. Whether it fails or not, call `close` afterwards.
    void open();
    /// It waits for the disk, so that a frame is in all the outputs or in none.
    void add(const Results& results, const FrameInfo& frame);
    /// Saves what is due at the end, from the last frame's results. A run that has ended early replaces no
    /// file with them, and a note tells where they are instead.
    void save_last(const Results& results, bool is_partial);
    /// Completes all the recordings, and then throws the first failure.
    void close();
    /// For each recording: "'run.tif' has 100 frames".
    std::vector<std::string> contents() const;

private:
    struct Sink {
        std::string path;
        bool is_table = false;
        bool is_at_end = false;
        std::optional<ImageRecording> images;
        std::optional<TableRecording> rows;
        std::optional<ImageFile> last_image;
        std::optional<PendingFile> last_table;
    };

    void check_names() const;
    void create(std::size_t index);
    void create_beside_old_file(std::size_t index);
    PlacedTable read_table(const Results& results, std::size_t index) const;

    const BatchSetup& setup_;
    const Plan& plan_;
    BatchObserver& observer_;
    std::vector<Sink> sinks_;
    bool has_printed_ = false;
};

} // namespace kernlight::workflow
