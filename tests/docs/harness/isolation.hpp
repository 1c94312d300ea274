#include <kernlight/kernlight.hpp>

#include <iostream>

kernlight::Kernel filter;
kernlight::Image raw, out;
std::vector<float> frame, result;
