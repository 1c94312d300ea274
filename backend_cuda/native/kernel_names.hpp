// The names that kernels go by, in the source and for callers.
#pragma once

#include "native/outline.hpp"

namespace kernlight::cuda {

struct SourceKernel {
    std::string name;       ///< For callers: "ns::name", "ns::name<>" or "name(float*, int)".
    std::string expression; ///< For NVRTC, without template arguments.
    const Declaration* definition;
};

/// The kernels that are defined. Overloads get new names in their tokens, since an address must be of one.
std::vector<SourceKernel> find_kernels(kit::Source& source, std::span<Declaration> declarations);

struct Instance {
    const SourceKernel* kernel;
    Tokens arguments; ///< With their angle brackets; they point into the name.
};

/// Takes a caller's name apart. Only names, literals and the signs of types pass, so that it stays a name in
/// generated source. Throws Result::not_found.
Instance find_instance(std::span<const SourceKernel> kernels, const std::string& name);

} // namespace kernlight::cuda
