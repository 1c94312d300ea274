// The meeting point of whatever makes frames and the widgets that show and measure them.
#pragma once

#include "frame.hpp"

#include <QObject>

#include <functional>
#include <optional>

namespace kernlight {

/// Pixels in ordinary memory.
struct HostFrame {
    const void* data = nullptr;
    std::uint64_t bytes = 0;
    Format format = Format::none;
    Extent extent{};
    HostLayout layout{}; ///< Row pitch, RGB or BGR order, and so on, as for an upload.
    Device device{};     ///< Where to put them; if empty, on the best device.
};

/// Each submission is delivered or dropped, unless it is still on its way.
struct FrameCounts {
    quint64 submitted = 0;
    quint64 delivered = 0;
    quint64 dropped = 0; ///< Replaced by a newer one, or a slice by a newer one in its place.
};

/// Takes frames at any rate, and delivers the newest complete one to any number of widgets.
///
/// Every method may be called from any thread, and none touches a widget or OpenGL, or waits for the GUI
/// thread. A producer keeps its own shared pointer, so widgets may be hidden or destroyed under it. A
/// submission that fails throws Error and leaves the source as it was. Frames may differ in size, format (any
/// but `bytes`) and device. An empty queue is the device's default queue.
class KERNLIGHT_QT_API FrameSource : public QObject, public std::enable_shared_from_this<FrameSource> {
    Q_OBJECT

public:
    /// Frame::time and Frame::place. A number of seconds converts to it; NaN is a time that is not known.
    struct Time {
        Time() noexcept : place{} {}
        Time(double when, const SeriesPlace& where = {}) noexcept : seconds(when), place(where) {}

        std::optional<double> seconds;
        SeriesPlace place;
    };

    static std::shared_ptr<FrameSource> create();

    /// Queues a copy of an image or stack on `queue`, after the work that writes it. Later work on that queue
    /// may reuse the image at once; work on another queue must wait for an event signalled after this call.
    void submit(const Image& image, const Queue& queue = {}, Time time = {});
    /// The same for up to maxChannels separate channels of one grey format, extent and device.
    void submitChannels(const std::vector<Image>& channels, const Queue& queue = {}, Time time = {});
    /// Uploads the pixels, and is finished with them on return. Waits up to 5 s for a busy device.
    void submit(const HostFrame& frame, Time time = {});
    /// The cheapest way: `write` is called at once, and queues work on `queue`, which must not be empty, that
    /// sets every pixel of the image it is given. That image is the frame, so do not use it afterwards.
    void produce(Format format, const Extent& extent, const Queue& queue,
                 const std::function<void(const Image&)>& write, Time time = {});
    /// For a large still image or stack, or its separate channels: no copy is made, so the pixels must never
    /// change after the work now in `queue`.
    void submitConstant(const std::vector<Image>& channels, const Queue& queue = {}, Time time = {});

    /// Starts a volume of zeros for submitSlice to fill, which counts as a submission. It lasts until the
    /// next whole frame or volume. The device holds a copy of it for each Frame in use, and one more.
    void beginVolume(const Device& device, Format format, const Extent& extent);
    /// Replaces the volume's slice `z`, in any order and any number of times. The image is copied and may be
    /// reused as for submit. Slices are delivered together, and only one that is replaced first is dropped.
    void submitSlice(qint64 z, const Image& slice, const Queue& queue = {}, Time time = {});
    void submitSlice(qint64 z, const HostFrame& slice, Time time = {});

    /// Delivers an empty frame, and frees the source's images. It is not counted.
    void clear();

    /// The newest frame delivered; empty before the first.
    Frame latest() const;
    /// Waits until all that was submitted before is delivered or dropped, whatever the maximum rate: for a
    /// screenshot or a test. False if the time ran out.
    bool flush(int timeoutMs = 5000) const;
    FrameCounts counts() const;
    /// Why the last delivery failed or is overdue, such as a lost or busy device; otherwise empty.
    QString errorText() const;

    /// The most deliveries a second, from 0.01 to 1e6; at first 60. Throws Error.
    void setMaximumRate(double framesPerSecond);
    /// Throws Error unless the sizes are finite and above 0.
    void setCalibration(const Calibration& calibration);
    Calibration calibration() const;

Q_SIGNALS:
    /// On the GUI thread, when `latest` or `errorText` has changed. Several changes may give one signal.
    void frameReady();
    /// On the GUI thread.
    void calibrationChanged();

private:
    FrameSource();
    ~FrameSource() override;

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace kernlight
