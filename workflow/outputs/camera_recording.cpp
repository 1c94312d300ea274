#include <kernlight/camera_recording.hpp>

#include <kernlight/support/text.hpp>

#include <cerrno>

namespace kernlight {

ImageRecording::ImageRecording(const std::string& path, const Device& device, const ImageDesc& frame,
                               bool replace)
    : path_(path), recorder_(path, frame.format, frame.extent, {.device = device, .replace = replace})
{
}

bool ImageRecording::add(const Image& image, const FrameInfo& frame, const Queue& queue)
{
    recorder_.set_next_number(frame.number);
    return recorder_.add(image, frame.seconds, queue);
}

void ImageRecording::finish(std::uint32_t timeout_ms)
{
    try {
        recorder_.finish(timeout_ms);
    } catch (const Error& error) {
        if (error.code() != Result::timeout)
            remove_if_empty();
        throw;
    }
    remove_if_empty();
}

void ImageRecording::remove_if_empty() const
{
    std::error_code harmless;
    if (counts().written == 0)
        for (const std::string& file : files_of(path_))
            std::filesystem::remove(support::to_path(file), harmless);
}

PlacedTable with_frame_columns(PlacedTable table, const FrameInfo& frame)
{
    table.put_first({{{"frame"}, {"seconds"}}, {static_cast<double>(frame.number), frame.seconds}});
    return table;
}

TableRecording::TableRecording(const std::string& path, bool replace) : path_(support::to_path(path))
{
    std::error_code unknown; // Opening tells the cause.
    if (const auto status = std::filesystem::status(path_, unknown); exists(status)) {
        if (!is_regular_file(status))
            fail("it is not a regular file");
        if (!replace)
            fail("it exists; choose another name, or ask to replace it");
    }
    file_.open(path_, std::ios::binary);
    if (!file_)
        fail(std::generic_category().message(errno));
}

void TableRecording::fail(const std::string& cause) const
{
    throw Error(Result::file_error,
                "cannot record to " + support::in_quotes(support::to_utf8(path_)) + ": " + cause);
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
        std::filesystem::resize_file(path_, whole_bytes_, harmless);
        fail(cause);
    }
    whole_bytes_ += lines.size();
    ++written_;
}

void TableRecording::finish()
{
    const bool was_open = file_.is_open();
    file_.close();
    std::error_code harmless;
    if (written_ == 0)
        std::filesystem::remove(path_, harmless);
    else if (was_open && !file_)
        fail(std::generic_category().message(errno));
}

} // namespace kernlight
