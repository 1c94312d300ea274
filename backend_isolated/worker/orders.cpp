// The thread that takes the host's work from the ring.
#include "worker/server.hpp"

#include "worker/ending.hpp"

#include "driver/deadline.hpp"

#include <algorithm>

namespace kernlight::isolated {

using namespace std::chrono_literals;

Server::Server(kit::Context& context, const File& control)
    : context_(context), mapping_(control, sizeof(Control))
{
    report_endings_to(control_);
    start_thread([this] { serve_orders(); });
    // A driver whose queue is full keeps that thread waiting, and can keep this one too.
    start_thread([this] {
        for (;; std::this_thread::sleep_for(20ms))
            progress_.poll();
    });
    start_thread([this] {
        for (;; std::this_thread::sleep_for(250ms))
            progress_.enforce_limit_blindly();
    });
}

void Server::serve_orders()
{
    std::vector<std::byte> bytes;
    for (std::uint64_t count = 1;; ++count) {
        std::uint64_t length = 0;
        receive(std::as_writable_bytes(std::span(&length, 1)));
        expect(length <= max_message_bytes, "an order that is too long");
        bytes.resize(length);
        receive(bytes);
        Reader order(bytes);
        obey(order);
        obeyed_ = read_;
        if (count % 16 == 0)
            progress_.poll();
    }
}

void Server::receive(std::span<std::byte> bytes)
{
    while (!bytes.empty()) {
        if (control_.written == read_)
            await_orders();
        read_ring(control_, read_, bytes);
    }
}

/// Polls while work runs and for a moment after, when the host's next order is likely, and then sleeps.
void Server::await_orders()
{
    const auto has_orders = [&] { return control_.written != read_; };
    kit::Deadline(wait_forever).poll([&] { return has_orders() || progress_.poll(); });
    for (const auto end = std::chrono::steady_clock::now() + 1ms; std::chrono::steady_clock::now() < end;) {
        if (has_orders())
            return;
        std::this_thread::yield();
    }
    std::unique_lock lock(sleeping_);
    woken_.wait(lock, [&] {
        control_.asleep = 1;
        return has_orders();
    });
    control_.asleep = 0;
}

void Server::wake()
{
    const std::scoped_lock lock(sleeping_);
    woken_.notify_one();
}

void Server::obey(Reader& order)
{
    const auto kind = order.next<Order>();
    if (kind == Order::destroy)
        return objects_.destroy(order.next<Id>());
    const auto index = order.next<std::uint32_t>();
    const auto made_at_first_use = [&](auto make) -> auto&
    {
        using Twin = decltype(make());
        const auto id = order.next<Id>();
        if (!objects_.find<Twin>(id))
            objects_.add(id, make());
        return *objects_.at<Twin>(id);
    };
    const auto replay = [&](kit::Replayer& replayer, std::span<const kit::Replayer::Entry> entries) {
        const auto is_launch = [](const auto& entry) {
            return std::holds_alternative<kit::Launch>(*entry.command);
        };
        progress_.give(index, std::ranges::any_of(entries, is_launch),
                       [&](kit::Stream& stream) { replayer.replay(stream, entries); });
    };
    if (kind == Order::run) {
        kit::Replayer directly;
        replay(directly, commands_.read(order, 1, false));
    } else if (kind == Order::replay) {
        kit::Replayer& replayer = made_at_first_use([&] { return context_.create_replayer(); });
        replay(replayer, commands_.read(order, order.next<std::uint64_t>(), true));
    } else if (kind == Order::signal) {
        kit::Fence& fence = made_at_first_use([&] { return context_.create_fence(true); });
        progress_.give(index, false, [&](kit::Stream& stream) { stream.signal(fence); });
    } else {
        expect(kind == Order::wait_for, "an unknown order");
        const auto other = order.next<std::uint32_t>();
        progress_.wait_for(index, other, order.next<std::uint64_t>());
    }
}

} // namespace kernlight::isolated
