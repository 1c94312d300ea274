#include "portable/races.hpp"

#include <algorithm>
#include <functional>

namespace kernlight::kit {

namespace {

using Accesses = std::vector<const PixelAccess*>;

constexpr std::uint32_t when_not_short(std::uint32_t axes)
{
    return axes << 3;
}

/// The axes along which all pixels may come to this place, if that is so for both x and y, since it is fixed
/// or follows from pixel values alone.
std::uint32_t fixed_axes_of(const PixelAccess& access)
{
    std::uint32_t axes = every_axis;
    for (const Estimate& coordinate : access.place) {
        if (coordinate.follows_axis())
            axes &= ~(1U << static_cast<unsigned>(coordinate.base));
        else if (coordinate.base != Estimate::Base::constant && coordinate.base != Estimate::Base::loaded)
            return 0;
    }
    return (axes & x_and_y) == x_and_y ? axes : 0;
}

/// The sides along which several pixels pass the tests before this access, and then come to one place.
std::uint32_t shared_sides_of(const PixelAccess& access)
{
    const auto& [x, y, z] = access.place;
    const Dependence place = x.dependence | y.dependence | z.dependence;
    const Passing passing = access.arrival.passing;
    const std::uint32_t open = every_axis & ~std::uint32_t{passing};
    const std::uint32_t adjacent = open & ~std::uint32_t{place.tells_neighbours};
    const std::uint32_t distant = open & ~std::uint32_t{place.tells_distant};
    return (passing & passing_inner ? 0 : adjacent) | when_not_short(adjacent | distant);
}

bool are_apart(const Estimate& a, const Estimate& b)
{
    return a.base == Estimate::Base::constant && b.base == a.base && (a.high < b.low || b.high < a.low);
}

/// Whether a coordinate that is not fixed surely takes another value than that of here().
bool is_moved(const Estimate& place, std::size_t axis)
{
    if (place.follows(axis))
        return place.low > 0 || place.high < 0 || place.dependence.counts || !place.dependence.may_be_own;
    return place.follows_axis() || (place.base == Estimate::Base::varying && !place.dependence.may_be_own);
}

/// The sides along which `moved` comes to a pixel that `own`, which is at here(), comes to in another run.
std::uint32_t neighbour_sides_of(const PixelAccess& moved, const PixelAccess& own, bool counts_fixed_places,
                                 bool has_groups)
{
    std::uint32_t offset = 0; // A known distance may lie between the two.
    std::uint32_t elsewhere = 0;
    bool is_close = true;
    for (std::size_t axis = 0; axis < moved.place.size(); ++axis) {
        const Estimate& place = moved.place[axis];
        if (place.is_exactly_here(axis))
            continue;
        if (place.follows(axis) && place.high < Estimate::infinity && moved.kind == PixelAccess::Kind::load)
            offset |= 1U << axis;
        if (place.is_uniform() ? counts_fixed_places : is_moved(place, axis))
            elsewhere |= 1U << axis;
        is_close = is_close && (place.follows(axis) ? place.low >= -widest_edge && place.high <= widest_edge
                                                    : axis == 2 && place.is_uniform());
    }
    const std::uint32_t passing = moved.arrival.passing | own.arrival.passing;
    // A barrier can put a group's loads before its stores.
    if (passing == 0)
        return has_groups ? offset : offset | elsewhere;
    // The slices need not all pass, if each keeps to itself.
    const std::uint32_t harmless = passing_inner | (moved.place[2].is_exactly_here(2) ? 4U : 0U);
    return is_close && !has_groups && (passing & ~harmless) == 0 ? when_not_short(offset & elsewhere) : 0;
}

/// The first few, so that the time for all pairs stays bounded.
Accesses accesses_to(const KernelAccesses& found, std::size_t parameter, PixelAccess::Kind kind)
{
    constexpr std::size_t most = 128;
    Accesses chosen;
    for (const PixelAccess& access : found.accesses)
        if (access.parameter == parameter && access.kind == kind && chosen.size() < most)
            chosen.push_back(&access);
    return chosen;
}

} // namespace

std::uint32_t long_sides_of(const Extent& extent)
{
    const auto longer_than = [&](std::int64_t side) {
        return (extent.width > side ? 1U : 0U) | (extent.height > side ? 2U : 0U) |
               (extent.depth > side ? 4U : 0U);
    };
    return longer_than(1) | when_not_short(longer_than(short_side));
}

Races find_races(const KernelAccesses& found, std::size_t parameter, bool is_any_size, bool has_groups)
{
    const Accesses loads = accesses_to(found, parameter, PixelAccess::Kind::load);
    // Without this, a fixed place may only be copied to the others, and keep its value.
    const bool loads_here = std::ranges::any_of(loads, &PixelAccess::is_at_here);
    Races races;
    for (const PixelAccess* store : accesses_to(found, parameter, PixelAccess::Kind::store)) {
        // Pixels that all set one flag lose nothing, unless the first to do so is counted.
        const bool sets_flag = store->is_uniform && !found.calls_atomics;
        for (const PixelAccess* load : loads) {
            const bool is_one_launch = load->arrival.goes_with(store->arrival);
            if (!sets_flag && std::ranges::equal(load->place, store->place, std::not_fn(are_apart))) {
                races.fixed |=
                    found.may_single_out_a_pixel ? 0 : fixed_axes_of(*load) & fixed_axes_of(*store);
                races.shared |= is_one_launch ? shared_sides_of(*load) & shared_sides_of(*store) : 0;
            }
            // In a larger image, the neighbours may lie outside the launch.
            if (is_any_size || !is_one_launch)
                continue;
            if (store->is_at_here())
                races.neighbours |= neighbour_sides_of(*load, *store, loads_here, has_groups);
            else if (load->is_at_here() && !has_groups && !sets_flag)
                races.neighbours |= neighbour_sides_of(*store, *load, false, has_groups);
        }
    }
    return races;
}

} // namespace kernlight::kit
