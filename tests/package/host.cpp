#include <kernlight/imaging.hpp>

#include <iostream>

int main()
try {
    const auto device = kernlight::open_device();
    const auto spiky = device.create_image(kernlight::Format::r16, {3});
    const auto smooth = device.create_image(kernlight::Format::r16, {3});
    spiky.upload(std::vector<std::uint16_t>{5, 900, 7});
    kernlight::operation(device, "median")(spiky, smooth, 3);
    std::cout << "median " << smooth.download<std::uint16_t>()[1]
              << (device.isolated() ? ", isolated\n" : "\n");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
