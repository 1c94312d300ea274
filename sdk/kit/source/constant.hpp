// Constant expressions: conditions of directives, and defaults, ranges and sizes in signatures.
#pragma once

#include "source/source.hpp"

namespace kernlight::kit {

struct Constant {
    bool is_real = false;
    std::int64_t integer = 0;
    double real = 0;

    double number() const { return is_real ? real : static_cast<double>(integer); }
};

/// Evaluates tokens whose macros have been expanded. `place` is blamed if there are none.
Constant evaluate(const Source& source, TokenSpan tokens, const Token& place);

/// A number token, taken apart.
struct Literal {
    std::string_view digits;
    std::string_view suffix;
    bool is_real = false;
};
Literal split_literal(std::string_view text);

} // namespace kernlight::kit
