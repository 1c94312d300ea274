// The commands of `kernlight` that only print. Each writes on standard output, and throws if it fails.
#pragma once

#include "batch/reading.hpp"

namespace kernlight::cli {

void list_devices(bool as_json);

void list_operations();
/// `what` is as for `run`.
void list_parameters(const std::string& what, const std::string& device);

/// Each of `names` is a file, a wildcard or a folder.
void describe_files(const std::vector<std::string>& names, const ReadOptions& options, bool as_json);

/// Runs the benchmarks whose names hold `filter`.
void bench(const std::string& filter, bool as_json);

} // namespace kernlight::cli
