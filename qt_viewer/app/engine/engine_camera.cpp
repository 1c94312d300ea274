// How the engine keeps up with a camera. Every frame goes through the chain. Some are run as a file's is,
// with a wait after each step, which gives the steps' times. Those in between are only queued.
#include "engine.hpp"

namespace kernlight::viewer {

namespace {

constexpr qint64 pictureMs = 16;
/// Between two stepwise runs, for a camera that is faster than the pictures. Their waits hold up its uploads.
constexpr qint64 stepwiseMs = 250;

} // namespace

void Engine::keepAsLive(const Job& job, const Report& report)
{
    const bool findsLevels = job.findsLevels && report.shown.isEmpty(); // That wish waits for a picture.
    if (!liveJob_)
        liveJob_ = job;
    liveJob_->findsLevels = findsLevels;
    liveReport_ = report;
    liveReport_.levels.clear();
    liveReport_.inputLevels.clear();
}

bool Engine::runFramesAhead(std::uint32_t waitMs)
{
    // No more is queued than the device can finish by the next picture.
    const double frameMs = session_->milliseconds();
    for (int queued = 1; camera_.wantsFrames() && camera_.next(waitMs); ++queued) {
        const bool isDue = !sinceShown_.isValid() || sinceShown_.elapsed() >= pictureMs ||
                           queued * frameMs >= pictureMs || liveReport_.shown.isEmpty();
        const bool isStepwise = isDue && (queued == 1 || nextStepwise_.hasExpired());
        if (isStepwise || !session_->runAhead(camera_.frame())) {
            nextStepwise_.setRemainingTime(stepwiseMs);
            return true;
        }
        camera_.chainHasRun(liveReport_.error);
        if (isDue)
            break;
    }
    return false;
}

void Engine::followCamera(Job& job, std::uint32_t waitMs)
{
    std::optional<Report> report;
    try {
        const bool hasFrameLeft = session_ && runFramesAhead(waitMs);
        if (hasFrameLeft || (session_ && session_->isAhead())) {
            report = carryOut(job);
            sinceShown_.start();
        }
        if (report && (hasFrameLeft || !report->error.isEmpty()))
            camera_.chainHasRun(report->error);
        if (!report && camera_.status() == liveReport_.camera)
            return;
        report = report.value_or(liveReport_);
        report->camera = camera_.status();
    } catch (const std::exception& failure) {
        report = liveReport_;
        reportFailure(job, failure, *report);
        if (session_)
            session_->abandonFrames();
        camera_.chainHasRun(report->error);
        report->camera = camera_.status();
    }
    tellLive(job, *report);
    keepAsLive(job, *report);
}

void Engine::tellLive(const Job& job, const Report& report)
{
    const std::scoped_lock lock(mutex_);
    if (untold_ && *untold_ && (*untold_)->levels.empty() && (*untold_)->inputLevels.empty()) {
        *untold_ = report;
        return;
    }
    untold_ = std::make_shared<std::optional<Report>>(report);
    guiCalls_.post([this, job, untold = untold_] {
        std::unique_lock telling(mutex_);
        const Report newest = std::exchange(*untold, std::nullopt).value_or(Report());
        telling.unlock();
        reported_(job, newest);
    });
}

} // namespace kernlight::viewer
