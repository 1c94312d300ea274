// The camera `replay:FILE`; docs/camera-sources.md describes its features.
#include "../file_frames.hpp"
#include "../schedule.hpp"
#include "timestamps.hpp"

#include <kernlight/file_lists.hpp>
#include <kernlight/recorder.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <cmath>

namespace kernlight::cameras {

namespace {

using namespace camera_kit;
using enum FeatureType;

std::vector<std::string> replayed_files(const std::string& address)
{
    if (address.empty())
        throw Error(Result::invalid_argument, "a replay needs a file, as in 'replay:run.tif'");
    std::vector<std::string> files = files_named({address});
    order_as_series(files, {address});
    return files;
}

/// A time point is one of the stack's or, if it has only one, a slice. All its planes have the same time.
class Replay final : public Driver {
public:
    static std::vector<CameraInfo> list(CameraSearch /*search*/) { return {}; }

    explicit Replay(const std::string& address) : Replay(replayed_files(address)) {}

private:
    static constexpr double slowest_rate = 1e-4;
    static constexpr double fastest_rate = 1e6;

    explicit Replay(const std::vector<std::string>& files)
        : stack_(open_whole_stack(files)), desc_(stack_.desc()),
          time_points_(desc_.time_points > 1 ? desc_.time_points : desc_.extent.depth)
    {
        if (files.size() == 1)
            recorded_ = timestamps_beside(files.front(), stack_, time_points_);
        needs_rate_ = time_points_ > 1 && recorded_.seconds.empty() && !(desc_.frame_interval > 0) &&
                      (!desc_.camera_region.empty() || std::ranges::any_of(files, Recorder::is_recording));
        identify("Kernlight", "Replay of a file", {}, CameraInfo::waits);
        for (const Feature& feature : layout_features())
            add("ImageFormatControl", feature);
        add_controls();
    }

    void add_controls()
    {
        const char* const group = "AcquisitionControl";
        const double interval = recorded_.seconds.empty()
                                    ? desc_.frame_interval
                                    : (recorded_.seconds.back() - recorded_.seconds.front()) /
                                          static_cast<double>(time_points_ - 1);
        add(group, Feature(real, "AcquisitionFrameRate", "Frames a second; setting it turns it on")
                       .number(interval > 0 ? std::clamp(1 / interval, slowest_rate, fastest_rate) : 30,
                               slowest_rate, fastest_rate, "Hz"));
        add(group, Feature(boolean, "AcquisitionFrameRateEnable", "Whether that rate overrides ReplayPace"));
        add(group,
            Feature(choice, "ReplayPace", "At the file's own times, or as fast as the frames are taken")
                .text("Recorded", "Recorded|Fastest"));
        add(group, Feature(boolean, "ReplayLoop", "Whether the first frame follows the last"));
        std::string channels = desc_.channels > 1 ? "None|0" : "0";
        for (std::int64_t channel = 1; channel < std::min<std::int64_t>(desc_.channels, 1000); ++channel)
            channels += "|" + std::to_string(channel);
        add(group, Feature(choice, "ReplayChannel", "Which channel of the file it plays, from 0")
                       .text(desc_.channels > 1 ? "None" : "0", channels)
                       .needs_stop());
        if (!recorded_.seconds.empty())
            add(group, clock_feature());
    }

    Feature clock_feature() const
    {
        const std::string clock = recorded_.evident_clock();
        Feature feature =
            Feature(choice, "ReplayClock", "The column of the recording's timestamps that has the times")
                .needs_stop();
        if (clock == "None")
            return feature.text(clock, "None|seconds|timestamp");
        return feature.text(clock, recorded_.timestamp.empty() ? "seconds" : "seconds|timestamp").advanced();
    }

    void read(FeatureInfo& feature) override { read_layout_feature(layout(), desc_.camera_region, feature); }

    void write(const FeatureInfo& feature) override
    {
        const std::string_view name = feature.name;
        if (name.starts_with("AcquisitionFrameRate"))
            needs_rate_ = false;
        if (name == "AcquisitionFrameRate" || name == "ReplayPace")
            store("AcquisitionFrameRateEnable", name == "AcquisitionFrameRate");
    }

    FrameLayout layout() override { return layout_of(desc_); }

