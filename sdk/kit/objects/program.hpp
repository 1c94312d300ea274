#pragma once

#include "objects/device.hpp"

namespace kernlight::kit {

Ref<IProgram> make_program(Device& device, const ProgramDesc& desc, const ProgramText& text);

} // namespace kernlight::kit
