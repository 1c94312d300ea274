#include "handles.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <mutex>
#include <set>

namespace kernlight::c {

namespace {

// A handle is a marker bit, a generation of 32 bits and an index of 20. With the marker, one that was cut to
// 32 bits is refused from the first; below 2^53, one that passed through a double is still whole.
constexpr int index_bits = 20;
constexpr knl_handle marker = knl_handle{1} << 52;
constexpr knl_handle generation_step = knl_handle{1} << index_bits;

std::string with_article(Kind kind)
{
    return (kind == Kind::image || kind == Kind::event ? "an " : "a ") + std::string(name_of(kind));
}

class Handles {
public:
    knl_handle add(Entry& entry)
    {
        const std::scoped_lock lock(mutex_);
        if (entry.kind != Kind::device && !open_row(entry.device))
            throw OwnError(KNL_ERROR_KIND_BAD_HANDLE, "the device was closed during the call");
        if (free_.empty()) {
            if (rows_.size() == generation_step)
                throw Error(Result::limit_exceeded,
                            std::to_string(rows_.size()) +
                                " handles are open, which is the limit: close those that a loop makes");
            rows_.push_back({marker | rows_.size(), {}});
            free_.push_back(rows_.size() - 1);
        }
        TableRow& row = rows_[free_.back()];
        if (entry.kind == Kind::device)
            entry.device = row.handle;
        open_.insert({entry.device, entry.kind, row.handle});
        row.entry = std::move(entry);
        free_.pop_back();
        return row.handle;
    }

    /// Gives `entry` the old contents, so that they are released outside the lock.
    void exchange(knl_handle handle, Entry& entry)
    {
        const std::scoped_lock lock(mutex_);
        TableRow* const row = open_row(handle);
        if (!row)
            throw OwnError(KNL_ERROR_KIND_BAD_HANDLE, "a handle was closed during the call");
        std::swap(row->entry, entry);
    }

    /// With no object if the handle is not open.
    Entry find(knl_handle handle)
    {
        const std::scoped_lock lock(mutex_);
        const TableRow* row = open_row(handle);
        return row ? row->entry : Entry{};
    }

    bool was_given(knl_handle handle)
    {
        const std::scoped_lock lock(mutex_);
        const TableRow* row = row_of(handle);
        return row && handle >= marker && handle < row->handle;
    }

    /// Gives the entries, so that their objects are released outside the lock.
    std::vector<Entry> close(knl_handle handle)
    {
        const std::scoped_lock lock(mutex_);
        const TableRow* row = open_row(handle);
        if (!row)
            return {};
        const auto first = open_.find({row->entry.device, row->entry.kind, handle});
        const bool is_device = row->entry.kind == Kind::device;
        return take(first, is_device ? open_.lower_bound({handle + 1, Kind::device, 0}) : std::next(first));
    }

    std::vector<Entry> close_all()
    {
        const std::scoped_lock lock(mutex_);
        return take(open_.begin(), open_.end());
    }

    std::size_t count()
    {
        const std::scoped_lock lock(mutex_);
        return open_.size();
    }

    std::vector<FoundBuffer> buffers_of(knl_handle device)
    {
        const std::scoped_lock lock(mutex_);
        std::vector<FoundBuffer> buffers;
        const auto last = open_.upper_bound({device, Kind::buffer, ~knl_handle{0}});
        for (auto key = open_.lower_bound({device, Kind::buffer, 0}); key != last; ++key)
            buffers.emplace_back(row_of(std::get<2>(*key))->entry);
        return buffers;
    }

private:
    struct TableRow {
        knl_handle handle; ///< The present one, or the next to be given.
        Entry entry;
    };
    /// Device, kind and handle: a device comes first, and then all that was made from it.
    using Keys = std::set<std::tuple<knl_handle, Kind, knl_handle>>;

    TableRow* row_of(knl_handle handle)
    {
        const auto index = static_cast<std::size_t>(handle % generation_step);
        return index < rows_.size() ? &rows_[index] : nullptr;
    }

    TableRow* open_row(knl_handle handle)
    {
        TableRow* row = row_of(handle);
        return row && row->handle == handle && row->entry.object ? row : nullptr;
    }

    std::vector<Entry> take(Keys::iterator first, Keys::iterator last)
    {
        std::vector<Entry> entries;
        while (first != last) {
            TableRow& row = *row_of(std::get<2>(*first));
            entries.push_back(std::move(row.entry));
            first = open_.erase(first);
            row.handle += generation_step;
            // A row whose generations are used up is retired, so no handle ever comes twice.
            if (row.handle < 2 * marker)
                free_.push_back(static_cast<std::size_t>(row.handle % generation_step));
        }
        return entries;
    }

