#include "overwriting.hpp"

#include <kernlight/recorder.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::workflow {

namespace fs = std::filesystem;
using support::in_quotes;
using support::to_path;

namespace {

FileSet::Stamp stamp_of(const std::string& file, std::error_code& missing)
{
    const fs::path path = to_path(file);
    const bool has_other_names = fs::hard_link_count(path, missing) > 1;
    std::string name = has_other_names ? "" : support::in_lower_case(support::to_utf8(path.filename()));
    // Which other letters differ only in case is for the file system to say.
    std::erase_if(name, [](char byte) { return static_cast<unsigned char>(byte) > 0x7F; });
    return {fs::file_size(path, missing), fs::last_write_time(path, missing), name};
}

} // namespace

std::string resolved_path(const std::string& path)
{
    return support::to_utf8(support::comparable_path(support::real_path(to_path(path))));
}

void FileSet::add(const std::string& path, const std::string& text)
{
    const auto [entry, is_new] = texts_.emplace(resolved_path(path), text);
    std::error_code missing;
    if (const Stamp stamp = stamp_of(entry->first, missing); is_new && !missing)
        existing_.emplace(stamp, &entry->first);
}

const std::string* FileSet::find(const std::string& path) const
{
    const std::string name = resolved_path(path);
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

void refuse_recorded_file(const std::string& path)
{
    if (const std::string cause = Recorder::why_irreplaceable(path); !cause.empty())
        throw Error(Result::file_error, "cannot write " + in_quotes(path) + ": " + cause);
}

} // namespace kernlight::workflow
