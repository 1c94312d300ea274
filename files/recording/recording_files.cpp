#include "recording_files.hpp"

#include <kernlight/cpp/handle.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <cerrno>

namespace kernlight::files {

namespace {

/// Refuses a name that no recording can have.
std::unique_ptr<StackLayout> checked_layout(const std::string& utf8_path, const ImageDesc& frame,
                                            const std::string& camera_region)
{
    std::unique_ptr<StackLayout> layout;
    try {
        layout = stack_layout_for(support::to_path(utf8_path), frame, camera_region);
    } catch (const Error& error) {
        refuse_recording(utf8_path, error.what(), error.code());
    }
    Recorder::refuse_times_of_another_stack(utf8_path);
    return layout;
}

} // namespace

RecordingFiles::RecordingFiles(const std::string& utf8_path, const ImageDesc& frame,
                               const RecorderOptions& options)
    : layout_(checked_layout(utf8_path, frame, options.camera_region)),
      place_(Recorder::files_of(utf8_path), options.replace), keeps_empty_(options.keeps_empty),
      timestamps_are_seconds_(options.timestamps_are_seconds)
{
    const auto start = [&](File& file, std::string_view bytes) {
        write(file, 0, bytes);
        file.whole_bytes = bytes.size();
    };
    try {
        open(std::ios::trunc);
        start(stack_, layout_->header(0));
        start(times_, "frame,seconds,unix_time,timestamp\n");
    } catch (const Error&) {
        keeps_empty_ = false;
        leave();
        throw;
    }
}

void RecordingFiles::open(std::ios::openmode mode)
{
    for (File* file : {&stack_, &times_}) {
        file->stream.open(place_.path(file->index), mode | std::ios::binary);
        check(*file);
    }
    flush_.emplace(std::vector{place_.path(stack_.index), place_.path(times_.index)});
}

void RecordingFiles::write(File& file, std::uint64_t offset, std::string_view bytes)
{
    file.stream.seekp(static_cast<std::streamoff>(offset)).write(bytes.data(), std::ssize(bytes)).flush();
    check(file);
}

void RecordingFiles::check(const File& file) const
{
    if (!file.stream)
        refuse_recording(place_.name(file.index), std::generic_category().message(errno));
}

void RecordingFiles::close_streams()
{
    for (File* file : {&stack_, &times_}) {
        file->stream.close();
        check(*file);
    }
}

void RecordingFiles::append(std::span<const std::byte> pixels, const FrameTimes& times)
{
    using support::number_text;
    const std::chrono::duration<double> offered = times.offered - start_;
    seconds_ = std::max(seconds_, timestamps_are_seconds_ ? times.timestamp : offered.count());
    const std::string line = std::to_string(times.number) + ',' + number_text(seconds_) + ',' +
                             number_text((unix_start_ + offered).count()) + ',' +
                             number_text(times.timestamp) + '\n';
    try {
        check_flushed(flush_->first_failure());
        write(stack_, stack_.whole_bytes, {reinterpret_cast<const char*>(pixels.data()), pixels.size()});
        write(times_, times_.whole_bytes, line);
        write(stack_, 0, layout_->header(frames_ + 1));
        ++frames_;
        stack_.whole_bytes += pixels.size();
        times_.whole_bytes += line.size();
        if (place_.has_drafts()) {
            close_streams();
            flush_.reset();
            place_.take_names();
            open(std::ios::in); // With `in` they are not emptied.
        }
    } catch (const Error&) {
        close_after_whole_frames();
        throw;
    }
    flush_->note_change();
}

void RecordingFiles::close()
try {
    std::uint64_t end = stack_.whole_bytes;
    const std::string header = layout_->write_trailer(frames_, [&](std::string_view bytes) {
        write(stack_, end, bytes);
        end += bytes.size();
    });
    // The header may refer to the trailer only once a power cut can no longer take that.
    if (end > stack_.whole_bytes) {
        check_flushed(flush_->flush_last());
        stack_.whole_bytes = end;
        write(stack_, 0, header);
    }
    close_streams();
    check_flushed(flush_->flush_last());
    flush_.reset();
} catch (const Error&) {
    close_after_whole_frames();
    throw;
}

void RecordingFiles::check_flushed(int failure) const
{
    if (failure != 0)
        refuse_recording(place_.name(stack_.index), std::generic_category().message(failure));
}

void RecordingFiles::close_after_whole_frames()
{
    std::error_code harmless; // Readers ignore what follows the frames that the header counts.
    for (File* file : {&stack_, &times_}) {
        file->stream.close();
        std::filesystem::resize_file(place_.path(file->index), file->whole_bytes, harmless);
    }
    if (flush_)
        flush_->flush_last();
    flush_.reset();
}

void RecordingFiles::leave()
{
    stack_.stream.close();
    times_.stream.close();
    flush_.reset();
    place_.leave(frames_ == 0 && !keeps_empty_);
}

} // namespace kernlight::files
