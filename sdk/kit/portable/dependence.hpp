// How a number in a portable kernel depends on the pixel, as far as finding races needs it. In doubt a number
// tells all pixels apart, so that no kernel is refused for it. None of this changes the generated code.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace kernlight::kit {

struct Estimate;

/// A bit for each of x, y and z.
using Axes = std::uint8_t;
inline constexpr Axes every_axis = 7;
inline constexpr Axes x_and_y = 3;

/// Which pixels pass a test: 0 for all. Its Axes are those along which a single pixel may be left.
using Passing = std::uint8_t;
inline constexpr Passing passing_scattered = 8; ///< Many pass, in a pattern that is not known.
inline constexpr Passing passing_inner = 16;    ///< All pass but those at an edge.

/// The most pixels that count as an edge, or as the way to a neighbour.
inline constexpr int widest_edge = 8;
/// Along a longer side, several pixels lie between the edges.
inline constexpr int short_side = 2 * widest_edge;

struct Dependence {
    Axes tells_neighbours = 0; ///< Along these, the place alone may tell adjacent pixels apart: p.x % 2.
    Axes tells_distant = 0;    ///< And along these the others: p.x / 2. A coordinate does both.
    Passing if_true = 0;
    Passing if_false = 0;
    bool may_be_own = false; ///< It may be the coordinate of here(), though its Estimate does not show that.
    bool counts = false;     ///< It changes as a loop goes round.
    bool may_be_one = false; ///< It follows from a side that need not be the launch's.

    /// Of a number that differs between the pixels that pass and the others.
    static Dependence on(Passing passing);
    Passing any() const { return if_true | if_false; }
    Axes axes() const { return any() & every_axis; }
    Dependence negated() const;
    /// Of some function of the number.
    Dependence mixed() const;
    /// Of a number that may be either.
    Dependence operator|(const Dependence& other) const;
    bool operator==(const Dependence&) const = default;
};

/// Of `result`, which is `a WORD b`.
Dependence dependence_of(std::string_view word, const Estimate& a, const Estimate& b, const Estimate& result,
                         bool are_integers);
/// Of a library function's result, given that of some function of its arguments.
Dependence dependence_of_call(std::string_view function, Dependence arguments);
/// Of inside(image, place).
Dependence dependence_of_inside(std::span<const Estimate, 3> place, bool is_any_size);

} // namespace kernlight::kit
