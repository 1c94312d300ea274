// How KernelReader reads types, variables and parameters.
#include "portable/kernel_reader.hpp"

#include <kernlight/support/numbers.hpp>

#include <algorithm>

namespace kernlight::kit {

bool KernelReader::names_type(std::string_view word) const
{
    return (is_type_word(word) || type_names_.contains(word)) && !variables_.find(word);
}

KernelReader::Kind KernelReader::kind_of(TokenSpan type)
{
    Kind kind = Kind::integer;
    for (const Token& word : type) {
        const LibraryType* known = find_type(word.text);
        // A narrow type wraps soon, and a vector has several values.
        const Type number = known && known->parts == 0 && known->bytes >= 4 ? known->number : Type::none;
        if (word == "unsigned" || number == Type::u32 || number == Type::u64)
            kind = Kind::natural;
        else if (traits(number).is_real)
            kind = Kind::real;
        else if (word == "Point" || word == "Image")
            kind = word == "Point" ? Kind::point : Kind::image;
        else if (number == Type::none &&
                 !is_one_of(word.text, "const static inline volatile signed any_size"))
            return Kind::other;
    }
    return kind;
}

TokenSpan KernelReader::take_type()
{
    const TokenSpan start = rest_;
    while (names_type(peek()))
        if (is_one_of(take().text, "struct enum") && take() == "{")
            throw CannotFollow();
    return start.first(start.size() - rest_.size());
}

KernelVariable& KernelReader::declarator(TokenSpan type)
{
    bool is_pointer = false;
    while (peek() == "*" || is_one_of(peek(), "const restrict __restrict__"))
        is_pointer = take() == "*" || is_pointer;
    const Token& name = take();
    const bool is_array = peek() == "[";
    while (peek() == "[")
        skip_brackets();
    if (!name.is_identifier())
        throw CannotFollow();
    KernelVariable& variable = variables_.declare(name, is_pointer || is_array ? Kind::other : kind_of(type));
    variable.decays = is_array && std::ranges::count(type, "const", &Token::text) == 0;
    variable.pointer.reset();
    variable.branch_depth = branches_.depth();
    if (is_pointer || std::ranges::count(type, "local", &Token::text) > 0)
        variables_.assign(variable, {});
    return variable;
}

KernelVariable& KernelReader::declaration(bool is_at_file_scope)
{
    const TokenSpan type = take_type();
    for (;;) {
        KernelVariable& variable = declarator(type);
        if (is_at_file_scope && peek(1) == "{" && accept("=")) {
            skip_brackets(); // A table may be long.
            variables_.assign(variable, Value::of({Base::constant}));
        } else if (accept("=")) {
            variables_.assign(variable, assignment().value);
        }
        if (!accept(",")) {
            expect(";");
            return variable;
        }
    }
}

void KernelReader::declare_kernel_parameter(TokenSpan words, std::size_t index, const Argument& argument)
{
    reading(
        words.first(static_cast<std::size_t>(std::ranges::find(words, "=", &Token::text) - words.begin())),
        [&] {
            const auto skip_attributes = [&] {
                while (accept("any_size") || (peek(1) == "(" && accept("range")))
                    if (peek() == "(")
                        skip_brackets();
            };
            skip_attributes();
            TokenSpan type = take_type();
            skip_attributes();
            if (names_type(peek()))
                type = take_type();
            if (std::ranges::count(words, "any_size", &Token::text) > 0)
                any_size_.insert(index);
            const bool is_pointer = peek() == "*";
            KernelVariable& variable = declarator(type);
            if (is_pointer)
                variable.pointer = index;
            const bool is_number = argument.kind == ArgumentKind::scalar;
            const double number = is_number ? support::number_of(argument) : Estimate::infinity;
            variables_.assign(variable, variable.kind == Kind::image
                                            ? Value{.image = index}
                                            : Value::of(Estimate::constant(number, number)));
        });
}

} // namespace kernlight::kit
