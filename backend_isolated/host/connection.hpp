#pragma once

#include "channel/protocol.hpp"
#include "host/process.hpp"

#include <condition_variable>
#include <map>

namespace kernlight::isolated {

/// The worker process has ended, or is about to.
class Disconnected : public std::runtime_error {
public:
    Disconnected() : runtime_error("the worker process has ended") {}
};

/// A worker of the right version, and the requests to it. The host runs no thread for it: a caller who waits
/// for a reply also reads those of the others.
class Connection {
public:
    /// Throws Result::unavailable.
    Connection();

    Process& process() { return process_; }

    /// Gives the reply, or throws the worker's Error, Disconnected or Malformed.
    Frame ask(Request request, const Writer& arguments, const File* file = nullptr);
    void wake();
    /// After Disconnected: how the process ended.
    std::string await_fate();

private:
    explicit Connection(const std::filesystem::path& program);
    void send(std::uint32_t call, Request request, std::span<const std::byte> body, const File* file);
    Frame await_reply(std::uint32_t call);

    Process process_;
    std::mutex sending_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint32_t calls_ = 0;
    std::map<std::uint32_t, std::optional<Frame>> replies_;
    bool is_reading_ = false;
    std::exception_ptr failure_;
};

} // namespace kernlight::isolated
