#pragma once

#include <kernlight/cpp/device.hpp>

#include <filesystem>
#include <map>
#include <mutex>

namespace kernlight::core {

/// The list of backends. It is searched for on first use, and only grows.
class PlugIns {
public:
    std::vector<Backend> all();
    Backend add(const std::filesystem::path& file);

private:
    void search_once();
    void search(const std::filesystem::path& folder);
    Backend load(const std::filesystem::path& file);
    bool has(const std::string& name) const;

    std::mutex mutex_;
    bool searched_ = false;
    std::vector<Backend> backends_;
    std::map<BackendEntryFunction, Backend> by_entry_;
};

} // namespace kernlight::core
