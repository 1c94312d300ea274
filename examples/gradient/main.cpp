// A kernel writes into an OpenGL texture on every frame. There is no grid to compute and nothing to map.
#include "embedded/gradient_knl.hpp"
#include "window.hpp"

#include <kernlight/kernlight.hpp>

#include <iostream>

int main(int argc, char** argv)
try {
    Window window(argc, argv);
    const auto device = kernlight::open_device();
    const auto gradient = device.create_program(embedded::gradient_knl, "gradient.knl").kernel();
    const auto texture = device.create_gl_texture(kernlight::Format::rgba8, {512, 512});

    int frames = 0;
    do {
        gradient(texture);
        ++frames;
    } while (window.show(texture.gl_name(), {512, 512}));

    device.wait();
    std::cout << frames << " frames on " << device.info().name << ", "
              << (texture.shared() ? "shared" : "staged: " + texture.staging_reason()) << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
