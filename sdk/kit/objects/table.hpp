#pragma once

#include "objects/device.hpp"

namespace kernlight::kit {

Ref<ITable> make_table(Device& device);

} // namespace kernlight::kit
