#pragma once

#include "channel/system.hpp"

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

namespace kernlight::isolated {

/// A worker process. It cannot outlive the host, and any thread may call any method.
class Process {
public:
    /// Throws Result::unavailable.
    explicit Process(const std::filesystem::path& program);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { stop(); }

    const Pipe& pipe() const { return *pipe_; }
    std::uint32_t id() const { return id_; }

    /// Once it has ended, how: "ended with status 3".
    std::optional<std::string> fate();
    void kill() noexcept;
    /// Kills it, and waits a few seconds at most: a driver that hangs can keep a process from ending.
    void stop() noexcept;

private:
    std::uint32_t id_ = 0;
    // On Windows:
    File job_;
    File process_;
    // Elsewhere, where the id can be another process's once the fate is known:
    std::mutex mutex_;
    std::optional<std::string> fate_;

    std::optional<Pipe> pipe_;
};

} // namespace kernlight::isolated
