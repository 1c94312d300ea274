// For camera plug-ins in C++17 or later; docs/writing-a-camera.md is the guide. It is only this header, so a
// plug-in can be built with whichever compiler its vendor's SDK needs. Report a failure by throwing Error.
#pragma once

#include "abi/camera_driver.hpp"
#include "cpp/handle.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstring>
#include <deque>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

namespace kernlight::camera_kit {

/// Copies as much as fits into a text field of a struct.
template <std::size_t size>
void put(char (&field)[size], std::string_view text)
{
    field[text.copy(field, size - 1)] = '\0';
}

/// A feature with its first value, for Driver::add.
struct Feature {
    FeatureInfo info;

    Feature(FeatureType type, std::string_view name, std::string_view description)
    {
        info.type = type;
        info.flags = FeatureInfo::writable;
        put(info.name, name);
        put(info.description, description);
    }
    Feature& number(double value, double minimum = 0, double maximum = 1, std::string_view unit = {})
    {
        info.number = value;
        info.minimum = minimum;
        info.maximum = maximum;
        put(info.unit, unit);
        return *this;
    }
    /// `choices` are as "Off|On".
    Feature& text(std::string_view value, std::string_view choices = {})
    {
        put(info.text, value);
        put(info.choices, choices);
        return *this;
    }
    Feature& increment(double step)
    {
        info.increment = step;
        return *this;
    }
    Feature& needs_stop() { return with_flags(info.flags | FeatureInfo::needs_stop); }
    Feature& advanced() { return with_flags(info.flags | FeatureInfo::advanced); }
    Feature& read_only() { return with_flags(info.flags & ~FeatureInfo::writable); }

private:
    Feature& with_flags(std::uint32_t flags)
    {
        info.flags = flags;
        return *this;
    }
};

inline FrameLayout frame_layout(std::string_view pixel_format, std::int64_t width, std::int64_t height)
{
    FrameLayout layout;
    put(layout.pixel_format, pixel_format);
    layout.width = width;
    layout.height = height;
    return layout;
}

namespace detail {

inline std::atomic<IHost*> host{nullptr};

template <class Body>
Result guard(const Body& body) noexcept
{
    const auto report = [](Result code, const char* text) {
        host.load()->set_error(text);
        return code;
    };
    try {
        body();
        return Result::ok;
    } catch (const Error& error) {
        return report(error.code(), error.what());
    } catch (const std::exception& error) {
        return report(Result::failed, error.what());
    } catch (...) {
        return report(Result::failed, "the camera's library threw an exception of unknown type");
    }
}

template <class Interface>
class Counted : public Interface {
public:
    Result KERNLIGHT_CALL query(const Guid* wanted, void** out) noexcept final
    {
        const auto is = [&](const Guid& known) { return std::memcmp(wanted, &known, sizeof(Guid)) == 0; };
        *out =
            is(Interface::id) || is(IObject::id) || is(unknown_id) ? Ref<Interface>(this).detach() : nullptr;
        return *out ? Result::ok : Result::no_interface;
    }
    std::uint32_t KERNLIGHT_CALL add_ref() noexcept final { return ++references_; }
    std::uint32_t KERNLIGHT_CALL release() noexcept final
    {
        const std::uint32_t left = --references_;
        if (left == 0)
            delete this;
        return left;
    }
    const char* KERNLIGHT_CALL last_error() noexcept final { return host.load()->last_error(); }

protected:
    virtual ~Counted() = default;

private:
    std::atomic<std::uint32_t> references_{1};
};

} // namespace detail

/// The base of a plug-in's camera. Its constructor opens the camera and adds the features. `next` runs on a
/// thread of its own, at the same time as `read`, `write` and `freed`.
class Driver : public detail::Counted<ICameraDriver> {
protected:
    /// Brings a feature's value, limits and flags up to date, if the camera can change them.
    virtual void read(FeatureInfo& /*feature*/) {}
    /// Sends a feature's new value, which is within its limits, to the camera, or executes a command.
    virtual void write(const FeatureInfo& /*feature*/) {}
    /// As ICameraDriver::get_layout.
    virtual FrameLayout layout() = 0;
    virtual void begin(const FrameLayout& /*layout*/) {}
    /// As ICameraDriver::wait_frame.
    virtual void next(std::uint32_t timeout_ms, DriverFrame& frame) = 0;
    /// Override it for an SDK that has its own queue of buffers. They are all free in `begin`.
    virtual void freed(std::uint32_t buffer)
    {
        change([&] { free_.push_back(buffer); });
    }
    virtual void end() {}

    void identify(std::string_view vendor, std::string_view model, std::string_view serial = {},
                  std::uint32_t flags = 0)
    {
        put(info_.vendor, vendor);
        put(info_.model, model);
        put(info_.serial, serial);
        info_.flags = flags;
    }
    /// In the constructor alone.
    void add(std::string_view category, const Feature& feature)
    {
        put(features_.emplace_back(feature.info).category, category);
        names_.emplace_back(feature.info.name);
    }
    /// The value that was last added or written.
    double number(std::string_view name) const
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        return features_[index_of(name)].number;
    }
    std::string text(std::string_view name) const
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        return features_[index_of(name)].text;
    }
    /// For a feature that follows another.
    void store(std::string_view name, double value)
    {
        change([&] { features_[index_of(name)].number = value; });
    }

    const std::vector<void*>& buffers() const { return buffers_; }
    std::size_t buffer_bytes() const { return buffer_bytes_; }
    /// Gives the frame a free buffer, and gives its memory. Null if none is free.
    void* take_buffer(DriverFrame& frame)
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        if (free_.empty())
            return nullptr;
        frame.buffer = free_.front();
        free_.pop_front();
        return buffers_[frame.buffer];
    }
    /// Sleeps, unless or until a buffer has come free or a feature was written since the last pause.
    void pause(std::chrono::nanoseconds longest)
    {
        using Clock = std::chrono::system_clock;
        std::unique_lock<std::mutex> lock(mutex_);
        wake_.wait_until(lock, Clock::now() + std::chrono::ceil<Clock::duration>(longest),
                         [&] { return std::exchange(changed_, false); });
    }

