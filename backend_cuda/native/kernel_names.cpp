#include "native/kernel_names.hpp"

#include "source/lexer.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <map>

namespace kernlight::cuda {

using namespace support;

namespace {

std::string qualified_name(const Declaration& kernel)
{
    const Token* first = kernel.shape.function;
    while (first - kernel.shape.tokens.data() >= 2 && first[-1] == "::" && first[-2] != "void")
        first -= 2;
    return kernel.scope + joined(TokenSpan(first, kernel.shape.function + 1), &Token::text, "");
}

std::string parameter_type(TokenSpan declarator)
{
    const Token* name = declared_name(declarator, true);
    Tokens type;
    for (const Token& token : declarator)
        if (&token != name) {
            type.push_back(token);
            type.back().after_space = token.is_identifier();
        }
    return kit::spelled(type);
}

bool may_be_in_arguments(const Token& token)
{
    const bool character = token.kind == kit::TokenKind::quoted && token.text[0] == '\'';
    return token.is_identifier() || token.kind == kit::TokenKind::number || character ||
           kit::is_one_of(token.text, "< > >> :: , * & + -");
}

bool are_template_arguments(TokenSpan tokens)
{
    const auto count = [&](std::string_view sign) { return std::ranges::count(tokens, sign, &Token::text); };
    return !tokens.empty() && std::ranges::all_of(tokens, may_be_in_arguments) &&
           past_group(tokens, 0) == tokens.size() && count("<") == count(">") + 2 * count(">>");
}

} // namespace

std::vector<SourceKernel> find_kernels(kit::Source& source, std::span<Declaration> declarations)
{
    std::vector<Declaration*> definitions;
    std::map<std::string, int> overloads;
    for (Declaration& declaration : declarations) {
        const Shape& shape = declaration.shape;
        if (declaration.role != Declaration::Role::kernel || shape.body.empty() || shape.is_specialisation)
            continue;
        // Templates of one name are told apart by NVRTC, from their arguments.
        if (++overloads[qualified_name(declaration) + (shape.is_template ? "<>" : "")] == 1 ||
            !shape.is_template)
            definitions.push_back(&declaration);
    }
    std::vector<SourceKernel> kernels;
    for (Declaration* definition : definitions) {
        const Shape& shape = definition->shape;
        const std::string name = qualified_name(*definition);
        SourceKernel kernel{name + (shape.is_template ? "<>" : ""), "::" + name, definition};
        if (!shape.is_template && overloads[name] > 1) {
            const std::string suffix = "_overload_" + std::to_string(kernels.size());
            Token& word = definition->tokens[shape.function - shape.tokens.data()];
            word = source.make_token(std::string(word.text) + suffix, word.kind, word);
            kernel.expression += suffix;
            kernel.name += "(" + joined(declarators(shape.parameters), parameter_type) + ")";
        }
        kernels.push_back(std::move(kernel));
    }
    return kernels;
}

Instance find_instance(std::span<const SourceKernel> kernels, const std::string& name)
{
    constexpr std::size_t longest_name = 1024;
    if (name.size() > longest_name)
        throw Error(Result::limit_exceeded, "a kernel's name is past the limit of 1,024 bytes");
    const auto miss = [&](const std::string& cause) {
        return Error(Result::not_found, cause + "; the kernels are " + joined(kernels, &SourceKernel::name));
    };
    const Tokens tokens = kit::lex(name, 0, kit::Syntax::cpp);
    const auto open = std::ranges::find(tokens, "<", &Token::text);
    const std::string wanted = joined(TokenSpan(tokens.begin(), open), &Token::text, "");

    std::vector<const SourceKernel*> found;
    for (const SourceKernel& kernel : kernels) {
        if (!kernel.definition->shape.is_template)
            continue;
        if (kernel.expression == wanted || kernel.expression == "::" + wanted) {
            found = {&kernel};
            break;
        }
        if (kernel.expression.ends_with("::" + wanted))
            found.push_back(&kernel);
    }
    if (found.empty())
        throw miss("there is no kernel " + in_quotes(name));
    if (found.size() > 1)
        throw miss(in_quotes(name) + " is in several namespaces: name the one you mean");
    if (!are_template_arguments({open, tokens.end()}))
        throw miss(in_quotes(name) + " needs a template's arguments, which are types and literals, as in " +
                   in_quotes(wanted + "<float, 4>"));
    return {found[0], {open, tokens.end()}};
}

} // namespace kernlight::cuda
