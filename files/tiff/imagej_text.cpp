// ImageJ's description is lines of KEY=VALUE.
#include "calibration.hpp"
#include "descriptions.hpp"
#include "io/numbers.hpp"
#include "layout.hpp"

#include <kernlight/support/text.hpp>

#include <boost/nowide/utf/convert.hpp>

#include <algorithm>
#include <array>
#include <cstdio>

namespace kernlight::files {

namespace {

constexpr std::uint32_t imagej_magic = 0x494A494A; // "IJIJ"
constexpr std::uint32_t labels_type = 0x6C61626C;  // "labl"

/// Between UTF-8 and UTF-16. What is invalid becomes the replacement character.
template <class To, class Text>
std::basic_string<To> recoded(const Text& text)
{
    return boost::nowide::utf::convert_string<To>(text.data(), text.data() + text.size());
}

/// ImageJ writes a micro sign as \u00B5, and other programs as UTF-8 or Latin-1.
std::string unescaped_imagej_text(std::string_view bytes)
{
    std::u16string text = recoded<char16_t>(unit_in_utf8(bytes));
    for (std::size_t at = 0; (at = text.find(u"\\u", at)) != std::u16string::npos; ++at) {
        const std::string digits = recoded<char>(text.substr(at + 2, 4));
        std::uint16_t letter = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), letter, 16).ptr - digits.data() ==
            4)
            text.replace(at, 6, 1, static_cast<char16_t>(letter));
    }
    return recoded<char>(text);
}

std::string escaped_imagej_text(const std::string& unit)
{
    std::string text;
    for (const char16_t letter : recoded<char16_t>(unit)) {
        const bool is_plain = letter >= u' ' && letter <= u'~' && letter != u'\\';
        std::array<char, 8> written{};
        std::snprintf(written.data(), written.size(), is_plain ? "%c" : "\\u%04X",
                      static_cast<unsigned>(letter));
        text += written.data();
    }
    return text;
}

class ImagejProperties {
public:
    explicit ImagejProperties(std::string_view text) : text_(text) {}

    /// Empty if the key is absent.
    std::string_view value(const char* key) const
    {
        const std::string start = std::string("\n") + key + '=';
        const std::size_t at = text_.find(start);
        const std::string_view rest = at == std::string_view::npos ? "" : text_.substr(at + start.size());
        return trimmed(rest.substr(0, rest.find('\n')));
    }

    double real(const char* key, double absent) const
    {
        return value(key).empty() ? absent : parse_number<double>(value(key)).value_or(0);
    }

    std::int64_t count(const char* key, std::int64_t absent) const
    {
        if (value(key).empty())
            return absent;
        const int number = parse_number<int>(value(key)).value_or(0);
        if (number < 1)
            refuse_description("ImageJ's description has no valid " + support::in_quotes(key));
        return number;
    }

    std::string text(const char* key, const std::string& absent) const
    {
        return value(key).empty() ? absent : unescaped_imagej_text(value(key));
    }

private:
    std::string_view text_;
};

/// The first line of a label in UTF-16. Further lines are notes.
std::string label_text(std::string_view bytes, bool big_endian)
{
    std::u16string text;
    for (std::size_t at = 0; at + 2 <= bytes.size(); at += 2)
        text += static_cast<char16_t>(number_in(bytes.substr(at, 2), big_endian));
    return recoded<char>(text.substr(0, text.find(u'\n')));
}

/// A head lists the types of the parts that follow, each with its count.
std::vector<std::string> labels_in(const ImagejLabels& labels, bool big_endian)
{
    std::string_view rest = labels.parts;
    std::size_t part = 0;
    const auto next_part = [&] {
        const std::string_view bytes = rest.substr(0, labels.lengths[part++]);
        rest.remove_prefix(bytes.size());
        return bytes;
    };
    const std::string_view head = labels.lengths.empty() ? "" : next_part();
    const auto word = [&](std::size_t at) { return number_in(head.substr(at, 4), big_endian); };
    std::vector<std::string> texts;
    for (std::size_t at = 4; at + 8 <= head.size() && word(0) == imagej_magic; at += 8)
        for (std::uint64_t left = word(at + 4); left > 0 && part < labels.lengths.size(); --left)
            if (const std::string_view bytes = next_part(); word(at) == labels_type)
                texts.push_back(label_text(bytes, big_endian));
    return texts;
}

} // namespace

