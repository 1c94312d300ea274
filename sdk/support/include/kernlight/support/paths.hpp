// What std::filesystem gets wrong with MinGW. It takes \\server\share for a folder of the current drive,
// follows no links, and has file times in whole seconds. So use these in place of its `absolute`,
// `canonical`, `relative`, `lexically_*`, `is_absolute`, `create_directories`, `rename` and
// `last_write_time`.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>

namespace kernlight::support {

bool is_absolute_path(const std::filesystem::path& path);
/// The path itself if the system cannot tell.
std::filesystem::path absolute_path(const std::filesystem::path& path);
/// Absolute, with no `.` or `..`, and with its links followed as far as it exists.
std::filesystem::path real_path(const std::filesystem::path& path);
/// In lower case on Windows, where two names that differ only in case are one file's.
std::filesystem::path comparable_path(const std::filesystem::path& path);
/// `folder / path`, or `path` if that is absolute.
std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& path);
/// The way from `folder` to `target`, which are real paths. To another drive or share, it is `target`.
std::filesystem::path path_between(const std::filesystem::path& folder, const std::filesystem::path& target);

/// Whether anything has this name, even a link that leads nowhere.
inline bool is_taken(const std::filesystem::path& path)
{
    std::error_code absent;
    return std::filesystem::exists(std::filesystem::symlink_status(path, absent));
}

bool is_folder(const std::filesystem::path& path);
/// With the folders above it. One that exists is no failure.
std::error_code make_folders(const std::filesystem::path& folder);
/// Replaces the file `to`, if there is one.
std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to);
/// Why the file could not be renamed now, as on Windows while a program has it open. It changes nothing.
std::error_code obstacle_to_renaming(const std::filesystem::path& file);
/// When the file was last written, as finely as the system knows it, and in its units.
std::int64_t write_time(const std::filesystem::path& file);
/// The same in seconds since 1970, for a file that exists.
double unix_write_time(const std::filesystem::path& file);

/// What tells that a file has changed, without reading it.
struct SizeAndTime {
    std::uintmax_t bytes = absent;
    std::int64_t time = 0; ///< As write_time.

    bool exists() const { return bytes != absent; }
    auto operator<=>(const SizeAndTime&) const = default;

    static constexpr auto absent = static_cast<std::uintmax_t>(-1);
};

inline SizeAndTime size_and_time(const std::filesystem::path& file)
{
    std::error_code absent;
    const std::uintmax_t bytes = std::filesystem::file_size(file, absent);
    return absent ? SizeAndTime() : SizeAndTime{bytes, write_time(file)};
}

} // namespace kernlight::support
