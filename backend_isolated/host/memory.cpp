#include "host/memory.hpp"

#include "objects/losses.hpp"

namespace kernlight::isolated {

namespace {

std::unique_ptr<kit::Memory> with_twin(std::unique_ptr<Memory> memory)
{
    memory->remote.context().with_worker([&](Worker& worker) { memory->remote.id_in(worker); });
    return memory;
}

} // namespace

HostMemory::HostMemory(Context& context, std::uint64_t bytes, std::byte* callers)
    : Memory(context, Request::share_host, bytes, &file_), file_(create_shared_memory(bytes)),
      mapping_(file_, bytes)
{
    copied = callers != nullptr;
    host = copied ? callers : mapping_.data();
}

void HostMemory::copy_box(std::byte* to, const std::byte* from, const kit::Place& place,
                          const kit::Copy& copy)
{
    for (std::uint64_t z = 0; z < copy.slices; ++z) {
        for (std::uint64_t y = 0; y < copy.rows; ++y) {
            const auto at =
                static_cast<std::size_t>(place.offset + z * place.slice_pitch + y * place.row_pitch);
            std::memcpy(to + at, from + at, static_cast<std::size_t>(copy.row_bytes));
        }
    }
}

Region bytes_of(const kit::Place& place, const kit::Copy& copy)
{
    return kit::byte_range(place.offset, (copy.slices - 1) * place.slice_pitch +
                                             (copy.rows - 1) * place.row_pitch + copy.row_bytes);
}

std::unique_ptr<kit::Memory> Context::allocate(std::uint64_t bytes)
{
    return with_twin(std::make_unique<Memory>(*this, Request::allocate, bytes));
}

std::unique_ptr<kit::Memory> Context::allocate_surface(const ImageDesc& desc)
{
    auto memory = std::make_unique<Memory>(*this, Request::allocate_surface, desc);
    memory->storage = desc.extent.depth > 1 ? kit::Storage::surface_3d : kit::Storage::surface_2d;
    return with_twin(std::move(memory));
}

std::unique_ptr<kit::Memory> Context::allocate_host(std::uint64_t bytes)
{
    return register_host(nullptr, bytes);
}

std::unique_ptr<kit::Memory> Context::register_host(std::byte* data, std::uint64_t bytes)
{
    return with_twin(std::make_unique<HostMemory>(*this, bytes, data));
}

kit::Exported Context::allocate_exported(std::uint64_t bytes)
{
    return with_worker([&](Worker& worker) {
        // GL would not see what a later worker made in its place, so the kit asks for that afresh.
        auto memory = std::make_unique<Memory>(*this);
        const Id id = new_ids();
        Frame reply = worker.ask(Request::allocate_exported, Writer()(id, bytes));
        memory->remote.adopt(worker, id);
        kit::Exported exported{std::move(memory)};
        Reader(reply.body)(exported.bytes, exported.gpu_uuid);
        expect(reply.file && exported.bytes >= bytes, "exported memory that is missing or too small");
        exported.file = static_cast<int>(reply.file.detach());
        return exported;
    });
}

} // namespace kernlight::isolated
