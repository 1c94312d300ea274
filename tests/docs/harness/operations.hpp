#include <kernlight/kernlight.hpp>

kernlight::Device device;
kernlight::Image frame, smooth, dark, flat;
kernlight::Kernel chain;
struct Lane {
    kernlight::Sequence work;
    kernlight::Image raw;
    kernlight::HostBuffer pinned;
    kernlight::Table table;
    kernlight::Queue queue;
};
std::vector<Lane> lanes;
bool running;
void use(const kernlight::Measurements&);
struct Camera {
    void grab(void*);
} camera;
