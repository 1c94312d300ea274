#include "session.hpp"

#include "batch/places.hpp"
#include "embedded/simulated_camera_knl.hpp"

#include <kernlight/imaging.hpp>
#include <kernlight/support/text.hpp>

#include <QFileInfo>
#include <QRegularExpression>

#include <chrono>
#include <cmath>

namespace kernlight::viewer {

namespace {

/// The camera's time starts again before a float grows too coarse for smooth motion.
constexpr double cameraPeriodSeconds = 3600;
constexpr std::uint32_t glanceMs = 50;
constexpr double longestRepeatMs = 1000;

/// The one place where the viewer opens a device.
Device openDevice(const std::string& selector, const DeviceRules& rules)
{
    // The window paints from this device too, and must not hang with a kernel.
    Device device = open_device(
        selector, {.flags = rules.isIsolated ? DeviceOptions::isolated : 0, .wait_limit_ms = 1000});
    // Session::wait gives up first, and this then ends the kernel, whoever still holds the device.
    if (const auto isolated = query<IIsolatedDevice>(device.get()))
        check(isolated->set_time_limit(std::max(rules.timeLimitMs, rules.timeLimitMs + 500)), device.get());
    return device;
}

QStringList strings(const std::vector<std::string>& texts)
{
    QStringList list;
    for (const std::string& text : texts)
        list << qt(text);
    return list;
}

Program programOf(const Device& device, const Document& document, const Step& step)
{
    CompileOptions how;
    const QString language = step.json["language"].toString();
    how.desc.language = language == "cuda"       ? Language::cuda
                        : language == "opencl"   ? Language::opencl
                        : language == "portable" ? Language::portable
                                                 : Language::by_name;
    for (const QJsonValue macro : step.json["defines"].toArray())
        how.options.push_back("-D" + macro.toString().toStdString());
    for (const QJsonValue folder : step.json["include_folders"].toArray())
        how.options.push_back("-I" + document.absolute(folder.toString()).toStdString());
    if (step.json.contains("file"))
        return device.load_program(document.absolute(step.json["file"].toString()).toStdString(), how);
    const QString source = step.json["source"].toVariant().toStringList().join('\n') + '\n';
    return device.create_program(source.toStdString(), document.absolute("the step's source").toStdString(),
                                 how);
}

/// As `kernlight run` gives them for the same planes. `input` counts the channels that are read.
cli::Places placesOf(const Selection& selection, qint64 input)
{
    const PlaneIndex plane{selection.allChannels ? input : selection.channel, selection.z, selection.time};
    cli::Places places;
    for (const StackAxis axis : stack_axes)
        if (selection.stack && length_along(selection.stack->desc(), axis) > 1 &&
            !(axis == z_axis && selection.allSlices))
            places.emplace_back(axis, place_along(plane, axis));
    return places;
}

} // namespace

Session::Session(const std::string& selector, const DeviceRules& rules, const std::atomic<bool>& stopping)
    : rules_(rules), stopping_(stopping), device_(openDevice(selector, rules)), queue_(device_.create_queue())
{
}

void Session::wait() const
{
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(rules_.timeLimitMs);
    for (Result result; (result = queue_.get()->wait(glanceMs)) != Result::ok;) {
        // The worker's limit can come first, for a panel's kernel that the step's keeps from running.
        if (result != Result::timeout && result != Result::time_limit)
            check(result, queue_.get());
        if (result == Result::time_limit || stopping_ || std::chrono::steady_clock::now() > end)
            throw Error(Result::time_limit,
                        "still running after " + support::number_text(rules_.timeLimitMs / 1000.0) +
                            " s: look for an endless loop, or start the viewer with a longer --timeout");
    }
}

void Session::compileStep(const Document& document, const Step& step, Compiled& compiled) const
{
    StepReport& report = compiled.report;
    try {
        if (step.isBuiltIn()) {
            compiled.kernel = operation(device_, step.title().toStdString());
            return;
        }
        const Program program = programOf(device_, document, step);
        report.files = strings(program.file_names()).mid(step.json.contains("file") ? 0 : 1);
        report.kernelNames = strings(program.kernel_names());
        // A file may gain kernels while it is edited, and the step keeps the one that it had.
        if (step.json.contains("kernel") || !report.kernelNames.contains(report.kernelName))
            report.kernelName = step.json["kernel"].toString(report.kernelNames.value(0));
        compiled.kernel = program.kernel(report.kernelName.toStdString());
        report.messages = qt(program.warnings());
        report.isStale = false;
    } catch (const Error& error) {
        if (isFatal(error))
            throw;
        report.messages = error.what();
        report.isStale = true;
    }
}

bool Session::compile(Job& job, Report& report)
{
    bool hasCompiled = false;
    std::erase_if(steps_, [&](const auto& entry) { return !job.document.find(entry.first); });
    for (const Step& step : job.document.steps()) {
        Compiled& compiled = steps_[step.id];
        QJsonObject from = step.json;
        from.remove("arguments");
        if (from != compiled.from || (!step.isBuiltIn() && job.reloads != compiled.reloads)) {
            compileStep(job.document, step, compiled);
            isCold_ = hasCompiled = true;
        }
        compiled.from = from;
        compiled.reloads = job.reloads;
        report.steps[step.id] = compiled.report;
        if (compiled.kernel)
            report.parameters[step.id] = compiled.kernel.parameters();
    }
    job.document.learn(report.parameters);
    return hasCompiled;
}

Kernel Session::kernelOf(const Step& step) const
{
    const Compiled& compiled = steps_.at(step.id);
    if (!compiled.kernel)
        throw Error(Result::compile_error, compiled.report.messages.toStdString());
    return compiled.kernel;
}

Image Session::imageOf(const QString& path)
{
    File& file = files_[path];
    if (const QDateTime changed = QFileInfo(path).lastModified(); !file.image || changed != file.changed) {
        const HostImage host = read_image(path.toStdString());
        const Image image = device_.create_image(host.format, host.extent);
        image.upload(host.pixels, {.queue = queue_, .timeout_ms = rules_.timeLimitMs});
        file = {changed, image};
    }
    return file.image;
}

void Session::load(const Selection& selection)
{
    const StackDesc desc = selection.stack ? selection.stack->desc() : StackDesc{Format::r16, cameraSize};
    const Extent extent{desc.extent.width, desc.extent.height, selection.allSlices ? desc.extent.depth : 1};
    loaded_.reset();
    inputs_.resize(static_cast<std::size_t>(selection.allChannels ? desc.channels : 1));
    qint64 channel = selection.allChannels ? 0 : selection.channel;
    for (Image& input : inputs_) {
        if (!input || input.format() != desc.format || input.extent() != extent) {
            input = {};
            input = device_.create_image(desc.format, extent);
            isCold_ = true;
        }
        for (qint64 z = 0; selection.stack && z < extent.depth && !stopping_; ++z) {
            const HostImage plane =
                selection.stack->read({channel, selection.allSlices ? z : selection.z, selection.time});
            input.slice(z).upload(plane.pixels, {.queue = queue_, .timeout_ms = rules_.timeLimitMs});
        }
        ++channel;
    }
    if (!selection.stack) {
        if (!camera_)
            camera_ = device_.create_program(embedded::simulated_camera_knl, "simulated_camera.knl")
                          .kernel()
                          .on(queue_);
        camera_(inputs_.front(), static_cast<float>(std::fmod(selection.seconds, cameraPeriodSeconds)));
    }
    wait();
    loaded_ = selection;
}

Report Session::runChain(const Job& job, bool continues, Report report, const StepLoss* loss)
{
    const WiredChain chain = job.document.wire();
    std::erase_if(files_, [&](const auto& entry) { return chain.files.key(entry.first).isEmpty(); });
    const RunContext context{device_,
                             queue_,
                             [this] { wait(); },
                             [this, loss](const Step& step) {
                                 if (loss && loss->step == step.id)
                                     throw Error(Result::failed, loss->what());
                                 return kernelOf(step);
                             },
                             [this](const QString& path) { return imageOf(path); },
                             job.selection.stack ? job.selection.stack->desc().pixel_size : PixelSize()};
    runners_.resize(inputs_.size());
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
        try {
            const std::size_t first = report.tables.size();
            runners_[index].run(context, chain, inputs_[index], continues, report);
            const cli::Places places = placesOf(job.selection, static_cast<qint64>(index));
            for (NamedTable& table : std::span(report.tables).subspan(first)) {
                if (!places.empty())
                    table.values = std::make_shared<Measurements>(cli::with_places(*table.values, places));
                if (inputs_.size() > 1)
                    table.name += QString(", channel %1").arg(index);
            }
        } catch (const Error& error) {
            if (isFatal(error))
                throw StepLoss(error, report.failedStep);
            report.error = job.document.placeOf(report.failedStep) + ": " +
                           textOf(error).remove(QRegularExpression("^[\\w:]+: (?=')"));
        }
    }
    return report;
}

