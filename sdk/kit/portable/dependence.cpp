#include "portable/dependence.hpp"

#include "portable/estimate.hpp"
#include "source/lexer.hpp"

namespace kernlight::kit {

namespace {

/// Whether it is a coordinate, plus an offset with known bounds.
bool is_coordinate(const Estimate& number)
{
    return number.follows_axis() && number.high < Estimate::infinity &&
           number.dependence.any() == 1U << static_cast<unsigned>(number.base);
}

/// Of `place < limit`, or of `place == limit`.
Dependence dependence_of_test(const Estimate& place, const Estimate& limit, bool is_equality)
{
    Dependence test = (place.dependence | limit.dependence).mixed();
    if (place.dependence.axes() == 0 || limit.dependence.axes() != 0)
        return test;
    if (is_coordinate(place) && limit.is_uniform()) {
        const double first_above = limit.high - place.low;
        if (!is_equality && first_above > short_side && !limit.dependence.may_be_one)
            test.if_true = passing_inner;
        if (is_equality || first_above <= widest_edge)
            test.if_false = passing_inner;
    } else if (place.dependence.tells_neighbours == 0) {
        test.if_false = passing_scattered;
        if (!is_equality && limit.high > 1)
            test.if_true = passing_scattered;
    }
    return test;
}

Dependence dependence_of_comparison(std::string_view word, const Estimate& a, const Estimate& b)
{
    const bool is_swapped = a.dependence.axes() == 0;
    const Dependence test =
        dependence_of_test(is_swapped ? b : a, is_swapped ? a : b, is_one_of(word, "== !="));
    return word == "!=" || word[0] == (is_swapped ? '<' : '>') ? test.negated() : test;
}

bool may_be_own_after(std::string_view word, const Estimate& a, const Estimate& b, const Estimate& result,
                      bool are_integers)
{
    if (is_coordinate(result))
        return !are_integers || (result.low == 0 && result.high == 0) || result.low < -widest_edge ||
               result.high > widest_edge;
    if (is_one_of(word, "+ - %") && b.is_uniform())
        return a.dependence.may_be_own;
    if (word == "+" && a.is_uniform())
        return b.dependence.may_be_own;
    const bool mirrors = word == "-" && a.is_uniform() && is_coordinate(b);
    return !mirrors;
}

} // namespace

Dependence Dependence::on(Passing passing)
{
    const auto along = static_cast<Axes>(passing & every_axis);
    return {along, along, passing, passing};
}

Dependence Dependence::negated() const
{
    Dependence result = *this;
    result.if_true = if_false;
    result.if_false = if_true;
    return result;
}

Dependence Dependence::mixed() const
{
    Dependence result = *this | negated();
    result.may_be_own = axes() != 0;
    return result;
}

Dependence Dependence::operator|(const Dependence& other) const
{
    Dependence result = *this;
    result.tells_neighbours |= other.tells_neighbours;
    result.tells_distant |= other.tells_distant;
    result.if_true |= other.if_true;
    result.if_false |= other.if_false;
    result.may_be_own = may_be_own || other.may_be_own;
    result.counts = counts || other.counts;
    result.may_be_one = may_be_one || other.may_be_one;
    return result;
}

Dependence dependence_of(std::string_view word, const Estimate& a, const Estimate& b, const Estimate& result,
                         bool are_integers)
{
    if (word == "&&" || word == "||")
        return a.dependence | b.dependence;
    if (is_one_of(word, "== != < > <= >="))
        return dependence_of_comparison(word, a, b);
    Dependence found = (a.dependence | b.dependence).mixed();
    found.may_be_own = found.may_be_own && may_be_own_after(word, a, b, result, are_integers);
    if (are_integers && is_coordinate(a) && a.low == 0 && a.high == 0 && b.is_uniform()) {
        if ((word == "/" && b.high > 1) || (word == ">>" && b.high > 0))
            found.tells_neighbours = 0;
        if ((word == "%" && b.high <= short_side) || (word == "&" && b.low >= 0 && b.high < short_side))
            found.tells_distant = 0;
    }
    return found;
}

Dependence dependence_of_call(std::string_view function, Dependence arguments)
{
    // A distance in the plane is the same all round a ring.
    if (is_one_of(function, "hypot hypotf sqrt sqrtf length") &&
        (arguments.tells_neighbours & x_and_y) == x_and_y)
        arguments.tells_neighbours &= static_cast<Axes>(~x_and_y);
    return arguments;
}

Dependence dependence_of_inside(std::span<const Estimate, 3> place, bool is_any_size)
{
    Dependence all;
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
        Estimate side{Estimate::Base::constant};
        side.dependence.may_be_one = is_any_size || axis == 2; // One plane may serve a stack.
        all = all | dependence_of_test(place[axis], side, false);
    }
    return all;
}

} // namespace kernlight::kit
