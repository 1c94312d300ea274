// An open device, and all that the viewer keeps on it. It lives on the processing thread.
#pragma once

#include "runner.hpp"

#include <QDateTime>

#include <atomic>

namespace kernlight::viewer {

struct DeviceRules {
    std::uint32_t timeLimitMs = 0; ///< Of one step.
    bool isIsolated = false;
};

/// A step has cost the device.
struct StepLoss : Error {
    StepLoss(const Error& cause, int id) : Error(cause), step(id) {}
    int step;
};

class Session {
public:
    /// Every wait ends soon after `stopping` is set. Like each method, throws Error.
    Session(const std::string& selector, const DeviceRules& rules, const std::atomic<bool>& stopping);

    const Device& device() const { return device_; }
    const Queue& queue() const { return queue_; }
    /// Past the time limit, throws Result::time_limit.
    void wait() const;

    /// Compiles the steps that are new or were reloaded, and tells the job's document their parameters.
    /// True if there were any.
    bool compile(Job& job, Report& report);
    /// Runs the chain, unless nothing has changed. What fails in a step is reported, and not thrown, unless
    /// the device is gone. With an earlier session's `loss`, that step fails again without running.
    void run(const Job& job, Report& report, const StepLoss* loss);

    /// The image that the last run showed, with all its channels. Refuses if that run failed.
    void save(const QString& path) const;

    /// Of the last run, one for each channel that ran.
    const std::vector<Image>& inputs() const { return inputs_; }
    std::vector<Image> images(const QString& name) const;

private:
    struct Compiled {
        QJsonObject from;
        quint64 reloads = 0;
        Kernel kernel;
        StepReport report;
    };
    struct File {
        QDateTime changed;
        Image image;
    };

    void compileStep(const Document& document, const Step& step, Compiled& compiled) const;
    Kernel kernelOf(const Step& step) const;
    Image imageOf(const QString& path);
    void load(const Selection& selection);
    Report runChain(const Job& job, bool continues, Report report, const StepLoss* loss);

    DeviceRules rules_;
    const std::atomic<bool>& stopping_;
    Device device_;
    Queue queue_;
    Kernel camera_;
    std::map<int, Compiled> steps_;
    std::map<QString, File> files_;
    std::optional<Selection> loaded_;
    std::vector<Image> inputs_;
    std::vector<Runner> runners_;
    std::optional<std::pair<quint64, quint64>> ranVersion_; ///< The job's edits and reloads.
    Report ran_;
    bool isCold_ = true; ///< Whether a kernel, or the input's format, is new.
};

/// Whether a device that failed so has to be opened again.
inline bool isFatal(const std::exception& failure)
{
    const auto* error = dynamic_cast<const Error*>(&failure);
    return error && loses_device(error->code());
}

/// Without the library's advice on a lost device, which is for a programmer.
inline QString textOf(const std::exception& failure)
{
    return QString(failure.what()).remove(". Recover the device, or open it again");
}

} // namespace kernlight::viewer
