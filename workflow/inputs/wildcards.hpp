// Finds the files of a wildcard or a folder. Paths are UTF-8.
#pragma once

#include <string>
#include <vector>

namespace kernlight::workflow {

struct Match {
    std::string path;
    std::string key; ///< What the wildcards stood for, less the extension. Partners have the same key.
};

bool is_folder(const std::string& path);
bool is_present(const std::string& path);
bool has_wildcard(const std::string& text);
/// Whether a file of this name, in the folder that a wildcard or a folder reads, could be among its files.
bool could_list(const std::string& text, const std::string& name);
/// In natural order, without hidden files; refuses a pattern that matches none. A folder gives its image
/// files or, with `raw`, its .raw files. Text files count only for a wildcard that matches nothing else.
std::vector<Match> matching_files(const std::string& text, bool raw);

} // namespace kernlight::workflow