private:
    Result KERNLIGHT_CALL get_info(CameraInfo* info) noexcept final
    {
        *info = info_;
        return Result::ok;
    }
    const char* KERNLIGHT_CALL feature_name(std::uint32_t index) noexcept final
    {
        return index < names_.size() ? names_[index].c_str() : "";
    }
    Result KERNLIGHT_CALL get_feature(std::uint32_t index, FeatureInfo* info) noexcept final
    {
        return detail::guard([&] { read(*info = stored(index)); });
    }
    Result KERNLIGHT_CALL set_feature(std::uint32_t index, double new_number,
                                      const char* new_text) noexcept final
    {
        return detail::guard([&] {
            FeatureInfo feature = stored(index);
            feature.number = new_number;
            put(feature.text, new_text);
            write(feature);
            change([&] { features_[index] = feature; });
        });
    }
    Result KERNLIGHT_CALL get_layout(FrameLayout* out) noexcept final
    {
        return detail::guard([&] { *out = layout(); });
    }
    Result KERNLIGHT_CALL start(const FrameLayout* complete, void* const* memory, std::uint32_t count,
                                std::uint64_t bytes) noexcept final
    {
        return detail::guard([&] {
            buffers_.assign(memory, memory + count);
            buffer_bytes_ = static_cast<std::size_t>(bytes);
            free_.clear();
            for (std::uint32_t index = 0; index < count; ++index)
                free_.push_back(index);
            begin(*complete);
        });
    }
    Result KERNLIGHT_CALL wait_frame(std::uint32_t timeout_ms, DriverFrame* frame) noexcept final
    {
        return detail::guard([&] { next(timeout_ms, *frame); });
    }
    Result KERNLIGHT_CALL queue_buffer(std::uint32_t index) noexcept final
    {
        return detail::guard([&] { freed(index); });
    }
    Result KERNLIGHT_CALL stop() noexcept final
    {
        return detail::guard([&] { end(); });
    }

    std::size_t index_of(std::string_view name) const
    {
        for (std::size_t index = 0; index < names_.size(); ++index)
            if (names_[index] == name)
                return index;
        throw Error(Result::failed, "the plug-in has not added the feature " + std::string(name));
    }
    FeatureInfo stored(std::uint32_t index) const
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        return features_.at(index);
    }
    template <class Body>
    void change(const Body& body)
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        body();
        changed_ = true;
        wake_.notify_one();
    }

    CameraInfo info_;
    std::vector<std::string> names_;
    std::vector<void*> buffers_;
    std::size_t buffer_bytes_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    bool changed_ = false;
    std::deque<FeatureInfo> features_;
    std::deque<std::uint32_t> free_;
};

/// One camera of a list.
inline CameraInfo listed(std::string_view address, std::string_view vendor, std::string_view model,
                         std::string_view serial = {})
{
    CameraInfo info;
    put(info.source, address);
    put(info.vendor, vendor);
    put(info.model, model);
    put(info.serial, serial);
    return info;
}

/// The plug-in of a Driver that is constructed from an address, and has
/// `static std::vector<CameraInfo> list(CameraSearch)`.
template <class Model>
class PlugIn final : public detail::Counted<ICameraPlugIn> {
public:
    static Result create(IHost* host, ICameraPlugIn** out) noexcept
    {
        detail::host = host;
        return detail::guard([&] { *out = std::make_unique<PlugIn>().release(); });
    }
    Result KERNLIGHT_CALL list(CameraSearch search, ICameraList* found) noexcept override
    {
        return detail::guard([&] {
            for (const CameraInfo& info : Model::list(search))
                check(found->add(&info), found);
        });
    }
    Result KERNLIGHT_CALL open(const char* address, ICameraDriver** out) noexcept override
    {
        *out = nullptr;
        return detail::guard([&] { *out = std::make_unique<Model>(std::string(address)).release(); });
    }
};

} // namespace kernlight::camera_kit

#ifdef _WIN32
// A module-definition file exports the function, so that its name is not decorated.
#define KERNLIGHT_CAMERA_EXPORT
#else
#define KERNLIGHT_CAMERA_EXPORT __attribute__((visibility("default")))
#endif

/// Defines the plug-in's one exported function.
#define KERNLIGHT_CAMERA_PLUG_IN(Model)                                                                      \
    extern "C" KERNLIGHT_CAMERA_EXPORT kernlight::Result KERNLIGHT_CALL kernlight_camera_v1(                 \
        kernlight::IHost* host, kernlight::ICameraPlugIn** out) noexcept                                     \
    {                                                                                                        \
        return kernlight::camera_kit::PlugIn<Model>::create(host, out);                                      \
    }
