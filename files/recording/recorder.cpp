#include "frame_ring.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/extents.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <thread>

namespace kernlight {

using files::FrameBuffer;

namespace {

constexpr const char* times_extension = ".timestamps.csv";

ImageDesc frame_desc(Format format, const Extent& extent)
{
    const ImageDesc desc{.format = format, .extent = extent};
    support::checked_desc(&desc);
    if (extent.depth != 1)
        support::refuse("a recording's frames have a depth of 1: add a volume slice by slice");
    return desc;
}

std::string with_extension(const std::string& utf8_path, const char* extension)
{
    return support::to_utf8(support::to_path(utf8_path).replace_extension(extension));
}

bool has_times(const std::string& utf8_path)
{
    return support::in_lower_case(utf8_path).ends_with(times_extension) &&
           files::has_near_start(support::to_path(utf8_path), "unix_time");
}

bool is_same_file(const std::string& one, const std::string& other)
{
    std::error_code absent;
    return std::filesystem::equivalent(support::to_path(one), support::to_path(other), absent);
}

} // namespace

std::vector<std::string> Recorder::files_of(const std::string& utf8_path)
{
    return {utf8_path, with_extension(utf8_path, times_extension)};
}

std::string Recorder::times_beside(const std::string& utf8_path)
{
    std::string times = files_of(utf8_path).back();
    if (!support::is_taken(support::to_path(times)) &&
        support::to_path(utf8_path).stem().extension() == ".ome")
        times = files_of(with_extension(utf8_path, "")).back();
    return support::is_taken(support::to_path(times)) ? times : "";
}

/// A recorded TIFF says that it is one. An NPY cannot, so it counts if no TIFF does.
std::string Recorder::owner_of_times(const std::string& utf8_path)
{
    const std::string times = times_beside(utf8_path);
    if (times.empty())
        return {};
    const std::string name = times.substr(0, times.rfind(times_extension));
    for (const char* extension : {".tif", ".tiff", ".TIF", ".TIFF"})
        if (files::is_recorded_tiff(support::to_path(name + extension)))
            return name + extension;
    for (const char* extension : {".npy", ".NPY"})
        if (support::is_taken(support::to_path(name + extension)))
            return name + extension;
    return {};
}

bool Recorder::is_recording(const std::string& utf8_path)
{
    return files::is_recorded_tiff(support::to_path(utf8_path)) ||
           is_same_file(owner_of_times(utf8_path), utf8_path);
}

bool Recorder::is_recorded_table(const std::string& utf8_path)
{
    constexpr std::string_view heading = "frame,seconds,";
    return files::has_near_start(support::to_path(utf8_path), heading, heading.size()) &&
           !has_times(utf8_path);
}

std::string Recorder::why_irreplaceable(const std::string& utf8_path)
{
    if (is_recording(utf8_path))
        return "it is a recording, which cannot be computed again: choose another name, or delete it and its "
               ".timestamps.csv file";
    const std::string name = support::in_lower_case(utf8_path);
    if (const std::string times = times_beside(utf8_path);
        (name.ends_with(".tif") || name.ends_with(".tiff")) && !times.empty() &&
        support::is_taken(support::to_path(utf8_path)) && owner_of_times(utf8_path).empty())
        return "it may be the only copy of the recording whose times are in " + support::in_quotes(times) +
               ": choose another name, or delete it";
    if (has_times(utf8_path))
        return "it has the times of a recording: choose another name, or delete it";
    if (is_recorded_table(utf8_path))
        return "it has the rows of a camera's frames, which cannot be computed again: choose another name, "
               "or "
               "delete it";
    return {};
}

void Recorder::refuse_times_of_another_stack(const std::string& utf8_path)
{
    using support::in_quotes;
    if (const std::string owner = owner_of_times(utf8_path);
        !owner.empty() && !is_same_file(owner, utf8_path))
        files::refuse_recording(utf8_path, "it would replace the times of " + in_quotes(owner) +
                                               ", which are in " + in_quotes(files_of(utf8_path).back()) +
                                               "; choose another name");
}

Recorder::Recorder(const std::string& utf8_path, Format format, const Extent& frame,
                   const RecorderOptions& options)
    : ring_(std::make_shared<files::FrameRing>(utf8_path, frame_desc(format, frame), options))
{
    // Detached, so that a stalled disk or device holds nobody up for longer than the timeout of `finish`.
    std::thread([ring = ring_] { ring->write_all(); }).detach();
}

Recorder::~Recorder()
{
    ring_->finish_if_forgotten();
}

bool Recorder::add(std::span<const std::byte> pixels, double timestamp, std::int64_t row_pitch)
{
    const auto rows = static_cast<std::uint64_t>(ring_->frame.extent.height);
    const std::uint64_t row_bytes = ring_->frame_bytes / rows;
    const auto given = static_cast<std::uint64_t>(row_pitch);
    const std::uint64_t pitch = row_pitch == 0 ? row_bytes : row_pitch < 0 ? 0 - given : given;
    // Any other size is that of another frame, which must not be cropped.
    const auto has_rows = [&](std::uint64_t last_row) {
        return pixels.size() >= last_row && (pixels.size() - last_row) % pitch == 0 &&
               (pixels.size() - last_row) / pitch == rows - 1;
    };
    const bool fits = row_pitch == 0 ? pixels.size() == ring_->frame_bytes
                                     : pitch >= row_bytes && (has_rows(row_bytes) || has_rows(pitch));
    if (!fits)
        support::refuse(std::to_string(pixels.size()) + " bytes with a row pitch of " +
                        std::to_string(row_pitch) + " are not a frame of this recording, which is " +
                        support::describe(ring_->frame) + ", in rows of " + std::to_string(row_bytes) +
                        " bytes");
    return ring_->add(timestamp, [&](FrameBuffer& buffer) {
        std::byte* const frame = buffer.pixels();
        for (std::uint64_t row = 0; row < rows; ++row)
            std::memcpy(frame + row * row_bytes,
                        pixels.data() + (row_pitch < 0 ? rows - 1 - row : row) * pitch,
                        static_cast<std::size_t>(row_bytes));
        return FrameBuffer::Stage::in_memory;
    });
}

bool Recorder::add(const Image& image, double timestamp, const Queue& queue)
{
    const ImageInfo info = image.info();
    if (!ring_->takes_images)
        support::refuse("the recorder has no device: give it the image's in its options");
    if (info.format != ring_->frame.format || info.extent != ring_->frame.extent)
        support::refuse("the image is " + support::describe({.format = info.format, .extent = info.extent}) +
                        ", but the recording's frames are " + support::describe(ring_->frame));
    return ring_->add(timestamp, [&](FrameBuffer& buffer) {
        image.download_async(buffer.pinned, queue);
        (queue ? queue : device_of(image).default_queue()).signal(buffer.downloaded);
        return FrameBuffer::Stage::downloading;
    });
}

bool Recorder::wait_for_room(std::uint32_t timeout_ms) const
{
    return ring_->wait_for_room(timeout_ms);
}

void Recorder::set_next_number(std::uint64_t number)
{
    ring_->set_next_number(number);
}

RecorderCounts Recorder::counts() const
{
    return ring_->counts();
}

void Recorder::finish(std::uint32_t timeout_ms)
{
    ring_->finish(timeout_ms);
}

} // namespace kernlight
