// The camera `simulated`; docs/camera-sources.md describes its features.
#include "../schedule.hpp"
#include "encoding.hpp"

#include <kernlight/camera_kit.hpp>

#include <algorithm>
#include <cmath>

namespace kernlight::cameras {

namespace {

using namespace camera_kit;
using enum FeatureType;

constexpr double default_exposure_us = 10000;
constexpr double most_frames = 1e15;
/// Its counter wraps as a GigE Vision camera's does, from 65535 to 1.
constexpr std::uint32_t number_period = 65535;

class SimulatedCamera final : public Driver {
public:
    static std::vector<CameraInfo> list(CameraSearch /*search*/) { return {listed("", vendor, model)}; }

    explicit SimulatedCamera(const std::string& address)
    {
        if (!address.empty())
            throw Error(Result::not_found, "there is no camera 'simulated:" + address +
                                               "': open 'simulated', and set its features");
        identify(vendor, model);
        add_controls();
        add_image_features();
        add_faults();
    }

private:
    static constexpr char vendor[] = "Kernlight";
    static constexpr char model[] = "Simulated camera";

    void add_controls()
    {
        const char* const group = "AcquisitionControl";
        add(group, Feature(real, "ExposureTime", "How long each frame gathers light")
                       .number(default_exposure_us, 10, 1e6, "us"));
        add("AnalogControl",
            Feature(real, "Gain", "Amplifies the signal and its noise").number(0, 0, 24, "dB"));
        add(group, Feature(real, "AcquisitionFrameRate", "Frames a second").number(30, 0.1, 1e5, "Hz"));
        add(group, Feature(boolean, "AcquisitionFrameRateEnable",
                           "If false, a frame is taken whenever a buffer is free, so none is lost")
                       .number(1)
                       .advanced());
        add(group, Feature(choice, "AcquisitionMode", "MultiFrame ends after AcquisitionFrameCount frames")
                       .text("Continuous", "Continuous|MultiFrame")
                       .needs_stop()
                       .advanced());
        add(group, Feature(integer, "AcquisitionFrameCount", "How many frames MultiFrame takes")
                       .number(100, 1, most_frames)
                       .needs_stop()
                       .advanced());
        add(group,
            Feature(choice, "TriggerMode", "If On, each frame waits for a trigger").text("Off", "Off|On"));
        add(group, Feature(choice, "TriggerSource", "Where a trigger comes from; nothing is wired to Line0")
                       .text("Software", "Software|Line0"));
        add(group, Feature(command, "TriggerSoftware", "Takes one frame"));
    }

    void add_image_features()
    {
        const char* const group = "ImageFormatControl";
        const auto add_region = [&](const char* name, const char* description, int value, int least) {
            add(group,
                Feature(integer, name, description).number(value, least, sensor_side, "px").needs_stop());
        };
        add_region("Width", "Of the region that is read out", 768, 1);
        add_region("Height", "Of the region that is read out", 512, 1);
        add_region("OffsetX", "From the sensor's left edge to the region", 0, 0);
        add_region("OffsetY", "From the sensor's top edge to the region", 0, 0);
        for (const char* name : {"SensorWidth", "SensorHeight"})
            add(group, Feature(integer, name, "Of the whole sensor")
                           .number(sensor_side, sensor_side, sensor_side, "px")
                           .read_only()
                           .advanced());
        add(group, Feature(choice, "PixelFormat", "The depth, colours and packing of the pixels")
                       .text("Mono16", drawn_formats())
                       .needs_stop());
        add(group, Feature(choice, "TestPattern", "Known values instead of the scene; Still costs no time")
                       .text("Off", "Off|Ramp|Still")
                       .needs_stop()
                       .advanced());
    }

    void add_faults()
    {
        const char* const group = "Simulation";
        add(group, Feature(choice, "SimulatedScene", "The sample, a closed shutter, or an empty lit field")
                       .text("Nuclei", "Nuclei|Dark|Flat"));
        const auto add_count = [&](const char* name, const char* description) {
            add(group, Feature(integer, name, description).number(0, 0, most_frames).advanced());
        };
        add_count("SimulatedLossEvery", "Frames whose number is a multiple of this never arrive");
        add_count("SimulatedIncompleteEvery", "Frames whose number is a multiple of this arrive in part");
        add_count("SimulatedVanishAfter", "Unless 0, the camera is unplugged after this many frames");
        add(group, Feature(integer, "SimulatedFirstNumber", "The first frame's number; 1 follows 65535")
                       .number(1, 1, number_period)
                       .needs_stop()
                       .advanced());
    }

    std::uint64_t whole(const char* name) const { return static_cast<std::uint64_t>(number(name)); }

    void read(FeatureInfo& feature) override
    {
        const std::string_view name = feature.name;
        for (const auto& [side, offset] : {std::pair{"Width", "OffsetX"}, std::pair{"Height", "OffsetY"}})
            if (name == side || name == offset)
                feature.maximum = sensor_side - number(name == side ? offset : side);
    }