void Session::run(const Job& job, Report& report, const StepLoss* loss)
{
    const Selection& now = job.selection;
    const bool isNewFrame = loaded_ != now;
    if (isNewFrame || ranVersion_ != std::pair(job.edits, job.reloads)) {
        // State follows a stream of frames. On one frame it starts afresh, as it does for `kernlight run`.
        const bool continues = isNewFrame && ranVersion_ && loaded_ && loaded_->stack == now.stack &&
                               loaded_->channel == now.channel && loaded_->allChannels == now.allChannels;
        ranVersion_.reset();
        if (isNewFrame)
            load(now);
        ran_ = runChain(job, continues, report, loss);
        ran_.isLost = loss != nullptr;
        // A driver finishes compiling in the first launch, whose time would stand for as long as the frame
        // does.
        double milliseconds = 0;
        for (const auto& [id, step] : ran_.steps)
            milliseconds += step.milliseconds.value_or(0);
        if (ran_.error.isEmpty() && std::exchange(isCold_, false) && !continues &&
            milliseconds < longestRepeatMs)
            ran_ = runChain(job, false, report, nullptr);
        ranVersion_ = {job.edits, job.reloads};
    }
    ran_.shown = runners_.front().image(job.show) ? job.show : runners_.front().last();
    ran_.pixelSize = runners_.front().pixelSize(ran_.shown);
    report = ran_;
}

void Session::save(const QString& path) const
{
    if (!ranVersion_ || !loaded_ || !ran_.error.isEmpty())
        throw Error(Result::failed, "there is no result to save until the chain runs without an error");
    const std::vector<Image> channels = images(ran_.shown);
    StackDesc desc{channels.front().format(), channels.front().extent(), std::ssize(channels)};
    desc.pixel_size = ran_.pixelSize;
    if (loaded_->stack)
        desc.channel_names = loaded_->stack->desc().channel_names;
    if (!desc.channel_names.empty() && !loaded_->allChannels)
        desc.channel_names = {desc.channel_names.at(static_cast<std::size_t>(loaded_->channel))};
    StackWriter writer(path.toStdString(), desc);
    for (qint64 z = 0; z < desc.extent.depth; ++z)
        for (const Image& channel : channels)
            writer.write(channel.slice(z).download<std::byte>(queue_, rules_.timeLimitMs));
    writer.commit();
}

std::vector<Image> Session::images(const QString& name) const
{
    std::vector<Image> list;
    for (const Runner& runner : runners_)
        if (Image image = runner.image(name))
            list.push_back(std::move(image));
    return list;
}

} // namespace kernlight::viewer
