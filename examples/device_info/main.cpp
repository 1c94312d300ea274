// A host that loads Kernlight at run time, lists the devices and their limits, adds two arrays, and unloads
// it. Unloading resets no device, so other users of the GPU in the process go on.
#include "embedded/add_knl.hpp"

#include <kernlight/load.hpp>

#include <iostream>

static void print(const kernlight::DeviceInfo& device)
{
    const auto sides = [](const std::uint32_t(&side)[3]) {
        return kernlight::to_string({side[0], side[1], side[2]});
    };
    std::cout << device.selector << ": " << device.name << " (" << device.architecture << ")\n"
              << "  memory: " << (device.memory >> 20) << " MiB\n"
              << "  constant memory: " << (device.constant_memory >> 10) << " KiB\n"
              << "  multiprocessors: " << device.multiprocessors << '\n'
              << "  threads in a group: " << device.max_group_threads << '\n'
              << "  largest group: " << sides(device.max_group_size) << '\n'
              << "  largest grid: " << sides(device.max_grid_size) << '\n';
}

int main()
try {
    const kernlight::Library library;
    const auto runtime = library.runtime();
    for (const auto& backend : runtime.backends()) {
        for (const auto& device : backend.devices())
            print(device);
        if (!backend.absence().empty())
            std::cout << backend.name() << " is absent: " << backend.absence() << '\n';
    }

    const auto device = runtime.open_device();
    const auto array = [&] { return device.create_image(kernlight::Format::r32i, {5}); };
    const auto a = array();
    const auto b = array();
    const auto sum = array();
    a.upload(std::array{1, 2, 3, 4, 5});
    b.upload(std::array{10, 20, 30, 40, 50});
    device.create_program(embedded::add_knl, "add.knl").kernel()(a, b, sum);

    std::cout << "{1..5} + {10..50} on " << device.info().selector << " =";
    for (const int value : sum.download<int>())
        std::cout << ' ' << value;
    std::cout << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
