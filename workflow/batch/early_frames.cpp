#include "early_frames.hpp"

#include "fingerprint.hpp"

#include <kernlight/file_lists.hpp>

namespace kernlight::workflow {

namespace {

std::vector<Match> likely_first_files(const BatchOptions& options, Listings& listings)
{
    if (options.read.series)
        return {};
    for (const std::string& text : options.assignments) {
        try {
            const ImageValue value = parse_image_value(parse_assignment(text).value);
            if (value.direction != Direction::out && !camera_source(value.file) && names_many(value.file))
                return listings.matches_of(value.file);
        } catch (const Error&) {
            continue; // It may be a formula with a star in it, or an empty folder for the results.
        }
    }
    return {};
}

} // namespace

EarlyFrames::EarlyFrames(const BatchOptions& options, Listings& listings, PixelMemory& memory,
                         TaskQueue& decoders)
{
    const InFlightLimit limit;
    std::vector<Match> files = likely_first_files(options, listings);
    expects_many_files_ = files.size() > 1;
    files.resize(options.skip_done ? 0 : std::min(files.size(), limit.pieces));
    const auto taken_bytes = std::make_shared<std::atomic<std::uint64_t>>(0);
    for (const Match& file : files)
        frames_[file.path] =
            decoders.post([path = file.path, limit, taken_bytes, read = options.read, &memory] {
                Frame frame{size_and_time_of(path)};
                const ChosenStack stack = open_whole_stack({path}, read);
                frame.bytes = stack.desc().plane_bytes();
                if (stack.desc().planes() == 1 && (*taken_bytes += frame.bytes) <= limit.bytes / 2) {
                    const auto bytes = static_cast<std::size_t>(frame.bytes);
                    frame.pixels = memory.take(bytes);
                    stack.read({}, {frame.pixels.get(), bytes});
                }
                return frame;
            });
}

PixelMemory::Buffer EarlyFrames::take(const std::string& path, const StackDesc& desc)
{
    std::unique_lock lock(mutex_);
    auto entry = frames_.extract(path);
    lock.unlock();
    if (!entry)
        return {};
    try {
        Frame frame = entry.mapped().get();
        if (desc.planes() == 1 && frame.bytes == desc.plane_bytes() &&
            frame.size_and_time == size_and_time_of(path))
            return std::move(frame.pixels);
    } catch (const std::exception&) {
        return {}; // Reading it again tells the cause.
    }
    return {};
}

} // namespace kernlight::workflow
