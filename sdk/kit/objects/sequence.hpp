#pragma once

#include "objects/device.hpp"

namespace kernlight::kit {

Ref<ISequence> make_sequence(Device& device);

} // namespace kernlight::kit
