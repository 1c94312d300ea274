#include "scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kernlight::cameras {

namespace {

// Each square tile of the plane holds at most one nucleus, and the tiles repeat.
constexpr int tile = 96;
constexpr int tiles = 16;
constexpr int picture_side = 60;
constexpr int sway = (tile - picture_side) / 2;
constexpr int noise_starts = 1 << 15;
// In counts, at the default exposure.
constexpr float black_level = 100;
constexpr float background = 100;
constexpr float flat_light = 2000;
constexpr float hot_pixel = 150;
constexpr float read_variance = 9;

/// From 0 to 1, and always the same for the same arguments.
float chance(std::uint32_t x, std::uint32_t y, std::uint32_t draw)
{
    std::uint32_t bits = x * 0x9E3779B1U + y * 0x85EBCA77U + draw * 0xC2B2AE3DU;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12)) * 0x297A2D39U;
    return static_cast<float>(bits >> 8) / 0x1p24F;
}

/// Chance that varies smoothly between whole coordinates, which are not negative.
float mottle(float x, float y, std::uint32_t draw)
{
    const auto left = static_cast<std::uint32_t>(x);
    const auto top = static_cast<std::uint32_t>(y);
    const auto along = [&](std::uint32_t row) {
        return std::lerp(chance(left, row, draw), chance(left + 1, row, draw), x - std::floor(x));
    };
    return std::lerp(along(top), along(top + 1), y - std::floor(y));
}

std::vector<float> picture_of(std::uint32_t nucleus)
{
    const float radius = 13 + 9 * chance(nucleus, 0, 2);
    const float shear = chance(nucleus, 0, 3) - 0.5F;
    const float brightness = 900 + 2100 * chance(nucleus, 0, 4);
    std::vector<float> picture;
    for (int y = -picture_side / 2; y < picture_side / 2; ++y) {
        for (int x = -picture_side / 2; x < picture_side / 2; ++x) {
            const auto u = static_cast<float>(x);
            const auto v = static_cast<float>(y);
            const float distance = (u * u + shear * u * v + v * v) / (radius * radius);
            picture.push_back(distance > 1.5F ? 0
                                              : brightness / (1 + std::exp(12 * (distance - 1))) *
                                                    (0.6F + 0.8F * mottle(u / 4 + v / 8 + 16,
                                                                          v / 4 - u / 8 + 16, nucleus)));
        }
    }
    return picture;
}

} // namespace

Scene::Scene() : nuclei_(std::size_t{tiles} * tiles)
{
    // The sum of three is nearly normal, with a variance of 1.
    for (std::uint32_t index = 0; index < noise_starts + sensor_side; ++index)
        noise_.push_back(2 * (chance(index, 1, 0) + chance(index, 2, 0) + chance(index, 3, 0)) - 3);
    for (int position = 0; position < sensor_side; ++position)
        lamp_.push_back(0.95F + 0.05F * std::cos(static_cast<float>(position - 320) / 160));
}

void Scene::add_nuclei(const Exposure& exposure, int y, int channel)
{
    const double seconds = static_cast<double>(exposure.frame) / 30;
    const auto drifted = [&](int position, double speed) {
        return position + static_cast<int>(std::fmod(speed * seconds, tile * tiles));
    };
    const int left = drifted(exposure.left, 14);
    const int top = drifted(exposure.top + y, 5);
    const auto width = static_cast<int>(light_.size());
    for (int column = left / tile; column * tile < left + width; ++column) {
        const auto nucleus = static_cast<std::uint32_t>(top / tile % tiles * tiles + column % tiles);
        const double phase = 2 * std::numbers::pi * chance(nucleus, 0, 1);
        const int row = top % tile - sway - static_cast<int>(sway * std::cos(0.4 * seconds + 3 * phase));
        if (chance(nucleus, 0, 0) < 0.2F || row < 0 || row >= picture_side)
            continue;
        if (nuclei_[nucleus].empty())
            nuclei_[nucleus] = picture_of(nucleus);
        const int start =
            column * tile + sway + static_cast<int>(sway * std::sin(0.5 * seconds + phase)) - left;
        const float tint = channel < 0 ? 1 : 0.2F + 0.8F * chance(nucleus, 1, 5 + channel);
        const float* const picture = &nuclei_[nucleus][std::size_t{picture_side} * row];
        float* const light = light_.data();
        for (int x = std::max(start, 0), end = std::min(start + picture_side, width); x < end; ++x)
            light[x] += tint * picture[x - start];
    }
}

void Scene::draw_row(const Exposure& exposure, int y, int channel, std::span<std::uint16_t> row)
{
    using enum Exposure::Subject;
    const std::uint32_t largest = (1U << exposure.bits) - 1;
    const auto frame = static_cast<std::uint32_t>(exposure.frame);
    const auto line = static_cast<std::uint32_t>(exposure.top + y);
    const std::size_t width = row.size();
    std::uint16_t* const out = row.data();
    if (exposure.subject == ramp) {
        const std::uint32_t start = exposure.left + 3 * line + 7 * frame + 50 * std::max(channel, 0);
        for (std::size_t x = 0; x < width; ++x)
            out[x] = static_cast<std::uint16_t>((start + x) & largest);
        return;
    }

    light_.assign(width, exposure.subject == dark ? 0 : exposure.subject == flat ? flat_light : background);
    if (exposure.subject == nuclei)
        add_nuclei(exposure, y, channel);
    if (const auto hot = static_cast<std::size_t>(chance(line, 0, 8) * 4 * sensor_side) - exposure.left;
        hot < width)
        light_[hot] += hot_pixel;

    // The sensor has the range of 12 bits. A deeper format has more room above it.
    const float scale = std::min(static_cast<float>(largest + 1) / 4096, 1.0F);
    const float black = black_level * scale + 0.5F;
    const float gain = exposure.gain * scale;
    const float strength = exposure.light * lamp_[line];
    const auto full = static_cast<float>(largest);
    const float* const light = light_.data();
    const float* const lamp = &lamp_[exposure.left];
    const float* const noise =
        &noise_[static_cast<std::size_t>(chance(line, frame, 9 + channel) * noise_starts)];
    for (std::size_t x = 0; x < width; ++x) {
        const float signal = light[x] * lamp[x] * strength;
        const float value = black + gain * (signal + noise[x] * std::sqrt(read_variance + 3 * signal));
        out[x] = static_cast<std::uint16_t>(value < 0 ? 0 : value > full ? full : value);
    }
}

} // namespace kernlight::cameras