    std::mutex mutex_;
    std::vector<TableRow> rows_;
    std::vector<std::size_t> free_;
    Keys open_;
};

Handles& handles()
{
    // Never destroyed: at exit the drivers may be gone already.
    static auto& all = *new Handles;
    return all;
}

void finish_closing(const std::vector<Entry>& closed)
{
    std::exception_ptr failure;
    for (const Entry& entry : closed) {
        try {
            if (entry.state)
                entry.state->on_close();
        } catch (...) {
            failure = std::current_exception(); // The others must still be finished.
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

[[noreturn]] void refuse_handle(knl_handle handle, const char* name)
{
    const char* cause =
        handle == 0 ? "is 0: it was never made, or the call that should have made it failed"
        : handles().was_given(handle)
            ? "is closed, by itself or with its device"
            : "is not a handle: keep handles in unsigned 64-bit integers, and pass them by value";
    throw OwnError(KNL_ERROR_KIND_BAD_HANDLE, support::in_quotes(name) + " " + cause);
}

} // namespace

const char* name_of(Kind kind)
{
    constexpr const char* names[] = {"device", "image", "buffer",   "program", "kernel",   "call",  "table",
                                     "queue",  "event", "sequence", "camera",  "recorder", "stack", "view"};
    return names[static_cast<int>(kind)];
}

knl_handle add_handle(Entry entry)
{
    return handles().add(entry);
}

Entry find_handle(knl_handle handle, const char* name, std::initializer_list<Kind> kinds)
{
    Entry entry = handles().find(handle);
    if (!entry.object)
        refuse_handle(handle, name);
    if (kinds.size() > 0 && std::ranges::find(kinds, entry.kind) == kinds.end()) {
        const bool lacks_table = entry.kind == Kind::image && *kinds.begin() == Kind::table;
        throw OwnError(KNL_ERROR_KIND_BAD_HANDLE,
                       support::in_quotes(name) + " must be " + support::joined(kinds, with_article, " or ") +
                           ", but is " + with_article(entry.kind) +
                           (lacks_table ? ": to get a command's table, name it, as in result=@0" : ""));
    }
    return entry;
}

void replace_handle(knl_handle handle, Entry entry)
{
    handles().exchange(handle, entry);
}

bool was_closed(knl_handle handle)
{
    return handles().was_given(handle);
}

bool is_open(knl_handle handle)
{
    return static_cast<bool>(handles().find(handle).object);
}

bool close_handle(knl_handle handle)
{
    const std::vector<Entry> closed = handles().close(handle);
    finish_closing(closed);
    return !closed.empty();
}

Queue queue_of(const Entry& entry)
{
    return entry.kind == Kind::device ? FoundDevice(entry).default_queue() : FoundQueue(entry);
}

Queue queue_of(knl_handle queue)
{
    return queue ? queue_of(find_handle(queue, "queue", {Kind::queue, Kind::device})) : Queue();
}

std::vector<FoundBuffer> buffers_of(knl_handle device)
{
    return handles().buffers_of(device);
}

} // namespace kernlight::c

using namespace kernlight::c;

knl_status knl_close(knl_handle handle)
{
    return guard(__func__, [&] {
        if (!close_handle(handle))
            refuse_handle(handle, "handle");
    });
}

knl_status knl_close_all()
{
    return guard(__func__, [] { finish_closing(handles().close_all()); });
}

knl_status knl_handle_count(int* count)
{
    return guard(__func__, [&] { place(count, "count") = static_cast<int>(handles().count()); });
}

knl_status knl_get_interface(knl_handle handle, knl_uint64* address)
{
    return guard(__func__, [&] {
        place(address, "address") = 0;
        Entry entry = find_handle(handle, "handle", {});
        if (entry.kind == Kind::call)
            throw OwnError(KNL_ERROR_KIND_BAD_HANDLE,
                           "'handle' is a call, which has no interface: give its kernel");
        if (entry.kind >= Kind::recorder)
            throw OwnError(KNL_ERROR_KIND_BAD_HANDLE,
                           "'handle' is " + with_article(entry.kind) + ", which has no interface");
        *address = reinterpret_cast<std::uintptr_t>(entry.object.detach());
    });
}
