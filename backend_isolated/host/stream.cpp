// Queued work. A point in a stream is a count of its work, so a fence is reached with no message at all.
#include "host/memory.hpp"
#include "host/program.hpp"

#include "objects/losses.hpp"

namespace kernlight::isolated {

namespace {

using Track = Ledger::Track;

bool is_reached(Worker& worker, Track& track, std::uint64_t count)
{
    if (worker.ledger().is_done(track, count))
        return true;
    worker.check_running();
    return false;
}

class Fence final : public kit::Fence {
public:
    struct Point {
        std::shared_ptr<Track> track;
        std::uint64_t count = 0;
    };

    Fence(Context& context, bool is_timed) : remote(context), timed(is_timed) {}

    void set(Point point)
    {
        const std::scoped_lock lock(mutex_);
        point_ = std::move(point);
    }
    Point point()
    {
        const std::scoped_lock lock(mutex_);
        return point_;
    }
    /// Its point, if that is in this worker. Of an earlier worker's, only an event's (a timed one) matters.
    std::optional<Point> point_in(const Worker& worker)
    {
        Point latest = point();
        if (latest.track && latest.track->worker == worker.number())
            return latest;
        if (latest.track && timed && latest.track->done < latest.count)
            kit::throw_work_lost();
        return {};
    }

    bool reached() override
    {
        return remote.context().with_worker([&](Worker& worker) {
            const std::optional<Point> at = point_in(worker);
            return !at || is_reached(worker, *at->track, at->count);
        });
    }

    void wait() override
    {
        remote.context().with_worker([&](Worker& worker) {
            if (const std::optional<Point> at = point_in(worker))
                kit::Deadline(wait_forever).poll([&] { return is_reached(worker, *at->track, at->count); });
        });
    }

    double milliseconds_since(kit::Fence& any_start) override
    {
        auto& start = static_cast<Fence&>(any_start);
        return remote.context().with_worker([&](Worker& worker) {
            if (!start.point_in(worker) || !point_in(worker))
                throw Error(Result::contents_lost,
                            "an event's time went with the lost device: signal it again");
            const Frame reply =
                worker.ask(Request::time_between, Writer()(start.remote.id_in(worker), remote.id_in(worker)));
            return Reader(reply.body).next<double>();
        });
    }

    Remote remote; ///< Only a timed one has a twin.
    const bool timed;

private:
    std::mutex mutex_;
    Point point_;
};

class Stream final : public kit::Stream {
public:
    Stream(Context& context, std::uint32_t index)
        : remote_(context,
                  [index](Worker& worker, Id) { worker.ask(Request::create_stream, Writer()(index)); }),
          context_(context), index_(index)
    {
        context.with_worker([&](Worker& worker) { remote_.id_in(worker); });
    }

    void launch(const kit::Launch& launch) override { run(launch); }
    void fill(const kit::Fill& fill) override { run(fill); }
    void copy(const kit::Copy& copy) override
    {
        if (copy.from.memory->copied) {
            const auto& source = static_cast<const HostMemory&>(*copy.from.memory);
            context_.with_worker([&](Worker& worker) {
                // An earlier download may have yet to fill it.
                context_.own_deadline().poll([&] {
                    worker.check_running();
                    return !worker.ledger().is_writing(source, bytes_of(copy.from, copy));
                });
            });
            source.copy_in(copy);
        }
        run(copy);
    }

    void replay(Remote& replayer, std::span<const kit::Replayer::Entry> entries)
    {
        give(Order::replay, [&](Worker& worker) {
            order_(replayer.id_in(worker), static_cast<std::uint64_t>(entries.size()));
            for (const auto& [command, changed] : entries) {
                order_(changed);
                std::visit([&](const auto& one) { write(worker, one); }, *command);
            }
        });
    }

    void signal(kit::Fence& any_fence) override
    {
        auto& fence = static_cast<Fence&>(any_fence);
        if (fence.timed)
            return give(
                Order::signal, [&](Worker& worker) { order_(fence.remote.id_in(worker)); }, &fence);
        context_.with_worker([&](Worker& worker) {
            const std::scoped_lock lock(mutex_); // So that all the work it counts is in the ring.
            fence.set(end_of(worker));
        });
    }

    void wait_for(kit::Fence& fence) override
    {
        give(Order::wait_for, [&](Worker& worker) {
            const std::optional<Fence::Point> at = static_cast<Fence&>(fence).point_in(worker);
            order_(at ? at->track->stream : index_, at ? at->count : std::uint64_t{0});
        });
    }

