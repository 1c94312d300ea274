// The name of a file while it is being written.
#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace kernlight::files {

/// It has no image's extension, so that nobody takes a half-written draft for an input.
inline std::filesystem::path draft_name_beside(const std::filesystem::path& target)
{
    std::random_device random;
    return target.parent_path() /
           ("kernlight-" + std::to_string(random()) + std::to_string(random()) + ".part");
}

} // namespace kernlight::files
