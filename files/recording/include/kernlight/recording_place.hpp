// Where the files of a recording are written, so that an old one is not lost for nothing.
#pragma once

#include <kernlight/kernlight.hpp>

#include <filesystem>
#include <thread>

namespace kernlight::files {

/// Throws "cannot record to 'PATH': CAUSE".
[[noreturn]] void refuse_recording(const std::string& utf8_path, const std::string& cause,
                                   Result code = Result::file_error);

/// Files that belong together. If any of them exists, all are written as drafts, and the old ones stay as
/// they are until `take_names`. One thread at a time may use it.
class RecordingPlace {
public:
    /// Refuses files that exist, unless it may and can replace them. It creates none.
    RecordingPlace(const std::vector<std::string>& utf8_paths, bool replace);
    RecordingPlace(const RecordingPlace&) = delete;
    ~RecordingPlace() { leave(false); }

    /// As it was given, for messages.
    const std::string& name(std::size_t file) const { return files_[file].name; }
    /// Where that file is to be written now.
    const std::filesystem::path& path(std::size_t file) const
    {
        return has_drafts_ ? files_[file].draft : files_[file].target;
    }
    bool has_drafts() const { return has_drafts_; }

    /// Call it once the drafts hold a whole frame, and are closed: Windows renames no open file. The old
    /// files are deleted on another thread, since that takes long for a large one. After a failure they are
    /// in place.
    void take_names();
    /// Call it once the files are closed. It removes them if they are still drafts, or if `discards`, and
    /// waits for that deletion. Later calls do nothing.
    void leave(bool discards);

private:
    struct File {
        std::string name;
        std::filesystem::path target;
        std::filesystem::path draft;
    };

    std::vector<File> files_;
    bool has_drafts_ = false;
    bool has_left_ = false;
    std::thread deletion_;
};

} // namespace kernlight::files
