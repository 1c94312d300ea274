// Compiled code on a device.
#pragma once

#include "context.hpp"

namespace kernlight::cuda {

class Module {
public:
    /// From a cubin or PTX. One that the driver refuses is Result::compile_error, which starts with `name`.
    Module(Context& context, const std::string& image, const std::string& name);

    Context& context() const { return context_; }
    CUmodule handle() const { return module_; }
    /// The kernels of a cubin, with their parameters' sizes.
    std::vector<kit::NativeKernel> list_kernels() const;

private:
    Context& context_;
    Owned<CUmodule, &Api::cuModuleUnload> module_;
};

class Function final : public kit::Function {
public:
    Function(std::shared_ptr<Module> module, const std::string& symbol);

    CUfunction handle() const { return handle_; }
    /// Lets launches ask for all the shared memory that the device has, which is more than the default 48
    /// KiB.
    void allow_dynamic_shared_memory();
    bool destruction_waits() const override { return true; }

private:
    std::uint32_t attribute(CUfunction_attribute which) const;

    std::shared_ptr<Module> module_;
    CUfunction handle_ = nullptr;
};

} // namespace kernlight::cuda
