#include <kernlight/camera_recording.hpp>

#include <cerrno>

namespace kernlight {

ImageRecording::ImageRecording(const std::string& path, const Device& device, const ImageDesc& frame,
                               const std::string& camera_region, bool replace)
    : recorder_(path, frame.format, frame.extent,
                {.device = device,
                 .replace = replace,
                 .keeps_empty = false,
                 .camera_region = camera_region,
                 .timestamps_are_seconds = true})
{
}

bool ImageRecording::add(const Image& image, const FrameInfo& frame, const Queue& queue)
{
    recorder_.set_next_number(frame.number);
    return recorder_.add(image, frame.seconds, queue);
}

PlacedTable with_frame_columns(PlacedTable table, const FrameInfo& frame)
{
    table.put_first({{{"frame"}, {"seconds"}}, {static_cast<double>(frame.number), frame.seconds}});
    return table;
}

TableRecording::TableRecording(const std::string& path, bool replace) : place_({path}, replace)
{
    if (const std::string cause = Recorder::why_irreplaceable(path);
        !cause.empty() && !Recorder::is_recorded_table(path))
        fail(cause);
    open(std::ios::trunc);
}

void TableRecording::open(std::ios::openmode mode)
{
    file_.open(place_.path(0), mode | std::ios::binary);
    check();
}

void TableRecording::check() const
{
    if (!file_)
        fail(std::generic_category().message(errno));
}

void TableRecording::fail(const std::string& cause) const
{
    files::refuse_recording(place_.name(0), cause);
}

void TableRecording::add(PlacedTable table, const FrameInfo& frame)
{
    if (!file_.is_open())
        fail("the recording has ended");
    table = with_frame_columns(std::move(table), frame);
    if (written_ == 0)
        heading_ = table.heading();
    else if (table.heading() != heading_)
        fail("the table has other columns than in the frames before");
    const std::string lines = (written_ == 0 ? heading_ : "") + table.rows();
    if (!file_.write(lines.data(), std::ssize(lines)).flush()) {
        const std::string cause = std::generic_category().message(errno);
        file_.close();
        std::error_code harmless;
        std::filesystem::resize_file(place_.path(0), whole_bytes_, harmless);
        fail(cause);
    }
    const bool is_draft = place_.has_drafts();
    if (is_draft) {
        file_.close();
        check();
        place_.take_names();
    }
    whole_bytes_ += lines.size();
    ++written_;
    if (is_draft)
        open(std::ios::app);
}

void TableRecording::finish()
{
    const bool was_open = file_.is_open();
    file_.close();
    const int cause = errno;
    place_.leave(written_ == 0);
    if (written_ > 0 && was_open && !file_)
        fail(std::generic_category().message(cause));
}

} // namespace kernlight
