#include <kernlight/kernlight.hpp>

kernlight::Device device;
kernlight::Image image, raw, dark, out;
kernlight::Kernel flat_field;
std::vector<kernlight::HostBuffer> ring;
std::vector<std::uint8_t> bitmap_bytes;
int stride;
struct Camera {
    bool fill(const kernlight::HostBuffer&);
} camera;
struct Slider {
    float value();
} slider;
