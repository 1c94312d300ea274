// A whole camera plug-in: it makes the camera of acme.hpp the source "acme".
#include "acme.hpp"

#include <kernlight/camera_kit.hpp>

using namespace kernlight;
using namespace kernlight::camera_kit;

namespace {

class AcmeCamera final : public Driver {
public:
    static std::vector<CameraInfo> list(CameraSearch /*search*/)
    {
        return {listed(acme::serial_number, "Acme", "Ramp", acme::serial_number)};
    }

    explicit AcmeCamera(const std::string& address)
    {
        if (!address.empty() && address != acme::serial_number)
            throw Error(Result::not_found, "no Acme camera has the serial number '" + address + "'");
        identify("Acme", "Ramp", acme::serial_number);
        add("AcquisitionControl",
            Feature(FeatureType::real, "ExposureTime", "How long each frame gathers light")
                .number(10000, 100, 1e6, "us")
                .increment(1));
        const char* const group = "ImageFormatControl";
        add(group, Feature(FeatureType::integer, "Width", "Of a frame")
                       .number(acme::width, 1, acme::width)
                       .read_only());
        add(group, Feature(FeatureType::integer, "Height", "Of a frame")
                       .number(acme::height, 1, acme::height)
                       .read_only());
        add(group, Feature(FeatureType::choice, "PixelFormat", "The pixels' depth")
                       .text("Mono12", "Mono12")
                       .needs_stop());
    }

private:
    void write(const FeatureInfo& feature) override
    {
        if (std::string_view(feature.name) == "ExposureTime")
            camera_.set_exposure(static_cast<int>(feature.number));
    }

    FrameLayout layout() override { return frame_layout(text("PixelFormat"), acme::width, acme::height); }

    void begin(const FrameLayout& /*layout*/) override { camera_.start(); }

    void next(std::uint32_t timeout_ms, DriverFrame& frame) override
    {
        auto* const pixels = static_cast<std::uint16_t*>(take_buffer(frame));
        std::uint16_t counter = 0;
        const acme::Status status = camera_.read(pixels, counter, timeout_ms);
        if (status == acme::Status::unplugged)
            throw Error(Result::unavailable, "the Acme camera was unplugged");
        if (status == acme::Status::ok)
            frame.outcome = pixels ? FrameOutcome::whole : FrameOutcome::lost;
        frame.number = counter;
        frame.number_period = 65536;
    }

    acme::Camera camera_;
};

} // namespace

KERNLIGHT_CAMERA_PLUG_IN(AcmeCamera)
