// The arguments that a step starts with, when it is added or its kernel gains parameters.
#include "document.hpp"

#include <algorithm>

namespace kernlight::viewer {

namespace {

bool isSameParameter(const Parameter& a, const Parameter& b)
{
    return a.name == b.name && a.kind == b.kind && a.direction == b.direction && a.type == b.type &&
           a.flags == b.flags && a.count == b.count && a.default_text == b.default_text &&
           a.minimum == b.minimum && a.maximum == b.maximum && a.channel == b.channel;
}

/// Whether the kernel's earlier version had no parameter whose argument suits this one.
bool isNewParameter(const Parameter& parameter, const Parameters& before)
{
    return std::ranges::none_of(before, [&](const Parameter& old) {
        return old.name == parameter.name && old.kind == parameter.kind && isInput(old) == isInput(parameter);
    });
}

bool takesLabels(const Parameter& parameter)
{
    return parameter.flags & ParameterInfo::labels;
}

} // namespace

void Document::nameOutput(StepEntry& step, const Parameter& output, bool isMain)
{
    const QString stem = step.title().section(':', -1).section('.', 0, 0);
    if (output.kind == ParameterKind::table)
        step.setArgument(
            output.name,
            declare(std::ranges::any_of(step.parameters(), isWritten) ? stem + "_table" : stem, "table"));
    else if (step.isState(output))
        step.setArgument(output.name, declare(qt(output.name), "state"));
    else
        step.setArgument(output.name, isMain ? freshName(stem) : declare(qt(output.name), "output", true));
}

void Document::connectNewInputs(StepEntry& step, const Parameters& before)
{
    const Parameters& now = step.parameters();
    const bool hasLabels = std::ranges::any_of(now, takesLabels);
    bool hasImage = std::ranges::any_of(
        now, [&](const Parameter& each) { return isInput(each) && !step.argument(each.name).isUndefined(); });
    for (const Parameter& parameter : now) {
        if (!isInput(parameter) || !isNewParameter(parameter, before))
            continue;
        if (!parameter.channel.empty()) {
            step.setArgument(parameter.name, inputForChannel(channelValue(qt(parameter.channel))));
        } else if (takesLabels(parameter)) {
            step.setArgument(parameter.name, previousImage);
        } else if (!hasImage) {
            // If the step before has made labels, the intensities to measure are those of the source.
            step.setArgument(parameter.name, hasLabels ? input_ : QString(previousImage));
            hasImage = true;
        }
    }
}

void Document::giveFirstArguments(StepEntry& step, const Parameters& before)
{
    const Parameters& now = step.parameters();
    // A number that was tuned comes back with its parameter, which an edit of the kernel had taken away.
    const auto isTuned = [&](const Parameter& each) {
        return each.kind == ParameterKind::scalar && step.argument(each.name).isDouble();
    };
    for (const Parameter& parameter : now)
        if (isNewParameter(parameter, before) && !isTuned(parameter))
            step.setArgument(parameter.name, QJsonValue::Undefined);
    connectNewInputs(step, before);
    const bool hasPlainOutput = std::ranges::any_of(
        now, [](const Parameter& each) { return isWritten(each) && each.direction == Direction::out; });
    for (const Parameter& parameter : now) {
        if (!isNewParameter(parameter, before) || isOptional(parameter) || isInput(parameter) ||
            isTuned(parameter))
            continue;
        if (parameter.direction == Direction::in) {
            step.setArgument(parameter.name, startingValue(step, parameter));
            continue;
        }
        nameOutput(step, parameter,
                   !step.mainOutput() && (parameter.direction == Direction::out || !hasPlainOutput));
        if (isWritten(parameter) && std::ranges::none_of(now, isInput))
            step.setArgument(parameter.name, QJsonObject{{"image", step.argument(parameter.name)},
                                                         {"size", sidesOf(defaultSize)}});
    }
}

bool Document::setKernels(const std::map<int, KernelOutline>& kernels)
{
    bool hasChanged = false;
    for (StepEntry& step : steps_) {
        const auto found = kernels.find(step.id);
        if (found == kernels.end())
            continue;
        const std::optional<KernelOutline> before = std::exchange(step.kernel, found->second);
        if (before && std::ranges::equal(before->parameters, step.parameters(), isSameParameter))
            continue;
        // A step from a work file has its arguments.
        if (before || (step.isAdded && step.json.value("arguments").toObject().isEmpty()))
            giveFirstArguments(step, before ? before->parameters : Parameters());
        hasChanged = true;
    }
    linkToPreviousImages();
    return hasChanged;
}

} // namespace kernlight::viewer
