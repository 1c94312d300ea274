// Cameras for C++17 and later; abi/camera.hpp is the reference.
//
//     auto camera = kernlight::open_camera("simulated");
//     camera.set("ExposureTime", 5000);
//     camera.start(device);
//     while (const kernlight::CameraFrame frame = camera.grab(1000))
//         use(frame.data(), frame.info().number);
#pragma once

#include "abi/camera.hpp"
#include "kernlight.hpp"

#include <optional>

namespace kernlight {

/// Its buffer goes back to the camera with its last copy.
class CameraFrame : public Handle<ICameraFrame> {
public:
    using Handle::Handle;

    FrameInfo info() const { return fetch<FrameInfo>(&ICameraFrame::get_info); }
    FrameLayout layout() const { return fetch<FrameLayout>(&ICameraFrame::get_layout); }
    template <class T = void>
    const T* data() const
    {
        return static_cast<const T*>(self().data());
    }
    /// Empty if the camera was started without a device.
    HostBuffer buffer() const { return HostBuffer(make<IHostBuffer>(&ICameraFrame::get_buffer)); }
};

class Camera : public Handle<ICamera> {
public:
    using Handle::Handle;

    CameraInfo info() const { return fetch<CameraInfo>(&ICamera::get_info); }

    std::vector<FeatureInfo> features() const
    {
        std::vector<FeatureInfo> result(self().feature_count());
        for (std::uint32_t index = 0; index < result.size(); ++index)
            call(&ICamera::get_feature, index, &result[index]);
        return result;
    }
    FeatureInfo feature(const std::string& name) const
    {
        return fetch<FeatureInfo>(&ICamera::find_feature, name.c_str());
    }
    bool has(const std::string& name) const
    {
        FeatureInfo info;
        return self().find_feature(name.c_str(), &info) != Result::not_found;
    }
    void set(const std::string& name, const std::string& text) const
    {
        call(&ICamera::set_text, name.c_str(), text.c_str());
    }
    template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
    void set(const std::string& name, Number number) const
    {
        call(&ICamera::set_number, name.c_str(), static_cast<double>(number));
    }
    /// Runs a command, such as "TriggerSoftware".
    void execute(const std::string& name) const
    {
        if (feature(name).type != FeatureType::command)
            throw Error(Result::invalid_argument,
                        "the feature '" + name + "' is no command: give it a value");
        set(name, 1);
    }

    FrameLayout layout() const { return fetch<FrameLayout>(&ICamera::get_layout); }
    void start(const Device& device = {}, std::uint32_t buffers = 0,
               std::uint32_t timeout_ms = wait_forever) const
    {
        call(&ICamera::start, device.get(), buffers, timeout_ms);
    }
    void stop() const { call(&ICamera::stop); }
    /// Empty after the last frame. Throws Result::timeout if none comes in time.
    CameraFrame grab(std::uint32_t timeout_ms) const
    {
        return CameraFrame(make<ICameraFrame>(&ICamera::grab, timeout_ms));
    }
    /// The same, for a loop that has other things to look at: it gives nothing instead of Result::timeout.
    std::optional<CameraFrame> try_grab(std::uint32_t timeout_ms) const
    {
        Ref<ICameraFrame> frame;
        const Result result = self().grab(timeout_ms, frame.put());
        if (result == Result::timeout)
            return std::nullopt;
        check(result, get());
        return CameraFrame(std::move(frame));
    }
    CameraCounts counts() const { return fetch<CameraCounts>(&ICamera::get_counts); }
};

class Cameras : public Handle<ICameras> {
public:
    explicit Cameras(const Runtime& runtime) : Handle(query<ICameras>(runtime.get()))
    {
        if (!get())
            throw Error(Result::unavailable,
                        "cameras need Kernlight 0.2.0, and this is " + runtime.version());
    }

    std::vector<CameraInfo> list(CameraSearch search = CameraSearch::local) const
    {
        const Ref<ICameraList> found = make<ICameraList>(&ICameras::list, search);
        std::vector<CameraInfo> result(found->count());
        for (std::uint32_t index = 0; index < result.size(); ++index)
            check(found->get_info(index, &result[index]), found.get());
        return result;
    }
    Camera open(const std::string& source) const
    {
        return Camera(make<ICamera>(&ICameras::open, source.c_str()));
    }
    std::int64_t now_ns() const { return self().now_ns(); }
};

/// These two use the core library that the program is linked to.
inline std::vector<CameraInfo> list_cameras(CameraSearch search = CameraSearch::local)
{
    return Cameras(runtime()).list(search);
}

inline Camera open_camera(const std::string& source)
{
    return Cameras(runtime()).open(source);
}

} // namespace kernlight
