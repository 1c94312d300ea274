// The plug-in's entry, and its one device: the CPU.
#include "compiler.hpp"
#include "stream.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <unistd.h>

using namespace kernlight;

namespace example {

namespace {

std::unique_ptr<Memory> zeroed(std::uint64_t bytes)
{
    auto memory = std::make_unique<Memory>();
    memory->owned.reset(std::calloc(bytes, 1));
    memory->data = static_cast<std::byte*>(memory->owned.get());
    if (!memory->data)
        throw Error(Result::out_of_memory, "too little memory for " + std::to_string(bytes) + " bytes");
    return memory;
}

class Context final : public kit::Context {
public:
    kit::Dialect dialect() const override
    {
        return {.prelude = dialect_text,
                .macro = "KERNLIGHT_EXAMPLE",
                .has_doubles = true,
                .is_gpu = false,
                .max_parameter_bytes = 4096};
    }
    kit::Compiled compile(const std::string& text, bool load) override
    {
        return example::compile(text, load);
    }

    std::unique_ptr<kit::Memory> allocate(std::uint64_t bytes) override { return zeroed(bytes); }
    std::unique_ptr<kit::Memory> allocate_host(std::uint64_t bytes) override
    {
        auto memory = zeroed(bytes);
        memory->host = memory->data;
        return memory;
    }
    std::unique_ptr<kit::Memory> register_host(std::byte* data, std::uint64_t /*bytes*/) override
    {
        auto memory = std::make_unique<Memory>();
        memory->host = memory->data = data;
        return memory;
    }

    std::unique_ptr<kit::Stream> create_stream() override { return example::create_stream(); }
    std::unique_ptr<kit::Fence> create_fence(bool /*timed*/) override { return example::create_fence(); }
};

class Driver final : public kit::Driver {
public:
    std::vector<DeviceInfo> devices() override
    {
        const std::uint64_t memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
        DeviceInfo info{
            .kind = DeviceKind::cpu,
            .memory = memory,
            .max_image_bytes = memory / 2,
            .constant_memory = 1 << 20,
            .local_memory = 1 << 20,
            .flags = DeviceInfo::doubles,
            .multiprocessors = 1,
            .max_group_threads = max_group_threads,
            .max_group_size = {max_group_threads, max_group_threads, max_group_threads},
            .max_grid_size = {max_extent, max_extent, max_extent},
        };
        support::copy_text(info.name, "CPU, one thread for each queue");
        support::copy_text(info.vendor, "Kernlight's example");
        support::copy_text(info.architecture, "C++20");
        support::copy_text(info.driver, compiler_version());
        return {info};
    }

    std::optional<std::uint32_t> gl_device(const std::string& /*renderer*/) override { return {}; }
    std::unique_ptr<kit::Context> open(std::uint32_t /*index*/) override
    {
        return std::make_unique<Context>();
    }
};

std::unique_ptr<kit::Driver> start()
{
    return std::make_unique<Driver>();
}

} // namespace

} // namespace example

extern "C" KERNLIGHT_EXPORT Result KERNLIGHT_CALL kernlight_backend_v1(IHost* host, IBackend** out) noexcept
{
    return kit::create_backend(host, "example", example::start, out);
}
