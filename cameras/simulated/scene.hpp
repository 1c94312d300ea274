#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kernlight::cameras {

/// What decides a frame's pixels.
struct Exposure {
    enum class Subject { nuclei, dark, flat, ramp };

    Subject subject = Subject::nuclei;
    std::uint64_t frame = 0;
    int left = 0; ///< Of the region on the sensor.
    int top = 0;
    std::uint32_t bits = 16;
    float light = 1; ///< 1 for the default exposure time.
    float gain = 1;
};

/// Fluorescent nuclei that drift under an uneven lamp, past a noisy sensor with a few hot pixels.
class Scene {
public:
    Scene();

    /// One row of the region. `channel` is 0, 1 or 2 for red, green or blue, and -1 for grey.
    void draw_row(const Exposure& exposure, int y, int channel, std::span<std::uint16_t> row);

private:
    void add_nuclei(const Exposure& exposure, int y, int channel);

    std::vector<std::vector<float>> nuclei_; ///< The picture of each tile's nucleus, drawn when first seen.
    std::vector<float> noise_;
    std::vector<float> lamp_; ///< Along either axis of the sensor.
    std::vector<float> light_;
};

inline constexpr int sensor_side = 4096;

} // namespace kernlight::cameras
