#include "recording_files.hpp"

#include <kernlight/cpp/handle.hpp>
#include <kernlight/support/text.hpp>

#include <cerrno>

namespace kernlight::files {

namespace {

[[noreturn]] void refuse_file(const std::filesystem::path& path, const std::string& cause,
                              Result code = Result::file_error)
{
    throw Error(code, "cannot record to " + support::in_quotes(support::to_utf8(path)) + ": " + cause);
}

} // namespace

void RecordingFiles::File::write(std::uint64_t offset, std::string_view bytes)
{
    stream.seekp(static_cast<std::streamoff>(offset)).write(bytes.data(), std::ssize(bytes)).flush();
    check();
}

void RecordingFiles::File::check() const
{
    if (!stream)
        refuse_file(path, std::generic_category().message(errno));
}

RecordingFiles::RecordingFiles(const std::string& utf8_path, const ImageDesc& frame, bool replace)
    : stack_{support::to_path(utf8_path)}, times_{timestamps_path_for(stack_.path)}
{
    try {
        layout_ = stack_layout_for(stack_.path, frame);
    } catch (const Error& error) {
        refuse_file(stack_.path, error.what(), error.code());
    }
    std::error_code unknown; // Opening tells the cause.
    for (const File* file : {&stack_, &times_}) {
        const auto status = std::filesystem::status(file->path, unknown);
        if (exists(status) && !is_regular_file(status))
            refuse_file(file->path, "it is not a regular file");
        if (exists(status) && !replace)
            refuse_file(file->path, "it exists; choose another name, or ask to replace it");
    }

    const auto start = [&](File& file, std::string_view bytes) {
        // Not emptied in place, which would crash a program that has the old recording mapped.
        std::filesystem::remove(file.path, unknown);
        file.stream.open(file.path, std::ios::binary);
        file.write(0, bytes);
        file.whole_bytes = bytes.size();
    };
    start(stack_, layout_->header(0));
    start(times_, "frame,seconds,unix_time,timestamp\n");
    flush_.emplace(std::vector{stack_.path, times_.path});
}

void RecordingFiles::append(std::span<const std::byte> pixels, const FrameTimes& times)
{
    using support::number_text;
    const std::chrono::duration<double> seconds = times.offered - start_;
    const std::string line = std::to_string(times.number) + ',' + number_text(seconds.count()) + ',' +
                             number_text((unix_start_ + seconds).count()) + ',' +
                             number_text(times.timestamp) + '\n';
    try {
        check_flushed(flush_->first_failure());
        stack_.write(stack_.whole_bytes, {reinterpret_cast<const char*>(pixels.data()), pixels.size()});
        times_.write(times_.whole_bytes, line);
        stack_.write(0, layout_->header(frames_ + 1));
    } catch (const Error&) {
        close_after_whole_frames();
        throw;
    }
    flush_->note_change();
    ++frames_;
    stack_.whole_bytes += pixels.size();
    times_.whole_bytes += line.size();
}

void RecordingFiles::close()
try {
    std::uint64_t end = stack_.whole_bytes;
    const std::string header = layout_->write_trailer(frames_, [&](std::string_view bytes) {
        stack_.write(end, bytes);
        end += bytes.size();
    });
    // The header may refer to the trailer only once a power cut can no longer take that.
    if (end > stack_.whole_bytes) {
        check_flushed(flush_->flush_last());
        stack_.whole_bytes = end;
        stack_.write(0, header);
    }
    for (File* file : {&stack_, &times_}) {
        file->stream.close();
        file->check();
    }
    check_flushed(flush_->flush_last());
    flush_.reset();
} catch (const Error&) {
    close_after_whole_frames();
    throw;
}

void RecordingFiles::check_flushed(int failure) const
{
    if (failure != 0)
        refuse_file(stack_.path, std::generic_category().message(failure));
}

void RecordingFiles::close_after_whole_frames()
{
    std::error_code harmless; // Readers ignore what follows the frames that the header counts.
    for (File* file : {&stack_, &times_}) {
        file->stream.close();
        std::filesystem::resize_file(file->path, file->whole_bytes, harmless);
    }
    flush_->flush_last();
    flush_.reset();
}

} // namespace kernlight::files
