#include "source/macros.hpp"

#include "source/lexer.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::kit {

using support::in_quotes;

void Macros::define(TokenSpan line)
{
    Macro macro;
    std::size_t body = 1;
    if (line.size() > 1 && line[1] == "(" && !line[1].after_space) {
        const std::size_t close = closing_bracket(line, 1);
        if (close == line.size())
            source_.fail(line[0], "the macro's parameters lack a ')'");
        for (const TokenSpan parameter : split_at_commas(line.subspan(2, close - 2))) {
            const bool named = !parameter.empty() && parameter[0].is_identifier();
            const bool dots = !parameter.empty() && parameter.back() == "...";
            if (macro.variadic || parameter.empty() || parameter.size() != std::size_t{named} + dots)
                source_.fail(line[0], "a macro's parameters are names between commas");
            macro.variadic = dots;
            macro.parameters.push_back(named ? parameter[0].text : "__VA_ARGS__");
        }
        macro.takes_arguments = true;
        body = close + 1;
    }
    macro.body.assign(line.begin() + static_cast<std::ptrdiff_t>(body), line.end());
    macros_[line[0].text] = std::move(macro);
}

// The input waits on a stack, where an expansion replaces its use and is read again. A mark below the
// expansion says when its macro may be used again.
void Macros::expand(TokenSpan input, Tokens& output, int depth)
{
    Tokens stack(input.rbegin(), input.rend());
    for (drop_macro_ends(stack); !stack.empty(); drop_macro_ends(stack)) {
        Token token = stack.back();
        stack.pop_back();
        const auto found =
            token.is_identifier() && !token.never_expand ? macros_.find(token.text) : macros_.end();
        if (found == macros_.end()) {
            output.push_back(token == "__LINE__"
                                 ? source_.make_token(std::to_string(token.line), TokenKind::number, token)
                                 : token);
            continue;
        }
        Macro& macro = found->second;
        token.never_expand = macro.expanding;
        if (macro.takes_arguments)
            drop_macro_ends(stack);
        if (token.never_expand || (macro.takes_arguments && (stack.empty() || stack.back() != "("))) {
            output.push_back(token);
            continue;
        }
        const Tokens replacement = substitute(
            token, macro, macro.takes_arguments ? take_arguments(token, macro, stack) : std::vector<Tokens>{},
            depth);
        macro.expanding = true;
        token.kind = TokenKind::macro_end;
        stack.push_back(token);
        stack.insert(stack.end(), replacement.rbegin(), replacement.rend());
    }
}

void Macros::drop_macro_ends(Tokens& stack)
{
    for (; !stack.empty() && stack.back().kind == TokenKind::macro_end; stack.pop_back())
        macros_.at(stack.back().text).expanding = false;
}

std::vector<Tokens> Macros::take_arguments(const Token& name, const Macro& macro, Tokens& stack)
{
    std::vector<Tokens> arguments(1);
    stack.pop_back();
    for (int depth = 1;;) {
        drop_macro_ends(stack);
        if (stack.empty())
            source_.fail(name, "the arguments of the macro " + in_quotes(name.text) + " lack a ')'");
        const Token token = stack.back();
        stack.pop_back();
        spend(1, name);
        depth += int{token == "("} - int{token == ")"};
        if (depth == 0)
            break;
        if (token == "," && depth == 1 && !(macro.variadic && arguments.size() == macro.parameters.size()))
            arguments.emplace_back();
        else
            arguments.back().push_back(token);
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty())
        arguments.clear();
    if (macro.variadic && arguments.size() + 1 == macro.parameters.size())
        arguments.emplace_back();
    if (arguments.size() != macro.parameters.size())
        source_.fail(name, "the macro " + in_quotes(name.text) + " takes " +
                               std::to_string(macro.parameters.size()) + " arguments, but " +
                               std::to_string(arguments.size()) + " were given");
    return arguments;
}

Tokens Macros::substitute(const Token& name, const Macro& macro, const std::vector<Tokens>& arguments,
                          int depth)
{
    constexpr int deepest = 64;
    if (depth > deepest)
        source_.fail(name, "macros are nested more than 64 deep", Result::limit_exceeded);
    const Tokens& body = macro.body;
    const auto argument_at = [&](std::size_t at) -> const Tokens* {
        const auto found =
            at < body.size() ? std::ranges::find(macro.parameters, body[at].text) : macro.parameters.end();
        return found == macro.parameters.end() ? nullptr : &arguments[found - macro.parameters.begin()];
    };

    Tokens result;
    bool has_left = false; // Whether a `##` has something on its left.
    for (std::size_t at = 0; at < body.size(); ++at) {
        if (body[at] == "##")
            continue;
        const bool after_paste = at > 0 && body[at - 1] == "##";
        const Tokens* argument = argument_at(at);
        Tokens part;
        if (body[at] == "#" && argument_at(at + 1))
            part = {stringised(*argument_at(++at), name)};
        else if (!argument)
            part = {body[at]};
        else if (after_paste || (at + 1 < body.size() && body[at + 1] == "##"))
            part = *argument;
        else
            expand(*argument, part, depth + 1);
        spend(part.size() + 1, name);
        for (Token& token : part) {
            token.file = name.file;
            token.line = name.line;
        }

        const bool pastes = after_paste && has_left;
        has_left = pastes || !part.empty();
        if (pastes && result.back() == "," && macro.variadic) {
            if (part.empty()) { // `, ## __VA_ARGS__` drops its comma.
                result.pop_back();
                has_left = false;
            }
        } else if (pastes && !part.empty()) {
            part.front() = pasted(result.back(), part.front());
            result.pop_back();
        }
        result.insert(result.end(), part.begin(), part.end());
    }
    return result;
}

Token Macros::stringised(const Tokens& argument, const Token& place)
{
    std::string text = "\"";
    for (const Token& token : argument) {
        text += token.after_space && text.size() > 1 ? " " : "";
        for (const char c : token.text)
            text.append(c == '"' || c == '\\' ? 1 : 0, '\\').append(1, c);
    }
    spend(text.size(), place);
    return source_.make_token(text + '"', TokenKind::quoted, place);
}

Token Macros::pasted(const Token& left, const Token& right)
{
    std::string text = std::string(left.text).append(right.text);
    spend(text.size(), left);
    const Tokens tokens = lex(text, 0, source_.syntax());
    if (tokens.size() != 1)
        source_.fail(left, "'##' makes " + in_quotes(text) + ", which is not one token");
    Token token = source_.make_token(std::move(text), tokens[0].kind, left);
    token.never_expand = false;
    return token;
}

void Macros::spend(std::size_t tokens, const Token& place)
{
    spent_ += tokens;
    if (spent_ > max_source_bytes)
        source_.fail(place, "macros expand past the limit of 4 million tokens", Result::limit_exceeded);
}

} // namespace kernlight::kit
