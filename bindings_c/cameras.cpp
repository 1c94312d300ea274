// Cameras. A camera's handle holds its ICamera, and its stream as the state.
#include "devices.hpp"
#include "image_state.hpp"

#include <kernlight/argument_text.hpp>
#include <kernlight/camera_stream.hpp>
#include <kernlight/support/deadline.hpp>
#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

using namespace kernlight;
using namespace kernlight::c;

namespace {

/// A value that any thread may read and replace.
template <class T>
class Latest {
public:
    T get() const
    {
        const std::scoped_lock lock(mutex_);
        return value_;
    }
    void set(T value)
    {
        const std::scoped_lock lock(mutex_);
        value_ = std::move(value);
    }

private:
    mutable std::mutex mutex_;
    T value_;
};

struct CameraState : State, CameraStream {
    CameraState(const Camera& opened, const FoundDevice& its_device, const StreamOptions& options)
        : CameraStream(opened, its_device, options), device(its_device), downloads(device.create_queue())
    {
    }

    void on_close() override { stop(); }

    const FoundDevice device;
    const Queue downloads; ///< So that a grab into an array waits for none of the host's kernels.
    Latest<std::optional<FrameInfo>> last_frame;
};

std::shared_ptr<CameraState> camera_of(knl_handle camera)
{
    return std::static_pointer_cast<CameraState>(find_handle(camera, "camera", {Kind::camera}).state);
}

Latest<std::vector<CameraInfo>>& camera_list()
{
    static auto& list = *new Latest<std::vector<CameraInfo>>;
    return list;
}

void search_cameras(CameraSearch search, int* count)
{
    int& result = place(count, "count") = 0;
    join_runtime();
    std::vector<CameraInfo> found = list_cameras(search);
    result = static_cast<int>(found.size());
    camera_list().set(std::move(found));
}

std::string camera_text(const CameraInfo& info, const char* problem, int what)
{
    const char* const texts[] = {info.source, info.vendor, info.model, info.serial, problem};
    return property(texts, KNL_CAMERA_SOURCE, what, "texts of a camera");
}

FeatureInfo feature_of(knl_handle camera, const char* feature)
{
    return camera_of(camera)->camera().feature(&place(feature, "feature"));
}

FeatureInfo feature_with_value(knl_handle camera, const char* feature)
{
    const FeatureInfo info = feature_of(camera, feature);
    if (info.type == FeatureType::command || (info.flags & FeatureInfo::no_value))
        refuse("the feature " + support::in_quotes(feature) + " has no value to read");
    return info;
}

Image next_image(knl_handle handle, CameraState& camera, int timeout_ms, const Queue& queue,
                 const CameraStream::ImageFor& image_for)
{
    constexpr std::uint32_t slice_ms = 50;
    const support::Deadline deadline(timeout_of(timeout_ms));
    for (;;) {
        std::optional<StreamFrame> frame =
            camera.try_grab(std::min(deadline.left(), slice_ms), queue, image_for);
        if (frame && *frame) {
            camera.last_frame.set(frame->info);
            return std::move(frame->image);
        }
        if (!is_open(handle))
            throw OwnError(KNL_ERROR_KIND_ABORTED, "the camera was closed during the wait");
        if (frame)
            throw OwnError(KNL_ERROR_KIND_ENDED,
                           "the camera has no more frames, since it has ended or was stopped: "
                           "knl_camera_start starts it anew");
        if (deadline.left() == 0)
            throw camera.timeout_error(timeout_of(timeout_ms));
    }
}

} // namespace

knl_status knl_camera_list(int* count)
{
    return guard(__func__, [&] { search_cameras(CameraSearch::local, count); });
}

knl_status knl_camera_list_network(int* count)
{
    return guard(__func__, [&] { search_cameras(CameraSearch::network, count); });
}

knl_status knl_camera_list_text(int index, int what, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        const TextResult result(text, capacity, length);
        const std::vector<CameraInfo> list = camera_list().get();
        const CameraInfo& info = list[index_of(index, list.size(), "cameras in the latest list")];
        result.put(camera_text(info, info.problem, what));
    });
}

knl_status knl_camera_open(knl_handle device, const char* source, int buffers, int flags, knl_handle* camera)
{
    return guard(__func__, [&] {
        const HandleResult result(camera, "camera");
        support::check_flags(static_cast<std::uint32_t>(flags), KNL_CAMERA_KEEP_MOSAIC, "'flags'");
        const StreamOptions options{static_cast<std::uint32_t>(natural(buffers, "buffers")),
                                    flags == KNL_CAMERA_KEEP_MOSAIC};
        const std::string name = &place(source, "source");
        const FoundDevice found(device ? device : default_device(), "device");
        const Camera opened = open_camera(camera_source(name).value_or(name));
        result.put(Kind::camera, found.device, opened, std::make_shared<CameraState>(opened, found, options));
    });
}

knl_status knl_camera_text(knl_handle camera, int what, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        const TextResult result(text, capacity, length);
        const auto found = camera_of(camera);
        result.put(camera_text(found->camera().info(), found->counts().problem.c_str(), what));
    });
}

knl_status knl_camera_set_number(knl_handle camera, const char* feature, double value)
{
    return guard(__func__, [&] { camera_of(camera)->set(&place(feature, "feature"), value); });
}

