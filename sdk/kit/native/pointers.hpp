// Which images a kernel's pointer parameter can take.
#pragma once

#include "objects/view.hpp"

namespace kernlight::kit {

struct Pointee {
    Type type = Type::none;      ///< None: anything.
    std::uint32_t lanes = 1;     ///< 4 for a float4*.
    std::uint32_t alignment = 1; ///< What the backend needs of a view's offset, beyond what the type does.
};

/// Refuses an image that does not suit. The view is null for a mere descriptor.
void check_pointee(const support::Signature& signature, std::uint32_t index, const Pointee& pointee,
                   const ImageDesc& desc, const View* view);

} // namespace kernlight::kit
