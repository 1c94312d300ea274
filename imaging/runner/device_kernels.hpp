#pragma once

#include "formats.hpp"

#include <kernlight/support/recently_used.hpp>

#include <array>
#include <atomic>
#include <map>
#include <mutex>

namespace kernlight::imaging {

/// How many generated kernels an operation keeps on a device.
inline constexpr std::size_t most_recent = 64;

/// What one operation has on one device: the device's traits, and the kernels that its passes have asked for.
/// Any thread may use it. Names of files and kernels must be literals, since they are kept.
class DeviceKernels {
public:
    /// Tells apart the compilations of one file.
    using Variant = std::array<int, 8>;

    /// An integer that a kernel file is compiled with.
    struct Macro {
        const char* name;
        int value;
    };
    using Macros = std::initializer_list<Macro>;

    explicit DeviceKernels(Device device);

    const Device& device() const { return device_; }
    const DeviceInfo& info() const { return info_; }
    /// Its kernels are then compiled with ON_CPU.
    bool is_cpu() const { return is_cpu_; }
    bool has_doubles() const { return has_doubles_; }
    /// Whether they are worth using for each pixel. On a GeForce they take 32 or 64 times as long as floats.
    bool has_fast_doubles() const { return has_fast_doubles_; }
    /// 90 for sm_90, and 0 where the forms that are tuned for CUDA cannot run or are hidden.
    int cuda_architecture() const { return cuda_architecture_; }
    std::int64_t multiprocessors() const { return multiprocessors_; }

    /// A kernel of a .knl file. Each call for it must name the same macros, at most seven, in the same order.
    const Kernel& portable(std::string_view file, std::string_view name, Arithmetic arithmetic,
                           Macros macros = {}) const;
    /// The only kernel of a .knl file, with the macros that `prefix` defines. The caller keeps it.
    Kernel generated(std::string_view file, const std::string& prefix, Arithmetic arithmetic) const;

    /// The program of a kernel file. Each of its kernels is compiled on first use.
    Program program(std::string_view file, std::vector<std::string> options = {}) const;
    /// What `make` returned when that file, name and variant were first asked for.
    template <class Make>
    const Kernel& cached(std::string_view file, std::string_view name, const Variant& variant,
                         const Make& make) const
    {
        const std::scoped_lock lock(mutex_);
        Kernel& kernel = kernels_[{variant, name, file}];
        if (!kernel) {
            kernel = make();
            ++made_;
        }
        return kernel;
    }
    /// What `make` returned for that key, if it is among the latest. It is for generated kernels, of which
    /// there may be any number.
    template <class Make>
    Kernel recent(std::string_view key, const Make& make) const
    {
        return recent_.get(key, [&] {
            ++made_;
            return make();
        });
    }
    /// An instance of a template in a .cu file. In `name`, @ stands for `type`.
    const Kernel& instance(std::string_view file, std::string_view name, Type type) const;
    /// Grows with each new kernel.
    std::size_t made() const { return made_; }

private:
    struct Key {
        Variant variant;
        std::string_view name;
        std::string_view file;

        auto operator<=>(const Key&) const = default;
    };

    Program program_of(const std::string& source, std::string_view file,
                       std::vector<std::string> options) const;
    /// So that a file is parsed once for all its kernels. The caller holds the lock.
    const Program& shared_program(std::string_view file, std::vector<std::string> options) const;

    Device device_;
    DeviceInfo info_;
    bool is_cpu_;
    bool has_doubles_;
    bool has_fast_doubles_;
    int cuda_architecture_ = 0;
    std::int64_t multiprocessors_;
    mutable support::RecentlyUsed<Kernel> recent_{most_recent};
    mutable std::atomic<std::size_t> made_{0};
    mutable std::mutex mutex_;
    mutable std::map<Key, Kernel> kernels_;
    mutable std::map<std::pair<std::string_view, std::vector<std::string>>, Program> programs_;
};

} // namespace kernlight::imaging
