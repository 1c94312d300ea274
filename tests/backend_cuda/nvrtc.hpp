// What the tests of NVRTC share.
#pragma once

#include "support/helpers.hpp"

#include "native/cuda_source.hpp"

namespace kernlight::test {

inline const cuda::Compiler& compiler()
{
    static const cuda::Compiler instance(13);
    return instance;
}

inline cuda::CudaSource cuda_source(std::string_view text, const std::string& name = "user.cu")
{
    return {{name, text}, compiler(), 90};
}

} // namespace kernlight::test
