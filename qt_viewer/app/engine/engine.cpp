#include "engine.hpp"

#include <cmath>

namespace kernlight::viewer {

namespace {

/// Colour images cannot be blended, so then it is only the channel that is chosen.
std::vector<Image> blendable(std::vector<Image> images, qint64 channel)
{
    if (images.size() > 1 && traits(images.front().format()).channels > 1)
        return {images[std::min(static_cast<std::size_t>(channel), images.size() - 1)]};
    return images;
}

ImageDesc descOf(const Image& image)
{
    return {.format = image.format(), .extent = image.extent()};
}

} // namespace

Engine::Engine(std::string selector, const DeviceRules& rules, std::function<void(const Report&)> compiled,
               std::function<void(const Job&, const Report&)> reported,
               std::function<void(const QString&)> taskFailed)
    : rules_(rules), compiled_(std::move(compiled)), reported_(std::move(reported)),
      taskFailed_(std::move(taskFailed)), selector_(std::move(selector)), thread_([this] { work(); })
{
    slowTimer_.setSingleShot(true);
    slowTimer_.setInterval(500);
    slowTimer_.callOnTimeout(this, [this] { slow_(); });
}

Engine::~Engine()
{
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Engine::submit(Job job)
{
    const std::scoped_lock lock(mutex_);
    if (Job* last = waiting_.empty() ? nullptr : std::get_if<Job>(&waiting_.back())) {
        job.findsLevels = job.findsLevels || last->findsLevels;
        *last = std::move(job);
    } else {
        add(std::move(job));
    }
}

void Engine::post(Task task)
{
    const std::scoped_lock lock(mutex_);
    add(std::move(task));
}

void Engine::add(std::variant<Job, Task> work)
{
    waiting_.push_back(std::move(work));
    wake_.notify_one();
    if (++unanswered_ == 1)
        slowTimer_.start();
}

void Engine::work()
{
    // How long a job may have to wait while the camera gives no frame.
    constexpr std::uint32_t frameWaitMs = 10;
    for (;;) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock,
                   [this] { return stopping_ || !waiting_.empty() || (liveJob_ && camera_.wantsFrames()); });
        if (stopping_)
            return;
        std::optional<std::variant<Job, Task>> next;
        if (!waiting_.empty()) {
            next = std::move(waiting_.front());
            waiting_.pop_front();
        }
        lock.unlock();
        if (next)
            answer(*next);
        if (liveJob_)
            followCamera(*liveJob_, next ? 0 : frameWaitMs);
    }
}

void Engine::answer(std::variant<Job, Task>& work)
{
    std::function<void()> sequel;
    if (Job* job = std::get_if<Job>(&work)) {
        if (job->device != selector_ || (liveCrash_ && liveCrash_->first != job->version))
            liveCrash_.reset();
        const Report report = carryOut(*job);
        sequel = [this, done = *job, report] { reported_(done, report); };
        liveJob_.reset();
        if (!job->selection.source && !job->onlyCompiles)
            keepAsLive(*job, report);
    } else {
        try {
            sequel = std::get<Task>(work)();
        } catch (const std::exception& error) {
            sequel = [this, text = QString(error.what())] { taskFailed_(text); };
            if (isFatal(error))
                closeSession(error.what());
        }
    }
    untold_.reset(); // Reports stay in order.
    guiCalls_.post([this, sequel] {
        const bool wasSlow = isSlow();
        --unanswered_ > 0 ? slowTimer_.start() : slowTimer_.stop();
        sequel();
        if (wasSlow)
            slow_();
    });
}

void Engine::closeSession(const QString& why)
{
    camera_.detach(why);
    session_.reset();
}

void Engine::clearPictures()
{
    for (FrameSource* source : {before.get(), after.get(), objects.get()})
        source->clear();
}

Session& Engine::session()
{
    if (!session_)
        session_ = std::make_unique<Session>(selector_, rules_, stopping_);
    return *session_;
}

