#include "devices.hpp"

#include <kernlight/printing.hpp>

using namespace kernlight;
using namespace kernlight::c;

namespace {

Backend backend_at(int index)
{
    const std::vector<Backend> backends = runtime().backends();
    return backends[index_of(index, backends.size(), "backends")];
}

std::vector<DeviceInfo> device_list()
{
    std::vector<DeviceInfo> list;
    for (const Backend& backend : runtime().backends())
        for (const DeviceInfo& info : backend.devices())
            list.push_back(info);
    return list;
}

DeviceInfo listed(int index)
{
    const std::vector<DeviceInfo> list = device_list();
    return list[index_of(index, list.size(), "devices")];
}

std::string text_of(const DeviceInfo& info, int what)
{
    const char* const texts[] = {info.selector, info.name, info.vendor, info.architecture, info.driver};
    return property(texts, KNL_DEVICE_SELECTOR, what, "texts of a device");
}

knl_int64 number_of(const DeviceInfo& info, int what)
{
    const std::uint64_t numbers[] = {static_cast<std::uint64_t>(info.kind),
                                     info.memory,
                                     info.max_image_bytes,
                                     info.constant_memory,
                                     info.local_memory,
                                     info.flags & DeviceInfo::doubles ? 1U : 0U,
                                     info.flags & DeviceInfo::gl_sharing ? 1U : 0U,
                                     info.multiprocessors,
                                     info.max_group_threads,
                                     info.max_group_size[0],
                                     info.max_group_size[1],
                                     info.max_group_size[2],
                                     info.max_grid_size[0],
                                     info.max_grid_size[1],
                                     info.max_grid_size[2]};
    return static_cast<knl_int64>(property(numbers, KNL_DEVICE_KIND, what, "numbers of a device"));
}

} // namespace

knl_handle kernlight::c::add_device(const Device& device, std::uint32_t wait_limit_ms)
{
    return add_handle({Kind::device, 0, Ref<IObject>(device.get()),
                       std::make_shared<DeviceState>(device, wait_limit_ms ? wait_limit_ms : wait_forever)});
}

void kernlight::c::join_runtime()
{
    support::set_host(query<IHost>(runtime().get()).get());
}

knl_handle kernlight::c::open_device(const char* selector, int flags, int wait_limit_ms)
{
    join_runtime();
    const std::uint32_t limit = timeout_of(wait_limit_ms);
    return add_device(kernlight::open_device(selector ? selector : "",
                                             {.flags = static_cast<std::uint32_t>(flags),
                                              .wait_limit_ms = limit == wait_forever ? 0 : limit}),
                      limit);
}

knl_handle kernlight::c::default_device()
{
    static auto& mutex = *new std::mutex;
    static knl_handle handle = 0;
    const std::scoped_lock lock(mutex);
    if (!is_open(handle))
        handle = c::open_device(nullptr, 0, 0);
    return handle;
}

Workplace::Workplace(knl_handle device_or_queue)
    : handle(device_or_queue ? device_or_queue : default_device())
{
    const Entry entry = find_handle(handle, "device", {Kind::device, Kind::queue});
    device = FoundDevice(entry.device, "device");
    queue = queue_of(entry);
}

knl_status knl_version(char* text, int capacity, int* length)
{
    return guard(__func__, [&] { TextResult(text, capacity, length).put(runtime().version()); });
}

knl_status knl_backend_count(int* count)
{
    return guard(__func__, [&] { place(count, "count") = static_cast<int>(runtime().backends().size()); });
}

knl_status knl_backend_name(int index, char* text, int capacity, int* length)
{
    return guard(__func__, [&] { TextResult(text, capacity, length).put(backend_at(index).name()); });
}

knl_status knl_backend_absence(int index, char* text, int capacity, int* length)
{
    return guard(__func__, [&] { TextResult(text, capacity, length).put(backend_at(index).absence()); });
}

knl_status knl_backend_load(const char* path)
{
    return guard(__func__, [&] { runtime().load_backend(&place(path, "path")); });
}

knl_status knl_device_list_count(int* count)
{
    return guard(__func__, [&] { place(count, "count") = static_cast<int>(device_list().size()); });
}

knl_status knl_device_list_text(int index, int what, char* text, int capacity, int* length)
{
    return guard(__func__, [&] { TextResult(text, capacity, length).put(text_of(listed(index), what)); });
}

knl_status knl_device_list_number(int index, int what, knl_int64* value)
{
    return guard(__func__, [&] { place(value, "value") = number_of(listed(index), what); });
}

knl_status knl_device_open(const char* selector, int flags, int wait_limit_ms, knl_handle* device)
{
    return guard(__func__, [&] {
        place(device, "device") = 0;
        *device = c::open_device(selector, flags, wait_limit_ms);
    });
}

knl_status knl_device_text(knl_handle device, int what, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        TextResult(text, capacity, length).put(text_of(FoundDevice(device, "device").info(), what));
    });
}

knl_status knl_device_number(knl_handle device, int what, knl_int64* value)
{
    return guard(__func__,
                 [&] { place(value, "value") = number_of(FoundDevice(device, "device").info(), what); });
}

knl_status knl_device_memory_use(knl_handle device, knl_int64* device_bytes, knl_int64* pinned_bytes)
{
    return guard(__func__, [&] {
        const MemoryUse use = FoundDevice(device, "device").memory_use();
        put(device_bytes, use.device_bytes);
        put(pinned_bytes, use.pinned_bytes);
    });
}

knl_status knl_device_printed(knl_handle device, int timeout_ms, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        const TextResult result(text, capacity, length);
        const Ref<IPrintLog> log = query<IPrintLog>(FoundDevice(device, "device").get());
        std::uint64_t bytes = 0;
        if (log)
            check(log->read(timeout_of(timeout_ms), text, natural(capacity, "capacity"), &bytes), log.get());
        if (bytes >= natural(capacity, "capacity"))
            result.put(std::string(static_cast<std::size_t>(bytes), '\0')); // Tells the length, or refuses.
        else
            put(length, static_cast<std::size_t>(bytes));
    });
}

knl_status knl_device_recover(knl_handle device)
{
    return guard(__func__, [&] { FoundDevice(device, "device").recover(); });
}

knl_status knl_device_set_time_limit(knl_handle device, int time_limit_ms)
{
    return guard(__func__, [&] { FoundDevice(device, "device").set_time_limit(timeout_of(time_limit_ms)); });
}

knl_status knl_device_worker(knl_handle device, knl_int64* process_id)
{
    return guard(__func__,
                 [&] { place(process_id, "process_id") = FoundDevice(device, "device").worker_process(); });
}
