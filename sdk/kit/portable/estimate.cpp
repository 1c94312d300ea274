#include "portable/estimate.hpp"

#include <algorithm>
#include <cmath>

namespace kernlight::kit {

using Base = Estimate::Base;

namespace {

/// Past this, a float loses whole numbers and an int may soon wrap, so the bounds would not hold.
constexpr double largest_bound = 1 << 20;

Estimate bounded(Base base, double low, double high)
{
    if (!(low >= -largest_bound && high <= largest_bound))
        return {base};
    return {base, std::floor(low), std::ceil(high)};
}

bool are_bounded_constants(const Estimate& a, const Estimate& b)
{
    return a.base == Base::constant && b.base == Base::constant && std::isfinite(a.low) &&
           std::isfinite(b.low);
}

} // namespace

Dependence Estimate::dependence_for(Base base)
{
    const unsigned passing = base < Base::constant   ? 1U << static_cast<unsigned>(base)
                             : base == Base::loaded  ? passing_scattered
                             : base == Base::varying ? every_axis | passing_scattered
                                                     : 0U;
    return Dependence::on(static_cast<Passing>(passing)).mixed();
}

Estimate Estimate::constant(double low, double high)
{
    return bounded(Base::constant, low, high);
}

Estimate Arithmetic::function_of(const Estimate& a, const Estimate& b)
{
    for (const Estimate& value : {a, b})
        if (value.follows_axis())
            use_place(static_cast<std::size_t>(value.base));
    if (a.base == Base::unset || b.base == Base::unset)
        return {Base::unset};
    const Estimate result{a.follows_axis() || b.follows_axis() ? Base::varying : std::max(a.base, b.base)};
    return result.with((a.dependence | b.dependence).mixed());
}

Estimate Arithmetic::either(const Estimate& a, const Estimate& b)
{
    if (a.base == Base::unset || b.base == Base::unset)
        return a.base == Base::unset ? b : a;
    const Dependence both = a.dependence | b.dependence;
    if (a.base == b.base)
        return bounded(a.base, std::min(a.low, b.low), std::max(a.high, b.high)).with(both);
    const Estimate unknown = function_of(a, b);
    // A coordinate that is clamped to an edge still moves with the pixel everywhere else.
    if (a.base == Base::constant || b.base == Base::constant)
        return Estimate{a.base == Base::constant ? b.base : a.base}.with(both);
    return unknown;
}

Estimate Arithmetic::sum(const Estimate& a, const Estimate& b)
{
    const Estimate& other = a.base == Base::constant ? b : a;
    if ((a.base != Base::constant && b.base != Base::constant) || other.base > Base::constant)
        return function_of(a, b);
    return bounded(other.base, a.low + b.low, a.high + b.high);
}

Estimate Arithmetic::difference(const Estimate& a, const Estimate& b)
{
    if (a.base > Base::constant || (b.base != Base::constant && b.base != a.base))
        return function_of(a, b);
    return bounded(a.base == b.base ? Base::constant : a.base, a.low - b.high, a.high - b.low);
}

Estimate Arithmetic::product(const Estimate& a, const Estimate& b)
{
    if (!are_bounded_constants(a, b))
        return function_of(a, b);
    const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return Estimate::constant(low, high);
}

Estimate Arithmetic::quotient(const Estimate& a, const Estimate& b)
{
    if (!are_bounded_constants(a, b) || (b.low <= 0 && b.high >= 0))
        return function_of(a, b);
    const auto [low, high] = std::minmax({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    return Estimate::constant(low, high);
}

Estimate Arithmetic::comparison(const Estimate& a, const Estimate& b)
{
    const Estimate apart = function_of(difference(a, b));
    return apart.base == Base::constant ? Estimate::constant(0, 1) : apart;
}

} // namespace kernlight::kit
