#include "module.hpp"

namespace kernlight::cuda {

Module::Module(Context& context, const std::string& image, const std::string& name)
    : context_(context), module_(context)
{
    std::array<char, 4096> log{};
    std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
    const CUresult result = Current(context)->cuModuleLoadDataEx(module_.put(), image.c_str(), options.size(),
                                                                 options.data(), values.data());
    const auto refuse = [&](const std::string& cure) {
        throw Error(Result::compile_error, name + ":1: error: " + context.api().describe(result) + cure +
                                               (log[0] ? "\n" : "") + log.data());
    };
    if (result == CUDA_ERROR_NO_BINARY_FOR_GPU)
        refuse(": compile it for sm_" + std::to_string(context.architecture()));
    if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
        refuse(": update the driver, or compile with an older CUDA");
    if (result == CUDA_ERROR_INVALID_PTX || result == CUDA_ERROR_INVALID_IMAGE ||
        result == CUDA_ERROR_INVALID_SOURCE)
        refuse("");
    context.check(result, "load compiled code");
}

std::vector<kit::NativeKernel> Module::list_kernels() const
{
    const Current cuda(context_);
    if (!cuda->parameter_info)
        throw Error(
            Result::not_supported,
            "a cubin needs a driver for CUDA 12.4 or later; with this one, load the source or its PTX");
    unsigned count = 0;
    context_.check(cuda->function_count(&count, module_), "count a cubin's kernels");
    std::vector<CUfunction> functions(count);
    if (count > 0)
        context_.check(cuda->list_functions(functions.data(), count, module_), "list a cubin's kernels");

    std::vector<kit::NativeKernel> kernels;
    for (CUfunction function : functions) {
        const char* symbol = nullptr;
        context_.check(cuda->function_name(&symbol, function), "name a cubin's kernel");
        context_.check(cuda->cuModuleGetFunction(&function, module_, symbol), "load a cubin's kernel");
        kit::NativeKernel& kernel = kernels.emplace_back(kit::NativeKernel{symbol, symbol, {}});
        // There is no count of parameters: the index past the last is an invalid value.
        for (std::size_t index = 0, offset = 0, size = 0;; ++index) {
            const CUresult result = cuda->parameter_info(function, index, &offset, &size);
            if (result == CUDA_ERROR_INVALID_VALUE)
                break;
            context_.check(result, "describe a kernel's parameter");
            kernel.parameters.push_back(
                {.name = "arg" + std::to_string(index), .size = static_cast<std::uint32_t>(size)});
        }
    }
    return kernels;
}

Function::Function(std::shared_ptr<Module> module, const std::string& symbol) : module_(std::move(module))
{
    Context& context = module_->context();
    context.check(Current(context)->cuModuleGetFunction(&handle_, module_->handle(), symbol.c_str()),
                  "find a compiled kernel");
    max_threads = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
}

void Function::allow_dynamic_shared_memory()
{
    Context& context = module_->context();
    const int usual = context.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
    const int opted_in = context.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    max_local_bytes = std::max(usual, opted_in) - attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
    if (opted_in <= usual)
        return;
    context.check(Current(context)->cuFuncSetAttribute(handle_,
                                                       CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                       static_cast<int>(max_local_bytes)),
                  "allow a kernel shared memory");
}

std::uint32_t Function::attribute(CUfunction_attribute which) const
{
    int value = 0;
    module_->context().check(Current(module_->context())->cuFuncGetAttribute(&value, which, handle_),
                             "read a kernel's limits");
    return value;
}

} // namespace kernlight::cuda