    void begin(const FrameLayout& /*layout*/) override
    {
        const std::string channel = text("ReplayChannel");
        if (channel == "None")
            throw Error(Result::invalid_argument,
                        stack_.subject() + " has " + std::to_string(desc_.channels) +
                            " channels, but a camera has one: choose it with the feature ReplayChannel");
        if (needs_rate_)
            throw Error(Result::invalid_argument,
                        stack_.subject() + " has a camera's frames, but not their times: " +
                            (stack_.storage().files > 1
                                 ? "replay one recording at a time"
                                 : "copy its recording's times to " +
                                       support::in_quotes(Recorder::files_of(stack_.name()).back())) +
                            ", or set the feature AcquisitionFrameRate");
        const std::string clock = recorded_.seconds.empty() ? "seconds" : text("ReplayClock");
        if (clock == "None")
            throw Error(Result::invalid_argument,
                        "the columns 'seconds' and 'timestamp' in the times of " + stack_.subject() +
                            " disagree: set the feature ReplayClock to 'timestamp' if that column is in "
                            "seconds, and otherwise to 'seconds'");
        channel_ = std::stoi(channel);
        frames_ = desc_.planes() / desc_.channels;
        times_ = clock == "seconds" ? &recorded_.seconds : &recorded_.timestamp;
        next_ = 0;
        clock_ = 0;
        schedule_ = {};
    }

    std::size_t time_point_of(std::int64_t frame) const
    {
        return static_cast<std::size_t>(frame % frames_ / (frames_ / time_points_));
    }

    /// The file's own seconds from the frame before to the next one, if it tells them.
    std::optional<double> recorded_step() const
    {
        if (times_->empty() && !(desc_.frame_interval > 0 && desc_.frame_interval < 1e9))
            return {};
        if (next_ % (frames_ / time_points_) != 0)
            return 0;
        if (times_->empty())
            return desc_.frame_interval;
        const std::size_t point = time_point_of(next_);
        return point == 0 ? (times_->back() - times_->front()) / static_cast<double>(time_points_ - 1)
                          : (*times_)[point] - (*times_)[point - 1];
    }

    void next(std::uint32_t timeout_ms, DriverFrame& frame) override
    {
        if (next_ != 0 && next_ % frames_ == 0 && number("ReplayLoop") == 0) {
            frame.outcome = FrameOutcome::ended;
            return;
        }
        const std::optional<double> recorded = recorded_step();
        const double given = 1 / number("AcquisitionFrameRate");
        const double wait = number("AcquisitionFrameRateEnable") != 0 ? given
                            : text("ReplayPace") == "Fastest"         ? 0
                                                                      : recorded.value_or(given);
        const std::chrono::nanoseconds timeout = std::chrono::milliseconds(timeout_ms);
        if (const auto left = schedule_.left(wait); left.count() > 0)
            return pause(std::min(left, timeout));
        auto* const buffer = static_cast<std::byte*>(take_buffer(frame));
        if (!buffer)
            return pause(timeout);

        schedule_.take(wait);
        clock_ += next_ == 0 ? 0 : recorded.value_or(given);
        frame.timestamp_ns = std::llround(clock_ * 1e9);
        frame.number = static_cast<std::uint64_t>(next_ % frames_);
        if (!recorded_.frame.empty()) {
            // The frames that the recording dropped show as lost.
            const std::size_t point = time_point_of(next_);
            const double dropped = std::max(recorded_.frame[point] - static_cast<double>(point), 0.0);
            frame.number +=
                static_cast<std::uint64_t>(dropped) * static_cast<std::uint64_t>(frames_ / time_points_);
        }
        const std::int64_t index = next_++ % frames_;
        stack_.read(desc_.plane(index * desc_.channels + channel_), {buffer, buffer_bytes()});
        frame.outcome = FrameOutcome::whole;
    }

    const ChosenStack stack_;
    const StackDesc desc_;
    const std::int64_t time_points_;
    Timestamps recorded_;
    /// The frames are a camera's and have lost their times. The default rate would pass for a measured one.
    bool needs_rate_ = false;

    std::int64_t channel_ = 0;
    std::int64_t frames_ = 0; ///< In one pass through the file.
    const std::vector<double>* times_ = nullptr;
    std::int64_t next_ = 0;
    double clock_ = 0;
    Schedule schedule_;
};

} // namespace

} // namespace kernlight::cameras

KERNLIGHT_CAMERA_PLUG_IN(kernlight::cameras::Replay)
