#pragma once

#include "worker/commands.hpp"
#include "worker/progress.hpp"

#include <condition_variable>

namespace kernlight::isolated {

/// An open device at the host's service. It lives as long as the process.
class Server {
public:
    /// Starts its threads.
    Server(kit::Context& context, const File& control);

    /// Any thread may call these.
    void answer(Request request, Reader& arguments, const File& file, Writer& reply, File& reply_file);
    void wake();

private:
    // In orders.cpp:
    void serve_orders();
    void receive(std::span<std::byte> bytes);
    void await_orders();
    void obey(Reader& order);

    // In requests.cpp:
    template <class Allocate>
    auto after_frees(const Allocate& allocate);
    void add_memory(Id id, std::shared_ptr<kit::Memory> memory, std::uint64_t bytes, Writer& reply);
    void share_host(Id id, std::uint64_t bytes, const File& file, Writer& reply);
    void compile(Id id, Reader& arguments, Writer& reply);
    void load_native(Id id, Reader& arguments, Writer& reply);
    std::shared_ptr<kit::NativeProgram> program_at(Id id);
    void write_variable(Id first, Reader& arguments, bool restore, Writer& reply);

    kit::Context& context_;
    Mapping mapping_;
    Control& control_ = *reinterpret_cast<Control*>(mapping_.data());
    Objects objects_;
    Commands commands_{objects_};
    Progress progress_{context_, control_};
    std::uint64_t read_ = 0;
    std::atomic<std::uint64_t> obeyed_{0}; ///< Bytes of the ring.
    std::mutex sleeping_;
    std::condition_variable woken_;
    std::mutex folder_mutex_;
};

} // namespace kernlight::isolated
