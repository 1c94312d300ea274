#include "watched_files.hpp"

#include <kernlight/file_lists.hpp>
#include <kernlight/file_types.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <array>
#include <fstream>

namespace kernlight::cameras {

using support::in_quotes;
using support::size_and_time;
using support::SizeAndTime;
using support::to_path;

namespace {

constexpr std::chrono::milliseconds scan_interval(20);
/// So many of the files that have been read are checked for a change in each scan.
constexpr std::size_t rechecked = 256;

std::filesystem::path folder_in(const std::string& pattern)
{
    if (support::is_folder(to_path(pattern)) || !names_many(pattern))
        return to_path(pattern);
    const std::filesystem::path folder =
        to_path(pattern.substr(0, pattern.find_first_of("*?"))).parent_path();
    return folder.empty() ? "." : folder;
}

bool ends_in_zeros(const std::string& path)
{
    std::ifstream file(to_path(path), std::ios::binary);
    std::array<char, unwritten_bytes> end{};
    file.seekg(-std::ssize(end), std::ios::end).read(end.data(), end.size());
    return file && end == decltype(end){};
}

bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/// What the names of one series have in common.
std::string without_digits(std::string path)
{
    std::erase_if(path, is_digit);
    return path;
}

} // namespace

bool WatchedFiles::NaturalOrder::operator()(const std::string& a, const std::string& b) const
{
    // The paths differ only near their ends. What they share is left out, but for a number that may go on.
    auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    while (same > 0 && is_digit(a[same - 1]))
        --same;
    return natural_less(std::string_view(a).substr(same), std::string_view(b).substr(same));
}

WatchedFiles::WatchedFiles(std::string pattern) : pattern_(std::move(pattern)), folder_(folder_in(pattern_))
{
    if (!support::is_folder(folder_))
        throw Error(Result::not_found, "there is no folder " + in_quotes(support::to_utf8(folder_)) +
                                           " to follow; write 'folder:PATH' or 'folder:PATH/*.tif'");
}

void WatchedFiles::reset(bool skip)
{
    files_.clear();
    unread_.clear();
    losses_.clear();
    next_scan_ = {};
    if (skip)
        for (const std::string& path : files_there_now(pattern_))
            files_[path] = {.stamp = size_and_time(to_path(path)), .unchanged_since = {}, .is_read = true};
}

void WatchedFiles::scan(Seconds settle_time)
{
    const Clock::time_point start = Clock::now();
    if (start < next_scan_)
        return;
    const std::vector<std::string> paths = files_there_now(pattern_);
    if (!support::is_folder(folder_))
        throw Error(Result::unavailable,
                    "the folder " + in_quotes(support::to_utf8(folder_)) + " has vanished");
    ++scans_;
    apply(changes_among(paths, settle_time));
    const Clock::time_point end = Clock::now();
    // However large the folder, half of the time is left for reading.
    next_scan_ = end + std::max<Clock::duration>(scan_interval, end - start);
}

WatchedFiles::Stamps WatchedFiles::changes_among(const std::vector<std::string>& paths, Seconds settle_time)
{
    const std::size_t turns = paths.size() / rechecked + 1;
    std::uint64_t turn = scans_;
    Stamps changes;
    for (const std::string& path : paths) {
        // A star at the end would match a writer's "a.tif.part".
        if (pattern_.ends_with('*') && !file_type_for(path))
            continue;
        const auto known = files_.find(path);
        File* const file = known == files_.end() ? nullptr : &known->second;
        if (file)
            file->scan = scans_;
        if (file && file->is_read && ++turn % turns != 0)
            continue;
        // One that has gone since the listing is left to the next scan, which will list its new name.
        const SizeAndTime stamp = size_and_time(to_path(path));
        if (!stamp.exists())
            continue;
        if (!file || file->stamp != stamp) {
            changes.emplace(path, stamp);
        } else if (!file->is_read && file->writer.value_or(Writer::present) == Writer::present &&
                   Clock::now() - file->unchanged_since >= settle_time) {
            file->writer = writer_of(to_path(path));
            if (file->writer == Writer::present)
                continue;
            file->ends_in_zeros = ends_in_zeros(path);
            if (const std::uintmax_t before = std::exchange(file->unread_bytes, 0);
                before != 0 && stamp.bytes <= before)
                losses_.insert(path);
        }
    }
    return changes;
}

void WatchedFiles::apply(const Stamps& changes)
{
    std::multimap<SizeAndTime, std::pair<std::string, File>> former;
    for (const auto& entry : files_)
        if (entry.second.scan != scans_ || changes.contains(entry.first))
            former.emplace(entry.second.stamp, entry);
    for (const auto& [stamp, entry] : former) {
        unread_.erase(entry.first);
        if (entry.second.scan != scans_)
            files_.erase(entry.first);
    }

    std::set<std::string> new_series;
    for (const auto& [path, stamp] : changes) {
        if (!files_.contains(path))
            new_series.insert(without_digits(path));
        File& file = files_[path];
        if (const auto renamed = former.find(stamp); renamed != former.end()) {
            // It is still the same file, though the renaming may have spoilt a try to open it.
            file = former.extract(renamed).mapped().second;
            file.doubt.clear();
        } else {
            file = {.stamp = stamp,
                    .unchanged_since = Clock::now(),
                    .planes_read = file.planes_read,
                    .bytes_read = file.bytes_read,
                    .unread_bytes = file.unread_bytes};
        }
        file.scan = scans_;
        if (!file.is_read)
            unread_.insert(path);
    }

    for (const auto& [stamp, entry] : former) {
        const auto& [path, file] = entry;
        if (file.is_read)
            continue;
        const bool was_closed = file.writer.value_or(Writer::present) != Writer::present;
        const bool was_finished = was_closed && !file.ends_in_zeros && file.doubt.empty();
        // A draft, such as "new.tif", can be finished and get a name of the series between two scans.
        const bool may_be_draft = !was_finished && new_series.size() > new_series.count(without_digits(path));
        if (changes.contains(path) && was_finished)
            files_[path].unread_bytes = stamp.bytes;
        else if (!changes.contains(path) && !may_be_draft)
            losses_.insert(path);
    }
}

std::pair<const std::string, WatchedFiles::File>* WatchedFiles::first_unread()
{
    return unread_.empty() ? nullptr : &*files_.find(*unread_.begin());
}

WatchedFiles::File* WatchedFiles::if_unchanged(const std::string& path, const SizeAndTime& stamp)
{
    const auto known = files_.find(path);
    const bool is_same =
        known != files_.end() && known->second.stamp == stamp && size_and_time(to_path(path)) == stamp;
    return is_same ? &known->second : nullptr;
}

void WatchedFiles::mark_read(const std::string& path)
{
    files_.at(path).is_read = true;
    unread_.erase(path);
}

std::optional<std::string> WatchedFiles::take_loss()
{
    if (losses_.empty())
        return {};
    return std::move(losses_.extract(losses_.begin()).value());
}

} // namespace kernlight::cameras
