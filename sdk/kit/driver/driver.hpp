// What a backend implements. The kit builds every public interface on these classes and on those of
// stream.hpp.
#pragma once

#include "driver/stream.hpp"

#include <kernlight/abi/runtime.hpp>

#include <atomic>
#include <mutex>

namespace kernlight::kit {

struct Compiled {
    bool succeeded = false;
    std::string log;                    ///< As the compiler wrote it.
    std::unique_ptr<Function> function; ///< If one was asked for.
};

/// An open device. Any thread may call any method at any time. It outlives all that it makes.
class Context {
public:
    virtual ~Context() = default;

    virtual Dialect dialect() const = 0;
    /// Compiles the front end's text; with `load`, also gives its entry point.
    virtual Compiled compile(const std::string& text, bool load) = 0;

    /// All zeros, and ready for any stream. Running out is Result::out_of_memory.
    virtual std::unique_ptr<Memory> allocate(std::uint64_t bytes) = 0;
    virtual std::unique_ptr<Memory> allocate_host(std::uint64_t bytes) = 0;
    virtual std::unique_ptr<Memory> register_host(std::byte* data, std::uint64_t bytes) = 0;
    virtual std::unique_ptr<Stream> create_stream() = 0;
    virtual std::unique_ptr<Fence> create_fence(bool timed) = 0;

    /// Memory that is an object of the current GL context, of one, two or four channels. An Error makes the
    /// kit stage the object, with the text as the cause.
    virtual std::unique_ptr<Memory> share_gl(GlKind kind, std::uint32_t name, Access access) = 0;
    /// Between these two, the stream's work may use the shared objects, and GL may not.
    virtual void acquire_gl(Stream& /*stream*/, std::span<Memory* const> /*objects*/) {}
    virtual void release_gl(Stream& /*stream*/, std::span<Memory* const> /*objects*/) {}

    /// Throws the first cause if the device is lost.
    void check_alive() const
    {
        if (lost_.load(std::memory_order_acquire))
            throw Error(Result::device_lost, cause_of_loss_);
    }

    /// Marks the device as lost, and throws.
    [[noreturn]] void lose(const std::string& cause)
    {
        std::call_once(losing_, [&] {
            cause_of_loss_ = "the device is lost: " + cause;
            lost_.store(true, std::memory_order_release);
        });
        throw Error(Result::device_lost, cause_of_loss_);
    }

private:
    std::once_flag losing_;
    std::atomic<bool> lost_{false};
    std::string cause_of_loss_;
};

/// A started driver.
class Driver {
public:
    virtual ~Driver() = default;

    /// At least one. The kit fills in the selectors.
    virtual std::vector<DeviceInfo> devices() = 0;
    /// The device behind the current GL context, whose GL_RENDERER is given.
    virtual std::optional<std::uint32_t> gl_device(const std::string& renderer) = 0;
    virtual std::unique_ptr<Context> open(std::uint32_t index) = 0;
};

/// The body of a plug-in's entry function. `start` is called once, when the devices are first asked for, and
/// throws what is missing and how to get it.
Result create_backend(IHost* host, const char* name, std::unique_ptr<Driver> (*start)(),
                      IBackend** out) noexcept;

} // namespace kernlight::kit
