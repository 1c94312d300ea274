#pragma once

#include "writer.hpp"

#include <kernlight/support/paths.hpp>

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace kernlight::cameras {

using Seconds = std::chrono::duration<double>;

/// So many zeros at the end of a file, or of its pixels, may be room that a writer has yet to fill.
inline constexpr std::size_t unwritten_bytes = 32;

/// Which files of a folder or a wildcard have been read, and how long the others have stayed as they are.
class WatchedFiles {
public:
    using Clock = std::chrono::steady_clock;

    struct File {
        support::SizeAndTime stamp;
        Clock::time_point unchanged_since;
        /// It is asked only once the file has settled: on Windows, asking can get in a writer's way.
        std::optional<Writer> writer{};
        bool ends_in_zeros = false; ///< Found out with `writer`.
        std::string doubt{};        ///< Why it seems unfinished, so that it is not opened again and again.
        bool is_read = false;
        /// Of a stack that may grow: the planes that were handed out and, if those were all, its size.
        std::int64_t planes_read = 0;
        std::uintmax_t bytes_read = 0;
        /// Its size when it last seemed finished, if it then changed unread. Unless it has grown, that was
        /// lost.
        std::uintmax_t unread_bytes = 0;
        std::uint64_t scan = 0; ///< The latest that listed it.
    };

    /// Throws Result::not_found if there is no such folder.
    explicit WatchedFiles(std::string pattern);

    /// Forgets everything. With `skip`, the files that are there count as read.
    void reset(bool skip);
    /// Looks at the folder, if that is due. Throws Result::unavailable if it is gone.
    void scan(Seconds settle_time);
    /// The first unread one in natural order, or null.
    std::pair<const std::string, File>* first_unread();
    /// Null unless the file still has that stamp, both here and on the disk.
    File* if_unchanged(const std::string& path, const support::SizeAndTime& stamp);
    void mark_read(const std::string& path);
    /// The path of a finished file that was deleted or overwritten before it was read.
    std::optional<std::string> take_loss();

private:
    struct NaturalOrder {
        bool operator()(const std::string& a, const std::string& b) const;
    };
    using Stamps = std::map<std::string, support::SizeAndTime>;

    /// The new and the changed ones. It marks the known ones as listed, and asks about their writers.
    Stamps changes_among(const std::vector<std::string>& paths, Seconds settle_time);
    void apply(const Stamps& changes);

    std::string pattern_;
    std::filesystem::path folder_;
    std::map<std::string, File> files_;
    std::set<std::string, NaturalOrder> unread_;
    std::set<std::string> losses_;
    std::uint64_t scans_ = 0;
    Clock::time_point next_scan_;
};

} // namespace kernlight::cameras
