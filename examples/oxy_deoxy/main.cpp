// Six float planes and a 2x3 matrix give maps of oxy- and deoxyhaemoglobin. The planes are simulated: along
// a row of pixels, whose length is the argument, oxy rises to 1 while deoxy falls to 0.25.
#include "embedded/oxy_deoxy_knl.hpp"

#include <kernlight/kernlight.hpp>

#include <cmath>
#include <cstdlib>
#include <iostream>

int main(int argc, char** argv)
try {
    // Made-up absorbances of oxy and deoxy in red, green and blue, and the matrix that undoes them.
    constexpr float absorbance[3][2] = {{0.2f, 0.8f}, {1.0f, 1.0f}, {0.8f, 0.2f}};
    constexpr std::array<float, 6> matrix = {-2 / 3.0f, 1 / 3.0f, 1, 1, 1 / 3.0f, -2 / 3.0f};
    constexpr float lamp[3] = {4000, 3000, 2000};
    const std::int64_t pixels = argc > 1 ? std::strtoll(argv[1], nullptr, 10) : 9;

    // Once: compile and allocate.
    const auto device = kernlight::open_device();
    const auto unmix = device.create_program(embedded::oxy_deoxy_knl, "oxy_deoxy.knl").kernel();
    const auto plane = [&] { return device.create_image(kernlight::Format::r32f, {pixels}); };
    const std::array frame = {plane(), plane(), plane()};
    const std::array reference = {plane(), plane(), plane()};
    const auto oxy = plane();
    const auto deoxy = plane();

    // For each frame: upload, launch and download.
    std::vector<float> light(pixels);
    for (int colour = 0; colour < 3; ++colour) {
        for (std::int64_t x = 0; x < pixels; ++x) {
            const float part = static_cast<float>(x + 1) / static_cast<float>(pixels);
            light[x] = lamp[colour] *
                       std::exp(-absorbance[colour][0] * part - absorbance[colour][1] * (1.25f - part));
        }
        frame[colour].upload(light);
        reference[colour].fill(lamp[colour]);
    }
    unmix(frame[0], frame[1], frame[2], reference[0], reference[1], reference[2], matrix, oxy, deoxy);
    const std::vector<float> oxy_map = oxy.download<float>();
    const std::vector<float> deoxy_map = deoxy.download<float>();

    std::cout << "oxy\tdeoxy\n" << std::fixed;
    for (std::int64_t x = 0; x < pixels; ++x)
        std::cout << oxy_map[x] << '\t' << deoxy_map[x] << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
