#include "workbench.hpp"

#include "chain/arguments.hpp"

#include <kernlight/imaging.hpp>

#include <QDir>

namespace kernlight::viewer {

namespace {

/// A larger stack starts a plane at a time.
constexpr std::uint64_t largestVolumeBytes = std::uint64_t{512} << 20;
constexpr std::size_t mostUndone = 200;
constexpr qint64 tuningPauseMs = 500;

bool areAlike(const Document& a, const Document& b)
{
    return a.parameters() == b.parameters() && a.files() == b.files() &&
           std::ranges::equal(a.steps(), b.steps(), [](const Step& one, const Step& other) {
               return one.id == other.id && one.json == other.json && one.bypassed == other.bypassed;
           });
}

std::vector<std::string> filesOf(const QStringList& paths, bool isNumbered)
{
    if (isNumbered)
        return numbered_series(paths.first().toStdString());
    std::vector<std::string> files;
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
            files.push_back(path.toStdString());
            continue;
        }
        const QStringList patterns{"*.tif", "*.tiff", "*.png", "*.bmp", "*.jpg", "*.jpeg", "*.npy"};
        for (const QFileInfo& file : QDir(path).entryInfoList(patterns, QDir::Files))
            files.push_back(file.filePath().toStdString());
    }
    if (files.empty())
        throw Error(Result::file_error,
                    "there is no image in the folder '" + paths.first().toStdString() + "'");
    sort_series(files);
    return files;
}

} // namespace

Workbench::Workbench(const Options& options, Listener listener)
    : listener_(std::move(listener)), pending_(options),
      engine_(
          options.device, {options.timeLimitMs, !options.inProcess},
          [this](const Report& report) { receiveCompiled(report); },
          [this](const Job& job, const Report& report) { receive(job, report); }, listener_.failed)
{
    job_.device = options.device;
    job_.selection.allSlices = true;
}

void Workbench::start()
{
    const Options options = pending_.value_or(Options());
    const QString what = qt(options.kernel);
    job_.compiles = true;

    if (kindOfFile(what) == FileKind::chain)
        openChain(what);
    else if (!what.isEmpty())
        job_.document.add(stepFor(what), 0);
    job_.document.markSaved();
    ++job_.edits;
    ++structure_;
    submit(true);
}

void Workbench::submit(bool relevels)
{
    job_.findsLevels = job_.findsLevels || (relevels && !areLevelsLocked_);
    Job job = job_;
    job.compiles = job.compiles || openings_ > 0;
    job_.findsLevels = job.compiles && job.findsLevels;
    engine_.submit(std::move(job));
}

void Workbench::postOpening(const Engine::Task& task)
{
    ++openings_;
    engine_.post([this, task] {
        std::function<void()> answer;
        try {
            answer = task();
        } catch (const std::exception& error) {
            answer = [this, text = textOf(error)] { listener_.failed(text); };
        }
        return [this, answer] {
            --openings_;
            answer();
            submit(false);
            listener_.changed(false);
        };
    });
}

void Workbench::openStack(const QStringList& paths, const std::optional<RawLayout>& raw, bool isNumbered)
{
    postOpening([=, this] {
        Selection selection{.allSlices = true};
        QStringList opened;
        if (!paths.isEmpty()) {
            const std::vector<std::string> files = filesOf(paths, isNumbered);
            selection.stack = std::make_shared<StackReader>(raw ? StackReader(files.front(), *raw)
                                                            : files.size() > 1 ? StackReader::series(files)
                                                                               : StackReader(files.front()));
            const StackDesc& desc = selection.stack->desc();
            selection.allChannels =
                desc.channels > 1 && desc.channels <= maxChannels && traits(desc.format).channels == 1;
            const auto planes =
                static_cast<std::uint64_t>(desc.extent.depth * (selection.allChannels ? desc.channels : 1));
            const bool isSeriesAlongZ = files.size() > 1 && desc.time_points == 1;
            selection.allSlices = desc.extent.depth == 1 ||
                                  (!isSeriesAlongZ && desc.plane_bytes() <= largestVolumeBytes / planes);
            for (const std::string& file : files)
                opened << QFileInfo(qt(file)).absoluteFilePath();
        }
        return [=, this] {
            paths_ = opened;
            job_.selection = selection;
            job_.findsLevels = !areLevelsLocked_;
            listener_.opened(paths.size() == 1 && !isNumbered ? QFileInfo(paths.first()).absoluteFilePath()
                                                              : QString());
        };
    });
}

void Workbench::openChain(const QString& path)
{
    postOpening([=, this] {
        try {
            load_chain(engine_.session().device(), path.toStdString());
        } catch (const Error& error) {
            // A kernel that is broken or missing can be put right here.
            if (error.code() != Result::compile_error &&
                !(error.code() == Result::file_error && QFileInfo(path).isFile()))
                throw;
        }
        return [this, document = Document::read(path)] {
            pending_ = job_.compiles ? pending_ : std::nullopt;
            job_.document = document;
            earlier_ = later_ = {};
            job_.show.clear();
            job_.findsLevels = !areLevelsLocked_;
            ++job_.edits;
            ++structure_;
            listener_.opened(document.path());
        };
    });
}

