#include "host/connection.hpp"

#include "driver/deadline.hpp"

#include <kernlight/support/library.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::isolated {

using namespace support;

namespace {

std::filesystem::path worker_program()
{
    if (const std::string chosen = environment("KERNLIGHT_WORKER"); !chosen.empty())
        return to_path(chosen);
    return (own_folder() / KERNLIGHT_WORKER_PATH).lexically_normal();
}

std::optional<std::string> fate_within_seconds(Process& process)
try {
    kit::Deadline(5000).poll([&] { return process.fate().has_value(); });
    return process.fate();
} catch (const std::exception&) {
    return {};
}

std::string text_of(const Frame& frame)
{
    constexpr std::size_t longest = 1 << 16;
    return {reinterpret_cast<const char*>(frame.body.data()), std::min(frame.body.size(), longest)};
}

} // namespace

void Process::stop() noexcept
{
    kill();
    fate_within_seconds(*this);
}

Connection::Connection() : Connection(worker_program()) {}

Connection::Connection(const std::filesystem::path& program)
try : process_(program) {
    const std::optional<Frame> greeting = receive_frame(process_.pipe());
    if (!greeting)
        throw Error(Result::unavailable, "it " + await_fate());
    if (const std::string version = text_of(*greeting); version != protocol_version)
        throw Error(Result::unavailable, "it is of version " + version.substr(0, 80) +
                                             ", and this library of " + std::string(protocol_version));
} catch (const std::runtime_error& error) {
    throw Error(Result::unavailable, "cannot use the worker " + in_quotes(to_utf8(program)) + ": " +
                                         error.what() +
                                         ". Install the 64-bit Kernlight of this version there, or set "
                                         "KERNLIGHT_WORKER to its kernlight-worker");
}

std::string Connection::await_fate()
{
    return fate_within_seconds(process_).value_or("closed its channel");
}

void Connection::send(std::uint32_t call, Request request, std::span<const std::byte> body, const File* file)
{
    const std::scoped_lock lock(sending_);
    if (!send_frame(process_.pipe(), call, static_cast<std::uint32_t>(request), body, file))
        throw Disconnected();
}

void Connection::wake()
{
    send(0, Request::wake, {}, nullptr);
}

Frame Connection::ask(Request request, const Writer& arguments, const File* file)
{
    if (arguments.bytes().size() > max_message_bytes)
        throw Error(Result::limit_exceeded,
                    "an isolated device takes at most " + bytes_text(max_message_bytes) + " in one call");
    std::unique_lock lock(mutex_);
    const std::uint32_t call = ++calls_;
    replies_[call];
    lock.unlock();
    send(call, request, arguments.bytes(), file);
    Frame reply = await_reply(call);
    const auto result = static_cast<Result>(reply.code);
    expect(result <= Result::ok, "a result that is none");
    if (result != Result::ok)
        throw Error(result, text_of(reply));
    return reply;
}

Frame Connection::await_reply(std::uint32_t call)
{
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return replies_[call] || !is_reading_; });
        if (replies_[call])
            return *std::move(replies_.extract(call).mapped());
        if (failure_)
            std::rethrow_exception(failure_);
        is_reading_ = true;
        lock.unlock();
        try {
            std::optional<Frame> frame = receive_frame(process_.pipe());
            if (!frame)
                throw Disconnected();
            lock.lock();
            const auto place = replies_.find(frame->call);
            expect(place != replies_.end(), "a reply to no request");
            place->second = std::move(frame);
        } catch (const std::exception&) {
            if (!lock)
                lock.lock();
            failure_ = std::current_exception();
        }
        is_reading_ = false;
        changed_.notify_all();
    }
}

} // namespace kernlight::isolated
