// A host's code that is compiled as C++17.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kernlight::test {

/// Loads the core library, makes a kernel and an image of {1, 2, 3}, and unloads it. The function it gives
/// adds a step to that image, and reads it.
std::function<std::vector<float>(float)> adder_from(const std::string& core_library);

} // namespace kernlight::test
