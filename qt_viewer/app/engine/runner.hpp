// Runs a chain as the imaging library does, but a step at a time, keeping every image. So each step has its
// own time and its own error, and one whose file is broken can go on with the kernel that last compiled.
#pragma once

#include "job.hpp"

#include <functional>

namespace kernlight::viewer {

/// What all channels share.
struct RunContext {
    Device device;
    Queue queue;
    std::function<void()> wait; ///< For the queue, within the time limit.
    std::function<Kernel(const Step&)> kernelOf;
    std::function<Image(const QString& path)> imageOf;
    PixelSize pixelSize; ///< Of the input.
};

class Runner {
public:
    /// State goes on from the last run if `continues`. Adds times, tables and formats to the report. Throws
    /// Error, having set the report's failedStep.
    void run(const RunContext& context, const WiredChain& chain, const Image& input, bool continues,
             Report& report);

    /// Empty if the last run did not make it.
    Image image(const QString& name) const;
    /// Unknown after a step that may have changed it in an unknown way.
    PixelSize pixelSize(const QString& name) const;
    /// The result, or how far the last run came.
    const QString& last() const { return last_; }

private:
    class Launch;

    std::map<QString, Image> images_; ///< Of this run.
    std::map<QString, Image> owned_;  ///< Those that steps write, from run to run.
    std::map<QString, Table> tables_;
    QMap<QString, PixelSize> pixelSizes_;
    QString last_;
};

} // namespace kernlight::viewer
