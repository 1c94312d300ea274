// The commands of `kernlight`. Each throws if it fails.
#pragma once

#include <kernlight/batch.hpp>

namespace kernlight::cli {

struct RunOptions {
    std::string device;
    bool isolated = false;
    bool in_process = false; ///< With neither, the user's own code and runs over many files are isolated.
    BatchOptions batch;
};

/// Whether WHAT is a kernel's file, or a chain that has such a step at any depth.
bool has_user_code(const std::string& what);

/// Refuses a camera beside other inputs.
bool names_a_camera(const std::vector<std::string>& inputs);

void run(const RunOptions& options);
/// `camera` is for an input that is one.
void convert(const ConvertOptions& options, const CameraOptions& camera);

void list_cameras(CameraSearch search, bool as_json);
/// `name` is SOURCE or camera:SOURCE.
void describe_camera(const std::string& name, const CameraOptions& options, bool as_json);

void list_devices(bool as_json);

void list_operations(const std::string& device);
/// `what` is as for `run`.
void list_parameters(const std::string& what, const std::string& device);

/// Each of `names` is a file, a wildcard or a folder.
void describe_files(const std::vector<std::string>& names, const ReadOptions& given, bool as_json);

/// Runs the benchmarks whose names hold `filter`.
void bench(const std::string& filter, bool as_json);

} // namespace kernlight::cli
