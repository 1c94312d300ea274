#include "portable/rewriter.hpp"

#include "source/constant.hpp"
#include "source/lexer.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::kit {

namespace {

constexpr std::string_view keywords =
    "bool break case char const continue default do double else enum false float float4 for goto if int "
    "return "
    "short signed sizeof struct switch true typedef union unsigned void volatile while Image Point";
constexpr std::string_view members = "x y z w width height depth channels";
constexpr std::string_view dropped = "inline register restrict __restrict__ auto";
constexpr std::string_view library_types =
    "uchar ushort uint ulong size_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";
constexpr std::string_view library_functions =
    "here at extent inside load load4 load_int load_long load_double store store4 store_int store_long "
    "store_double sample sample4 make_float4 local_id group_id barrier atomic_add atomic_min atomic_max "
    "atomic_and atomic_or atomic_exchange atomic_compare_exchange abs min max clamp fma mix dot isnan isinf "
    "isfinite";
constexpr std::string_view unary_maths =
    "sqrt rsqrt cbrt exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh "
    "asinh "
    "acosh atanh erf erfc tgamma lgamma floor ceil trunc round rint fabs";
constexpr std::string_view binary_maths = "pow atan2 hypot fmod fmin fmax copysign";

/// The line that defines a maths function, or nothing if the name is none.
std::string maths_definition(std::string_view name)
{
    for (const std::string_view stem : {name, name.substr(0, name.size() - (name.ends_with('f') ? 1 : 0))}) {
        if (is_one_of(stem, unary_maths))
            return "KNL_UNARY(" + std::string(stem) + ")\n";
        if (is_one_of(stem, binary_maths))
            return "KNL_BINARY(" + std::string(stem) + ")\n";
    }
    return {};
}

} // namespace

std::string user_name(std::string_view name)
{
    const bool kept = is_one_of(name, members) || name.starts_with("knl_");
    return (kept ? "" : "knl_u_") + std::string(name);
}

Rewriter::Rewriter(Source& source, const std::map<std::string_view, Usage>& functions, bool has_doubles)
    : source_(source), functions_(functions), has_doubles_(has_doubles)
{
}

Tokens Rewriter::rewrite(TokenSpan tokens)
{
    Tokens output;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.is_identifier())
            rewrite_word(tokens, at, output);
        else if (token.kind == TokenKind::number)
            output.push_back(source_.make_token(number(token), token.kind, token));
        else
            output.push_back(token);
    }
    return output;
}

Tokens Rewriter::rewrite(const Declaration& declaration)
{
    if (declaration.kind == Declaration::Kind::type)
        return rewrite(declaration.tokens);
    Tokens output;
    const auto add = [&](const std::string& text, const Token& place) {
        output.push_back(source_.make_token(text, TokenKind::identifier, place));
    };
    const auto add_rewritten = [&](TokenSpan tokens) {
        const Tokens more = rewrite(tokens);
        output.insert(output.end(), more.begin(), more.end());
    };
    const auto without_storage = [](TokenSpan tokens) {
        while (tokens.size() > 1 && is_one_of(tokens[0].text, "static extern inline constant"))
            tokens = tokens.subspan(1);
        return tokens;
    };

    if (declaration.kind == Declaration::Kind::constant) {
        const bool says_const = std::count(declaration.tokens.begin(), declaration.tokens.end(), "const") > 0;
        add(says_const ? "KNL_TABLE" : "KNL_TABLE const", declaration.tokens[0]);
        add_rewritten(without_storage(declaration.tokens));
        return output;
    }
    add("KNL_FUNCTION", declaration.tokens[0]);
    add_rewritten(without_storage(declaration.specifiers));
    add(user_name(declaration.name.text) + "(KnlContext knl_context", declaration.name);
    for (const TokenSpan parameter : declaration.parameters) {
        add(",", output.back());
        add_rewritten(parameter);
    }
    add(declaration.body.empty() ? ");" : ")", output.back());
    add_rewritten(declaration.body);
    return output;
}

void Rewriter::rewrite_word(TokenSpan tokens, std::size_t& at, Tokens& output)
{
    const Token& token = tokens[at];
    const std::string word(token.text);
    const auto next_is = [&](std::size_t ahead, std::string_view text) {
        return at + ahead < tokens.size() && tokens[at + ahead] == text;
    };
    const auto emit = [&](std::string text) {
        output.push_back(source_.make_token(std::move(text), token.kind, token));
    };
    const bool called = next_is(1, "(");

    if (word == "double" || word == "load_double" || word == "store_double")
        require_doubles(token);
    if (word == "static" && !next_is(1, "const") && !next_is(2, "const") &&
        !(at > 0 && tokens[at - 1] == "const"))
        source_.fail(token, "a static variable must be const: keep state in an image");

    if (is_one_of(word, keywords)) {
        output.push_back(token);
    } else if (word == "static" || is_one_of(word, dropped)) {
        return;
    } else if (word == "long") {
        at += next_is(1, "long") ? 1 : 0;
        if (!next_is(1, "double"))
            emit("KNL_LONG");
    } else if (is_address_space(tokens, at)) {
        // On CUDA only a variable in local memory is marked, and a pointer into it is not.
        std::size_t end = at;
        while (end < tokens.size() && tokens[end].is_identifier())
            ++end;
        const bool pointer = next_is(end - at, "*");
        emit(word == "local"    ? (pointer ? "KNL_LOCAL" : "KNL_LOCAL_VARIABLE")
             : word == "global" ? "KNL_GLOBAL"
                                : "KNL_CONSTANT");
        // That has a const of its own, and C++ refuses two.
        if (word == "constant" && next_is(1, "const"))
            ++at;
        else if (word == "constant" && output.size() > 1 && output[output.size() - 2] == "const")
            output.erase(output.end() - 2);
    } else if (called && functions_.contains(word)) {
        emit(user_name(word) + (next_is(2, ")") ? "(knl_context" : "(knl_context,"));
        ++at;
    } else if (is_one_of(word, library_types) || (called && is_one_of(word, library_functions))) {
        emit("knl_" + word);
    } else if (std::string definition = called ? maths_definition(word) : ""; !definition.empty()) {
        maths_.insert(std::move(definition));
        emit("knl_" + word);
    } else {
        emit(user_name(word));
    }
}

std::string Rewriter::number(const Token& token) const
{
    const Literal literal = split_literal(token.text);
    const std::string digits(literal.digits);
    const bool is_long = literal.suffix.find_first_of("lL") != std::string_view::npos;
    if (literal.is_real && is_long)
        require_doubles(token);
    if (literal.is_real)
        return is_long ? digits : digits + "f";
    const bool is_unsigned = literal.suffix.find_first_of("uU") != std::string_view::npos;
    return !is_long ? std::string(token.text)
                    : (is_unsigned ? "((knl_ulong)" : "((knl_long)") + digits + (is_unsigned ? "u)" : ")");
}

void Rewriter::require_doubles(const Token& place) const
{
    if (!has_doubles_)
        source_.fail(place, "this device cannot compute with double", Result::not_supported);
}

std::string Rewriter::maths_definitions() const
{
    return support::joined(maths_, {}, "");
}

} // namespace kernlight::kit
