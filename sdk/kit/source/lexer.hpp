#pragma once

#include "source/source.hpp"

namespace kernlight::kit {

/// The preprocessing tokens of C or C++ text whose lines end in '\n'. Comments are dropped. Never fails.
Tokens lex(std::string_view text, std::uint16_t file, Syntax syntax = Syntax::c);

/// The index of the bracket that closes the one at `open`, or of the end if there is none.
std::size_t closing_bracket(TokenSpan tokens, std::size_t open);
/// The pieces between commas that are outside brackets; none for no tokens.
std::vector<TokenSpan> split_at_commas(TokenSpan tokens);

inline bool opens(const Token& token)
{
    return token == "(" || token == "[" || token == "{";
}

inline bool closes(const Token& token)
{
    return token == ")" || token == "]" || token == "}";
}

/// Whether `word` is one of the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

} // namespace kernlight::kit
