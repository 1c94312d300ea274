// The built-in operations. Each is defined in the file of its name, and listed in operations.cpp.
#pragma once

#include <kernlight/kernlight.hpp>

namespace kernlight::imaging {

Ref<IKernel> create_gaussian(const Device& device);
Ref<IKernel> create_statistics(const Device& device);

} // namespace kernlight::imaging
