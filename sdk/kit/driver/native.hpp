// Programs in a backend's own language. The backend finds the kernels and their parameters; the kit checks
// arguments against those, and launches.
#pragma once

#include <kernlight/abi/types.hpp>

#include <string>
#include <vector>

namespace kernlight::kit {

struct NativeParameter {
    enum class Form {
        scalar,      ///< A number, bool or enum of `type`.
        vector,      ///< `lanes` numbers of `type`, such as float4.
        structure,   ///< Any other value.
        pointer,     ///< To `lanes` numbers of `type`; Type::none for void, a struct or a pointer.
        surface,     ///< cudaSurfaceObject_t
        texture,     ///< cudaTextureObject_t
        local_bytes, ///< An OpenCL __local pointer, whose argument is its size.
        untyped,     ///< Only `size` is known.
    };

    std::string name; ///< "arg0" and so on where the source gives none.
    Form form = Form::untyped;
    Type type = Type::none;
    std::uint32_t lanes = 1;
    std::uint32_t size = 0; ///< In bytes, as the kernel takes it.
    bool points_to_const = false;
};

struct NativeKernel {
    std::string name;   ///< As the source has it: "filters::scale<float>".
    std::string symbol; ///< In the compiled module.
    std::vector<NativeParameter> parameters;
    /// 1, 2 or 3: the code reads thread or block indices along that many axes, from x on. 0: not known.
    std::uint32_t axes = 0;

    /// Bits of `uses`, set where the code is known to do that.
    static constexpr std::uint32_t local_memory = 1;
    static constexpr std::uint32_t dynamic_local_memory = 2;
    static constexpr std::uint32_t real_texels = 4;
    static constexpr std::uint32_t integer_texels = 8;
    static constexpr std::uint32_t read_only_cache = 16; ///< Loads that take memory to be constant.
    static constexpr std::uint32_t early_start = 32;     ///< As Function::may_start_early says.
    std::uint32_t uses = 0;
};

} // namespace kernlight::kit
