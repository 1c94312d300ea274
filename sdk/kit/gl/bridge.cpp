#include "gl/bridge.hpp"

#include "objects/device.hpp"
#include "objects/losses.hpp"

#include <kernlight/support/extents.hpp>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace kernlight::kit {

namespace {

bool imports_memory(const gl::Api& api)
{
    constexpr gl::Enum extensions = 0x1F03, extension_count = 0x821D;
    for (int index = api.integer(extension_count); index-- > 0;)
        if (std::string_view(api.GetStringi(extensions, index)) == "GL_EXT_memory_object_fd")
            return true;
    return false;
}

bool runs_on(const gl::Api& api, const std::array<char, 16>& gpu_uuid)
{
    constexpr gl::Enum uuid_count = 0x9596, device_uuid = 0x9597;
    std::array<char, 16> uuid{};
    if (api.integer(uuid_count) == 1)
        api.GetUnsignedBytei_vEXT(device_uuid, 0, uuid.data());
    return uuid == gpu_uuid;
}

void copy_between_buffers(const gl::Api& api, gl::Name to, gl::Name from, std::uint64_t offset,
                          std::uint64_t bytes)
{
    const gl::Binding source(api, gl::copy_read_buffer, from);
    const gl::Binding target(api, gl::copy_write_buffer, to);
    const auto start = static_cast<std::ptrdiff_t>(offset);
    api.CopyBufferSubData(gl::copy_read_buffer, gl::copy_write_buffer, start, start,
                          static_cast<std::ptrdiff_t>(bytes));
}

} // namespace

/// A buffer on exported memory. As a share group's remains, it is destroyed with the context current.
struct GlBridge::Import final : Memory {
    /// Takes the descriptor.
    Import(const gl::Api& api, const Exported& exported)
    {
        constexpr gl::Enum opaque_descriptor = 0x9586, buffer_size = 0x8764;
        api.CreateMemoryObjectsEXT(1, &memory_object);
        api.ImportMemoryFdEXT(memory_object, exported.bytes, opaque_descriptor, exported.file);
        api.GenBuffers(1, &buffer);
        const gl::Binding binding(api, gl::copy_read_buffer, buffer);
        api.BufferStorageMemEXT(gl::copy_read_buffer, static_cast<std::ptrdiff_t>(exported.bytes),
                                memory_object, 0);
        api.GetBufferParameteri64v(gl::copy_read_buffer, buffer_size, &bytes);
    }
    ~Import() override
    {
        if (const gl::Api* const api = gl::find_current()) {
            api->DeleteSync(last_push);
            api->DeleteBuffers(1, &buffer);
            api->DeleteMemoryObjectsEXT(1, &memory_object);
        }
    }

    gl::Name memory_object = 0;
    gl::Name buffer = 0;
    std::int64_t bytes = 0;
    void* last_push = nullptr; ///< A sync object, while GL may still be reading the buffer.
};

GlBridge::GlBridge(Device& device, const gl::Object& object)
    : device_(device), object_(object), last_use_(device.context().create_fence(false))
{
    if (!(device.info().flags & DeviceInfo::gl_sharing))
        throw Error(Result::not_supported, "this backend always stages");
    if (!imports_memory(gl::current()))
        throw Error(Result::not_supported, "this GL cannot import an isolated device's memory");
    connect();
    group_ = gl::ShareGroup::join(gl::current());
}

GlBridge::~GlBridge()
{
    group_->leave({std::move(import_)});
}

void GlBridge::connect()
{
    const gl::Api& api = gl::current();
    const std::uint32_t losses = device_.context().losses();
    Exported exported = device_.context().allocate_exported(support::byte_count(object_.desc));
    if (!runs_on(api, exported.gpu_uuid)) {
#ifndef _WIN32
        close(exported.file);
#endif
        throw Error(Result::not_supported, "GL is on another device than the kernels");
    }
    auto imported = std::make_unique<Import>(api, exported);
    if (static_cast<std::uint64_t>(imported->bytes) != exported.bytes) {
        api.GetError();
        throw Error(Result::failed, "GL could not import the isolated device's memory");
    }
    memory_ = device_.lifetimes().adopt(std::move(exported.memory));
    import_ = std::move(imported);
    losses_ = losses;
}

Memory& GlBridge::take(const Deadline& deadline)
{
    deadline.wait(*last_use_);
    if (losses_ != device_.context().losses())
        connect();
    if (import_->last_push) {
        constexpr gl::Enum timeout_expired = 0x911B;
        constexpr std::uint64_t millisecond = 1'000'000;
        const gl::Api& api = gl::current();
        deadline.poll(
            [&] { return api.ClientWaitSync(import_->last_push, 0, millisecond) != timeout_expired; });
        api.DeleteSync(std::exchange(import_->last_push, nullptr));
    }
    return *memory_;
}

// The two sides share no semaphore, so each finishes before the other begins.
void GlBridge::pull()
{
    const gl::Api& api = gl::current();
    if (object_.kind == GlKind::buffer) {
        copy_between_buffers(api, import_->buffer, object_.name, 0, support::byte_count(object_.desc));
    } else {
        const gl::Binding texture(api, object_.target(), object_.name);
        const gl::PlainTransfers plain(api);
        api.BindBuffer(gl::pixel_pack_buffer, import_->buffer);
        api.GetTexImage(object_.target(), 0, object_.texture_format->layout, object_.texture_format->type,
                        nullptr);
    }
    api.Finish();
}

void GlBridge::give_back(Stream& stream)
{
    stream.signal(*last_use_);
}

void GlBridge::push(const View& view, const Deadline& deadline)
{
    deadline.wait(*last_use_);
    if (losses_ != device_.context().losses())
        throw_work_lost(); // Another thread has recovered the device meanwhile.
    const gl::Api& api = gl::current();
    const std::uint64_t offset = view.place_in(*memory_).offset;
    if (object_.kind != GlKind::buffer) {
        constexpr gl::Enum row_length = 0x0CF2, image_height = 0x806E;
        const gl::PlainTransfers plain(api);
        api.BindBuffer(gl::pixel_unpack_buffer, import_->buffer);
        api.PixelStorei(row_length, static_cast<int>(view.whole.width));
        api.PixelStorei(image_height, static_cast<int>(view.whole.height));
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in the buffer as a pointer.
        gl::unpack_texels(api, object_, view.region,
                          reinterpret_cast<const std::byte*>(static_cast<std::uintptr_t>(offset)));
    } else if (view.is_packed()) {
        copy_between_buffers(api, object_.name, import_->buffer, offset, support::byte_count(view.desc()));
    } else {
        copy_between_buffers(api, object_.name, import_->buffer, 0, support::byte_count(object_.desc));
    }
    constexpr gl::Enum commands_complete = 0x9117;
    api.DeleteSync(std::exchange(import_->last_push, api.FenceSync(commands_complete, 0)));
    api.Flush();
}

} // namespace kernlight::kit