void Workbench::saveChain(const QString& path)
{
    job_.document.save(path);
    listener_.changed(false);
    engine_.post([=, this] {
        try {
            load_chain(engine_.session().device(), path.toStdString());
        } catch (const Error& error) {
            throw Error(error.code(),
                        std::string("The chain is saved, but will not run as it is. ") + error.what());
        }
        return [] {};
    });
}

void Workbench::saveImage(const QString& path, const std::function<void()>& saved)
{
    const QFileInfo file(path);
    for (const QString& input : paths_ + document().files().values())
        if (file.exists() && file == QFileInfo(input))
            return listener_.failed("'" + path + "' is an input: give the result another name");
    engine_.post([=, this, held = saves_] {
        engine_.session().save(path);
        return saved;
    });
}

void Workbench::edit(Change change, const std::function<void(Document&)>& action)
{
    Document before = job_.document;
    action(job_.document);
    if (!areAlike(before, job_.document)) {
        if (change != Change::number || tuning_.hasExpired())
            earlier_.push_back(std::move(before));
        if (earlier_.size() > mostUndone)
            earlier_.pop_front();
        later_.clear();
        tuning_.setRemainingTime(change == Change::number ? tuningPauseMs : 0);
    }
    edited(change);
}

void Workbench::travel(std::deque<Document>& from, std::deque<Document>& to)
{
    if (from.empty())
        return;
    to.push_back(job_.document);
    job_.document.restore(from.back());
    from.pop_back();
    tuning_ = {};
    edited(Change::structure);
}

void Workbench::clearChain()
{
    job_.document = Document();
    earlier_ = later_ = {};
    edited(Change::structure);
}

void Workbench::edited(Change change)
{
    pending_ = job_.compiles ? pending_ : std::nullopt; // The user has taken over.
    ++job_.edits;
    structure_ += change == Change::structure ? 1 : 0;
    submit(change != Change::number);
    listener_.changed(false);
}

void Workbench::select(const Selection& selection)
{
    const Selection old = std::exchange(job_.selection, selection);
    submit(old.channel != selection.channel || old.allChannels != selection.allChannels);
}

void Workbench::show(const QString& image)
{
    job_.show = image;
    submit(true);
}

void Workbench::setCompares(bool compares)
{
    job_.compares = compares;

    submit(false);
}

void Workbench::setDevice(const std::string& selector)
{
    job_.device = selector;
    submit(false);
}

void Workbench::reload()
{
    ++job_.reloads;
    submit(true);
}

void Workbench::findLevels()
{
    job_.findsLevels = true;
    submit(false);
}

void Workbench::applyOptions()
{
    const Options options = std::exchange(pending_, std::nullopt).value_or(Options());
    const bool wasModified = document().isModified();
    try {
        if (const QString file = applyArguments(job_.document, options); !file.isEmpty())
            openStack({file});
        job_.show = qt(options.show).isEmpty() ? QString() : imageToShow(job_.document, qt(options.show));
    } catch (const Error& error) {
        listener_.failed(error.what());
    }
    if (!wasModified)
        job_.document.markSaved();
    ++job_.edits;
    ++structure_;
}

/// The run may take long, and the compiler's earlier errors must not stand meanwhile.
void Workbench::receiveCompiled(const Report& report)
{
    for (auto& [id, step] : report_.steps) {
        if (const auto now = report.steps.find(id); now != report.steps.end()) {
            step.messages = now->second.messages;
            step.isStale = now->second.isStale;
            report_.isRetried = report_.isRetried || (id == report_.failedStep && !step.isStale);
        }
    }
    listener_.changed(false);
}

void Workbench::receive(const Job& job, const Report& report)
{
    // A file with several kernels needs one named.
    const bool wasModified = document().isModified();
    for (const auto& [id, step] : report.steps) {
        const auto old = report_.steps.find(id);
        structure_ += old == report_.steps.end() || old->second.kernelNames != step.kernelNames ? 1 : 0;
        if (const Step* own = document().find(id);
            own && step.kernelNames.size() > 1 && !own->json.contains("kernel"))
            job_.document.setKey(id, "kernel", step.kernelName);
    }
    if (!wasModified)
        job_.document.markSaved();
    structure_ += job_.document.learn(report.parameters) ? 1 : 0;
    job_.document.learnFormats(report.formats);

    const bool isRoutine =
        std::pair(job.edits, job.reloads) == std::exchange(reportedVersion_, {job.edits, job.reloads}) &&
        !job.findsLevels && !report_.isRetried && report.error == report_.error &&
        report.selector == report_.selector && report.image.extent == report_.image.extent;
    // A tuned number can make a step fail or recover, and so put another kind of image on show.
    if (!job.compiles && !job.findsLevels && !report.shown.isEmpty() && !areLevelsLocked_ &&
        (report.failedStep != report_.failedStep || report.image.format != report_.image.format))
        findLevels();
    if (!job.compiles || !report.error.isEmpty())
        report_ = report;
    else
        report_.steps = report.steps;
    if (!report.levels.empty() || !report.inputLevels.empty())
        listener_.foundLevels(report);

    if (pending_ && openings_ == 0 && job.edits == job_.edits) {
        const bool isKnown = std::ranges::all_of(
            document().steps(), [](const Step& step) { return step.parameters.has_value(); });
        if (isKnown)
            applyOptions();
        if (std::exchange(job_.compiles, false) || isKnown)
            submit(true);
    }
    listener_.changed(isRoutine);
}

} // namespace kernlight::viewer
