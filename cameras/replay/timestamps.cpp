#include "timestamps.hpp"

#include <kernlight/recorder.hpp>
#include <kernlight/stack_files.hpp>
#include <kernlight/support/numbers.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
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

} // namespace

const char* Timestamps::evident_clock() const
{
    if (timestamp.empty())
        return "seconds";
    const double ratio = (timestamp.back() - timestamp.front()) / (seconds.back() - seconds.front());
    return ratio > 0.5 && ratio < 2 ? "timestamp" : "None";
}

Timestamps timestamps_beside(const std::string& stack_path, std::int64_t frames, bool may_be_cut)
try {
    // The times of a copy NAME.ome.tif are those of NAME.
    std::filesystem::path stack = support::to_path(stack_path);
    if (stack.stem().extension() == ".ome")
        stack.replace_extension();
    const std::filesystem::path path = support::to_path(Recorder::files_of(support::to_utf8(stack)).back());
    if (std::error_code unknown; frames < 2 || !std::filesystem::exists(path, unknown))
        return {};
    const auto refuse_table = [&](const std::string& cause) {
        throw Error(Result::file_error, support::in_quotes(support::to_utf8(path)) + " " + cause);
    };
    const HostImage table = read_image(support::to_utf8(path));
    if (table.extent.width != columns)
        refuse_table("does not have a recording's four columns");
    if (table.extent.height < frames || (table.extent.height > frames + 1 && !may_be_cut))
        refuse_table("has " + std::to_string(table.extent.height) + " rows for " + std::to_string(frames) +
                     " frames");
    if (!Recorder::is_recording(stack_path) && support::unix_write_time(support::to_path(stack_path)) <
                                                   column_of(table, unix_time_column, 1).front())
        refuse_table("is of a recording that began after this stack was written");
    Timestamps times{column_of(table, frame_column, frames), column_of(table, seconds_column, frames),
                     column_of(table, timestamp_column, frames)};
    if (!rises(times.frame) || !rises(times.seconds))
        refuse_table("has frame numbers or seconds that do not rise");
    if (!rises(times.timestamp) || times.timestamp.front() == times.timestamp.back())
        times.timestamp.clear();
    return times;
} catch (const Error& error) {
    throw Error(error.code(),
                std::string(error.what()) + "; rename the stack to replay it without these times");
}

} // namespace kernlight::cameras
