#include <kernlight/kernlight.hpp>

kernlight::Device device;
void process(const kernlight::Image&, double);
