// Kernlight for C++17 and later: header-only classes over the interfaces in abi/, which are the reference.
//
//     auto device = kernlight::open_device();
//     auto out = device.create_image(kernlight::Format::r32f, {640, 480});
//     device.load_program("ramp.knl").kernel()(out, 2.0f);
//     std::vector<float> pixels = out.download<float>();
#pragma once

#include "cpp/device.hpp"
