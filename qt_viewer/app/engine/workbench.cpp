#include "workbench.hpp"

#include "chain/command_line.hpp"

#include <QFileInfo>

#include <algorithm>

namespace kernlight::viewer {

Workbench::Workbench(const Options& options, Listener listener)
    : listener_(std::move(listener)),
      engine_(
          options.device, {options.timeLimitMs, !options.inProcess},
          [this](const Report& report) { receiveCompiled(report); },
          [this](const Job& job, const Report& report) { receive(job, report); }, listener_.failed)
{
    job_.device = options.device;
    job_.selection.allSlices = true;
}

void Workbench::start(const Options& options)
{
    commandLine_ = options;
    handle(WorkbenchEvent::commandLineRead);
    if (options.kernel && options.kernel->kind == KernelName::Kind::chain)
        readChain(qt(options.kernel->file));
    else if (options.kernel)
        job_.document.add(stepFor(*options.kernel), 0);
    job_.document.markSaved();
    ++job_.version.edits;
    ++structure_;
    submitChange(true);
}

StackDesc Workbench::axes() const
{
    const std::shared_ptr<const Source>& source = job_.selection.source;
    const StackDesc own = source ? source->reader->desc() : StackDesc();
    StackDesc matched = report_.source == source ? report_.axes.value_or(own) : own;
    matched.format = own.format;
    return matched;
}

QStringList Workbench::notices() const
{
    QStringList sentences;
    if (const auto& source = job_.selection.source)
        for (const std::string& note : source->reader->storage().notes)
            sentences << QString::fromStdString("About this file: " + note + '.');
    if (!report_.notice.isEmpty())
        sentences << report_.notice;
    if (!leftBehind_.isEmpty())
        sentences << QObject::tr("The work file has moved without %1, which is read from where it was.")
                         .arg(leftBehind_.first());
    for (const QString& refusal : report_.camera.refusals)
        sentences << QObject::tr("A setting of the camera was not restored: %1.").arg(refusal);
    if (recordedJob_ && recordedJob_->version != job_.version)
        sentences << QObject::tr("Your changes take effect when the recording stops.");
    if (!isSourceReplaced_)
        return sentences;
    const WiredChain chain = document().wire();
    for (const StepEntry& step : chain.steps)
        for (const Parameter& parameter : step.parameters())
            if (const auto file = chain.files.find(imageName(step.argument(parameter.name)));
                parameter.kind == ParameterKind::image && file != chain.files.end() && !file->isSource())
                sentences << QObject::tr("%1, still reads '%2' from %3, and not from the new source.")
                                 .arg(document().placeOf(step.id), qt(parameter.name),
                                      QFileInfo(file->path).fileName());
    return sentences;
}

QString Workbench::fileOnShow() const
{
    if (paths_.size() < 2)
        return paths_.value(0);
    const StackDesc& desc = job_.selection.source->reader->desc();
    return paths_.value(desc.time_points > 1
                            ? (report_.origin.time + job_.selection.time) * paths_.size() / desc.time_points
                            : (report_.origin.z + sliceOnShow_) * paths_.size() / desc.extent.depth,
                        paths_.first());
}

void Workbench::submit()
{
    Job job = job_;
    if (recordedJob_)
        std::tie(job.device, job.document, job.version, job.selection) = std::tie(
            recordedJob_->device, recordedJob_->document, recordedJob_->version, recordedJob_->selection);
    job.onlyCompiles = holdsRunsBack(state_);
    // A wish for levels waits for the first job that runs.
    job_.findsLevels = job_.findsLevels && job.onlyCompiles;
    engine_.submit(std::move(job));
}

void Workbench::submitChange(bool setsLevels)
{
    handle(WorkbenchEvent::userChanged);
    job_.findsLevels = job_.findsLevels || (setsLevels && !areLevelsLocked_);
    submit();
}

void Workbench::edit(Change change, const std::function<void(Document&)>& action)
{
    Document before = job_.document;
    action(job_.document);
    history_.record(std::move(before), job_.document, change == Change::number);
    edited(change);
}

void Workbench::undo()
{
    if (history_.undo(job_.document))
        edited(Change::structure);
}

void Workbench::redo()
{
    if (history_.redo(job_.document))
        edited(Change::structure);
}

void Workbench::clearChain()
{
    job_.document = Document();
    history_ = {};
    edited(Change::structure);
}

void Workbench::edited(Change change)
{
    if (!holdsRunsBack(state_))
        commandLine_.reset(); // The user has taken over.
    isSourceReplaced_ = false;
    ++job_.version.edits;
    ++userEdits_;
    structure_ += change == Change::structure ? 1 : 0;
    submitChange(change != Change::number);
    listener_.changed(false);
}

void Workbench::select(const Selection& selection)
{
    const Selection old = std::exchange(job_.selection, selection);
    submitChange(old.channel != selection.channel || old.allChannels != selection.allChannels);
}

void Workbench::setPixelSize(const std::optional<PixelSize>& size)
{
    job_.selection.pixelSize = size;
    ++job_.selection.restarts;
    ++job_.version.edits; // So that the window takes its report for more than the next frame.
    submitChange(false);
}

void Workbench::show(const QString& image)
{
    job_.show = image;
    submitChange(true);
}

void Workbench::setLook(const Look& look)
{
    const Look old = std::exchange(job_.look, look);
    const bool changesValues =
        old.complexPart != look.complexPart || (old.outlines != look.outlines && report_.showsObjects);
    job_.findsLevels = job_.findsLevels || (changesValues && !areLevelsLocked_);
    if (old != look)
        submit();
}

void Workbench::setCompares(bool compares)
{
    job_.compares = compares;
    submitChange(false);
}

void Workbench::setDevice(const std::string& selector)
{
    job_.device = selector;
    submitChange(false);
}

void Workbench::reload()
{
    ++job_.version.reloads;
    submitChange(true);
}

void Workbench::stop()
{
    handle(WorkbenchEvent::userStopped);
    listener_.changed(false);
}

void Workbench::findLevels()
{
    job_.findsLevels = true;
    submit();
}

/// False if there is none to apply, or a step's kernel has yet to compile.
bool Workbench::applyCommandLine()
{
    const auto isKnown = [](const StepEntry& step) { return step.kernel.has_value(); };
    if (!commandLine_ || !std::ranges::all_of(document().steps(), isKnown))
        return false;
    const Options options = std::exchange(commandLine_, std::nullopt).value_or(Options());
    const bool wasModified = document().isModified();
    try {
        const std::optional<InputFile> source = applyAssignments(job_.document, options);
        if (const std::optional<QString> camera = source ? cameraNamed(source->path) : std::nullopt)
            openCamera(*camera);
        else if (source)
            openSource({source->path}, {.planes = source->planes, .open = options.open});
        job_.show = options.show.empty() ? QString() : imageToShow(job_.document, qt(options.show));
    } catch (const Error& error) {
        listener_.failed(error.what());
    }
    if (!wasModified)
        job_.document.markSaved();
    ++job_.version.edits;
    ++structure_;
    return true;
}

/// The run may take long, and the compiler's earlier errors must not stand meanwhile.
void Workbench::receiveCompiled(const Report& report)
{
    for (auto& [id, step] : report_.steps) {
        if (const auto now = report.steps.find(id); now != report.steps.end()) {
            step.diagnostics = now->second.diagnostics;
            step.isStale = now->second.isStale;
            report_.isRetried = report_.isRetried || (id == report_.failedStep && !step.isStale);
        }
    }
    listener_.changed(false);
}

void Workbench::takeKernels(const Report& report)
{
    const bool wasModified = document().isModified();
    for (const auto& [id, step] : report.steps) {
        const auto old = report_.steps.find(id);
        structure_ += old == report_.steps.end() || old->second.kernelNames != step.kernelNames ? 1 : 0;
        // A file with several kernels needs one named.
        if (const StepEntry* own = document().find(id);
            own && step.kernelNames.size() > 1 && !own->json.contains("kernel"))
            job_.document.setKey(id, "kernel", step.kernelName);
    }
    if (!wasModified)
        job_.document.markSaved();
    structure_ += job_.document.setKernels(report.kernels) ? 1 : 0;
}

void Workbench::receive(const Job& job, const Report& report)
{
    takeKernels(report);
    const Report before = report_;
    const bool isSameChain = std::exchange(reportedVersion_, job.version) == job.version;
    if (!job.onlyCompiles || !report.error.isEmpty())
        report_ = report;
    else
        report_.steps = report.steps;
    // The steps' controls offer the source's channels.
    structure_ += report_.source != before.source ? 1 : 0;
    if (!report.levels.empty() || !report.inputLevels.empty())
        listener_.foundLevels(report);

    const WorkbenchState stateBefore = state_;
    const bool isCurrent = job.version.edits == job_.version.edits;
    if (!job.onlyCompiles)
        handle(report.isLost                  ? WorkbenchEvent::jobLostDevice
               : report.progress.isComplete() ? WorkbenchEvent::jobCompleted
                                              : WorkbenchEvent::jobLeftTimePoints);
    else if (isCurrent)
        handle(WorkbenchEvent::jobOnlyCompiled);

    const bool hasApplied = isCurrent && !holdsRunsBack(state_) && applyCommandLine();
    // A tuned number can make a step fail or recover, and so put another kind of image on show.
    // A dark or flat frame is taken while there is nothing to see, so the levels of the sample stay.
    const bool isAnotherKind =
        ((report.failedStep != before.failedStep || report.image.format != before.image.format) &&
         job.version.edits != editsAtCorrection_) ||
        report.camera.acquisition != before.camera.acquisition;
    const bool hasCameraChanged = !job.onlyCompiles && followCamera(job, report.camera);
    const bool hasGrownWhole =
        report.isShownOverTime && report.progress.isComplete() && !before.progress.isComplete();
    if (hasApplied)
        submitChange(true);
    else if (!job.findsLevels && !report.shown.isEmpty() && !areLevelsLocked_ &&
             (isAnotherKind || hasGrownWhole))
        findLevels();
    else if (hasCameraChanged || state_ == WorkbenchState::goingThroughTime ||
             (stateBefore == WorkbenchState::preparing && state_ != stateBefore))
        submit();

    listener_.changed(isSameChain && !hasCameraChanged && report.camera.features == before.camera.features &&
                      report.shown == before.shown && report.camera.error == before.camera.error &&
                      state_ == stateBefore && !job.findsLevels && !before.isRetried &&
                      report.error == before.error && report.notice == before.notice &&
                      report.selector == before.selector && report.image.extent == before.image.extent &&
                      report.drawn == before.drawn && report.objects == before.objects);
}

} // namespace kernlight::viewer
