// Writing a small file so that no reader, crash or full disk finds half of it.
#pragma once

#include <filesystem>
#include <string_view>

namespace kernlight::support {

/// Writes a draft beside `file`, with the same extension, and renames it. A failure changes nothing.
std::error_code replace_file(const std::filesystem::path& file, std::string_view bytes);

} // namespace kernlight::support