Report Engine::carryOut(Job& job, const StepCrash* crash)
{
    const bool isCamera = !job.selection.source;
    if (isCamera && liveCrash_ && !crash)
        crash = &liveCrash_->second;
    Report report;
    report.source = job.selection.source;
    try {
        if (!isCamera)
            camera_.close();
        if (job.device != std::exchange(selector_, job.device))
            closeSession(tr("another device was chosen"));
        report.selector = session().device().info().selector;
        report.deviceName = session_->device().info().name;
        if (session_->compile(job, report) && !job.onlyCompiles && !crash)
            guiCalls_.post([this, report] { compiled_(report); });
        if (isCamera && !job.onlyCompiles) {
            camera_.follow(job.camera, *session_);
            job.selection.acquisition = camera_.frame().acquisition;
            job.selection.frame = camera_.frame().count;
        }
        if (!job.onlyCompiles && isCamera && !camera_.frame().image) {
            clearPictures();
        } else if (!job.onlyCompiles) {
            session_->run(job, camera_.frame(), report, crash);
            show(job, report);
        }
    } catch (const std::exception& failure) {
        reportFailure(job, failure, report);
        // A new worker makes the picture from before that step.
        if (const auto* lost = dynamic_cast<const StepCrash*>(&failure);
            lost && rules_.isIsolated && !crash && !stopping_) {
            if (isCamera)
                liveCrash_.emplace(job.version, *lost);
            if (Report earlier = carryOut(job, lost); earlier.failedStep == lost->step)
                return earlier;
        }
    }
    report.camera = camera_.status();
    return report;
}

void Engine::reportFailure(const Job& job, const std::exception& failure, Report& report)
{
    report.error = failure.what();
    report.shown.clear();
    report.progress = {};
    report.isLost = !session_ || isFatal(failure);
    clearPictures(); // An old picture must not pass for the result.
    if (const auto* lost = dynamic_cast<const StepCrash*>(&failure)) {
        report.failedStep = lost->step;
        report.error.prepend(job.document.placeOf(lost->step) + ": ");
    }
    if (report.isLost)
        closeSession(report.error);
}

FrameSource::Time Engine::timeOf(const Job& job, const Report& report)
{
    Selection fixed = job.selection;
    const StackDesc desc = report.axes.value_or(StackDesc());
    SeriesPlace place{.isSlice = desc.time_points == 1 && !fixed.allSlices};
    fixed.frame = 0;
    double seconds = camera_.frame().seconds;
    if (fixed.source) {
        seconds = desc.frame_interval > 0
                      ? static_cast<double>(report.origin.time + fixed.time) * desc.frame_interval
                      : NAN;
        place.index = place.isSlice ? report.origin.z + std::exchange(fixed.z, 0)
                                    : report.origin.time + std::exchange(fixed.time, 0);
    }
    const std::tuple subject(fixed, job.version, report.drawn);
    place.series = series_ += std::exchange(subject_, subject) != subject ? 1 : 0;
    return {seconds, place};
}

void Engine::show(const Job& job, Report& report)
{
    const Session::Picture picture = session_->picture(job, report);
    const FrameSource::Time time = timeOf(job, report);
    const auto send = [&](FrameSource& source, const std::vector<Image>& all, bool findsLevels,
                          std::vector<Levels>& levels) {
        const std::vector<Image> images = blendable(all, job.selection.channel);
        for (const Image& image : findsLevels ? images : std::vector<Image>())
            levels.push_back(automaticLevels(image, session_->queue()));
        if (images.size() > 1)
            source.submitChannels(images, session_->queue(), time);
        else
            source.submit(images.front(), session_->queue(), time);
        return descOf(images.front());
    };
    const std::vector<Image> sources = session_->sourceImages();
    report.input = descOf(sources.front());
    if (job.compares)
        send(*before, session_->realImages(sources, job.look), job.findsLevels || !wasComparing_,
             report.inputLevels);
    else if (wasComparing_)
        before->clear();
    wasComparing_ = job.compares;
    if (picture.objects)
        objects->submit(picture.objects, session_->queue(), time);
    else if (wasOutlining_)
        objects->clear();
    wasOutlining_ = static_cast<bool>(picture.objects);
    report.image = send(*after, picture.images, job.findsLevels, report.levels);
}

} // namespace kernlight::viewer
