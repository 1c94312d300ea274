#include "session.hpp"

#include <kernlight/camera_region.hpp>
#include <kernlight/picture_format.hpp>
#include <kernlight/printing.hpp>
#include <kernlight/qt/frame.hpp>

#include <QDeadlineTimer>

#include <algorithm>

namespace kernlight::viewer {

namespace {

/// A chain that takes longer is not run a second time just to be timed.
constexpr double longestRepeatMs = 1000;
/// How long one job goes on through time. The user's next change waits no longer than this and a time point.
constexpr qint64 timeTurnMs = 100;

bool isOverTime(const ChainRun::Output& output)
{
    return output.info.flags & OutputInfo::over_time;
}

/// Whether the two differ, and only along the axis that plays.
bool isOtherFrameOf(Selection before, const Selection& now, const StackDesc& axes)
{
    const bool differs = before != now;
    before.frame = now.frame;
    before.time = now.time;
    before.z = axes.time_points == 1 || now.allSlices ? now.z : before.z;
    return differs && before == now;
}

bool hasState(const WiredChain& chain)
{
    return std::ranges::any_of(chain.steps,
                               [&](const StepEntry& step) { return !chain.stateOf(step).isEmpty(); });
}

} // namespace

Session::Session(const std::string& selector, const DeviceRules& rules, const std::atomic<bool>& stopping)
    : device_(selector, rules, stopping), inputs_(device_)
{
}

bool Session::compile(Job& job, Report& report)
{
    const bool hasCompiled = kernels_.compile(device(), job, report);
    job.document.setKernels(report.kernels);
    isCold_ = isCold_ || hasCompiled;
    return hasCompiled;
}

void Session::run(const Job& job, const LiveFrame& frame, Report& report, const StepCrash* crash)
{
    const Subject subject{job.version, job.selection};
    const std::optional<Subject> before = std::exchange(subject_, std::nullopt);
    const RunContext context{job, chain_, inputs_, kernels_, crash};
    const bool isNew = before != subject;
    const bool wasAhead = std::exchange(isAhead_, false);
    if (wasAhead && !isNew)
        device_.wait();
    if (isNew) {
        chain_ = job.document.wire();
        if (inputs_.bind(chain_, job.selection, frame))
            timeSubject_.reset();
        report.axes = inputs_.set().axes();
        report.origin = inputs_.set().origin();
        report.progress = report_.progress;
        report_ = report;
        runFrame(context, before);
        reportFrame(context);
    }
    const bool wasComplete = report_.progress.isComplete();
    goThroughTime(context);
    subject_ = subject;
    if (isNew || wasAhead || wasComplete != report_.progress.isComplete())
        report_.tables = readTables(job.document);

    const QString wanted = job.show == chain_.input ? inputs_.sourceName() : job.show;
    report_.shown = output(0, wanted).image ? wanted : frameRuns_.front().lastImage();
    const ChainRun::Output shown = output(0, report_.shown);
    report_.isShownOverTime = isOverTime(shown);
    report_.pixelSize = inputs_.set().pixel_size(shown.info.spacing);
    report = report_;
}

bool Session::runAhead(const LiveFrame& frame)
{
    if (!subject_ || subject_->selection.source || subject_->selection.acquisition != frame.acquisition)
        return false;
    subject_->selection.frame = frame.count;
    isAhead_ = true;
    for (ChannelRun& run : frameRuns_)
        run.repeat();
    return true;
}

void Session::abandonFrames()
{
    subject_.reset();
    isAhead_ = false;
    queue().get()->wait(timeLimitMs()); // It takes the failures of the frames that followed.
}

double Session::milliseconds() const
{
    double sum = 0;
    for (const ChannelRun& run : frameRuns_)
        for (const FinishedStep& step : run.finished())
            sum += step.milliseconds;
    return sum;
}

void Session::runFrame(const RunContext& context, const std::optional<Subject>& before)
{
    const Selection& now = context.job.selection;
    const bool isSameSource = before && before->selection.source == now.source;
    isCold_ = isCold_ || !isSameSource;
    // State follows a stream of frames, and starts afresh with any other change.
    const bool keepsState = isSameSource && isOtherFrameOf(before->selection, now, inputs_.set().axes()) &&
                            before->version == context.job.version;
    runChannels(context, keepsState);

    if (const qint64 needed = slicesNeededAround(context); std::exchange(slicesAround_, needed) != needed) {
        timeSubject_.reset();
        runChannels(context, false);
    }
    // A driver finishes compiling in the first launch, whose time would stand for as long as the frame does.
    if (frameRuns_.front().error().isEmpty() && std::exchange(isCold_, false) && !keepsState &&
        milliseconds() < longestRepeatMs)
        runChannels(context, false);
}

void Session::runChannels(const RunContext& context, bool keepsState)
{
    // The selection may be past the end of an axis that an edit of the chain has shortened.
    const Selection& selection = context.job.selection;
    const StackDesc& axes = inputs_.set().axes();
    const bool isBlended = selection.blends(axes.channels);
    RunPlanes planes{.channel = isBlended ? 0 : std::min<qint64>(selection.channel, axes.channels - 1),
                     .time = std::min<qint64>(selection.time, axes.time_points - 1)};
    slice_ = std::min<qint64>(selection.z, axes.extent.depth - 1);
    if (!selection.allSlices) {
        planes.firstSlice = std::max<qint64>(slice_ - slicesAround_, 0);
        planes.slices = std::min<qint64>(slice_ + slicesAround_ + 1, axes.extent.depth) - planes.firstSlice;
    }

    const std::ptrdiff_t count = isBlended ? axes.channels : 1;
    frameRuns_.erase(frameRuns_.begin() + std::min(count, std::ssize(frameRuns_)), frameRuns_.end());
    while (std::ssize(frameRuns_) < count)
        frameRuns_.emplace_back(device_);
    const auto runEach = [&](RunPlanes each, bool goesOn) {
        read_printed(device(), device_.timeLimitMs()); // What earlier runs left is not this frame's.
        for (ChannelRun& run : frameRuns_) {
            run.run(context, each, goesOn, chain_.steps.size());
            ++each.channel;
        }
    };
    // State starts at the first frame, as for `kernlight run`. Otherwise a step that aligns the frames with
    // its first would take whichever was on show for that.
    RunPlanes first = planes;
    (axes.time_points > 1 ? first.time : first.firstSlice) = 0;
    const bool startsEarlier = !keepsState &&
                               (first.time != planes.time || first.firstSlice != planes.firstSlice) &&
                               hasState(chain_);
    if (startsEarlier)
        runEach(first, false);
    runEach(planes, keepsState || startsEarlier);
    report_.printed = qt(read_printed(device(), device_.timeLimitMs()));
}

/// With Whole volume off, a chain that reads a known number of slices to each side gets those too. That does
/// not suit a table, which would measure them as well.
qint64 Session::slicesNeededAround(const RunContext& context) const
{
    const ChannelRun& run = frameRuns_.front();
    if (context.job.selection.allSlices || inputs_.set().axes().extent.depth == 1 || run.finished().empty())
        return 0;
    const Reach& reach = run.finished().back().reach;
    const bool hasTable = std::ranges::any_of(
        run.writtenNames(), [&](const QString& name) { return static_cast<bool>(run.output(name).table); });
    return reach.z == Reach::unbounded || reach.slab_multiple != 1 || hasTable ? 0 : reach.z;
}

void Session::reportFrame(const RunContext& context)
{
    report_.isSliceBySlice =
        !context.job.selection.allSlices && inputs_.set().axes().extent.depth > 1 && slicesAround_ == 0;
    report_.slicesAreFrames = report_.isSliceBySlice && inputs_.set().axes().time_points == 1 &&
                              hasState(chain_) && !hasResultOverTime();
    for (const StepEntry& step : chain_.steps) {
        const auto lasts = [&](const QString& name) {
            return !name.isEmpty() && !isOverTime(frameRuns_.front().output(name));
        };
        if (std::ranges::any_of(chain_.stateOf(step), lasts))
            report_.stepsWithLastingState << context.job.document.placeOf(step.id);
    }
    for (const ChannelRun& run : frameRuns_) {
        for (const FinishedStep& step : run.finished()) {
            kernels_.setCrashed(step.id, false);
            std::optional<double>& time = report_.steps[step.id].milliseconds;
            time = time.value_or(0) + step.milliseconds;
            if (report_.isSliceBySlice && step.reach.z != 0 && report_.notice.isEmpty())
                report_.notice = context.job.document.placeOf(step.id) +
                                 ", gets only this slice. Tick Whole volume to give it the others too.";
        }
        if (!run.error().isEmpty()) {
            report_.error = run.error();
            report_.failedStep = run.failedStep();
        }
    }
    if (context.crash) {
        kernels_.setCrashed(context.crash->step, true);
        report_.isLost = true;
    }
}

bool Session::hasResultOverTime() const
{
    const ChannelRun& run = frameRuns_.front();
    return std::ranges::any_of(run.writtenNames(),
                               [&](const QString& name) { return isOverTime(run.output(name)); });
}

void Session::goThroughTime(const RunContext& context)
{
    TimeProgress& progress = report_.progress;
    // The camera has no last time point, so there the runs of its frames hold the result so far.
    if (!context.job.selection.source || !hasResultOverTime()) {
        timeSubject_.reset();
        timeRuns_.clear();
        progress = {};
        return;
    }
    Subject subject{context.job.version, context.job.selection};
    subject.selection.time = 0;
    if (std::exchange(timeSubject_, std::nullopt) != subject) {
        progress = {0, inputs_.set().axes().time_points};
        timeRuns_.clear();
        while (timeRuns_.size() < frameRuns_.size())
            timeRuns_.emplace_back(device_);
    }
    for (const QDeadlineTimer turn(timeTurnMs); !progress.isComplete();) {
        for (std::size_t channel = 0; channel < timeRuns_.size(); ++channel) {
            const ChannelRun& frame = frameRuns_[channel];
            RunPlanes planes = frame.planes();
            planes.time = progress.done;
            timeRuns_[channel].run(context, planes, progress.done > 0, frame.finished().size());
            if (const QString& error = timeRuns_[channel].error(); !error.isEmpty())
                throw Error(
                    Result::failed,
                    ("At time point " + QString::number(report_.origin.time + planes.time) + ": " + error)
                        .toStdString());
        }
        ++progress.done;
        if (turn.hasExpired())
            break;
    }
    timeSubject_ = subject;
}

ChainRun::Output Session::output(std::size_t channel, const QString& name) const
{
    const ChainRun::Output own = frameRuns_[channel].output(name);
    return isOverTime(own) && !timeRuns_.empty() ? timeRuns_[channel].output(name) : own;
}

std::vector<NamedTable> Session::readTables(const Document& document)
{
    QMap<QString, QString> titles;
    for (const StepResult& result : document.resultsOf(chain_.steps))
        titles[result.name] = result.shortTitle;
    std::vector<NamedTable> tables;
    for (std::size_t channel = 0; channel < frameRuns_.size(); ++channel) {
        const RunPlanes& planes = frameRuns_[channel].planes();
        for (const QString& name : frameRuns_[channel].writtenNames()) {
            const ChainRun::Output made = output(channel, name);
            if (!made.table || (isOverTime(made) && !report_.progress.isComplete()))
                continue;
            const TablePlace place{.plane = {planes.channel, planes.firstSlice, planes.time},
                                   .each_slice = planes.slices > 0 && inputs_.set().axes().extent.depth > 1};
            QString which;
            if (frameRuns_.size() > 1)
                which += QString(", channel %1").arg(report_.origin.channel + planes.channel);
            if (isOverTime(made) && timeRuns_.empty())
                which += ", so far";
            const Measurements cells = made.table.read(queue());
            QStringList& columns = report_.columns[name] = {};
            for (const auto& column : cells.columns)
                columns << column.name;
            tables.push_back(
                {name + which, titles.value(name, name) + which,
                 std::make_shared<PlacedTable>(place_table(cells, made.info, inputs_.set(), place)),
                 placesOf(cells, channel, name)});
        }
    }
    return tables;
}

PlacedTable Session::table(const QString& name) const
{
    const ChainRun::Output made = output(0, name);
    if (!made.table)
        throw Error(Result::not_found, "the chain has not written the table '" + name.toStdString() + "'");
    device_.wait();
    return place_table(made.table.read(queue()), made.info, inputs_.set());
}

std::vector<Image> Session::images(const QString& name) const
{
    std::vector<Image> list;
    for (std::size_t channel = 0; channel < frameRuns_.size(); ++channel) {
        const Image image = output(channel, name).image;
        if (!image)
            continue;
        const RunPlanes& planes = frameRuns_[channel].planes();
        const bool hasSlicesAround = planes.slices > 1 && image.extent().depth == planes.slices;
        list.push_back(hasSlicesAround ? image.slice(slice_ - planes.firstSlice) : image);
    }
    return list;
}

QString Session::save(const QString& path) const
{
    if (const QString obstacle = (subject_ ? report_ : Report()).obstacleToSaving(); !obstacle.isEmpty())
        throw Error(Result::failed, obstacle.toStdString());
    const std::vector<Image> channels = images(report_.shown);
    const std::string file = path.toStdString();
    const Image source = sourceImages().front();
    const Format leading = source.format();
    StackDesc desc{format_for_file(file, channels.front().format(), leading), channels.front().extent(),
                   std::ssize(channels)};
    desc.pixel_size = report_.pixelSize;
    desc.camera_region = region_of_result(desc.extent, source.extent(), inputs_.region());
    if (const std::vector<std::string>& names = inputs_.set().axes().channel_names; !names.empty())
        for (const ChannelRun& run : frameRuns_)
            desc.channel_names.push_back(names.at(static_cast<std::size_t>(run.planes().channel)));
    StackWriter writer(file, desc);
    QString note;
    for (qint64 z = 0; z < desc.extent.depth; ++z) {
        for (const Image& channel : channels) {
            const Image slice = channel.slice(z);
            const FittedImage fitted = fit_to_file(
                file,
                {slice.format(), slice.extent(), slice.download<std::byte>(queue(), device_.timeLimitMs())},
                leading, KernelOrigin::chain, report_.shown.toStdString(),
                "choose that format for the step's output");
            writer.write(fitted.image.pixels);
            note = fitted.note.empty() ? note : qt(fitted.note);
        }
    }
    writer.commit();
    return note;
}

} // namespace kernlight::viewer
