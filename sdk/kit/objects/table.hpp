#pragma once

#include "objects/device.hpp"

namespace kernlight::kit {

Ref<ITable> make_table(Device& device);
/// A table's cells, or the image that the object is; else null.
Ref<IImage> pixels_of(IObject* object);

} // namespace kernlight::kit
