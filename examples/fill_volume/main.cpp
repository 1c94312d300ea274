// A kernel fills an OpenGL 3D texture. The host reads it back through OpenGL, checks every voxel, and then
// shows one slice after another.
#include "embedded/fill_volume_knl.hpp"
#include "window.hpp"

#include <kernlight/kernlight.hpp>

#include <iostream>

int main(int argc, char** argv)
try {
    constexpr int side = 128;
    constexpr float step = 2.0f / 255;
    Window window(argc, argv);
    const GLuint texture = window.create_texture(GL_RGBA32F, {side, side}, side);

    const auto device = kernlight::open_device();
    const auto fill = device.create_program(embedded::fill_volume_knl, "fill_volume.knl").kernel();
    // The wrapper may go at once: queued work keeps what it needs, and later GL commands see the result.
    fill(device.wrap_gl_texture(texture), step);

    using Voxel = std::array<float, 4>;
    std::vector<Voxel> voxels(std::size_t{side} * side * side);
    window.gl().glGetTexImage(GL_TEXTURE_3D, 0, GL_RGBA, GL_FLOAT, voxels.data());
    const auto ramp = [](std::size_t index) { return static_cast<float>(index % side) * step; };
    for (std::size_t index = 0; index < voxels.size(); ++index)
        if (voxels[index] != Voxel{ramp(index), ramp(index / side), ramp(index / side / side), 1})
            throw std::runtime_error("voxel " + std::to_string(index) + " is wrong");
    std::cout << voxels.size() << " voxels are right on " << device.info().name << '\n';

    for (int slice = 0; window.show(texture, {side, side}, slice);)
        slice = (slice + 1) % side;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