std::optional<StackDesc> parse_imagej(std::string_view description, double x_spacing, double y_spacing)
{
    if (!description.starts_with("ImageJ=") && !description.starts_with("SCIFIO="))
        return {};
    const ImagejProperties properties(description);
    StackDesc desc{.extent = {0, 0, properties.count("slices", 1)},
                   .channels = properties.count("channels", 1),
                   .time_points = properties.count("frames", 1)};
    const double planes = static_cast<double>(desc.channels) * static_cast<double>(desc.extent.depth) *
                          static_cast<double>(desc.time_points);
    const std::int64_t images = properties.count("images", planes <= max_extent ? desc.planes() : 0);
    if (planes == 1)
        desc.extent.depth = images;
    else if (planes != static_cast<double>(images))
        refuse_description("ImageJ's description has channels, slices and frames that do not make up its " +
                           std::to_string(images) + " images");

    const std::string unit = properties.text("unit", "");
    // ImageJ leaves out a spacing of 1.
    const bool implies_spacing = desc.extent.depth > 1 && properties.value("spacing_unknown").empty();
    desc.pixel_size =
        pixel_size_of({x_spacing, unit}, {y_spacing, properties.text("yunit", unit)},
                      {properties.real("spacing", implies_spacing ? 1 : 0), properties.text("zunit", unit)});
    desc.frame_interval = seconds_of({properties.real("finterval", 0), properties.text("tunit", "s")});
    desc.camera_region = properties.text("camera_region", "");
    return desc;
}

std::string imagej_description(const StackDesc& desc)
{
    std::string text = "ImageJ=1.11a\n";
    const auto add = [&](bool wanted, const char* key, const std::string& value) {
        if (wanted)
            text.append(key).append("=").append(value).append("\n");
    };
    add(true, "images", std::to_string(desc.planes()));
    add(desc.channels > 1, "channels", std::to_string(desc.channels));
    add(desc.extent.depth > 1, "slices", std::to_string(desc.extent.depth));
    add(desc.time_points > 1, "frames", std::to_string(desc.time_points));
    add(desc.planes() > desc.extent.depth, "hyperstack", "true");
    add(desc.channels > 1 && traits(desc.format).channels == 1, "mode", "grayscale");
    add(!desc.pixel_size.unit.empty(), "unit", escaped_imagej_text(desc.pixel_size.unit));
    add(desc.pixel_size.z > 0, "spacing", support::number_text(desc.pixel_size.z));
    // A key of our own, since ImageJ would take a spacing of 0 at its word.
    add(!desc.pixel_size.unit.empty() && desc.pixel_size.z == 0, "spacing_unknown", "true");
    add(desc.frame_interval > 0, "finterval", support::number_text(desc.frame_interval));
    add(!desc.camera_region.empty(), "camera_region", escaped_imagej_text(desc.camera_region));
    return text;
}

std::vector<std::string> imagej_channel_names(const ImagejLabels& labels, bool big_endian,
                                              std::int64_t channels)
{
    std::vector<std::string> names = labels_in(labels, big_endian);
    const auto count = static_cast<std::size_t>(channels);
    for (std::size_t plane = count; plane < names.size(); ++plane)
        if (!names[plane].empty() && names[plane] != names[plane % count])
            return {};
    if (names.size() < count || std::ranges::all_of(names, &std::string::empty))
        return {};
    names.resize(count);
    return names;
}

ImagejLabels imagej_labels(const std::vector<std::string>& names)
{
    const std::array head{imagej_magic, labels_type, static_cast<std::uint32_t>(names.size())};
    ImagejLabels labels{{sizeof(head)}, {reinterpret_cast<const char*>(head.data()), sizeof(head)}};
    for (const std::string& name : names) {
        const std::u16string text = recoded<char16_t>(name);
        labels.lengths.push_back(static_cast<std::uint32_t>(2 * text.size()));
        labels.parts.append(reinterpret_cast<const char*>(text.data()), 2 * text.size());
    }
    return labels;
}

} // namespace kernlight::files
