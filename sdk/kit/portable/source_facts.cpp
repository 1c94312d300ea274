#include "portable/source_facts.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <set>

namespace kernlight::kit {

namespace {

/// Past this many tokens with its loops unrolled, a kernel compiles slowly and outgrows the instruction
/// cache.
constexpr double most_unrolled_tokens = 12000;
constexpr double widest_margin = 16;

/// How far in x and y the kernel reads its inputs, counting the loads whose offsets are small and known.
std::array<std::uint32_t, 2> margins_of(const KernelAccesses& found, const KernelPlan& plan)
{
    std::array<std::uint32_t, 2> margins{};
    for (const PixelAccess& access : found.accesses) {
        const PortableParameter& parameter = plan.parameters[access.parameter];
        if (parameter.direction != Direction::in || (parameter.flags & ParameterInfo::any_size))
            continue;
        for (std::size_t axis = 0; axis < margins.size(); ++axis) {
            const Estimate& place = access.place[axis];
            if (const double distance = std::max(-place.low, place.high);
                place.follows(axis) && distance <= widest_margin)
                margins[axis] = std::max(margins[axis], static_cast<std::uint32_t>(distance));
        }
    }
    return margins;
}

/// As KNL_SLOTS of prelude/sums.h.
std::uint32_t sum_slots_of(const KernelAccesses& found, std::size_t parameter)
{
    constexpr double most_slots = 8;
    double last = 0;
    for (const PixelAccess& access : found.accesses) {
        const Estimate& x = access.place[0];
        if (access.parameter != parameter)
            continue;
        if (x.base != Estimate::Base::constant || x.low < 0 || x.high >= most_slots)
            return 0;
        last = std::max(last, x.high);
    }
    return std::bit_ceil(static_cast<std::uint32_t>(last) + 1);
}

/// Marks the inputs that the kernel reads at here() or around it, unless they would take too many registers.
void choose_early_loads(const KernelAccesses& found, KernelPlan& plan, std::uint32_t most_images)
{
    std::set<std::size_t> near_here;
    std::set<std::size_t> elsewhere;
    for (const PixelAccess& access : found.accesses) {
        const PortableParameter& parameter = plan.parameters[access.parameter];
        if (parameter.direction != Direction::in || (parameter.flags & ParameterInfo::any_size))
            continue;
        const auto& [x, y, z] = access.place;
        const bool is_near = plan.reads_neighbours() ? x.follows(0) && y.follows(1)
                                                     : x.is_exactly_here(0) && y.is_exactly_here(1);
        (is_near && z.is_exactly_here(2) ? near_here : elsewhere).insert(access.parameter);
    }
    std::erase_if(near_here, [&](std::size_t parameter) { return elsewhere.contains(parameter); });
    for (const std::size_t parameter : near_here)
        plan.parameters[parameter].can_load_early = near_here.size() <= most_images;
}

/// Whether each thread's work is short, and changes nothing but its own pixel of the outputs.
bool is_point_kernel(const KernelPlan& plan)
{
    const auto is_plain = [](const PortableParameter& parameter) {
        return parameter.form != PortableParameter::Form::pointer && !parameter.is_atomic &&
               !parameter.start && (parameter.direction == Direction::in || parameter.is_only_here);
    };
    return plan.is_light && !plan.group_size && plan.refusal.empty() && !plan.reads_neighbours() &&
           std::ranges::all_of(plan.parameters, is_plain);
}

} // namespace

std::vector<const Token*> apply_source_facts(const KernelAccesses& found, KernelPlan& plan)
{
    for (std::size_t index = 0; index < plan.parameters.size(); ++index) {
        const auto all = [&](auto test) {
            return std::ranges::all_of(found.accesses, [&](const PixelAccess& access) {
                return access.parameter != index || test(access);
            });
        };
        PortableParameter& parameter = plan.parameters[index];
        parameter.races = find_races(found, index, (parameter.flags & ParameterInfo::any_size) != 0,
                                     plan.group_size.has_value());
        parameter.atomics_are_whole = all([](const PixelAccess& access) {
            return access.kind != PixelAccess::Kind::atomic || access.is_integer;
        });
        parameter.is_only_here = all(std::mem_fn(&PixelAccess::is_at_here));
        parameter.sum_slots = parameter.is_sum ? sum_slots_of(found, index) : 0;
    }
    if (plan.sum_count() > 0 && plan.is_light && !plan.group_size)
        choose_early_loads(found, plan, 3);
    if (plan.group_size || plan.sum_count() > 0 || plan.prints || found.has_open_loop ||
        found.unrolled_tokens > most_unrolled_tokens)
        return {};
    plan.margins = margins_of(found, plan);
    plan.can_fuse = is_point_kernel(plan);
    if (!plan.reads_neighbours()) {
        if (plan.is_light)
            choose_early_loads(found, plan, 8);
        return {};
    }
    // In a window of more than 3x3, the threads above and below have already fetched all of a thread's rows.
    if (plan.margins[0] <= 1 && plan.margins[1] <= 1)
        choose_early_loads(found, plan, 1);
    return found.counted_loops;
}

} // namespace kernlight::kit
