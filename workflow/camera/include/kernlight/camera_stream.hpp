// A camera's frames as images on a device; docs/cameras.md is the guide. Link to Kernlight::stream.
#pragma once

#include <kernlight/camera.hpp>

#include <functional>
#include <memory>

namespace kernlight {

struct StreamOptions {
    std::uint32_t buffers = 0; ///< As for ICamera::start.
    bool keeps_mosaic = false; ///< A Bayer frame stays one grey image, and does not become a colour one.
};

/// The image that a frame of this layout becomes.
ImageDesc image_desc_of(const FrameLayout& layout, const StreamOptions& options = {});

/// With no image, it stands for the end of the frames.
struct StreamFrame {
    Image image;
    FrameInfo info;

    explicit operator bool() const { return static_cast<bool>(image); }
};

/// Since the stream was made. Each frame that the camera is known to have taken is in one of these.
struct StreamCounts {
    std::uint64_t grabbed = 0;
    std::uint64_t waiting = 0;
    std::uint64_t lost = 0; ///< As in CameraCounts, and those that still waited at a new start.
    std::uint64_t incomplete = 0;
    std::string problem{}; ///< What was wrong with the latest incomplete one.
};

/// Frames are uploaded straight from the camera's pinned buffers, while the kernels of earlier ones run.
/// Packed and Bayer formats are unpacked on the device. Every method is thread-safe, and throws Error.
///
///     CameraStream stream(open_camera("simulated"), device);
///     stream.set("ExposureTime", "5000");
///     while (const StreamFrame frame = stream.grab(1000))
///         median(frame.image, result, 3);
class CameraStream {
public:
    /// Gives the image, of that size and format, that the next frame is to be written to. If it throws, the
    /// frame goes on waiting.
    using ImageFor = std::function<Image(const ImageDesc&)>;

    /// From now on, start and stop the camera only through the stream. Its destructor stops it.
    CameraStream(Camera camera, Device device, const StreamOptions& options = {});
    CameraStream(const CameraStream&) = delete;
    CameraStream& operator=(const CameraStream&) = delete;
    ~CameraStream();

    /// For its features.
    const Camera& camera() const;
    /// As Camera::set. For a feature that shapes the frames, such as Width, a running stream starts anew.
    void set(const std::string& name, const std::string& text);
    void set(const std::string& name, double number);
    /// Of the frames that it gives with its features as they are. Nothing while that is not known, as for a
    /// folder with no file yet.
    std::optional<ImageDesc> frame_desc() const;

    /// Starts anew, and drops the frames that were waiting. It does not wait for a folder's first file. The
    /// first grab starts a stream that was never started or stopped.
    void start();
    /// Takes no more frames. Those that wait can still be grabbed, and then the frames end.
    void stop();

    /// Takes the oldest waiting frame, and queues its writing on `queue`, so later work there sees it and
    /// earlier work does not. Without `image_for` that is the stream's own image, which is the same one until
    /// the size or the format changes, and which keeps its pixels until a grab gives another frame.
    ///
    /// It waits for the device only when several frames are unfinished there, and reports a kernel's failure
    /// as Queue::wait does, perhaps some frames later. It throws Result::timeout if there is no frame in
    /// time, and Result::unavailable, after the last frame, if the camera has vanished. After an isolated
    /// device was recovered, it goes on.
    StreamFrame grab(std::uint32_t timeout_ms, const Queue& queue = {}, const ImageFor& image_for = {});
    /// The same, for a loop that has other things to look at: it gives nothing instead of Result::timeout.
    std::optional<StreamFrame> try_grab(std::uint32_t timeout_ms, const Queue& queue = {},
                                        const ImageFor& image_for = {});
    /// For such a loop when it gives up after that long: why there was no frame, such as a missing trigger.
    Error timeout_error(std::uint32_t timeout_ms) const;

    StreamCounts counts() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace kernlight
