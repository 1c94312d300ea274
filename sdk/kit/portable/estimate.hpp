// What can be known about a number in a portable kernel before it runs: whether it is a coordinate of here()
// plus an offset, and how large that offset can be.
#pragma once

#include "portable/dependence.hpp"

#include <array>
#include <cstdint>
#include <limits>

namespace kernlight::kit {

struct Estimate {
    /// The first three are also the indices of axes.
    enum class Base : std::uint8_t {
        x,        ///< The number is here().x plus an offset that is the same for all pixels.
        y,        ///< Likewise.
        z,        ///< Likewise.
        constant, ///< It is the same for all pixels, though it may change as a loop goes round.
        loaded,   ///< It follows from values that were loaded, and not from the pixel's place.
        varying,  ///< It depends on the pixel in some other way.
        unset,    ///< No assignment to it has been seen yet.
    };
    static constexpr double infinity = std::numeric_limits<double>::infinity();

    Base base = Base::varying;
    /// The bounds of the offset or the constant. They are whole, so that rounding a value keeps it inside.
    double low = -infinity;
    double high = infinity;
    Dependence dependence = dependence_for(base);

    /// What follows from the base alone.
    static Dependence dependence_for(Base base);
    static Estimate constant(double low, double high);
    bool follows_axis() const { return base < Base::constant; }
    bool follows(std::size_t axis) const { return base == static_cast<Base>(axis); }
    bool is_exactly_here(std::size_t axis) const { return follows(axis) && low == 0 && high == 0; }
    /// Whether it is the same for all pixels, also where a test chooses it.
    bool is_uniform() const { return base == Base::constant && dependence.any() == 0; }
    /// Whatever their dependence is.
    bool has_bounds_of(const Estimate& other) const
    {
        return base == other.base && low == other.low && high == other.high;
    }
    Estimate with(const Dependence& other) const { return {base, low, high, other}; }
};

/// Arithmetic on estimates. It notes each axis whose coordinate is used for more than finding a neighbour,
/// since the kernel's result then depends on where along that axis a pixel lies.
class Arithmetic {
public:
    const std::array<bool, 3>& uses_place() const { return uses_place_; }
    void use_place(std::size_t axis) { uses_place_[axis] = true; }

    /// The result of some function of the values, about which nothing more is known.
    Estimate function_of(const Estimate& a, const Estimate& b = {Estimate::Base::constant});
    /// A value that may be either.
    Estimate either(const Estimate& a, const Estimate& b);
    /// Of these, dependence_of gives the dependence.
    Estimate sum(const Estimate& a, const Estimate& b);
    Estimate difference(const Estimate& a, const Estimate& b);
    Estimate product(const Estimate& a, const Estimate& b);
    Estimate quotient(const Estimate& a, const Estimate& b);
    Estimate comparison(const Estimate& a, const Estimate& b);

private:
    std::array<bool, 3> uses_place_{};
};

} // namespace kernlight::kit
