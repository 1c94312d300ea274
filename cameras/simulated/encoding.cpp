#include "encoding.hpp"

#include <algorithm>
#include <cstring>

namespace kernlight::cameras {

namespace {

/// Appends grey samples to a buffer. Packed rows run on.
class SampleWriter {
public:
    SampleWriter(const FrameLayout& layout, std::uint8_t* buffer)
        : out_(buffer), bits_(layout.bits), is_packed_(layout.packing[0] != '\0'),
          is_paired_(std::string_view(layout.packing).ends_with("Packed"))
    {
    }

    void write(std::span<const std::uint16_t> row)
    {
        if (!is_packed_ && bits_ > 8) {
            std::memcpy(out_, row.data(), row.size_bytes());
            out_ += row.size_bytes();
            return;
        }
        for (const std::uint32_t sample : row) {
            // GigE Vision gives a pair's high bits the outer bytes, and its low bits half of the middle one
            // each.
            const std::uint32_t high = is_paired_ ? sample >> (bits_ - 8) : 0;
            const std::uint32_t low = sample - (high << (bits_ - 8));
            held_ |= (!is_paired_       ? sample
                      : held_bits_ == 0 ? high | low << 8
                                        : low | high << 4)
                     << held_bits_;
            for (held_bits_ += is_paired_ ? 12 : bits_; held_bits_ >= 8; held_bits_ -= 8, held_ >>= 8)
                *out_++ = static_cast<std::uint8_t>(held_);
        }
    }
    void finish() const
    {
        if (held_bits_ != 0)
            *out_ = static_cast<std::uint8_t>(held_);
    }

private:
    std::uint8_t* out_;
    std::uint32_t bits_;
    bool is_packed_;
    bool is_paired_;
    std::uint32_t held_ = 0;
    std::uint32_t held_bits_ = 0;
};

void draw_colour(Scene& scene, const Exposure& exposure, const FrameLayout& layout, int rows,
                 std::uint8_t* out)
{
    std::vector<std::uint16_t> row(static_cast<std::size_t>(layout.width));
    const auto pitch = static_cast<std::size_t>(layout.row_pitch);
    const std::size_t step = pitch / row.size();
    const bool is_blue_first = layout.channels == Channels::bgr || layout.channels == Channels::bgra;
    for (int y = 0; y < rows; ++y, out += pitch) {
        std::memset(out, 255, pitch);
        for (int channel = 0; channel < 3; ++channel) {
            scene.draw_row(exposure, y, channel, row);
            std::uint8_t* const first = out + (is_blue_first ? 2 - channel : channel);
            for (std::size_t x = 0; x < row.size(); ++x)
                first[x * step] = static_cast<std::uint8_t>(row[x]);
        }
    }
}

} // namespace

std::string drawn_formats()
{
    std::string names;
    for (const char* kind : {"Mono", "BayerRG", "BayerGR", "BayerGB", "BayerBG"})
        for (const char* depth : {"8", "10", "12", "14", "16", "10p", "12p", "10Packed", "12Packed"})
            names.append(kind).append(depth).append("|");
    return names + "RGB8|BGR8|RGBa8|BGRa8";
}

void draw_frame(Scene& scene, const Exposure& exposure, const FrameLayout& layout, int rows, void* buffer)
{
    auto* const out = static_cast<std::uint8_t*>(buffer);
    if (layout.format == Format::rgba8)
        return draw_colour(scene, exposure, layout, rows, out);
    const bool is_mosaic = layout.mosaic[0] != '\0';
    std::vector<std::uint16_t> row(static_cast<std::size_t>(layout.width));
    std::vector<std::uint16_t> odd_columns(row.size());
    SampleWriter writer(layout, out);
    for (int y = 0; y < rows; ++y) {
        const auto channel_of = [&](int x) {
            return static_cast<int>(std::string_view("RGB").find(layout.mosaic[y % 2 * 2 + x]));
        };
        scene.draw_row(exposure, y, is_mosaic ? channel_of(0) : -1, row);
        if (is_mosaic) {
            scene.draw_row(exposure, y, channel_of(1), odd_columns);
            for (std::size_t x = 1; x < row.size(); x += 2)
                row[x] = odd_columns[x];
        }
        writer.write(row);
    }
    writer.finish();
}

} // namespace kernlight::cameras
