// What keeps an output from replacing an input or another output. Paths are UTF-8.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <tuple>

namespace kernlight::workflow {

/// The same for every spelling of a path, also before the file exists.
std::string resolved_path(const std::string& path);

/// Knows a file under any name that leads to it, such as a link or a hard link.
class FileSet {
public:
    /// What two names of one file share, so that few are left to compare: its size, its time and, without
    /// hard links, the ASCII characters of its own name in any case.
    using Stamp = std::tuple<std::uintmax_t, std::filesystem::file_time_type, std::string>;

    /// `text` is what `find` gives for it.
    void add(const std::string& path, const std::string& text);
    /// Null if the set lacks it.
    const std::string* find(const std::string& path) const;

private:
    std::map<std::string, std::string> texts_;
    std::multimap<Stamp, const std::string*> existing_;
};

/// Refuses an output that is one of `inputs`. `owner` starts the message, and the input's own text ends it.
void refuse_input(const std::string& path, const std::string& owner, const FileSet& inputs);
/// Also refuses one of `taken`, and adds it there.
void claim_output(const std::string& path, const std::string& owner, const FileSet& inputs, FileSet& taken);
/// Refuses an output that would replace recorded frames, times or rows, before any work is done.
void refuse_recorded_file(const std::string& path);

} // namespace kernlight::workflow
