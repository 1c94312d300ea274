// Devices, backends and the runtime; abi/device.hpp and abi/runtime.hpp are the reference.
#pragma once

#include "../abi/runtime.hpp"
#include "kernel.hpp"

namespace kernlight {

struct CompileOptions {
    std::vector<std::string> options{}; ///< Each `-DNAME`, `-DNAME=VALUE` or `-IFOLDER`.
    ProgramDesc desc{};
};

class Device : public Handle<IDevice> {
public:
    using Handle::Handle;

    DeviceInfo info() const { return fetch<DeviceInfo>(&IDevice::get_info); }
    MemoryUse memory_use() const { return fetch<MemoryUse>(&IDevice::get_memory_use); }

    Image create_image(const ImageDesc& desc) const
    {
        return Image(make<IImage>(&IDevice::create_image, &desc));
    }
    Image create_image(Format format, const Extent& extent) const
    {
        return create_image({sizeof(ImageDesc), format, extent});
    }
    Table create_table() const { return Table(make<ITable>(&IDevice::create_table)); }
    HostBuffer create_host_buffer(std::uint64_t bytes) const
    {
        return HostBuffer(make<IHostBuffer>(&IDevice::create_host_buffer, bytes));
    }
    HostBuffer register_host_buffer(void* data, std::uint64_t bytes) const
    {
        return HostBuffer(make<IHostBuffer>(&IDevice::register_host_buffer, data, bytes));
    }

    Program create_program(std::string_view source, const std::string& name = "source.knl",
                           const CompileOptions& how = {}) const
    {
        const auto options = pointers(how.options);
        return Program(make<IProgram>(&IDevice::create_program, &how.desc, name.c_str(), source.data(),
                                      source.size(), options.data(),
                                      static_cast<std::uint32_t>(options.size())));
    }
    Program load_program(const std::string& path, const CompileOptions& how = {}) const
    {
        const auto options = pointers(how.options);
        return Program(make<IProgram>(&IDevice::load_program, &how.desc, path.c_str(), options.data(),
                                      static_cast<std::uint32_t>(options.size())));
    }

    Queue default_queue() const { return Queue(make<IQueue>(&IDevice::get_default_queue)); }
    Queue create_queue() const { return Queue(make<IQueue>(&IDevice::create_queue)); }
    Event create_event() const { return Event(make<IEvent>(&IDevice::create_event)); }
    Sequence create_sequence() const { return Sequence(make<ISequence>(&IDevice::create_sequence)); }
    /// Waits for the default queue.
    void wait(std::uint32_t timeout_ms = wait_forever) const { default_queue().wait(timeout_ms); }

    /// Whether it runs in a worker process. IIsolatedDevice describes the next three.
    bool isolated() const { return static_cast<bool>(query<IIsolatedDevice>(&self())); }
    /// Throws the loss again for a lost device that is not isolated.
    void recover() const
    {
        if (const Ref<IIsolatedDevice> worker = query<IIsolatedDevice>(&self()))
            check(worker->recover(), get());
        else
            default_queue();
    }
    void set_time_limit(std::uint32_t milliseconds) const
    {
        if (const Ref<IIsolatedDevice> worker = query<IIsolatedDevice>(&self()))
            check(worker->set_time_limit(milliseconds), get());
        else if (milliseconds != 0 && milliseconds != wait_forever)
            throw Error(Result::not_supported, "only an isolated device can end a kernel: open it as one");
    }
    /// 0 for a device that is not isolated.
    std::uint32_t worker_process() const
    {
        const Ref<IIsolatedDevice> worker = query<IIsolatedDevice>(&self());
        return worker ? worker->worker_process() : 0;
    }

