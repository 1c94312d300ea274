// From the embedded sources to kernels.
#pragma once

#include <kernlight/kernlight.hpp>

#include <map>
#include <mutex>

namespace kernlight::imaging {

/// An embedded file has no folder to include from. This gives its text with the headers in place.
std::string with_headers(std::string_view source);

/// The kernels of an embedded file, each compiled on first use.
Program embedded_program(const Device& device, std::string_view source, const std::string& file,
                         std::vector<std::string> options = {});

bool has_doubles(const Device& device);
/// 90 for sm_90, and 0 where CUDA-tuned forms cannot run.
int cuda_architecture(const Device& device);

/// Kernels that are made when they are first asked for, by any thread.
template <class Key>
class KernelCache {
public:
    template <class Make>
    const Kernel& get(const Key& key, const Make& make) const
    {
        const std::scoped_lock lock(mutex_);
        Kernel& kernel = kernels_[key];
        if (!kernel)
            kernel = make();
        return kernel;
    }

private:
    mutable std::mutex mutex_;
    mutable std::map<Key, Kernel> kernels_;
};

} // namespace kernlight::imaging
