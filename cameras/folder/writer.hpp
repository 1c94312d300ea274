#pragma once

#include <cstdint>
#include <filesystem>

namespace kernlight::cameras {

enum class Writer : std::uint8_t { none, present, unknown };

/// Whether some program has the file open for writing, as far as the system tells.
Writer writer_of(const std::filesystem::path& file);

/// The unit of support::write_time.
#ifdef _WIN32
inline constexpr std::int64_t write_time_ns = 100;
#else
inline constexpr std::int64_t write_time_ns = 1;
#endif

} // namespace kernlight::cameras
