#include "overwriting.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <QString>

#include <algorithm>

namespace kernlight::cli {

namespace fs = std::filesystem;
using support::in_quotes;
using support::to_path;

namespace {

std::string without_case(const std::string& text)
{
    return QString::fromStdString(text).toCaseFolded().toStdString();
}

/// The same for every spelling of a path, also before the file exists.
std::string resolved(const std::string& path)
{
    std::error_code error;
    const fs::path absolute = fs::absolute(to_path(path));
    const fs::path canonical = fs::weakly_canonical(absolute, error);
    // Once more, since `new/../link` loses its missing folder only in the first pass.
    const std::string name = support::to_utf8(error ? absolute : fs::weakly_canonical(canonical, error));
    constexpr bool is_windows = fs::path::preferred_separator == '\\';
    return is_windows ? without_case(name) : name;
}

FileSet::Stamp stamp_of(const std::string& file, std::error_code& missing)
{
    const fs::path path = to_path(file);
    const bool has_other_names = fs::hard_link_count(path, missing) > 1;
    return {fs::file_size(path, missing), fs::last_write_time(path, missing),
            has_other_names ? "" : without_case(support::to_utf8(path.filename()))};
}

} // namespace

void FileSet::add(const std::string& path, const std::string& text)
{
    const auto [entry, is_new] = texts_.emplace(resolved(path), text);
    std::error_code missing;
    if (const Stamp stamp = stamp_of(entry->first, missing); is_new && !missing)
        existing_.emplace(stamp, &entry->first);
}

const std::string* FileSet::find(const std::string& path) const
{
    const std::string name = resolved(path);
    if (const auto entry = texts_.find(name); entry != texts_.end())
        return &entry->second;
    std::error_code missing;
    for (auto [alike, end] = existing_.equal_range(stamp_of(name, missing)); alike != end; ++alike)
        if (fs::equivalent(to_path(name), to_path(*alike->second), missing))
            return &texts_.at(*alike->second);
    return nullptr;
}

void refuse_input(const std::string& path, const std::string& owner, const FileSet& inputs)
{
    if (const std::string* cure = inputs.find(path))
        support::refuse(owner + " would overwrite " + in_quotes(path) +
                        ", which is an input: name another file" + *cure);
}

void claim_output(const std::string& path, const std::string& owner, const FileSet& inputs, FileSet& taken)
{
    refuse_input(path, owner, inputs);
    if (const std::string* other = taken.find(path))
        support::refuse(owner + " would overwrite " + in_quotes(path) + ", which another output goes to (" +
                        *other +
                        "): give each its own name; {name}, {ext} and {folder} stand for the input's");
    taken.add(path, owner);
}

bool is_up_to_date(const std::string& output, const std::vector<std::string>& inputs)
{
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(to_path(output), error);
    return !error && std::ranges::all_of(inputs, [&](const std::string& input) {
        return fs::last_write_time(to_path(input), error) <= written && !error;
    });
}

} // namespace kernlight::cli
