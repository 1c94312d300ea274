#include "slabs.hpp"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace kernlight::cli {

namespace {

/// Continues the step's name; empty if there is none. What is not known to be safe is an obstacle.
std::string obstacle_of(const Step& step, bool is_alone, bool has_colour)
{
    static const QRegularExpression names_z(R"(\b(z|depth)\b)");
    if (!step.built_in)
        return step.reach == Reach::unknown ? "may look at z or at other slices" : "";
    if (step.is("crop") && step.number("z") != 0)
        return "counts slices from the first: choose them with --z";
    if ((step.is("flip") && step.text("axis") == "z") ||
        (step.is("affine") && step.numbers("matrix").size() != 6))
        return "moves pixels between slices";
    if (step.is("formula") && names_z.match(QString::fromStdString(step.text("expr"))).hasMatch())
        return "uses z or depth";
    if ((step.is("colorize") || step.is("histogram")) && !(step.has("low") && step.has("high")))
        return "finds its limits in the whole stack: give low and high";
    if (step.is("threshold") && !step.has("level"))
        return "finds its level in the whole stack: give level";
    if (step.number("dimensions") == 3)
        return "with dimensions=3 follows regions through the whole stack";
    if (step.is("statistics") && step.numbers("region").size() == 6)
        return "has a region along z: choose its slices with --z";
    const bool adds_along_z = step.is("project") && step.text("axis") == "z" &&
                              (step.text("mode") == "sum" || step.text("mode") == "mean");
    if ((adds_along_z || step.number("size_z") > 1) && !is_alone)
        return "can add up slabs only by itself, not as a step of a chain";
    if (adds_along_z && has_colour)
        return "can add up slabs only of grey stacks: split the colours first";
    constexpr std::string_view moving[] = {"unpack", "crop",   "flip",   "transpose",
                                           "bin",    "resize", "affine", "project"};
    const bool is_known = step.keeps_places() || std::ranges::count(moving, step.name) > 0;
    return !is_known || step.is("percentiles") || step.is("running_mean") ? "takes the stack as a whole" : "";
}

Join image_join(const Step& step)
{
    if (!step.is("project"))
        return Join::slices;
    const std::string mode = step.text("mode");
    return step.text("axis") != "z" ? Join::rows
           : mode == "max"          ? Join::greatest
           : mode == "min"          ? Join::least
           : mode == "sum"          ? Join::sum
                                    : Join::mean;
}

Join table_join(const Step& step)
{
    return step.is("statistics")  ? Join::statistics
           : step.is("histogram") ? Join::sum
           : step.is("threshold") ? Join::last
                                  : Join::slices;
}

} // namespace

Slabs slabs_for(const Recipe& recipe, std::set<std::string> stacks, bool has_colour)
{
    Slabs slabs;
    std::set<std::string> partial;
    std::string counts_every_slice; // A step that would count those of an overlap twice.
    const auto refused = [](const Step& step, const std::string& why) {
        return Slabs{step.name + " " + why, 0, 1, false, {}};
    };
    for (const Step& step : recipe) {
        const auto reads_any = [&](const std::set<std::string>& images) {
            return std::ranges::any_of(step.inputs,
                                       [&](const std::string& name) { return images.contains(name); });
        };
        if (step.has_given_size || step.has("depth"))
            return refused(step, "was given a size or a depth, which is that of the whole");
        if (reads_any(partial))
            return refused(step, "needs the finished projection: run it on that afterwards");
        const bool is_cut = reads_any(stacks);
        if (const std::string why = obstacle_of(step, recipe.size() == 1, has_colour); is_cut && !why.empty())
            return refused(step, why);

        for (const std::string& name : step.images) {
            const Join join = slabs.joins[name] = is_cut ? image_join(step) : Join::last;
            slabs.adds_up = join == Join::sum || join == Join::mean;
            if (is_cut)
                (join == Join::slices ? stacks : partial).insert(name);
        }
        for (const std::string& name : step.tables)
            slabs.joins[name] = is_cut ? table_join(step) : Join::last;
        if (!is_cut)
            continue;
        if (step.is("project") || (!step.tables.empty() && !step.is("threshold")))
            counts_every_slice = step.name;
        slabs.overlap +=
            static_cast<std::int64_t>(std::ceil(4 * std::clamp(step.number("sigma_z"), 0.0, 1e6)));
        slabs.group = static_cast<std::int64_t>(std::clamp(step.number("size_z", 1), 1.0, 1e6));
    }
    if (slabs.overlap > 0 && !counts_every_slice.empty())
        slabs.obstacle = counts_every_slice +
                         " would count twice the slices that sigma_z makes slabs share: run it afterwards";
    return slabs;
}

} // namespace kernlight::cli
