// Whether a stack can go through a recipe in slabs of a few slices, with the result that the whole would
// give.
#pragma once

#include "recipe.hpp"

#include <set>

namespace kernlight::cli {

/// How the slabs' parts of an output make the whole.
enum class Join {
    slices, ///< One after another: an image's slices, or a table's rows for each slice.
    last,   ///< The last is the whole.
    rows,   ///< Each slice gave a row of one plane.
    greatest,
    least,
    sum, ///< Of doubles, which for a histogram are its counts.
    mean,
    statistics,
};

struct Slabs {
    std::string obstacle;     ///< Why the stack must stay whole, and any cure; empty if it need not.
    std::int64_t overlap = 0; ///< Slices that a slab needs on each side, and whose results are dropped.
    std::int64_t group = 1;   ///< Slices that give one of the result.
    bool adds_up = false;     ///< It is a projection, whose slabs must give sums in r64f.
    std::map<std::string, Join> joins; ///< By the names of images and tables.
};

/// `stacks` names the inputs that are cut. The others are one plane, which serves every slice.
Slabs slabs_for(const Recipe& recipe, std::set<std::string> stacks, bool has_colour);

} // namespace kernlight::cli
