// The core library's one object, and the per-thread text of failures.
#include "camera_plug_ins.hpp"
#include "plug_ins.hpp"
#include "selector.hpp"

#include <kernlight/support/object.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::core {

using namespace support;

namespace {

// A plain array has no destructor to run in threads that outlive the host's use of the library, and
// recording a failure cannot itself fail.
thread_local char error_text[16384];

class Host final : public Facet<IHost> {
public:
    using Facet::Facet;
    void KERNLIGHT_CALL set_error(const char* text) noexcept override
    {
        if (text != error_text)
            copy_text(error_text, text ? text : "");
    }
};

class CoreRuntime final : public Object<IRuntime> {
public:
    CoreRuntime() { set_host(&host_); }

    const char* KERNLIGHT_CALL last_error() noexcept override { return error_text; }
    const char* KERNLIGHT_CALL version() noexcept override { return KERNLIGHT_VERSION; }

    std::uint32_t KERNLIGHT_CALL backend_count() noexcept override
    {
        std::size_t count = 0;
        guard([&] { count = plug_ins_.all().size(); });
        return static_cast<std::uint32_t>(count);
    }

    Result KERNLIGHT_CALL get_backend(std::uint32_t index, IBackend** out) noexcept override
    {
        return give(out, [&] {
            const std::vector<Backend> backends = plug_ins_.all();
            if (index >= backends.size())
                refuse("there are " + std::to_string(backends.size()) + " backends, so none at index " +
                       std::to_string(index));
            return Ref(backends[index].get());
        });
    }

    Result KERNLIGHT_CALL load_backend(const char* path, IBackend** out) noexcept override
    {
        return give(out,
                    [&] { return Ref(plug_ins_.add(to_path(&required(path, "the plug-in's path"))).get()); });
    }

    Result KERNLIGHT_CALL open_device(const char* selector, const DeviceOptions* options,
                                      IDevice** out) noexcept override
    {
        return give(out, [&] {
            if (is_32_bit_host || (read_struct(options).flags & DeviceOptions::isolated) ||
                environment("KERNLIGHT_ISOLATED") == "1")
                return plug_ins_.open_isolated(selector ? selector : "", options);
            const auto [backend, index] = select_device(plug_ins_.all(), selector ? selector : "");
            Ref<IDevice> device;
            check(backend.get()->open_device(index, options, device.put()), this);
            return device;
        });
    }

private:
    void* find_interface(const Guid& wanted) noexcept override
    {
        if (same_id(wanted, ICameras::id))
            return static_cast<ICameras*>(&cameras_);
        return same_id(wanted, IHost::id) ? static_cast<IHost*>(&host_) : nullptr;
    }
    // It lives as long as the process, even if a host releases it once too often.
    void dispose() noexcept override {}

    Host host_{*this};
    CameraPlugIns cameras_{*this};
    PlugIns plug_ins_;
};

} // namespace

} // namespace kernlight::core

extern "C" KERNLIGHT_EXPORT kernlight::Result KERNLIGHT_CALL
kernlight_get_runtime(kernlight::IRuntime** out) noexcept
{
    using namespace kernlight;
    static IRuntime* const runtime = new (std::nothrow) core::CoreRuntime;
    if (!runtime)
        return Result::out_of_memory;
    return support::give(out, [] { return Ref(runtime); });
}
