#include "portable/branches.hpp"

#include <algorithm>

namespace kernlight::kit {

bool Arrival::goes_with(const Arrival& other) const
{
    const auto [own, others] = std::ranges::mismatch(arms, other.arms);
    return own == arms.end() || others == other.arms.end();
}

void Branches::start_reading()
{
    open_.assign(1, Open{});
    arms_ = 0;
    have_changed_ = false;
}

void Branches::leave(bool returns)
{
    open_.back().is_left = true;
    open_.back().returns = open_.back().returns || returns;
    if (!returns && (tests_from(0) & ~loop_exits_) != 0) {
        loop_exits_ |= tests_from(0);
        have_changed_ = true;
    }
}

void Branches::close(Kind kind)
{
    const Open inner = open_.back();
    open_.pop_back();
    if (!inner.is_left || kind == Kind::call)
        return;
    Open& outer = open_.back();
    outer.is_left = true;
    outer.staying |= inner.staying;
    outer.staying |= inner.test.if_false;
    if (inner.returns) {
        outer.returns = true;
        outer.arm_after_return = ++arms_;
    }
}

Arrival Branches::arrival() const
{
    Arrival found;
    for (const Open& open : open_) {
        found.passing |= open.test.if_true;
        found.passing |= open.staying;
        for (const int arm : {open.arm, open.arm_after_return})
            if (arm != 0)
                found.arms.push_back(arm);
    }
    return found;
}

Passing Branches::tests_from(std::size_t depth) const
{
    Passing tests = 0;
    for (; depth < open_.size(); ++depth)
        tests |= open_[depth].test.any();
    return tests;
}

Dependence Branches::steering(std::size_t depth) const
{
    return Dependence::on(tests_from(depth) | loop_exits_);
}

} // namespace kernlight::kit