    void write(const FeatureInfo& feature) override
    {
        if (feature.type != command)
            return;
        if (!is_running_ || text("TriggerMode") != "On" || text("TriggerSource") != "Software")
            throw Error(Result::invalid_argument,
                        "TriggerSoftware needs a started camera with TriggerMode On "
                        "and TriggerSource Software");
        ++triggers_;
    }

    FrameLayout layout() override
    {
        return frame_layout(text("PixelFormat"), std::llround(number("Width")),
                            std::llround(number("Height")));
    }

    void begin(const FrameLayout& complete) override
    {
        layout_ = complete;
        taken_ = 0;
        triggers_ = 0;
        schedule_ = {};
        is_still_ = text("TestPattern") == "Still";
        if (is_still_) {
            draw_frame(scene_, exposure_of(0), layout_, static_cast<int>(layout_.height), buffers()[0]);
            for (void* const buffer : std::span(buffers()).subspan(1))
                std::memcpy(buffer, buffers()[0], buffer_bytes());
        }
        is_running_ = true;
    }

    void end() override { is_running_ = false; }

    void next(std::uint32_t timeout_ms, DriverFrame& frame) override
    {
        if (const std::uint64_t last = whole("SimulatedVanishAfter"); last != 0 && taken_ >= last)
            throw Error(Result::unavailable, "the simulated camera has vanished after " +
                                                 std::to_string(taken_) +
                                                 (taken_ == 1 ? " frame" : " frames") + ": open it again");
        if (text("AcquisitionMode") == "MultiFrame" && taken_ >= whole("AcquisitionFrameCount")) {
            frame.outcome = FrameOutcome::ended;
            return;
        }
        const std::chrono::nanoseconds timeout = std::chrono::milliseconds(timeout_ms);
        const bool is_triggered = text("TriggerMode") == "On";
        const bool is_paced = !is_triggered && number("AcquisitionFrameRateEnable") != 0;
        const double period = is_paced ? 1 / number("AcquisitionFrameRate") : 0;
        if (is_triggered && triggers_ == 0)
            return pause(timeout);
        if (const auto left = schedule_.left(period); left.count() > 0)
            return pause(std::min(left, timeout));
        void* const buffer = take_buffer(frame);
        if (!buffer && !is_triggered && !is_paced)
            return pause(timeout);
        triggers_ -= is_triggered;
        frame.timestamp_ns = std::chrono::nanoseconds(schedule_.take(period) - opened_).count();
        take_frame(buffer, frame);
    }

    void take_frame(void* buffer, DriverFrame& frame)
    {
        const std::uint64_t own_number = whole("SimulatedFirstNumber") + taken_++;
        frame.number = (own_number - 1) % number_period + 1;
        frame.number_period = number_period;
        const auto strikes = [&](const char* fault) {
            const std::uint64_t every = whole(fault);
            return every != 0 && own_number % every == 0;
        };
        // As with a real link, only the next frame's number tells.
        if (strikes("SimulatedLossEvery"))
            return;
        frame.outcome = !buffer                               ? FrameOutcome::lost
                        : strikes("SimulatedIncompleteEvery") ? FrameOutcome::incomplete
                                                              : FrameOutcome::whole;
        const bool is_cut = frame.outcome == FrameOutcome::incomplete;
        if (is_cut)
            put(frame.problem, "the second half of frame " + std::to_string(own_number) + " did not arrive");
        if (buffer && is_still_)
            std::memcpy(buffer, &own_number, std::min(sizeof(own_number), buffer_bytes()));
        else if (buffer)
            draw_frame(scene_, exposure_of(own_number), layout_,
                       static_cast<int>(layout_.height) / (is_cut ? 2 : 1), buffer);
    }

    Exposure exposure_of(std::uint64_t frame) const
    {
        using enum Exposure::Subject;
        const std::string subject = text("SimulatedScene");
        return {.subject = text("TestPattern") != "Off" ? ramp
                           : subject == "Dark"          ? dark
                           : subject == "Flat"          ? flat
                                                        : nuclei,
                .frame = frame,
                .left = static_cast<int>(number("OffsetX")),
                .top = static_cast<int>(number("OffsetY")),
                .bits = layout_.bits,
                .light = static_cast<float>(number("ExposureTime") / default_exposure_us),
                .gain = static_cast<float>(std::pow(10, number("Gain") / 20))};
    }

    const Schedule::Clock::time_point opened_ = Schedule::Clock::now();
    Scene scene_;
    FrameLayout layout_;
    Schedule schedule_;
    bool is_running_ = false;
    bool is_still_ = false;
    std::uint64_t taken_ = 0;
    std::atomic<std::uint64_t> triggers_{0};
};

} // namespace

} // namespace kernlight::cameras

KERNLIGHT_CAMERA_PLUG_IN(kernlight::cameras::SimulatedCamera)
