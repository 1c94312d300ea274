#include "portable/repeated_draws.hpp"

#include "source/lexer.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::kit {

namespace {

/// So that the time stays in proportion to the source.
constexpr std::size_t most_draws = 64;
constexpr std::size_t most_seed_tokens = 64;
constexpr std::size_t most_nested_loops = 4;

bool is_arithmetic(TokenSpan seed)
{
    for (std::size_t at = 0; at < seed.size(); ++at) {
        const Token& token = seed[at];
        const bool follows_value = at > 0 && (seed[at - 1].kind != TokenKind::punctuation);
        if (is_one_of(token.text, "[ -> ++ -- = += -= *= ^=") || (token == "(" && follows_value) ||
            (token == "*" && !follows_value))
            return false;
    }
    return !seed.empty() && seed.size() <= most_seed_tokens;
}

/// Whether `code` changes none of the seed's variables.
bool stays_the_same(TokenSpan seed, TokenSpan code)
{
    return !seed.empty() && std::ranges::none_of(seed, [&](const Token& token) {
        return token.is_identifier() && changes_of(code, token.text) > 0;
    });
}

/// A helper's seed, with a call's arguments in place of its parameters.
Tokens seed_with(TokenSpan seed, std::span<const std::string_view> parameters,
                 std::span<const TokenSpan> arguments)
{
    Tokens result;
    for (const Token& token : seed) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(parameters, token.text) - parameters.begin());
        if (index == parameters.size() || (!result.empty() && result.back() == ".")) {
            result.push_back(token);
            continue;
        }
        if (index >= arguments.size() || !is_arithmetic(arguments[index]))
            return {};
        const bool needs_brackets = seed.size() > 1 && arguments[index].size() > 1;
        if (needs_brackets)
            result.push_back({"("});
        result.insert(result.end(), arguments[index].begin(), arguments[index].end());
        if (needs_brackets)
            result.push_back({")"});
        if (result.size() > most_seed_tokens)
            return {};
    }
    return result;
}

bool has_one_of(TokenSpan tokens, std::string_view words)
{
    return std::ranges::any_of(tokens, [&](const Token& token) { return is_one_of(token.text, words); });
}

/// Whether nothing can change a parameter's value between two calls with one argument.
bool is_plain_value(TokenSpan parameter)
{
    const TokenSpan type = parameter.first(parameter.size() - 1);
    return std::ranges::all_of(type, [](const Token& word) { return is_type_word(word.text); }) &&
           (has_one_of(type, "const") || !has_one_of(type, "Image"));
}

/// The loop that starts at `at`, to the end of its body. Empty if none does, or if its end is not plain.
TokenSpan loop_at(TokenSpan body, std::size_t at)
{
    const bool is_do = body[at] == "do";
    if (!is_do && !(is_one_of(body[at].text, "for while") && body[at + 1] == "("))
        return {};
    std::size_t end = is_do ? at + 1 : closing_bracket(body, at + 1) + 1;
    if (end >= body.size() || body[end] == ";") // It may be the end of a `do`.
        return {};
    while (end < body.size() && body[end] != ";" && body[end] != "{")
        end = (opens(body[end]) ? closing_bracket(body, end) : end) + 1;
    if (end < body.size() && body[end] == "{")
        end = closing_bracket(body, end);
    if (is_do && end + 2 < body.size())
        end = closing_bracket(body, end + 2);
    return end + 1 < body.size() && body[end + 1] != "else" ? body.subspan(at, end + 1 - at) : TokenSpan();
}

/// The counter of a loop `for (int i = ...)`, if it takes the same values in each round of the loop around.
std::string_view restarting_counter(TokenSpan inner, TokenSpan outer)
{
    if (inner[0] != "for" || !is_type_word(inner[2].text) || inner[4] != "=")
        return {};
    const std::string_view counter = inner[3].text;
    const TokenSpan head = inner.first(closing_bracket(inner, 1) + 1);
    const bool varies = std::ranges::any_of(head.subspan(2), [&](const Token& token) {
        return opens(token) ||
               (token.is_identifier() && token != counter && changes_of(outer, token.text) > 0);
    });
    return varies || changes_of(outer, counter) > changes_of(head, counter) ? std::string_view() : counter;
}

/// Whether one of the `loops` around a draw, of which the outermost is first, goes round with the same seed.
bool is_repeated_by(std::span<const TokenSpan> loops, TokenSpan seed)
{
    if (loops.empty() || seed.empty())
        return false;
    if (stays_the_same(seed, loops.front()))
        return true;
    // A test could leave each seed to one round.
    const auto is_straight = [](TokenSpan loop) {
        return !has_one_of(loop, "if switch ? && || break continue return");
    };
    const TokenSpan inner = loops.back();
    if (loops.size() < 2 || !is_straight(inner))
        return false;
    const TokenSpan outer = loops[loops.size() - 2];
    const std::string_view counter = is_straight(outer) ? restarting_counter(inner, outer) : "";
    const auto starts_again = [&](const Token& token) {
        return token == counter || stays_the_same({&token, 1}, outer);
    };
    return stays_the_same(seed, inner) || (!counter.empty() && std::ranges::all_of(seed, starts_again));
}

} // namespace

