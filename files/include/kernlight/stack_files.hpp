// Image files of any size, read and written a plane at a time; docs/files.md lists what each type holds.
// Paths are UTF-8. Failures are those of image_files.hpp.
#pragma once

#include "image_files.hpp"

#include <optional>
#include <span>

namespace kernlight {

/// The distances between pixels' centres. Zero is unknown; `x` and `y` are known together.
struct PixelSize {
    double x = 0;
    double y = 0;
    double z = 0;
    std::string unit{}; ///< Such as "µm" or "nm", in UTF-8. Empty if no distance is known.

    bool operator==(const PixelSize&) const = default;
};

/// Each counts from 0.
struct PlaneIndex {
    std::int64_t channel = 0;
    std::int64_t z = 0;
    std::int64_t time = 0;
};

/// Planes of one size and format along three axes. A colour plane is one channel, of an RGBA format.
struct StackDesc {
    Format format = Format::none;
    Extent extent; ///< Its depth is the number of z slices.
    std::int64_t channels = 1;
    std::int64_t time_points = 1;
    std::vector<std::string> channel_names{}; ///< None, or one for each channel.
    PixelSize pixel_size{};
    double frame_interval = 0; ///< Seconds between time points. Zero is unknown.
    /// The features of the camera that chose its pixels, as "Width 640, OffsetX 16". Only ImageJ's TIFF holds
    /// it.
    std::string camera_region{};

    std::int64_t planes() const { return channels * extent.depth * time_points; }
    std::uint64_t plane_bytes() const
    {
        return pixel_count({extent.width, extent.height}) * traits(format).pixel_bytes;
    }
    /// Plane `number` in the order of writing: channel after channel, then z, then time.
    PlaneIndex plane(std::int64_t number) const
    {
        return {number % channels, number / channels % extent.depth, number / channels / extent.depth};
    }
};

/// How a file stores its stack.
struct Storage {
    std::string file_type;         ///< "TIFF", "ImageJ TIFF", "OME-TIFF", "PNG", "BMP", "JPEG", "NPY", "raw".
    std::string sample_type;       ///< Such as "uint12", "int8", "float32" or "3 x uint8".
    std::uint32_t sample_bits = 0; ///< 12, where the format has 16.
    std::int64_t files = 1;
    /// The paths of the files, beside the one that was opened, that its description names as part of the
    /// stack.
    std::vector<std::string> other_files{};
    /// What is done to the stored values or rows to give what the file means, such as subtracting an offset.
    std::vector<std::string> applied{};
    /// What the user should be told, such as that planes are missing. They do not name the file.
    std::vector<std::string> notes{};
    /// A line on each image of a file that holds several, such as stage positions. Otherwise it is empty.
    std::vector<std::string> images{};
    std::int64_t image = 0; ///< The one that is open.
};

/// What a file leaves open, or says wrongly.
struct OpenOptions {
    /// Which of several images, from 0. A file with only one gives that. Without a choice, previews are
    /// passed over, and a file with several other images is refused unless `first_image_by_default`.
    std::optional<std::int64_t> image{};
    bool first_image_by_default = false;
    /// The axes of an NPY or tifffile array, from the slowest to the fastest, such as "zcyx". The letters
    /// are t, z, c, y and x, and they end in "yx" or "yxc". An array of one plane needs none, and ignores
    /// them.
    std::string axes{};
    /// Ignores what the file says of its axes, values and orientation: a TIFF's own pages are slices.
    bool as_stored = false;
};

/// What a file without a header holds: packed planes, top row first.
struct RawLayout {
    Format format = Format::none;
    /// A depth of 0 is as many planes as there are. The file must then end with the last.
    Extent extent{0, 1, 0};
    std::uint64_t offset = 0; ///< Bytes before the first plane.
    bool big_endian = false;
};

/// An open stack. Opening reads headers, and no pixels but the first of a large compressed page.
/// Every method is thread-safe; several threads can decode planes at once.
class StackReader {
public:
    /// The file's contents, not its name, say what it is.
    explicit StackReader(const std::string& utf8_path, const OpenOptions& options = {});
    StackReader(const std::string& utf8_path, const RawLayout& layout);
    /// The files, in the order given, as one stack: along z if each has one slice and one time point, and
    /// otherwise along time. Only the first is opened now; one that differs from it fails when it is read.
    /// Files that make a stack by their own description count as one.
    static StackReader series(std::vector<std::string> utf8_paths, const OpenOptions& options = {});
    /// Stands for planes that come from elsewhere, such as a camera. It refuses to read.
    static StackReader without_pixels(StackDesc desc);
    StackReader(StackReader&&) noexcept;
    StackReader& operator=(StackReader&&) noexcept;
    ~StackReader();

    const StackDesc& desc() const;
    const Storage& storage() const;

    /// Into desc().plane_bytes() bytes, packed, top row first. After a failure other planes can still be
    /// read.
    void read(const PlaneIndex& plane, std::span<std::byte> pixels) const;
    HostImage read(const PlaneIndex& plane) const;

private:
    struct State;
    explicit StackReader(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

struct WriteOptions {
    /// Without loss. A TIFF is then deflated and a PNG always is; the other types are refused.
    bool compress = false;
    /// A TIFF over 4 GB gets the one page with all planes behind it that ImageJ opens. Otherwise it is a
    /// BigTIFF.
    bool imagej_layout = false;
};

/// Writes the type of file that the extension names, with the memory of a few planes at most.
/// Without `commit` it leaves nothing behind. Use it from one thread at a time.
class StackWriter {
public:
    /// Refuses a stack that the type cannot hold.
    StackWriter(std::string utf8_path, StackDesc desc, const WriteOptions& options = {});
    StackWriter(StackWriter&&) noexcept;
    StackWriter& operator=(StackWriter&&) noexcept;
    ~StackWriter();

    /// The next planes, one or several, packed, in the order of StackDesc::plane.
    void write(std::span<const std::byte> planes);
    /// After the last plane: completes the file and waits until it is on the disk, which `commit` otherwise
    /// does.
    void finish();
    /// Gives the file its name, replacing any that has it, in one step. Call it once, after the last plane.
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Refuses, without touching the disk, a stack whose size or format StackWriter would refuse.
void check_writable(const std::string& utf8_path, const StackDesc& desc, const WriteOptions& options = {});

/// Whether `a` comes first when runs of digits count as numbers: "t2.tif" before "t10.tif".
bool natural_less(std::string_view a, std::string_view b);

/// Puts the files of one stack in natural order, or by the value of a number with a sign or decimals, as in
/// "z-0.5.tif". Gives a note for the user where the names leave a doubt, and otherwise nothing.
std::string sort_series(std::vector<std::string>& utf8_paths);

/// For files in the order of sort_series: says where their one varying number makes a larger step than
/// elsewhere, as in t1, t2, t5. Empty if there is no such gap.
std::string gap_in_series(const std::vector<std::string>& utf8_paths);

/// This file, and then the others of its OME-TIFF or NDTiff set. It opens only a file whose name shows those
/// types, and gives no others for one that cannot be read.
std::vector<std::string> files_of_stack(const std::string& utf8_path, OpenOptions options = {});

/// Leaves out the files that are among the files_of_stack of an earlier one.
std::vector<std::string> one_file_of_each_stack(std::vector<std::string> utf8_paths,
                                                const OpenOptions& options = {});

/// The files in this one's folder whose names differ from its name only in the last number before the
/// extension, and itself, in natural order. It is one of a series if there are several. A gap is refused.
std::vector<std::string> numbered_series(const std::string& utf8_path);

} // namespace kernlight
