// The channels, slices and time points of a file that a user chose. Everything throws Error.
#pragma once

#include <kernlight/stack_files.hpp>

#include <array>
#include <optional>

namespace kernlight {

enum StackAxis : std::uint8_t { channel_axis, z_axis, time_axis };
inline constexpr StackAxis stack_axes[] = {channel_axis, z_axis, time_axis};
inline constexpr const char* stack_axis_names[] = {"channel", "z", "time"};

/// The member of a StackDesc, and of a PlaneIndex, for an axis.
template <class Desc>
auto& length_along(Desc& desc, StackAxis axis)
{
    return axis == channel_axis ? desc.channels : axis == z_axis ? desc.extent.depth : desc.time_points;
}
template <class Index>
auto& place_along(Index& index, StackAxis axis)
{
    return axis == channel_axis ? index.channel : axis == z_axis ? index.z : index.time;
}

/// For each axis, as typed: N or FIRST-LAST, counted from 0, or a channel's name. Empty is all.
using PlaneChoice = std::array<std::string, 3>;

/// Copies share the open file.
class ChosenStack {
public:
    /// All of it. `name` stands in messages.
    ChosenStack(std::string name, StackReader reader);
    ChosenStack(std::string name, std::shared_ptr<const StackReader> reader);
    /// Several files as one stack, which has the name of the first.
    static ChosenStack series(const std::vector<std::string>& files, const OpenOptions& options = {});

    /// Takes the slices to be channels or time points. Call it before choosing.
    void lay_along(StackAxis axis);
    /// The opposite: takes the channels or time points to be slices, unless the stack has several slices.
    /// Refuses a stack that has both slices and time points.
    void take_as_slices(StackAxis axis);
    /// Refuses planes that the stack lacks, and says which it has.
    void choose(StackAxis axis, const std::string& choice);
    void narrow(StackAxis axis, std::int64_t first, std::int64_t count);

    const std::string& name() const { return name_; }
    /// What a message calls it: the name in quotes, or the series that starts with that file.
    std::string subject() const;
    const StackDesc& desc() const { return desc_; }
    const Storage& storage() const { return reader_->storage(); }
    /// The storage's notes, each with the file's name before it.
    std::vector<std::string> notes() const;
    /// How many planes the file has along the axis, however few are chosen.
    std::int64_t length_in_file(StackAxis axis) const;
    bool has_axis(StackAxis axis) const { return length_in_file(axis) > 1; }
    /// Where the first chosen plane lies in the file.
    const PlaneIndex& origin() const { return origin_; }
    void set_pixel_size(const PixelSize& size) { desc_.pixel_size = size; }

    /// `plane` counts from the origin.
    void read(const PlaneIndex& plane, std::span<std::byte> pixels) const;
    /// Every chosen plane, as the slices of one stack.
    HostImage read_all() const;

private:
    void swap_with_slices(StackAxis axis);

    std::string name_;
    std::shared_ptr<const StackReader> reader_;
    StackDesc desc_;
    PlaneIndex origin_;
    StackAxis swapped_with_z_ = z_axis;
    bool is_series_ = false;
};

/// How input files are read. docs/command-line.md tells what each option means.
struct ReadOptions {
    PlaneChoice planes{};
    std::optional<StackAxis> slices_are{};
    std::optional<PixelSize> pixel_size{};
    RawLayout raw{};
    bool series = false; ///< The files of a wildcard or folder are one stack.
    OpenOptions open{};

    bool has_raw() const { return raw.format != Format::none; }
};

/// One file, or several as a series, with nothing chosen. Only the options `raw`, which is for files that
/// have no image's extension, and `open` count.
ChosenStack open_whole_stack(const std::vector<std::string>& files, const ReadOptions& options = {});
/// The same, with all the options applied.
ChosenStack open_stack(const std::vector<std::string>& files, const ReadOptions& options);

} // namespace kernlight
