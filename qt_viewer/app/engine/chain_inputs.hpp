// Where the inputs of the chain get their pixels: from the source, a channel of it, or a file of their own.
// The axes are matched as `kernlight run` matches them. Everything throws Error.
#pragma once

#include "device_queue.hpp"
#include "job.hpp"

#include <kernlight/input_set.hpp>

#include <QDateTime>

namespace kernlight::viewer {

/// The planes that one run of the chain gets, counted along the axes of its inputs.
struct RunPlanes {
    qint64 channel = 0;
    qint64 time = 0;
    qint64 firstSlice = 0;
    qint64 slices = 0; ///< 0 for all that each input has.
};

/// An input's pixels on the device.
struct InputImage {
    Image image;
    InputInfo info;
    /// The file and its first channel, slice and time point that the image holds, so that it is not read
    /// again.
    std::tuple<std::shared_ptr<const StackReader>, qint64, qint64, qint64> contents;
    bool isCameras = false; ///< Then nothing else may be written to the image.
};
using InputImages = std::map<QString, InputImage>;

/// The camera's latest.
struct LiveFrame {
    Image image;
    quint64 count = 0;       ///< Of all the frames so far.
    quint64 acquisition = 0; ///< Changes with the camera, its region or the image.
    double seconds = 0;
    std::string region; ///< As StackDesc::camera_region.
};

class ChainInputs {
public:
    explicit ChainInputs(const DeviceQueue& device) : device_(device) {}

    /// Call it before each run. True if an input's own file is new, or has changed on the disk.
    bool bind(const WiredChain& chain, const Selection& selection, const LiveFrame& frame);

    /// Of all the inputs that do not read the camera.
    const InputSet& set() const { return set_; }
    /// The input that is shown as the source. If the chain does not read the source, it is the first.
    const QString& sourceName() const { return sourceName_; }
    /// Brings `images` up to date, and reads only what has changed.
    void load(const RunPlanes& planes, InputImages& images) const;
    /// Refuses a projection along z of frames that have no slices, which would leave each as it is.
    void checkProjection(const Reach& reach) const;
    /// Of the camera's frames or else of the leading input, as StackDesc::camera_region.
    std::string region() const;
    /// Refuses a dark or flat frame that was taken of other pixels than the camera now gives.
    void checkRegion(const Parameter& parameter, const InputFile& file) const;

private:
    struct OpenFile {
        QDateTime modified;
        std::shared_ptr<const StackReader> reader;
    };

    bool openFiles(const WiredChain& chain, const OpenOptions& options);
    void loadFile(const InputSet::Input& input, const RunPlanes& planes, InputImage& loaded) const;

    const DeviceQueue& device_;
    std::map<QString, OpenFile> files_;                                 ///< By path.
    std::map<std::string, std::shared_ptr<const StackReader>> readers_; ///< By input.
    InputSet set_;
    QString sourceName_;
    QStringList cameraInputs_;
    LiveFrame cameraFrame_;
    Spacing cameraSpacing_;
};

} // namespace kernlight::viewer
