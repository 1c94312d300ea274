// The processing thread. It reads files, compiles and waits for the device, so that the window never does.
// Between jobs it takes the camera's frames through the last job's chain, which engine_camera.cpp has.
#pragma once

#include "camera/live_camera.hpp"
#include "widgets/gui_thread_calls.hpp"

#include <kernlight/qt/frame_source.hpp>

#include <QDeadlineTimer>
#include <QTimer>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <variant>

namespace kernlight::viewer {

/// Use it from the GUI thread, where its callbacks run too.
class Engine : public QObject {
public:
    /// Runs on the processing thread, and gives what is to follow on the GUI thread.
    using Task = std::function<std::function<void()>()>;

    /// `compiled` comes before a job runs, if it had anything to compile. On a camera, `reported` comes again
    /// for the last job whenever a frame is shown or the camera's status changes.
    Engine(std::string selector, const DeviceRules& rules, std::function<void(const Report&)> compiled,
           std::function<void(const Job&, const Report&)> reported,
           std::function<void(const QString&)> taskFailed);
    ~Engine() override;

    /// In place of a job that has not started.
    void submit(Job job);
    /// After the jobs and tasks so far.
    void post(Task task);
    /// For a task: that of the last job's device, which is opened if need be. Throws Error.
    Session& session();
    /// For a task.
    LiveCamera& camera() { return camera_; }
    const DeviceRules& rules() const { return rules_; }
    /// Whether a job or a task has yet to be heard of.
    bool isBusy() const { return unanswered_ > 0; }
    /// Whether one is taking long enough for the user to wonder. `action` follows when that begins or ends.
    bool isSlow() const { return isBusy() && !slowTimer_.isActive(); }
    void onSlow(const std::function<void()>& action) { slow_ = action; }

    const std::shared_ptr<FrameSource> before = FrameSource::create();
    const std::shared_ptr<FrameSource> after = FrameSource::create();
    const std::shared_ptr<FrameSource> objects = FrameSource::create(); ///< To be outlined.

private:
    void add(std::variant<Job, Task> work);
    void work();
    void answer(std::variant<Job, Task>& work);
    Report carryOut(Job& job, const StepCrash* crash = nullptr);
    void reportFailure(const Job& job, const std::exception& failure, Report& report);
    void closeSession(const QString& why);
    void clearPictures();
    /// For at most the time between two pictures. It waits that long for a frame.
    void followCamera(Job& job, std::uint32_t waitMs);
    /// True if it has left one frame for `carryOut`.
    bool runFramesAhead(std::uint32_t waitMs);
    void keepAsLive(const Job& job, const Report& report);
    void tellLive(const Job& job, const Report& report);
    FrameSource::Time timeOf(const Job& job, const Report& report);
    void show(const Job& job, Report& report);

    DeviceRules rules_;
    std::function<void(const Report&)> compiled_;
    std::function<void(const Job&, const Report&)> reported_;
    std::function<void(const QString&)> taskFailed_;
    int unanswered_ = 0;
    QTimer slowTimer_;
    std::function<void()> slow_ = [] {};

    widgets::GuiThreadCalls guiCalls_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<std::variant<Job, Task>> waiting_;
    std::atomic<bool> stopping_ = false;

    /// What the frames show, apart from their place on the axis that plays: the job's selection and
    /// version, and the image.
    std::tuple<Selection, ChainVersion, DrawnImage> subject_;
    quint64 series_ = 0; ///< Changes with it.
    bool wasComparing_ = false;
    bool wasOutlining_ = false;
    std::string selector_;
    std::unique_ptr<Session> session_;

    LiveCamera camera_;
    std::optional<Job> liveJob_; ///< The last one, if it ran on the camera.
    Report liveReport_;
    QElapsedTimer sinceShown_;
    QDeadlineTimer nextStepwise_;
    /// That step fails again without running, until the chain changes.
    std::optional<std::pair<ChainVersion, StepCrash>> liveCrash_;
    /// What the GUI thread has yet to hear, or else empty. A newer report takes its place, under `mutex_`.
    std::shared_ptr<std::optional<Report>> untold_;

    std::thread thread_;
};

} // namespace kernlight::viewer
