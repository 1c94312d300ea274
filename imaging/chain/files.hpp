// A chain's own file, and the paths in it. Paths are UTF-8.
#pragma once

#include <filesystem>
#include <string>

namespace kernlight::imaging::chain {

/// Stops one byte past the limit on a chain's size.
std::string read_file(const std::string& path);
/// In one step, or not at all.
void write_file(const std::string& path, const std::string& text);

/// A path that a chain in `folder` names. Both kinds of slash separate, on every system.
std::filesystem::path resolve(const std::filesystem::path& folder, std::string path);
/// What a chain in the folder `to` must say to reach the same place. Both folders are absolute.
std::string rebase(const std::string& path, const std::filesystem::path& from,
                   const std::filesystem::path& to);

} // namespace kernlight::imaging::chain