knl_status knl_camera_set_text(knl_handle camera, const char* feature, const char* value)
{
    return guard(__func__, [&] { camera_of(camera)->set(&place(feature, "feature"), value ? value : ""); });
}

knl_status knl_camera_get_number(knl_handle camera, const char* feature, double* value)
{
    return guard(__func__, [&] {
        const FeatureInfo info = feature_with_value(camera, feature);
        if (info.type == FeatureType::choice || info.type == FeatureType::text)
            refuse("the feature " + support::in_quotes(feature) + " is no number: use knl_camera_get_text");
        place(value, "value") = info.number;
    });
}

knl_status knl_camera_get_text(knl_handle camera, const char* feature, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        const TextResult result(text, capacity, length);
        result.put(feature_with_value(camera, feature).text);
    });
}

knl_status knl_camera_feature_count(knl_handle camera, int* count)
{
    return guard(__func__, [&] {
        place(count, "count") = static_cast<int>(camera_of(camera)->camera().get()->feature_count());
    });
}

knl_status knl_camera_feature_name(knl_handle camera, int index, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        const TextResult result(text, capacity, length);
        const Found<Camera, ICamera, Kind::camera> found(camera, "camera");
        const std::uint32_t at = index_of(index, found.get()->feature_count(), "features");
        result.put(found.fetch<FeatureInfo>(&ICamera::get_feature, at).name);
    });
}

knl_status knl_camera_feature_info(knl_handle camera, const char* feature, int* type, int* flags,
                                   double* minimum, double* maximum, double* increment)
{
    return guard(__func__, [&] {
        const FeatureInfo info = feature_of(camera, feature);
        put(type, info.type);
        put(flags, info.flags);
        put(minimum, info.minimum);
        put(maximum, info.maximum);
        put(increment, info.increment);
    });
}

knl_status knl_camera_feature_text(knl_handle camera, const char* feature, int what, char* text, int capacity,
                                   int* length)
{
    return guard(__func__, [&] {
        const TextResult result(text, capacity, length);
        const FeatureInfo info = feature_of(camera, feature);
        const char* const texts[] = {info.unit, info.choices, info.category, info.description};
        result.put(property(texts, KNL_FEATURE_UNIT, what, "texts of a feature"));
    });
}

knl_status knl_camera_shape(knl_handle camera, int* format, int* width, int* height)
{
    return guard(__func__, [&] {
        const std::optional<ImageDesc> desc = camera_of(camera)->frame_desc();
        if (!desc)
            throw Error(Result::timeout, "the size of the frames is not known until the source has one");
        put_desc(desc->format, desc->extent, format, width, height, nullptr);
    });
}

knl_status knl_camera_start(knl_handle camera)
{
    return guard(__func__, [&] { camera_of(camera)->start(); });
}

knl_status knl_camera_stop(knl_handle camera)
{
    return guard(__func__, [&] { camera_of(camera)->stop(); });
}

knl_status knl_camera_grab(knl_handle camera, knl_handle queue, int timeout_ms, knl_handle* frame)
{
    return guard(__func__, [&] {
        const auto found = camera_of(camera);
        const ReusedHandle reused(frame, "frame", {Kind::image});
        RunImage value;
        next_image(camera, *found, timeout_ms, queue_of(queue), [&](const ImageDesc& desc) {
            value = reused.fitted_for_frame(found->device, desc);
            return value.image;
        });
        reused.put(found->device.device, value);
    });
}

knl_status knl_camera_grab_array(knl_handle camera, void* data, knl_int64 bytes, int timeout_ms)
{
    return guard(__func__, [&] {
        const auto found = camera_of(camera);
        const std::size_t size = array_bytes(data, bytes, 1, "data");
        const Queue& queue = found->downloads;
        const Image image = next_image(camera, *found, timeout_ms, queue, [&](const ImageDesc& desc) {
            if (support::byte_count(desc) != size)
                refuse("'data' has " + std::to_string(size) + " bytes, but a frame of " +
                       support::describe(desc) + " has " + std::to_string(support::byte_count(desc)));
            return queue.borrow_image(desc.format, desc.extent);
        });
        const std::uint32_t limit_ms = static_cast<DeviceState&>(*found->device.state).wait_limit_ms;
        image.download_to(static_cast<std::byte*>(data), size, {{}, queue, limit_ms});
    });
}

knl_status knl_camera_frame_info(knl_handle camera, knl_int64* number, double* seconds, knl_int64* missed)
{
    return guard(__func__, [&] {
        const std::optional<FrameInfo> info = camera_of(camera)->last_frame.get();
        if (!info)
            refuse("no frame has been grabbed yet");
        put(number, info->number);
        put(seconds, info->seconds);
        put(missed, info->missed);
    });
}

knl_status knl_camera_counts(knl_handle camera, knl_int64* grabbed, knl_int64* waiting, knl_int64* lost,
                             knl_int64* incomplete)
{
    return guard(__func__, [&] {
        const StreamCounts counts = camera_of(camera)->counts();
        put(grabbed, counts.grabbed);
        put(waiting, counts.waiting);
        put(lost, counts.lost);
        put(incomplete, counts.incomplete);
    });
}
