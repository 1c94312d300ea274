// cuFFT transforms an image between two Kernlight kernels. All three run in one stream, so nothing waits or
// is copied until the download. The spectrum of a single wave must be a single peak.
#include "embedded/spectrum_cu.hpp"

#include <kernlight/cuda.hpp>

#include <cufft.h>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace {

void check(cufftResult result)
{
    if (result != CUFFT_SUCCESS)
        throw std::runtime_error("cuFFT failed with code " + std::to_string(result));
}

} // namespace

int main()
try {
    constexpr int side = 256, across = 5, down = 12;

    // cuFFT works in the primary context of device 0 unless told otherwise, and Kernlight shares that
    // context.
    const auto device = kernlight::open_device("cuda:0");
    const kernlight::CudaDevice cuda(device);
    const auto program = device.create_program(embedded::spectrum_cu, "spectrum.cu");
    const auto field = device.create_image(kernlight::Format::rg32f, {side, side});
    const auto amplitudes = device.create_image(kernlight::Format::r32f, {side, side});
    auto* const pixels = reinterpret_cast<cufftComplex*>(cuda.memory(field).pointer);
    cufftHandle plan = 0;
    check(cufftPlan2d(&plan, side, side, CUFFT_C2C));
    check(cufftSetStream(plan, static_cast<cudaStream_t>(cuda.stream())));

    program.kernel("wave")(field, side, across, down);
    check(cufftExecC2C(plan, pixels, pixels, CUFFT_FORWARD));
    program.kernel("amplitude")(field, amplitudes, side * side);
    std::vector<float> spectrum = amplitudes.download<float>();
    check(cufftDestroy(plan));

    const auto peak = std::max_element(spectrum.begin(), spectrum.end()) - spectrum.begin();
    std::cout.precision(3);
    std::cout << "peak of " << std::fixed << spectrum[peak] << " at " << peak % side << ", " << peak / side
              << '\n';
    spectrum[down * side + across] -= 1;
    if (!std::all_of(spectrum.begin(), spectrum.end(), [](float rest) { return std::abs(rest) < 1e-4f; }))
        throw std::runtime_error("the spectrum is not that of the wave");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
