// OME-XML: each Image has Pixels, whose TiffData say which page of which file holds a plane.
#include "calibration.hpp"
#include "descriptions.hpp"
#include "failures.hpp"

#include <QXmlStreamReader>

#include <algorithm>
#include <array>
#include <map>

namespace kernlight::files {

namespace {

/// Time, z and channel, which sorts planes in the order of StackDesc::plane.
using Place = std::array<std::int64_t, 3>;
constexpr std::string_view place_letters = "TZC";

/// Planes on pages that follow one another.
struct PageRun {
    Place first{};
    std::int64_t page = 0;
    std::int64_t count = 0; ///< Zero is all pages.
};

struct OmeImage {
    QXmlStreamAttributes pixels{};
    std::vector<std::string> channel_names{};
    std::int64_t samples = 1;
    std::vector<PageRun> runs{}; ///< In this file.
    bool has_runs = false;       ///< In any file.
};

std::int64_t whole_attribute(const QXmlStreamAttributes& attributes, const QString& name, int least,
                             std::optional<int> absent = {})
{
    if (absent && !attributes.hasAttribute(name))
        return *absent;
    bool is_number = false;
    const int number = attributes.value(name).toInt(&is_number);
    if (!is_number || number < least)
        fail("its OME description has no valid '" + name.toStdString() + "'");
    return number;
}

Quantity quantity_attribute(const QXmlStreamAttributes& attributes, const QString& name,
                            const char* usual_unit)
{
    const QString unit = attributes.value(name + "Unit").toString();
    return {attributes.value(name).toDouble(), unit.isEmpty() ? usual_unit : unit.toStdString()};
}

void read_run(QXmlStreamReader& xml, const QString& own_uuid, OmeImage& image)
{
    const QXmlStreamAttributes data = xml.attributes();
    PageRun run{.page = whole_attribute(data, "IFD", 0, 0),
                .count = whole_attribute(data, "PlaneCount", 0, data.hasAttribute("IFD") ? 1 : 0)};
    run.count = whole_attribute(data, "NumPlanes", 0, run.count); // Its name before 2009.
    for (std::size_t axis = 0; axis < 3; ++axis)
        run.first[axis] = whole_attribute(data, QString("First") + place_letters[axis], 0, 0);
    bool is_here = true;
    while (xml.readNextStartElement())
        is_here = xml.readElementText().trimmed() == own_uuid || own_uuid.isEmpty();
    image.has_runs = true;
    if (is_here)
        image.runs.push_back(run);
}

OmeImage read_pixels(QXmlStreamReader& xml, const QString& own_uuid)
{
    OmeImage image{xml.attributes()};
    while (xml.readNextStartElement()) {
        if (xml.name() == u"TiffData") {
            read_run(xml, own_uuid, image);
            continue;
        }
        if (xml.name() == u"Channel") {
            image.channel_names.push_back(xml.attributes().value("Name").toString().toStdString());
            image.samples = whole_attribute(xml.attributes(), "SamplesPerPixel", 1, 1);
        }
        xml.skipCurrentElement();
    }
    if (!image.has_runs)
        image.runs.emplace_back();
    return image;
}

std::optional<OmeImage> image_in_this_file(std::string_view description)
{
    QXmlStreamReader xml(QByteArray(description.data(), std::ssize(description)));
    // Entities could expand without bound, and OME has none.
    while (!xml.atEnd() && !xml.isStartElement() && !xml.isDTD())
        xml.readNext();
    if (!xml.isStartElement() || xml.name() != u"OME")
        return {};
    const QString own_uuid = xml.attributes().value("UUID").toString();
    std::optional<OmeImage> found;
    for (int depth = 1; depth > 0 && !xml.atEnd();
         depth += int{xml.isStartElement()} - int{xml.isEndElement()}) {
        if (depth > 100)
            fail("its OME description is nested more than 100 deep");
        if (xml.readNext() != QXmlStreamReader::StartElement || xml.name() != u"Pixels")
            continue;
        ++depth;
        if (OmeImage image = read_pixels(xml, own_uuid); !image.runs.empty()) {
            if (found)
                unsupported(
                    "it holds several OME images, such as positions; export each to a file of its own");
            found = std::move(image);
        }
    }
    if (xml.hasError())
        fail("its OME description is damaged: " + xml.errorString().toStdString());
    return found;
}

/// The page of each plane that is in this file.
std::map<Place, std::size_t> place_pages(const OmeImage& image, std::int64_t pages)
{
    const std::string order = image.pixels.value("DimensionOrder").toString().toStdString();
    if (!order.starts_with("XY") || !std::ranges::is_permutation(order.substr(2), place_letters))
        fail("its OME description has no valid 'DimensionOrder'");
    Place sizes{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        sizes[axis] = whole_attribute(image.pixels, QString("Size") + place_letters[axis], 1);
    sizes[2] = std::max<std::int64_t>(sizes[2] / image.samples, 1);
    const auto advance = [&](Place& place) {
        return std::ranges::any_of(order.substr(2), [&](char letter) {
            const std::size_t axis = place_letters.find(letter);
            place[axis] = (place[axis] + 1) % sizes[axis];
            return place[axis] != 0;
        });
    };

    std::map<Place, std::size_t> placed;
    std::vector<bool> taken(static_cast<std::size_t>(pages));
    for (auto [place, page, count] : image.runs) {
        if (!std::ranges::equal(place, sizes, std::less()))
            fail("its OME description has a plane outside the image");
        const std::int64_t end = count > 0 ? page + count : max_extent;
        do {
            if (page >= pages)
                fail("the file is cut short: its OME description announces more planes than its " +
                     std::to_string(pages) + " pages");
            if (taken[page] || !placed.emplace(place, page).second)
                fail("its OME description has a plane or a page twice");
            taken[page] = true;
        } while (++page < end && advance(place));
    }
    return placed;
}

} // namespace

std::optional<OmeStack> parse_ome(std::string_view description, std::size_t pages)
{
    const std::optional<OmeImage> image = image_in_this_file(description);
    if (!image)
        return {};
    OmeStack stack;
    std::array<std::vector<std::int64_t>, 3> used;
    for (const auto& [place, page] : place_pages(*image, static_cast<std::int64_t>(pages))) {
        stack.pages.push_back(page);
        for (std::size_t axis = 0; axis < 3; ++axis)
            used[axis].push_back(place[axis]);
    }
    for (auto& indices : used) {
        std::ranges::sort(indices);
        indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    }
    const auto& [times, slices, channels] = used;
    const auto has_gaps = [](const auto& indices) {
        return indices.back() - indices.front() >= std::ssize(indices);
    };
    if (times.size() * slices.size() * channels.size() != stack.pages.size() || has_gaps(times) ||
        has_gaps(slices))
        unsupported("its OME planes do not make a whole stack: some were not taken, or are in other files");

    const auto length = [&](const char* name) { return quantity_attribute(image->pixels, name, "µm"); };
    stack.desc = {.extent = {whole_attribute(image->pixels, "SizeX", 1),
                             whole_attribute(image->pixels, "SizeY", 1), std::ssize(slices)},
                  .channels = std::ssize(channels),
                  .time_points = std::ssize(times),
                  .pixel_size = pixel_size_of(length("PhysicalSizeX"), length("PhysicalSizeY"),
                                              length("PhysicalSizeZ")),
                  .frame_interval = seconds_of(quantity_attribute(image->pixels, "TimeIncrement", "s"))};
    const auto& names = image->channel_names;
    if (channels.back() < std::ssize(names) && !std::ranges::all_of(names, &std::string::empty))
        for (const std::int64_t channel : channels)
            stack.desc.channel_names.push_back(names[channel]);
    return stack;
}

} // namespace kernlight::files
