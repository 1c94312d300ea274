#include "cxx17_host.hpp"

// Hidden padding in a struct of the binary interface fails the build.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#include <kernlight/abi/camera_driver.hpp>
#include <kernlight/abi/runtime.hpp>
#pragma GCC diagnostic pop
#endif

#include <kernlight/load.hpp>

#include "embedded/basics_knl.hpp"

static_assert(__cplusplus == 201703L);

namespace kernlight::test {

std::function<std::vector<float>(float)> adder_from(const std::string& core_library)
{
    const Library library(core_library);
    const Device device = library.runtime().open_device();
    const Kernel add = device.create_program(embedded::basics_knl).kernel("add");
    const Image image = device.create_image(Format::r32f, {3});
    const std::array values{0.0F, 1.0F, 2.0F, 3.0F};
    image.upload(&values[1], 3);
    return [=](float step) {
        add(image, named("step", step));
        std::vector<float> sums(3);
        image.download_to(sums.data(), sums.size());
        return sums;
    };
}

} // namespace kernlight::test
