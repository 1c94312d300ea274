#include <kernlight/qt/levels.hpp>

#include "embedded/pick_samples_knl.hpp"

#include <algorithm>
#include <cmath>

namespace kernlight {

namespace {

constexpr std::uint64_t maxSamples = 1 << 18;
constexpr std::size_t clippedOneIn = 1000;

std::vector<float> finiteSamples(const Image& image, const Queue& given)
{
    const Device device = device_of(image);
    const Queue queue = given ? given : device.default_queue();
    const auto count = static_cast<std::int64_t>(std::min(pixel_count(image.extent()), maxSamples));
    const Image samples = queue.borrow_image(Format::rgba32f, {count});
    const CompileOptions lazy{.desc = {.flags = ProgramDesc::lazy}};
    device.create_program(embedded::pick_samples_knl, "pick_samples.knl", lazy)
        .kernel()
        .on(queue)(image, samples);

    const std::uint32_t shownChannels = std::min(traits(image.format()).channels, 3U);
    std::vector<float> values;
    for (const auto& pixel : samples.download<std::array<float, 4>>(queue))
        std::copy_if(pixel.begin(), pixel.begin() + shownChannels, std::back_inserter(values),
                     [](float value) { return std::isfinite(value); });
    return values;
}

} // namespace

Levels defaultLevels(Format format)
{
    switch (traits(format).type) {
    case Type::u8:
        return {0, 255};
    case Type::i16:
        return {-32768, 32767};
    case Type::f32:
    case Type::f64:
        return {0, 1};
    default:
        return {0, 65535};
    }
}

Levels automaticLevels(const Image& image, const Queue& queue)
{
    const Format format = image.format();
    if (format == Format::rgba8 || format == Format::bytes)
        return defaultLevels(format);
    std::vector<float> values = finiteSamples(image, queue);
    if (values.empty())
        return defaultLevels(format);
    std::ranges::sort(values);
    // A few spots on a flat ground are the picture, so they are not clipped.
    for (const std::size_t clipped : {values.size() / clippedOneIn, std::size_t{0}})
        if (const Levels levels{values[clipped], values[values.size() - 1 - clipped]};
            levels.low < levels.high)
            return levels;
    const Levels whole = defaultLevels(format);
    return {std::min<double>(whole.low, values.front()), std::max<double>(whole.high, values.front())};
}

} // namespace kernlight
