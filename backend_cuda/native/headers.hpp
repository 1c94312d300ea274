// What stands in for the headers that nvcc would find in the toolkit and in the system.
#pragma once

#include "compiler.hpp"

#include <set>

namespace kernlight::cuda {

/// The macros and declarations of the usual headers, and the toolkit's headers for device code. Other
/// includes in angle brackets are left out, and added to `dropped`.
kit::Environment cuda_environment(const Compiler& compiler, int architecture, std::set<std::string>& dropped);

/// NVRTC's options for the text that comes of that environment.
std::vector<std::string> cuda_options(const Compiler& compiler);

} // namespace kernlight::cuda
