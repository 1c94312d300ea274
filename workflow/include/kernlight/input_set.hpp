// The input images of a kernel or a chain, with their channel, z and time axes matched to each other. It
// needs no device and no kernel. Everything throws Error.
#pragma once

#include <kernlight/chosen_stack.hpp>

namespace kernlight {

/// What the user gave one input image. With neither `files` nor `open`, it was given nothing.
struct InputSource {
    std::string name;                  ///< The parameter's.
    std::vector<std::string> files{};  ///< One file, or several as a series.
    std::optional<ChosenStack> open{}; ///< In place of `files`: a stack that is open, with nothing chosen.
    PlaneChoice planes{};              ///< From the words before its file, such as c1:.
    std::string channel{};             ///< A chain's Parameter::channel: a number from 0, or a name.

    bool has_file() const { return open || !files.empty(); }
};

/// A launch gets one channel at one time point. Along those two axes an input has either all the planes, or
/// one that serves them all. It never changes, and any thread may use it. Copies share the open files.
///
///     const InputSet set({{.name = "nuclei", .files = {"cells.tif"}, .channel = "0"},
///                         {.name = "signal", .channel = "GFP"}});
///     for (std::int64_t time = 0; time < set.axes().time_points; ++time)
///         for (const InputSet::Input& input : set.inputs())
///             run.set_image(input.name, to_device(device, input.read(0, time)), input.info);
class InputSet {
public:
    /// Slices of an input, counted from the first that was chosen.
    struct Slices {
        std::int64_t first = 0;
        std::int64_t count = 1;
    };

    struct Input {
        std::string name;
        ChosenStack stack;
        PlaneChoice own_planes{}; ///< What it chose for itself, with a word or with the chain's channel.
        InputInfo info{};         ///< For Kernel::describe. All inputs' spacings are in one unit.

        /// `channel` and `time` count along the set's axes. An input of one slice gives that for any range,
        /// and with no range it gives all its slices.
        HostImage read(std::int64_t channel, std::int64_t time, std::optional<Slices> slices = {}) const;
        /// One plane of that, into stack.desc().plane_bytes() bytes.
        void read_plane(const PlaneIndex& plane, std::span<std::byte> pixels) const;
        /// The number of the channel in its file.
        std::int64_t channel_in_file(std::int64_t channel) const;
    };

    /// No inputs: one channel, one slice and one time point.
    InputSet() = default;
    /// List all the input images in the order of the parameters, also those that were given nothing.
    ///
    /// An input that names a `channel` and has no file takes that channel of the source. The source is the
    /// file of the first input, or else that of the first input that names a channel and has a file. An input
    /// with a file takes its `channel` of that file, unless the file is not the source and has only one.
    /// `planes` come before `channel`, and both come before the options. The other inputs without a file are
    /// left out.
    ///
    /// `leader` names the input that gives the unit of length, and that must have the planes which the
    /// options choose. By default it is the first.
    explicit InputSet(const std::vector<InputSource>& sources, const ReadOptions& options = {},
                      const std::string& leader = {});

    const std::vector<Input>& inputs() const { return inputs_; }
    /// Null if the set lacks it.
    const Input* find(std::string_view name) const;
    /// Null if the set is empty.
    const Input* leader() const { return inputs_.empty() ? nullptr : &inputs_[leader_]; }

    /// The channels, depth and time points of the longest input along each axis, with the channels' names and
    /// the frame interval. It has no format, width, height or pixel size.
    const StackDesc& axes() const { return axes_; }
    /// Where the first plane along each of those axes lies in its file.
    const PlaneIndex& origin() const { return origin_; }
    /// Refuses inputs that have neither all the slices nor one. Call it before taking slices one by one.
    void check_slices_match() const;

    /// Refuses a launch that would project a time series along z, and so give every frame back unchanged.
    /// `cure` ends the message, since each program has its own ways to mend that.
    void check_projection(const Reach& reach, const std::string& cure) const;

    /// For inputs that are not in the set, such as a camera's frames. It does nothing if the set has a unit.
    void assume_unit(const std::string& unit) { unit_ = unit_.empty() ? unit : unit_; }
    bool has_pixel_size() const { return !unit_.empty(); }
    /// An output's spacing with the unit of the inputs' spacings. It is unknown unless x and y are known.
    PixelSize pixel_size(const Spacing& spacing) const;

private:
    void match_axes();
    void check_length(StackAxis axis) const;
    void set_infos();

    std::vector<Input> inputs_;
    std::size_t leader_ = 0;
    StackDesc axes_;
    PlaneIndex origin_;
    std::string unit_;
};

} // namespace kernlight
