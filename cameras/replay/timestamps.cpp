#include "timestamps.hpp"

#include <kernlight/recorder.hpp>
#include <kernlight/stack_files.hpp>
#include <kernlight/support/numbers.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace kernlight::cameras {

namespace {

enum Column : std::uint8_t { frame_column, seconds_column, unix_time_column, timestamp_column, columns };

std::vector<double> column_of(const HostImage& table, Column column, std::int64_t rows)
{
    return support::with_type(traits(table.format).type, [&]<class T>(T cell) {
        std::vector<double> values;
        for (std::size_t row = 0; row < static_cast<std::size_t>(rows); ++row) {
            std::memcpy(&cell, &table.pixels[(row * columns + column) * sizeof(T)], sizeof(T));
            values.push_back(static_cast<double>(cell));
        }
        return values;
    });
}

/// Within what 64 bits of nanoseconds hold.
bool rises(const std::vector<double>& values)
{
    const auto fits = [](double value) { return value >= 0 && value < 4e9; };
    return std::ranges::all_of(values, fits) && std::ranges::is_sorted(values);
}

/// As far as the first and the last plane tell.
bool has_same_frames(const ChosenStack& copy, const StackReader& recording)
{
    const StackDesc& desc = recording.desc();
    if (copy.desc().planes() != desc.planes() || copy.desc().plane_bytes() != desc.plane_bytes())
        return false;
    std::vector<std::byte> pixels(static_cast<std::size_t>(desc.plane_bytes()));
    return std::ranges::all_of(std::array{std::int64_t{0}, desc.planes() - 1}, [&](std::int64_t plane) {
        copy.read(copy.desc().plane(plane), pixels);
        return pixels == recording.read(desc.plane(plane)).pixels;
    });
}

} // namespace

const char* Timestamps::evident_clock() const
{
    if (timestamp.empty())
        return "seconds";
    const double ratio = (timestamp.back() - timestamp.front()) / (seconds.back() - seconds.front());
    return ratio > 0.5 && ratio < 2 ? "timestamp" : "None";
}

Timestamps timestamps_beside(const std::string& stack_path, const ChosenStack& stack, std::int64_t frames)
try {
    const std::string path = Recorder::times_beside(stack_path);
    if (frames < 2 || path.empty())
        return {};
    const auto refuse_table = [&](const std::string& cause) {
        throw Error(Result::file_error, support::in_quotes(path) + " " + cause);
    };
    const HostImage table = read_image(path);
    if (table.extent.width != columns)
        refuse_table("does not have a recording's four columns");
    // A crash can leave one row more than there are frames, and a power cut any number.
    const auto spare_rows_of = [&](const Storage& recording) {
        return recording.notes.empty() ? 1 : table.extent.height;
    };
    std::int64_t spare_rows = 0;
    if (Recorder::is_recording(stack_path)) {
        spare_rows = spare_rows_of(stack.storage());
    } else if (support::unix_write_time(support::to_path(stack_path)) <
               column_of(table, unix_time_column, 1).front()) {
        refuse_table("is of a recording that began after this stack was written");
    } else if (const std::string owner = Recorder::owner_of_times(stack_path); !owner.empty()) {
        const StackReader recording(owner);
        if (!has_same_frames(stack, recording))
            refuse_table("has the times of " + support::in_quotes(owner) +
                         ", whose frames differ from this stack's");
        spare_rows = spare_rows_of(recording.storage());
    }
    if (table.extent.height < frames || table.extent.height > frames + spare_rows)
        refuse_table("has " + std::to_string(table.extent.height) + " rows for " + std::to_string(frames) +
                     " frames");
    Timestamps times{column_of(table, frame_column, frames), column_of(table, seconds_column, frames),
                     column_of(table, timestamp_column, frames)};
    if (!rises(times.frame) || !rises(times.seconds))
        refuse_table("has frame numbers or seconds that do not rise");
    if (!rises(times.timestamp) || times.timestamp.front() == times.timestamp.back())
        times.timestamp.clear();
    return times;
} catch (const Error& error) {
    throw Error(error.code(),
                std::string(error.what()) +
                    "; to replay it without these times, rename the stack and set AcquisitionFrameRate");
}

} // namespace kernlight::cameras
