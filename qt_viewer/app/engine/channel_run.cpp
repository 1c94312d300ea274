#include "channel_run.hpp"

#include <kernlight/support/boundary.hpp>

namespace kernlight::viewer {

namespace {

/// The runner would refuse these too, but could not point to the step's controls.
void checkInputsAreChosen(const StepEntry& step, const WiredChain& chain, const InputImages& inputs)
{
    for (const Parameter& parameter : step.parameters()) {
        if (!isInput(parameter))
            continue;
        const QString name = imageName(step.argument(parameter.name));
        if (name.isEmpty() && !isOptional(parameter))
            support::refuse("'" + parameter.name + "' needs an image: choose one in this step's controls");
        const QJsonObject declared = declaration(chain.parameters, name);
        if (declared["kind"] == "input" && !declared["optional"].toBool() && !inputs.contains(name))
            support::refuse("the input '" + name.toStdString() +
                            "' needs a file: choose one in this step's controls");
    }
}

} // namespace

void ChannelRun::start(const RunContext& context, bool keepsState)
{
    const WiredChain& chain = context.chain;
    if (loadedVersion_ != context.job.version) {
        loadedVersion_.reset();
        const Document& document = context.job.document;
        run_.load(document.json(chain, document.folder()), document.nameInMessages());
        for (std::uint32_t index = 0; index < chain.steps.size(); ++index)
            if (const Kernel& kernel = context.kernels.kernel(chain.steps[index].id))
                run_.set_kernel(index, kernel);
        loadedVersion_ = context.job.version;
    }
    for (const auto& [name, input] : inputs_)
        if (!declaration(chain.parameters, name).isEmpty())
            run_.set_image(name.toStdString(), input.image, input.info);
    run_.start(keepsState ? IChainRun::keep_state : 0);
}

/// Refuses a step that the editor knows to be unfinished.
void ChannelRun::checkStep(const RunContext& context, const StepEntry& step) const
{
    if (context.crash && context.crash->step == step.id)
        throw Error(Result::failed, context.crash->what());
    if (!context.kernels.kernel(step.id))
        throw Error(Result::compile_error, context.kernels.error(step.id).toStdString());
    checkInputsAreChosen(step, context.chain, inputs_);
    for (const Parameter& parameter : step.parameters())
        if (isInput(parameter))
            context.inputs.checkRegion(parameter,
                                       context.chain.files.value(imageName(step.argument(parameter.name))));
}

void ChannelRun::runStep(const RunContext& context, const StepEntry& step)
{
    const std::uint32_t index = run_.next_step();
    run_.run_step();
    device_->wait();
    context.inputs.checkProjection(run_.reach());

    finished_.push_back({step.id, run_.milliseconds(index), run_.reach()});
    for (const Parameter& parameter : step.parameters()) {
        const QString name =
            isWritten(parameter) ? imageName(step.argument(parameter.name)) : step.boundName(parameter);
        if (parameter.direction != Direction::in && !name.isEmpty() && !writtenNames_.contains(name))
            writtenNames_ << name;
    }
    if (const Parameter* main = step.mainOutput())
        lastImage_ = imageName(step.argument(main->name));
}

void ChannelRun::run(const RunContext& context, const RunPlanes& planes, bool keepsState, std::size_t steps)
{
    planes_ = planes;
    finished_.clear();
    writtenNames_.clear();
    error_.clear();
    failedStep_ = 0;
    lastImage_ = context.inputs.sourceName();
    context.inputs.load(planes, inputs_);

    int current = 0;
    try {
        for (const StepEntry& step : std::span(context.chain.steps).first(steps)) {
            current = step.id;
            checkStep(context, step);
            // Not earlier, since a chain whose only step has never compiled is no JSON that the runner takes.
            if (finished_.empty())
                start(context, keepsState);
            runStep(context, step);
        }
    } catch (const Error& error) {
        if (isFatal(error))
            throw StepCrash(error, current);
        failedStep_ = current;
        error_ = context.job.document.placeOf(current) + ": " + error.what();
    }
}

void ChannelRun::repeat()
{
    if (finished_.empty())
        return;
    for (run_.start(IChainRun::keep_state); run_.next_step() < finished_.size();)
        run_.run_step();
}

ChainRun::Output ChannelRun::output(const QString& name) const
{
    if (writtenNames_.contains(name))
        return run_.result(name.toStdString());
    ChainRun::Output result;
    if (const auto input = inputs_.find(name); input != inputs_.end()) {
        result.image = input->second.image;
        result.info.spacing = input->second.info.spacing;
    }
    return result;
}

} // namespace kernlight::viewer