    InteropTexture create_gl_object(GlKind kind, Format format, const Extent& extent) const
    {
        const ImageDesc desc{sizeof(ImageDesc), format, extent};
        return InteropTexture(make<IInteropTexture>(&IDevice::create_gl_object, kind, &desc));
    }
    /// A 2D texture, or a 3D one for a depth above 1.
    InteropTexture create_gl_texture(Format format, const Extent& extent) const
    {
        return create_gl_object(extent.depth > 1 ? GlKind::texture_3d : GlKind::texture_2d, format, extent);
    }
    InteropTexture wrap_gl_texture(std::uint32_t gl_name, Access access = Access::read_write) const
    {
        return InteropTexture(make<IInteropTexture>(&IDevice::wrap_gl_texture, gl_name, access));
    }
    InteropTexture wrap_gl_buffer(std::uint32_t gl_name, Format format, const Extent& extent,
                                  Access access = Access::read_write) const
    {
        const ImageDesc desc{sizeof(ImageDesc), format, extent};
        return InteropTexture(make<IInteropTexture>(&IDevice::wrap_gl_buffer, gl_name, &desc, access));
    }

private:
    static std::vector<const char*> pointers(const std::vector<std::string>& texts)
    {
        std::vector<const char*> result;
        result.reserve(texts.size());
        for (const std::string& text : texts)
            result.push_back(text.c_str());
        return result;
    }
};

/// The device that an image, table, kernel or queue was made from.
template <class T>
Device device_of(const Handle<T>& object)
{
    if (!object)
        throw Error(Result::invalid_argument, "an empty Kernlight object has no device");
    Ref<IDevice> device;
    check(object.get()->get_device(device.put()), object.get());
    return Device(std::move(device));
}

class Backend : public Handle<IBackend> {
public:
    using Handle::Handle;

    std::string name() const { return self().name(); }
    /// Why it has no devices; empty if it has some.
    std::string absence() const
    {
        std::uint32_t count = 0;
        return self().get_device_count(&count) == Result::ok ? "" : self().last_error();
    }
    /// Empty for an absent backend.
    std::vector<DeviceInfo> devices() const
    {
        std::vector<DeviceInfo> result;
        std::uint32_t count = 0;
        if (self().get_device_count(&count) == Result::ok)
            for (std::uint32_t index = 0; index < count; ++index)
                result.push_back(fetch<DeviceInfo>(&IBackend::get_device_info, index));
        return result;
    }
    Device open_device(std::uint32_t index, const DeviceOptions& options = {}) const
    {
        return Device(make<IDevice>(&IBackend::open_device, index, &options));
    }
};

class Runtime : public Handle<IRuntime> {
public:
    using Handle::Handle;

    /// From kernlight_get_runtime, however the host came by that function.
    static Runtime from(GetRuntimeFunction get_runtime)
    {
        Ref<IRuntime> runtime;
        const Result result = get_runtime(runtime.put());
        if (result != Result::ok)
            throw Error(result, "the Kernlight library could not start");
        return Runtime(std::move(runtime));
    }

    std::string version() const { return self().version(); }
    std::vector<Backend> backends() const
    {
        std::vector<Backend> result;
        for (std::uint32_t index = 0; index < self().backend_count(); ++index)
            result.emplace_back(make<IBackend>(&IRuntime::get_backend, index)); // NOLINT(*-vector-operation)
        return result;
    }
    Backend load_backend(const std::string& path) const
    {
        return Backend(make<IBackend>(&IRuntime::load_backend, path.c_str()));
    }
    Device open_device(const std::string& selector = {}, const DeviceOptions& options = {}) const
    {
        return Device(make<IDevice>(&IRuntime::open_device, selector.c_str(), &options));
    }
};

/// The runtime of the core library that the program is linked to.
inline Runtime runtime()
{
    return Runtime::from(&kernlight_get_runtime);
}

/// Opens a device of that runtime; with no selector, the best.
inline Device open_device(const std::string& selector = {}, const DeviceOptions& options = {})
{
    return runtime().open_device(selector, options);
}

} // namespace kernlight
