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
    patience_.setSingleShot(true);
    patience_.setInterval(500);
    patience_.callOnTimeout(this, [this] { slow_(); });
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
        patience_.start();
}

void Engine::work()
{
    for (;;) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
        if (stopping_)
            return;
        std::variant<Job, Task> next = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();

        std::function<void()> answer;
        if (Job* job = std::get_if<Job>(&next)) {
            const Report report = carryOut(*job);
            answer = [this, done = *job, report] { reported_(done, report); };
        } else {
            try {
                answer = std::get<Task>(next)();
            } catch (const std::exception& error) {
                answer = [this, text = textOf(error)] { taskFailed_(text); };
                if (isFatal(error))
                    session_.reset();
            }
        }
        QMetaObject::invokeMethod(
            this,
            [this, answer] {
                const bool wasSlow = isSlow();
                --unanswered_ > 0 ? patience_.start() : patience_.stop();
                answer();
                if (wasSlow)
                    slow_();
            },
            Qt::QueuedConnection);
    }
}

Session& Engine::session()
{
    if (!session_)
        session_ = std::make_unique<Session>(selector_, rules_, stopping_);
    return *session_;
}

Report Engine::carryOut(Job& job, const StepLoss* loss)
{
    Report report;
    try {
        if (job.device != std::exchange(selector_, job.device))
            session_.reset();
        report.selector = session().device().info().selector;
        report.deviceName = session_->device().info().name;
        if (session_->compile(job, report) && !job.compiles && !loss)
            QMetaObject::invokeMethod(
                this, [this, report] { compiled_(report); }, Qt::QueuedConnection);
        if (!job.compiles) {
            session_->run(job, report, loss);
            show(job, report);
        }
    } catch (const std::exception& failure) {
        report.error = textOf(failure);
        report.shown.clear();
        report.isLost = !session_ || isFatal(failure);
        // An old picture must not pass for the result.
        before->clear();
        after->clear();
        if (report.isLost)
            session_.reset();
        if (const auto* lost = dynamic_cast<const StepLoss*>(&failure)) {
            report.failedStep = lost->step;
            report.error.prepend(job.document.placeOf(lost->step) + ": ");
            // A new worker makes the picture from before that step.
            if (rules_.isIsolated && !loss && !stopping_)
                if (Report earlier = carryOut(job, lost); earlier.failedStep == lost->step)
                    return earlier;
        }
    }
    return report;
}

FrameSource::Time Engine::timeOf(const Job& job, const Report& report)
{
    Selection fixed = job.selection;
    const StackDesc desc = fixed.stack ? fixed.stack->desc() : StackDesc();
    SeriesPlace place{.isSlice = desc.time_points == 1 && !fixed.allSlices};
    double seconds = std::exchange(fixed.seconds, 0);
    if (fixed.stack) {
        seconds = desc.frame_interval > 0 ? static_cast<double>(fixed.time) * desc.frame_interval : NAN;
        place.index = std::exchange(place.isSlice ? fixed.z : fixed.time, 0);
    }
    const std::tuple subject(fixed, job.edits, job.reloads, report.shown);
    place.series = series_ += std::exchange(subject_, subject) != subject ? 1 : 0;
    return {seconds, place};
}

void Engine::show(const Job& job, Report& report)
{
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
    report.stack = job.selection.stack;
    report.input = descOf(session_->inputs().front());
    if (job.compares)
        send(*before, session_->inputs(), job.findsLevels || !wasComparing_, report.inputLevels);
    else if (wasComparing_)
        before->clear();
    wasComparing_ = job.compares;
    report.image = send(*after, session_->images(report.shown), job.findsLevels, report.levels);
}

} // namespace kernlight::viewer
