// What a TIFF's pages mean: the images that they make up, on their axes.
#pragma once

#include "pixels/plane_order.hpp"
#include "stream.hpp"
#include "tiff_file.hpp"

#include <array>
#include <optional>

namespace kernlight::files {

inline constexpr std::size_t max_tiff_images = 65536;

struct PageAddress {
    std::uint32_t file = 0; ///< 0 is the open file, and N is TiffLayout::other_files[N - 1].
    std::uint32_t page = 0;

    auto operator<=>(const PageAddress&) const = default;
};

/// One stack, such as a stage position. The samples of a page are not counted among its channels.
struct TiffImage {
    std::string name{};
    /// With no format, and with a width and height only if the description gives them.
    StackDesc desc{.extent = {0, 0, 1}};
    /// The page of each plane, in the order of StackDesc::plane. If it is empty, `order` says where they are.
    std::vector<PageAddress> pages{};
    /// Among the main pages; or, with `run_page`, among the planes that follow one another from that page on.
    PlaneOrder order{};
    std::optional<std::uint32_t> run_page{};
    std::vector<std::string> notes{};
    std::string obstacle{}; ///< Why it cannot be read, if so. The file's other images still can.
    bool is_preview = false;
};

struct TiffLayout {
    std::string file_type{};
    std::vector<TiffImage> images{}; ///< If there are none, pages that are alike are the slices of an image.
    std::vector<std::string> other_files{}; ///< Names in the open file's folder.

    /// These five hold for every image, beside what it has of its own. With no pixel size here, not even an
    /// unknown one, other tags are searched for it.
    std::optional<PixelSize> pixel_size{};
    double frame_interval = 0;
    std::vector<std::string> channel_names{};
    std::vector<std::string> notes{};
    std::string camera_region{};

    /// The samples are intensities, and a palette or min-is-white is only how a program showed them.
    bool ignores_display = false;
    bool samples_are_channels = false; ///< Even red, green and blue.
    bool is_offset_signed = false;     ///< Signed 16-bit values are stored 32,768 higher.
    TiffCorrections corrections{};
};

struct StoredAxis {
    char letter; ///< c, z or t. Any other, such as p for positions, sets images apart.
    std::int64_t length;
};

/// Adds the images of planes that lie in a regular order on the main pages from `first` on, or in a run after
/// that page. `axes` go from the slowest to the fastest. If planes are missing, the stack is shortened to its
/// whole part, with a note. Gives the number of pages that it took.
std::size_t add_regular_images(TiffLayout& layout, TiffFile& file, std::vector<StoredAxis> axes,
                               std::size_t first = 0, bool is_run = false);

/// Refuses a file with more main pages than its description has accounted for.
void check_all_pages_taken(TiffFile& file, std::size_t taken);

/// How many planes fit from that page's first pixel on. It is 1 if the page is compressed or in pieces.
std::int64_t planes_in_run(TiffFile& file, std::size_t page);

/// A plane's time, z and channel, which sorts planes in the order of StackDesc::plane.
using PlanePosition = std::array<std::int64_t, 3>;
struct PlacedPlane {
    PlanePosition position;
    PageAddress address;
};

/// Adds `image` with planes that each say where they belong, of which there must be one at least. Its channel
/// names are those of positions 0, 1 and so on. An unfinished end is left out, with a note, and channels that
/// have different planes become images of their own.
void add_placed_image(TiffLayout& layout, TiffImage image, std::vector<PlacedPlane> planes);

/// Adds an image for each kind of main page, and marks the previews.
void add_alike_pages(TiffLayout& layout, TiffFile& file);

/// Refuses a file whose description names another that is not in its folder.
void check_neighbour(const InputFile& file, const std::string& name);

/// Refuses a description that makes no sense, and tells how to read the file without it.
[[noreturn]] void refuse_description(const std::string& cause);

} // namespace kernlight::files
