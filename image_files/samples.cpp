#include "samples.hpp"

#include "file_types.hpp"

#include <kernlight/support/numbers.hpp>

#include <cstring>

namespace kernlight::files {

namespace {

Type channel_type(const StoredPixel& pixel)
{
    using enum Type;
    const std::uint32_t bits = pixel.bits;
    switch (pixel.number) {
    case Number::natural:
        return bits == 0 ? none : bits <= 8 ? u8 : bits <= 16 ? u16 : bits == 32 ? u32 : none;
    case Number::integer:
        return bits == 8 || bits == 16 ? i16 : bits == 32 ? i32 : bits == 64 ? i64 : none;
    default:
        return bits == 32 ? f32 : bits == 64 ? f64 : none;
    }
}

/// Sample `index` of a run that is narrower than its channel: unsigned, or signed with 8 bits.
std::int32_t narrow_sample(const StoredPixel& pixel, const std::byte* start, std::size_t index)
{
    const std::size_t first = index * pixel.bits;
    const std::size_t end = first + pixel.bits;
    std::int32_t window = 0;
    for (std::size_t byte = first / 8; byte * 8 < end; ++byte)
        window = window << 8 | std::to_integer<std::int32_t>(start[byte]);
    const std::int32_t value = window >> (0 - end) % 8 & ((1 << pixel.bits) - 1);
    return pixel.number == Number::integer && value >= 128 ? value - 256 : value;
}

} // namespace

Format format_for(const StoredPixel& pixel)
{
    const Format format = find_format(channel_type(pixel), pixel.samples == 3 ? 4 : pixel.samples);
    if (format == Format::none) {
        constexpr const char* names[] = {"unsigned integer", "signed integer", "floating-point"};
        unsupported("no image format holds pixels of " + std::to_string(pixel.samples) + " " +
                    std::to_string(pixel.bits) + "-bit " + names[static_cast<int>(pixel.number)] +
                    (pixel.samples == 1 ? " sample" : " samples"));
    }
    return format;
}

StoredPixel stored_pixel(Format format)
{
    const TypeTraits type = traits(traits(format).type);
    const Number whole = type.is_signed ? Number::integer : Number::natural;
    return {type.is_real ? Number::real : whole, type.bytes * 8, traits(format).channels};
}

void copy_samples(const StoredPixel& pixel, Run<const std::byte> from, Run<std::byte> to, std::size_t count)
{
    support::with_type(channel_type(pixel), [&]<class T>(T) {
        constexpr std::size_t bytes = sizeof(T);
        if (pixel.bits != bytes * 8) {
            for (std::size_t index = 0; index < count; ++index) {
                const auto value =
                    static_cast<T>(narrow_sample(pixel, from.start, from.first + index * from.step));
                std::memcpy(to.start + (to.first + index * to.step) * bytes, &value, bytes);
            }
        } else if (from.step == 1 && to.step == 1) {
            std::memcpy(to.start + to.first * bytes, from.start + from.first * bytes, count * bytes);
        } else {
            for (std::size_t index = 0; index < count; ++index)
                std::memcpy(to.start + (to.first + index * to.step) * bytes,
                            from.start + (from.first + index * from.step) * bytes, bytes);
        }
    });
}

void make_opaque(HostImage& image)
{
    support::with_type(traits(image.format).type, [&]<class T>(T) {
        const T opaque = std::is_integral_v<T> ? std::numeric_limits<T>::max() : T{1};
        for (std::size_t at = 3 * sizeof(T); at < image.pixels.size(); at += 4 * sizeof(T))
            std::memcpy(&image.pixels[at], &opaque, sizeof(T));
    });
}

} // namespace kernlight::files
