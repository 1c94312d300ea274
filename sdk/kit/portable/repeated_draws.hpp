// Finds a random number that is plainly drawn again with the same seed, where its writer expects a new one.
#pragma once

#include "portable/declarations.hpp"

namespace kernlight::kit {

class DrawChecker {
public:
    explicit DrawChecker(const Source& source) : source_(source) {}

    /// Refuses a draw that repeats in a loop or after another. Each function comes after those that it calls.
    void check(const Declaration& function);

private:
    struct Draw {
        std::string_view function; ///< The library's.
        /// Arithmetic on variables. Empty if it is anything else, so that the next time may give another.
        Tokens seed;
        std::size_t at = 0; ///< Of the call, in the body that is checked.
    };
    struct Helper {
        std::vector<std::string_view> parameters;
        std::vector<Draw> draws{}; ///< With seeds in terms of those.
    };

    /// Those of the call at `at`, if one is there.
    std::vector<Draw> draws_at(TokenSpan body, std::size_t at) const;
    static bool repeats(const Draw& draw, std::span<const Draw> earlier, TokenSpan body);
    [[noreturn]] void refuse(const Token& call, const std::string& function) const;
    static Helper as_helper(const Declaration& function, std::vector<Draw> draws);

    const Source& source_;
    std::map<std::string_view, Helper> helpers_;
};

} // namespace kernlight::kit