    bool idle() override
    {
        return context_.with_worker([&](Worker& worker) {
            const Fence::Point end = end_of(worker);
            return is_reached(worker, *end.track, end.count);
        });
    }

    void wait() override
    {
        context_.with_worker([&](Worker& worker) {
            const Fence::Point end = end_of(worker);
            kit::Deadline(wait_forever).poll([&] { return is_reached(worker, *end.track, end.count); });
        });
    }

    kit::FaultRecord take_fault() override
    {
        return context_.with_worker([&](Worker& worker) { return worker.ledger().take_fault(index_); });
    }

private:
    Fence::Point end_of(Worker& worker) const
    {
        const std::shared_ptr<Track> track = worker.ledger().track(index_);
        return {track, track->given};
    }

    /// Sends one piece of work, whose arguments `complete` adds to the order. `fence` is set to its end.
    template <class Complete>
    void give(Order order, const Complete& complete, Fence* fence = nullptr)
    {
        context_.with_worker([&](Worker& worker) {
            const std::scoped_lock lock(mutex_);
            remote_.id_in(worker);
            order_.clear();
            items_.clear();
            order_(order, index_);
            complete(worker);
            worker.ledger().add(*worker.ledger().track(index_), items_);
            worker.post(order_);
            if (fence)
                fence->set(end_of(worker));
        });
    }

    template <class Command>
    void run(const Command& command)
    {
        give(Order::run, [&](Worker& worker) { write(worker, command); });
    }

    static Id id_of(Worker& worker, kit::Memory* memory)
    {
        return memory ? static_cast<Memory*>(memory)->remote.id_in(worker) : 0;
    }

    void write(Worker& worker, const kit::Launch& launch)
    {
        const auto& function = static_cast<const Function&>(*launch.function);
        order_(CommandKind::launch, function.owner.id_in(worker), function.index, function.name,
               function.may_start_early, launch.groups, launch.group_size, launch.local_bytes, launch.values,
               static_cast<std::uint32_t>(launch.slots.size()));
        for (const kit::Slot& slot : launch.slots)
            order_(slot.kind, slot.size, slot.offset, id_of(worker, slot.memory));
        items_.push_back({.function = &function});
    }

    void write(Worker& worker, const kit::Copy& copy)
    {
        order_(CommandKind::copy, copy.row_bytes, copy.rows, copy.slices);
        for (const kit::Place* place : {&copy.to, &copy.from})
            order_(id_of(worker, place->memory), place->offset, place->row_pitch, place->slice_pitch,
                   place->origin);
        if (copy.to.memory->host)
            items_.push_back({.target = static_cast<HostMemory*>(copy.to.memory), .copy = copy});
    }

    void write(Worker& worker, const kit::Fill& fill)
    {
        order_(CommandKind::fill, id_of(worker, fill.memory), fill.offset, fill.count, fill.pattern,
               fill.pattern_bytes);
    }

    Remote remote_;
    Context& context_;
    std::uint32_t index_;
    std::mutex mutex_;
    Writer order_;
    std::vector<Ledger::Item> items_;
};

class Replayer final : public kit::Replayer {
public:
    explicit Replayer(Context& context) : context_(context) {}

    void replay(kit::Stream& stream, std::span<const Entry> entries) override
    {
        const auto needs_the_host = [](const Entry& entry) {
            const auto* copy = std::get_if<kit::Copy>(entry.command);
            return copy && copy->from.memory->copied;
        };
        if (std::ranges::any_of(entries, needs_the_host)) {
            twin_.reset(); // It would miss the changes of this replay.
            return kit::Replayer::replay(stream, entries);
        }
        static_cast<Stream&>(stream).replay(twin_ ? *twin_ : twin_.emplace(context_), entries);
    }

private:
    Context& context_;
    std::optional<Remote> twin_;
};

} // namespace

std::unique_ptr<kit::Stream> Context::create_stream()
{
    // The kit makes them one at a time, and uses those of released queues again.
    if (streams_ == max_streams)
        throw Error(Result::limit_exceeded,
                    "an isolated device has at most " + std::to_string(max_streams) + " queues at a time");
    auto stream = std::make_unique<Stream>(*this, streams_);
    ++streams_;
    return stream;
}

std::unique_ptr<kit::Fence> Context::create_fence(bool timed)
{
    return std::make_unique<Fence>(*this, timed);
}

std::unique_ptr<kit::Replayer> Context::create_replayer()
{
    return std::make_unique<Replayer>(*this);
}

} // namespace kernlight::isolated
