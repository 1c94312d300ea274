#pragma once

#include <kernlight/cpp/device.hpp>
#include <kernlight/support/isolation.hpp>

#include <filesystem>
#include <map>
#include <mutex>

namespace kernlight::core {

/// CUDA no longer serves such a host, so all its backends are those of a 64-bit worker.
inline constexpr bool is_32_bit_host = sizeof(void*) == 4;

/// The list of backends. It is searched for on first use, and only grows.
class PlugIns {
public:
    std::vector<Backend> all();
    Backend add(const std::filesystem::path& file);
    Ref<IDevice> open_isolated(const char* selector, const DeviceOptions* options);

private:
    support::IIsolation& isolation();
    void list_workers_backends();
    void search_once();
    void search(const std::filesystem::path& folder);
    /// With a `name`, refuses a backend that has another.
    Backend load(const std::filesystem::path& file, const std::string& name = {});
    bool has(const std::string& name) const;

    std::mutex mutex_;
    bool searched_ = false;
    std::vector<Backend> backends_;
    std::map<void*, Backend> by_entry_;
    std::vector<std::string> added_; ///< Paths, for workers to load too.
    Ref<support::IIsolation> isolation_;
};

} // namespace kernlight::core
