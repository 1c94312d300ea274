#include "memory.hpp"

#include <cstdlib>

namespace kernlight::opencl {

namespace {

/// OpenCL has no call for pinned memory; drivers pin a host buffer that stays mapped.
struct MappedMemory final : Memory {
    explicit MappedMemory(cl_command_queue mapping_queue) : queue(mapping_queue) {}
    ~MappedMemory() override
    {
        if (host && api().clEnqueueUnmapMemObject(queue, buffer, host, 0, nullptr, nullptr) == CL_SUCCESS)
            api().clFinish(queue);
    }
    bool destruction_waits() const override { return true; }

    cl_command_queue queue;
};

/// Zeros in the host's ordinary memory, which start at a page.
struct PlainMemory final : Memory {
    explicit PlainMemory(std::size_t bytes) : block(std::calloc(bytes + page, 1), std::free)
    {
        if (!block)
            check(CL_OUT_OF_HOST_MEMORY, "allocate memory");
        void* start = block.get();
        std::size_t room = bytes + page;
        host = static_cast<std::byte*>(std::align(page, bytes, start, room));
    }

    static constexpr std::size_t page = 4096;
    std::unique_ptr<void, void (*)(void*)> block;
};

void check_allocation(cl_int result, const char* action)
{
    check(result == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE : result, action);
}

Buffer new_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, const char* action,
                  void* contents = nullptr)
{
    cl_int result = CL_SUCCESS;
    Buffer buffer(api().clCreateBuffer(context, flags, bytes, contents, &result));
    check_allocation(result, action);
    return buffer;
}

std::uint64_t past_the_end(const kit::Place& place, const kit::Copy& copy)
{
    return place.offset + (copy.slices - 1) * place.slice_pitch + (copy.rows - 1) * place.row_pitch +
           copy.row_bytes;
}

} // namespace

void Downloads::add(Context& context, Event end, const kit::Copy& copy)
{
    const std::scoped_lock lock(mutex_);
    queued_.push_back({std::make_shared<Event>(std::move(end)), copy.to.offset, past_the_end(copy.to, copy)});
    while (queued_.size() > 1 && context.is_done(*queued_.front().end))
        queued_.pop_front();
}

void Downloads::await(Context& context, const kit::Copy& copy)
{
    std::vector<std::shared_ptr<Event>> ends;
    std::unique_lock lock(mutex_);
    for (const Download& download : queued_)
        if (download.first < past_the_end(copy.from, copy) && copy.from.offset < download.past)
            ends.push_back(download.end);
    lock.unlock();
    const kit::Deadline deadline = context.own_deadline();
    for (const std::shared_ptr<Event>& end : ends) {
        if (deadline.is_forever())
            context.wait_for(*end);
        else
            deadline.poll([&] { return context.is_done(*end); });
    }
}

Buffer rest_of(cl_mem buffer, std::size_t offset)
{
    const cl_buffer_region region{
        offset, info_value<std::size_t>(api().clGetMemObjectInfo, buffer, CL_MEM_SIZE) - offset};
    return Buffer(create("point into an image", api().clCreateSubBuffer, buffer, 0,
                         CL_BUFFER_CREATE_TYPE_REGION, &region));
}

std::unique_ptr<kit::Memory> Context::allocate(std::uint64_t bytes)
{
    const auto size = static_cast<std::size_t>(bytes);
    auto memory = std::make_unique<Memory>();
    if (info_.kind == DeviceKind::cpu) {
        // A queued fill would wait for a kernel that has all the cores. Without ALLOC_HOST_PTR, PoCL
        // allocates at first use, and aborts the process if it cannot.
        memory->buffer =
            new_buffer(context_, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, size,
                       "allocate device memory", PlainMemory(size).host);
        return memory;
    }
    memory->buffer = new_buffer(context_, CL_MEM_READ_WRITE, size, "allocate device memory");
    // Drivers allocate at first use, so this is also where they run out.
    const std::array<std::byte, 16> zeros{};
    fill_in_pieces(memory->buffer, 0, size, [&](cl_mem buffer, std::size_t offset, std::size_t count) {
        Event cleared;
        const cl_int result = api().clEnqueueFillBuffer(allocating_, buffer, zeros.data(),
                                                        count % zeros.size() ? 1 : zeros.size(), offset,
                                                        count, 0, nullptr, cleared.put());
        check_allocation(result, "allocate device memory");
        wait_for(cleared);
    });
    return memory;
}

std::unique_ptr<kit::Memory> Context::allocate_host(std::uint64_t bytes)
{
    const auto size = static_cast<std::size_t>(bytes);
    // A CPU needs nothing pinned, and mapping would wait as a fill does.
    if (info_.kind == DeviceKind::cpu) {
        // The system may grant more than it has.
        if (bytes > info_.max_image_bytes)
            check(CL_INVALID_BUFFER_SIZE, "allocate host memory");
        return std::make_unique<PlainMemory>(size);
    }
    auto memory = std::make_unique<MappedMemory>(allocating_);
    memory->buffer = new_buffer(context_, CL_MEM_ALLOC_HOST_PTR, size, "allocate pinned host memory");
    memory->host = static_cast<std::byte*>(
        create("allocate pinned host memory", api().clEnqueueMapBuffer, cl_command_queue{allocating_},
               cl_mem{memory->buffer}, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, nullptr, nullptr));
    return memory;
}

std::unique_ptr<kit::Memory> Context::register_host(std::byte* data, std::uint64_t /*bytes*/)
{
    // OpenCL 1.2 cannot pin the caller's memory, but copies it asynchronously all the same.
    auto memory = std::make_unique<Memory>();
    memory->host = data;
    memory->downloads = std::make_unique<Downloads>();
    return memory;
}

} // namespace kernlight::opencl
