#include <kernlight/camera_stream.hpp>
#include <kernlight/command_runner.hpp>

#include <iostream>

int main()
try {
    const kernlight::CommandRunner runner(kernlight::open_device());
    const std::vector<std::uint16_t> spiky{5, 900, 7};
    std::vector<std::uint16_t> smooth(3);
    runner.run_arrays("median size=3", {3}, {spiky}, {smooth});
    kernlight::RunImage turned;
    runner.run("transpose src=pixel.png", {}, {&turned, 1});
    kernlight::CameraStream camera(kernlight::open_camera("simulated"), kernlight::device_of(turned.image));
    if (camera.grab(kernlight::wait_forever).image.extent().width != 768)
        return 1;
    std::cout << "median " << smooth[1] << ", pixel " << turned.image.download<double>()[0] << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
