#include <kernlight/recorder.hpp>

#include <iostream>

using namespace kernlight;

Device device;
Image frame, result;
Kernel process;
struct Camera {
    bool grab(const Image&);
    double timestamp();
} camera;
