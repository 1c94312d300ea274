#include <kernlight/recording_place.hpp>

#include "io/draft_name.hpp"
#include "io/system_files.hpp"

#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <cerrno>
#include <tuple>
#include <utility>

namespace kernlight::files {

namespace fs = std::filesystem;

namespace {

/// Why the file that has this name cannot be replaced; empty if it can.
std::string obstacle_to_replacing(const fs::path& path, bool replace)
{
    std::error_code unknown;
    if (!fs::is_regular_file(path, unknown))
        return "it is not a regular file";
    if (!replace)
        return "it exists; choose another name, or ask to replace it";
    if (!may_write(path))
        return std::generic_category().message(errno);
    // At the first frame, that failure would cost the measurement.
    const std::error_code failure = support::obstacle_to_renaming(path);
    return failure ? failure.message() : "";
}

} // namespace

void refuse_recording(const std::string& utf8_path, const std::string& cause, Result code)
{
    throw Error(code, "cannot record to " + support::in_quotes(utf8_path) + ": " + cause);
}

RecordingPlace::RecordingPlace(const std::vector<std::string>& utf8_paths, bool replace)
{
    for (const std::string& name : utf8_paths) {
        // The working folder may change before the first frame.
        const fs::path target = support::absolute_path(support::to_path(name));
        files_.push_back({name, target, draft_name_beside(target)});
        if (!support::is_taken(target))
            continue;
        if (const std::string obstacle = obstacle_to_replacing(target, replace); !obstacle.empty())
            refuse_recording(name, obstacle);
        has_drafts_ = true;
    }
}

void RecordingPlace::take_names()
{
    std::vector<std::pair<fs::path, fs::path>> moves;
    const auto move_file = [&](const File& file, const fs::path& from, const fs::path& to) {
        if (const std::error_code failure = support::rename_over(from, to)) {
            for (; !moves.empty(); moves.pop_back())
                std::ignore = support::rename_over(moves.back().second, moves.back().first);
            refuse_recording(file.name, failure.message());
        }
        moves.emplace_back(from, to);
    };
    // Renaming a draft over an old file would wait for its deletion, and could not be undone.
    std::vector<fs::path> old;
    for (const File& file : files_) {
        if (!support::is_taken(file.target))
            continue;
        fs::path aside = file.target;
        for (aside += ".replaced"; support::is_taken(aside);)
            aside += "~";
        move_file(file, file.target, aside);
        old.push_back(aside);
    }
    for (const File& file : files_)
        move_file(file, file.draft, file.target);
    has_drafts_ = false;
    deletion_ = std::thread([old = std::move(old)] {
        std::error_code harmless;
        for (const fs::path& file : old)
            fs::remove(file, harmless);
    });
}

void RecordingPlace::leave(bool discards)
{
    if (std::exchange(has_left_, true))
        return;
    std::error_code harmless;
    for (std::size_t file = 0; file < files_.size() && (has_drafts_ || discards); ++file)
        fs::remove(path(file), harmless);
    if (deletion_.joinable())
        deletion_.join();
}

} // namespace kernlight::files