std::vector<DrawChecker::Draw> DrawChecker::draws_at(TokenSpan body, std::size_t at) const
{
    if (!body[at].is_identifier() || body[at + 1] != "(")
        return {};
    const auto helper = helpers_.find(body[at].text);
    const LibraryFunction* function = find_function(body[at].text);
    if (helper != helpers_.end() ? helper->second.draws.empty()
                                 : !function || function->kind != LibraryFunction::Kind::random)
        return {};
    const auto arguments = split_at_commas(body.subspan(at + 2, closing_bracket(body, at + 1) - at - 2));
    if (helper == helpers_.end()) {
        const TokenSpan seed =
            !arguments.empty() && is_arithmetic(arguments.back()) ? arguments.back() : TokenSpan();
        return {{function->name, Tokens(seed.begin(), seed.end())}};
    }
    std::vector<Draw> draws = helper->second.draws;
    for (Draw& draw : draws)
        draw.seed = seed_with(draw.seed, helper->second.parameters, arguments);
    return draws;
}

DrawChecker::Helper DrawChecker::as_helper(const Declaration& function, std::vector<Draw> draws)
{
    Helper helper;
    if (function.parameters.size() > most_seed_tokens)
        return helper;
    Tokens whole_call{function.name};
    Tokens selectors; // The parameters that may choose between its draws.
    bool takes_values = true;
    const bool chooses = has_one_of(function.body, "if switch ? && || for while");
    for (const TokenSpan parameter : function.parameters) {
        if (parameter.size() < 2)
            continue;
        helper.parameters.push_back(parameter.back().text);
        whole_call.push_back(parameter.back());
        takes_values = takes_values && is_plain_value(parameter);
        if (chooses && !has_one_of(parameter, "float double Image Point"))
            selectors.push_back(parameter.back());
    }
    for (Draw& draw : draws) {
        if (!stays_the_same(draw.seed, function.body)) {
            // However the seed is computed, the same arguments give the same one.
            draw.seed = takes_values ? whole_call : Tokens();
            continue;
        }
        for (const Token& selector : selectors)
            if (!has_one_of(draw.seed, selector.text))
                draw.seed.insert(draw.seed.end(), {Token{","}, selector});
    }
    helper.draws = std::move(draws);
    return helper;
}

bool DrawChecker::repeats(const Draw& draw, std::span<const Draw> earlier, TokenSpan body)
{
    const auto last = std::find_if(earlier.rbegin(), earlier.rend(), [&](const Draw& other) {
        return other.function == draw.function &&
               std::ranges::equal(draw.seed, other.seed, {}, &Token::text, &Token::text);
    });
    return last != earlier.rend() &&
           stays_the_same(draw.seed, body.subspan(last->at, draw.at + 1 - last->at));
}

void DrawChecker::refuse(const Token& call, const std::string& function) const
{
    const std::string subject =
        call == function ? function : support::in_quotes(call.text) + " calls " + function + ", which";
    source_.fail(
        call, subject + " gives the same number again for the same seed: give each draw a seed of its "
                        "own, such as 2 * seed and 2 * seed + 1, or seed * 1000 + i in a loop. If one number "
                        "is meant, as for a fixed pattern, draw it once, outside the loop or the helper");
}

void DrawChecker::check(const Declaration& function)
{
    const TokenSpan body = function.body;
    std::vector<Draw> draws;
    std::size_t first_in_a_row = 0;
    std::vector<TokenSpan> loops;
    for (std::size_t at = 1; at + 2 < body.size() && draws.size() < most_draws; ++at) {
        while (!loops.empty() && &body[at] > &loops.back().back())
            loops.pop_back();
        if (const TokenSpan loop = loops.size() < most_nested_loops ? loop_at(body, at) : TokenSpan();
            !loop.empty())
            loops.push_back(loop);
        // Past one of these, only one of two draws may happen.
        if (is_one_of(body[at].text, "if else case default : } return break continue"))
            first_in_a_row = draws.size();
        std::vector<Draw> drawn = draws_at(body, at);
        for (Draw& draw : drawn) {
            draw.at = at;
            if (is_repeated_by(loops, draw.seed) ||
                repeats(draw, std::span(draws).subspan(first_in_a_row), body))
                refuse(body[at], std::string(draw.function));
        }
        draws.insert(draws.end(), drawn.begin(), drawn.end());
    }
    draws.resize(std::min(draws.size(), most_draws));
    helpers_[function.name.text] = as_helper(function, std::move(draws));
}

} // namespace kernlight::kit
