#include "open_camera.hpp"

#include "camera_features.hpp"
#include "camera_ring.hpp"
#include "pixel_formats.hpp"

#include <kernlight/support/deadline.hpp>
#include <kernlight/support/object.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::core {

using namespace support;

namespace {

constexpr std::uint32_t most_buffers = 65536;

std::uint32_t ring_size(std::uint32_t wanted, std::uint64_t buffer_bytes)
{
    constexpr std::uint64_t default_bytes = 256 << 20;
    if (buffer_bytes > static_cast<std::uint64_t>(PTRDIFF_MAX))
        throw Error(Result::out_of_memory, "the camera's frames are too large for this host");
    return wanted != 0
               ? wanted
               : static_cast<std::uint32_t>(std::clamp<std::uint64_t>(default_bytes / buffer_bytes, 4, 64));
}

class OpenCamera final : public Object<ICamera> {
public:
    OpenCamera(Ref<ICameraDriver> driver, const std::string& source)
        : driver_(std::move(driver)), features_(*driver_)
    {
        check(driver_->get_info(&info_), driver_.get());
        copy_text(info_.source, source);
    }
    ~OpenCamera() override
    {
        if (is_started_)
            ring_->stop();
    }

    Result KERNLIGHT_CALL get_info(CameraInfo* info) noexcept override
    {
        return guard([&] { write_struct(info, info_); });
    }

    std::uint32_t KERNLIGHT_CALL feature_count() noexcept override { return features_.count(); }
    Result KERNLIGHT_CALL get_feature(std::uint32_t index, FeatureInfo* info) noexcept override
    {
        return control([&] { write_struct(info, features_.get(index, is_started_)); });
    }
    Result KERNLIGHT_CALL find_feature(const char* name, FeatureInfo* info) noexcept override
    {
        return control(
            [&] { write_struct(info, features_.get(features_.index_of(named(name)), is_started_)); });
    }
    Result KERNLIGHT_CALL set_text(const char* name, const char* text) noexcept override
    {
        return control([&] {
            features_.set(named(name), &required(text, "the feature's value"), is_started_);
            trigger_.reset();
        });
    }
    Result KERNLIGHT_CALL set_number(const char* name, double number) noexcept override
    {
        return control([&] { features_.set(named(name), number, is_started_); });
    }

    Result KERNLIGHT_CALL get_layout(FrameLayout* layout) noexcept override
    {
        return control(
            [&] { write_struct(layout, is_started_ ? ring_->layout() : complete_layout(drivers_layout())); });
    }
    Result KERNLIGHT_CALL start(IDevice* device, std::uint32_t buffers,
                                std::uint32_t timeout_ms) noexcept override
    {
        const Deadline deadline(timeout_ms);
        const std::uint32_t stops = stops_;
        for (;;) {
            const Result result = control([&] { start_now(Device(Ref(device)), buffers); });
            if (result != Result::timeout || deadline.left() == 0 || stops != stops_)
                return result;
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }
    Result KERNLIGHT_CALL stop() noexcept override
    {
        return guard([&] {
            ++stops_;
            const std::scoped_lock lock(control_);
            // After a failure, the first one is the one to tell.
            if (const Result result = std::exchange(is_started_, false) ? ring_->stop() : Result::ok;
                result != Result::ok && !ring_->failure())
                check(result, this);
        });
    }
    Result KERNLIGHT_CALL grab(std::uint32_t timeout_ms, ICameraFrame** out) noexcept override
    {
        bool has_expired = false;
        const Result result = give(out, [&] {
            const std::shared_ptr<CameraRing> ring = latest_ring();
            if (!ring)
                refuse("the camera has no frames before it is started");
            std::optional<Ref<ICameraFrame>> frame = ring->grab(timeout_ms);
            // Hosts poll, so a timeout costs no exception.
            has_expired = !frame;
            if (has_expired)
                host()->set_error(timeout_text(*ring).c_str());
            return frame.value_or(Ref<ICameraFrame>());
        });
        return result == Result::ok && has_expired ? Result::timeout : result;
    }
    Result KERNLIGHT_CALL get_counts(CameraCounts* counts) noexcept override
    {
        return guard([&] {
            const std::shared_ptr<CameraRing> ring = latest_ring();
            write_struct(counts, ring ? ring->counts() : CameraCounts{});
        });
    }

private:
    static const char* named(const char* name) { return &required(name, "the feature's name"); }

    /// The body of a call that talks to the driver.
    template <class Body>
    Result control(const Body& body) noexcept
    {
        return guard([&] {
            const std::scoped_lock lock(control_);
            if (const auto failure = ring_ ? ring_->failure() : std::nullopt;
                failure && failure->code() == Result::unavailable)
                throw Error(*failure);
            body();
        });
    }

    FrameLayout drivers_layout() const
    {
        FrameLayout layout;
        check(driver_->get_layout(&layout), driver_.get());
        return layout;
    }

    void start_now(const Device& device, std::uint32_t buffers)
    {
        if (is_started_)
            refuse("the camera is started already: stop it first");
        if (buffers == 1 || buffers > most_buffers)
            refuse("a camera's ring has from 2 to " + std::to_string(most_buffers) + " buffers, not " +
                   std::to_string(buffers));
        const FrameLayout given = drivers_layout();
        const FrameLayout layout = complete_layout(given);
        const std::uint64_t bytes = std::max(layout.bytes, given.bytes);
        // The old ring goes first, since a 32-bit host may have no room for two.
        replace_ring(nullptr);
        replace_ring(
            std::make_shared<CameraRing>(*driver_, layout, bytes, device, ring_size(buffers, bytes)));
        is_started_ = true;
    }

    void replace_ring(std::shared_ptr<CameraRing> ring)
    {
        const std::scoped_lock lock(ring_mutex_);
        ring_.swap(ring);
    }
    std::shared_ptr<CameraRing> latest_ring()
    {
        const std::scoped_lock lock(ring_mutex_);
        return ring_;
    }

    std::string timeout_text(const CameraRing& ring)
    {
        std::string cause = ring.awaited();
        if (cause.empty()) {
            const std::scoped_lock lock(control_);
            if (!trigger_)
                trigger_ = features_.awaited_trigger();
            cause = *trigger_;
        }
        return "timeout: the camera " + in_quotes(info_.source) + " gave no frame in time" +
               (cause.empty() ? "" : ": ") + cause;
    }

    Ref<ICameraDriver> driver_;
    const CameraFeatures features_;
    CameraInfo info_;
    std::atomic<std::uint32_t> stops_{0}; ///< A stop ends the wait of a start.

    std::mutex control_;
    bool is_started_ = false;
    std::optional<std::string> trigger_; ///< Kept, since asking a real camera takes milliseconds.
    std::mutex ring_mutex_;              ///< Changing the ring takes both, and reading it takes either.
    std::shared_ptr<CameraRing> ring_;
};

} // namespace

Ref<ICamera> camera_on(Ref<ICameraDriver> driver, const std::string& source)
{
    return Ref<ICamera>::adopt(new OpenCamera(std::move(driver), source));
}

} // namespace kernlight::core
