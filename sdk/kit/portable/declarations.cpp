#include "portable/declarations.hpp"

#include "source/lexer.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::kit {

using support::in_quotes;

namespace {

void check_brackets(const Source& source, TokenSpan tokens)
{
    constexpr std::size_t deepest = 128;
    std::vector<const Token*> open;
    for (const Token& token : tokens) {
        if (opens(token))
            open.push_back(&token);
        if (open.size() > deepest)
            source.fail(token, "brackets are nested more than 128 deep", Result::limit_exceeded);
        if (!closes(token))
            continue;
        if (open.empty())
            source.fail(token, "this " + in_quotes(token.text) + " closes nothing");
        if (!is_one_of(std::string(open.back()->text).append(token.text), "() [] {}")) {
            // A block is rarely what was left open in the middle of a file.
            if (*open.back() == "{")
                source.fail(token, "this " + in_quotes(token.text) + " closes nothing");
            break;
        }
        open.pop_back();
    }
    if (!open.empty())
        source.fail(*open.back(), "this " + in_quotes(open.back()->text) + " is never closed");
}

/// `head` ends with the parameter list, which opens at `open`.
Declaration function(const Source& source, TokenSpan tokens, TokenSpan head, std::size_t open)
{
    if (open < 2 || !head[open - 1].is_identifier())
        source.fail(head[0], "a function needs a type and a name; a kernel starts with 'kernel void'");
    Declaration result;
    result.kind = Declaration::Kind::function;
    result.tokens = tokens;
    result.specifiers = head.first(open - 1);
    result.name = head[open - 1];
    const TokenSpan list = head.subspan(open + 1, head.size() - open - 2);
    if (list.size() != 1 || list[0] != "void")
        result.parameters = split_at_commas(list);
    if (tokens.back() == "}")
        result.body = tokens.subspan(head.size());
    for (const Token& word : result.specifiers) {
        result.is_kernel = result.is_kernel || word == "kernel";
        if (word == "__global__" || word == "__kernel")
            source.fail(word, in_quotes(word.text) +
                                  " is CUDA or OpenCL C: a portable kernel starts with 'kernel void'");
    }
    return result;
}

Declaration type_or_constant(const Source& source, TokenSpan tokens, bool initialised)
{
    Declaration result;
    result.tokens = tokens;
    const bool bare_tag = is_one_of(tokens[0].text, "struct union enum") && tokens.size() == 3;
    if (tokens[0] == "typedef" || tokens.size() == 1 || bare_tag ||
        (!initialised && tokens[tokens.size() - 2] == "}"))
        return result;
    const auto end = std::find(tokens.begin(), tokens.end(), "=");
    if (std::none_of(tokens.begin(), end,
                     [](const Token& word) { return word == "const" || word == "constant"; }))
        source.fail(tokens[0], "a variable outside a function must be const: keep state in an image");
    result.kind = Declaration::Kind::constant;
    return result;
}

Declaration next_declaration(const Source& source, TokenSpan rest)
{
    bool initialised = false;
    std::size_t last_open = 0;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        const bool after_parameters = at > 0 && rest[at - 1] == ")" && !initialised && rest[0] != "typedef";
        if (after_parameters && (rest[at] == "{" || rest[at] == ";")) {
            const std::size_t last = rest[at] == "{" ? closing_bracket(rest, at) : at;
            return function(source, rest.first(last + 1), rest.first(at), last_open);
        }
        if (rest[at] == ";")
            return type_or_constant(source, rest.first(at + 1), initialised);
        if (rest[at] == "kernel" && at > 0 && (rest[at - 1] == "}" || initialised) && at + 1 < rest.size() &&
            rest[at + 1].is_identifier())
            source.fail(rest[at - 1], "a ';' is missing after this");
        initialised = initialised || rest[at] == "=";
        if (opens(rest[at]))
            at = closing_bracket(rest, last_open = at);
    }
    source.fail(rest.back(), "the file ends inside a declaration: a ';' or a body is missing");
}

} // namespace

std::vector<Declaration> split_declarations(const Source& source, TokenSpan tokens)
{
    check_brackets(source, tokens);
    std::vector<Declaration> declarations;
    for (; !tokens.empty(); tokens = tokens.subspan(declarations.back().tokens.size()))
        declarations.push_back(next_declaration(source, tokens));
    return declarations;
}

bool is_address_space(TokenSpan tokens, std::size_t at)
{
    return is_one_of(tokens[at].text, "local global constant") && at + 1 < tokens.size() &&
           tokens[at + 1].is_identifier();
}

} // namespace kernlight::kit
