#include "stack_layout.hpp"

#include "tiff_directory.hpp"

#include <kernlight/npy_header.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <fstream>

namespace kernlight::files {

namespace {

/// How the description of a recorded TIFF starts.
constexpr std::string_view recorded_mark = "ImageJ=1.11a\nkernlight_recording=true\n";

class NpyLayout : public StackLayout {
public:
    explicit NpyLayout(const ImageDesc& frame)
        : header_(npy_header_for(frame.format, {INT64_MAX, frame.extent.height, frame.extent.width}))
    {
        header_.length = npy_header_bytes(header_).size(); // With room for any count.
    }

    std::string header(std::uint64_t frames) override
    {
        header_.shape.front() = static_cast<std::int64_t>(frames);
        return npy_header_bytes(header_);
    }

private:
    NpyHeader header_;
};

/// ImageJ needs only the first directory, whose description counts the frames. The others are added at the
/// end, for programs that go by pages, if offsets of 32 bits reach them.
class ImagejLayout : public StackLayout {
public:
    ImagejLayout(const ImageDesc& frame, const std::string& camera_region)
        : first_(frame.format, frame.extent, false), later_(first_)
    {
        const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '\\'; };
        if (!camera_region.empty() && std::ranges::all_of(camera_region, is_plain))
            region_line_ = "\ncamera_region=" + camera_region;
        if (support::byte_count(frame) > INT32_MAX)
            support::refuse("ImageJ opens no frame of 2 GiB or more: record to .npy");
        describe(0);
        pixels_offset_ = tiff_header_bytes + first_.size();
        first_.set_plane(pixels_offset_);
    }

    std::string header(std::uint64_t frames) override { return header_linked_to(frames, 0); }

    std::string write_trailer(std::uint64_t frames,
                              const std::function<void(std::string_view)>& append) override
    {
        const std::uint64_t second = later_.offset_after_run(pixels_offset_, frames);
        if (frames < 2 || frames > max_written_tiff_pages || second + frames * later_.size() > UINT32_MAX)
            return header(frames);
        later_.write_after_run(pixels_offset_, frames, append);
        return header_linked_to(frames, second);
    }

private:
    void describe(std::uint64_t frames)
    {
        constexpr std::size_t room_for_any_count = recorded_mark.size() + 58;
        // A TIFF cannot be empty, so until the first frame it reads as one that is cut short.
        const std::string count = std::to_string(std::max<std::uint64_t>(frames, 1));
        std::string text =
            std::string(recorded_mark) + "images=" + count + "\nframes=" + count + region_line_;
        text.resize(room_for_any_count + region_line_.size(), '\n');
        first_.set_description(text);
    }

    std::string header_linked_to(std::uint64_t frames, std::uint64_t second_directory)
    {
        describe(frames);
        return tiff_header(false) + first_.bytes(tiff_header_bytes, second_directory);
    }

    TiffDirectory first_;
    TiffDirectory later_;
    std::string region_line_;
    std::uint64_t pixels_offset_ = 0;
};

} // namespace

std::unique_ptr<StackLayout> stack_layout_for(const std::filesystem::path& path, const ImageDesc& frame,
                                              const std::string& camera_region)
{
    const std::string name = support::in_lower_case(support::to_utf8(path.filename()));
    if (name.ends_with(".ome.tif") || name.ends_with(".ome.tiff"))
        support::refuse("a recording is no OME-TIFF: record to .tif or .npy, and convert it afterwards");
    if (name.ends_with(".tif") || name.ends_with(".tiff"))
        return std::make_unique<ImagejLayout>(frame, camera_region);
    if (!name.ends_with(".npy"))
        support::refuse("the name must end in .npy or .tif");
    return std::make_unique<NpyLayout>(frame);
}

bool has_near_start(const std::filesystem::path& path, std::string_view text, std::size_t bytes)
{
    std::string start(bytes, '\0');
    if (std::error_code unknown; std::filesystem::is_regular_file(path, unknown))
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start.find(text) != std::string::npos;
}

bool is_recorded_tiff(const std::filesystem::path& path)
{
    // The first directory and its description come before the frames.
    return has_near_start(path, recorded_mark);
}

} // namespace kernlight::files
