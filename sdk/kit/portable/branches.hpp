// The tests around the statement that KernelReader has come to, and so which pixels run it.
#pragma once

#include "portable/dependence.hpp"

#include <vector>

namespace kernlight::kit {

/// Who comes to a statement.
struct Arrival {
    Passing passing = 0;
    std::vector<int> arms{}; ///< A number for each arm of an `if` or its like around it, from the outermost.

    /// False if the two lie in different arms, of which a launch may take only one.
    bool goes_with(const Arrival& other) const;
};

class Branches {
public:
    enum class Kind : std::uint8_t {
        arm,
        part, ///< A loop's body, or what follows && or ||.
        call,
    };

    /// Calls `read` for code that runs where `test` is true.
    template <class Read>
    void under(Kind kind, const Dependence& test, const Read& read)
    {
        open_.push_back({test, kind == Kind::arm ? ++arms_ : 0});
        read();
        close(kind);
    }
    /// At a `case`.
    void start_arm() { open_.back().arm = ++arms_; }
    /// At a `return`, or else at a `break` or a `continue`.
    void leave(bool returns);

    Arrival arrival() const;
    std::size_t depth() const { return open_.size(); }
    /// What an assignment here adds to a variable that was declared at that depth.
    Dependence steering(std::size_t depth) const;

    void start_reading();
    /// Whether this reading has learnt something that bears on earlier statements.
    bool have_changed() const { return have_changed_; }

private:
    struct Open {
        Dependence test{};
        int arm = 0;
        int arm_after_return = 0; ///< What follows `if (...) return;` is like its `else`.
        Passing staying = 0;      ///< The pixels that have not left by now.
        bool is_left = false;
        bool returns = false;
    };

    void close(Kind kind);
    Passing tests_from(std::size_t depth) const;

    std::vector<Open> open_;
    int arms_ = 0;
    Passing loop_exits_ = 0; ///< The tests around each `break` and `continue` of the kernel.
    bool have_changed_ = false;
};

} // namespace kernlight::kit
