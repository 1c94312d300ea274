#include "native/reflection.hpp"

#include "embedded/reflection_h.hpp"
#include "source/native_facts.hpp"
#include "source/struct_fields.hpp"

#include <algorithm>
#include <charconv>

namespace kernlight::cuda {

using Form = kit::NativeParameter::Form;

// The numbers in prelude/reflection.h.
static_assert(Form::scalar == Form{0} && Form::vector == Form{1} && Form::structure == Form{2} &&
              Form::pointer == Form{3});

// A template's unsigned argument is mangled as "Lj", its digits and "E".
std::vector<std::uint32_t> numbers_in(std::string_view symbol)
{
    std::vector<std::uint32_t> numbers;
    for (std::size_t at = symbol.find("Lj"); at != std::string_view::npos; at = symbol.find("Lj", at + 2))
        std::from_chars(symbol.data() + at + 2, symbol.data() + symbol.size(), numbers.emplace_back());
    return numbers;
}

std::string_view reflection_prelude()
{
    return embedded::reflection_h;
}

std::string signature_type(const std::string& address)
{
    return "decltype(knl_describe_parameters(" + address + "))";
}

std::string variable_type(const std::string& name)
{
    return "KnlNumbers<KnlType<decltype(&::" + name + ")>::type>";
}

std::string signature_expression(const std::string& type)
{
    return "&knl_signature<" + type + ">";
}

bool is_about_reflection(const kit::Diagnostic& error)
{
    return error.text.find("\"describe_parameters\"") != std::string::npos ||
           error.text.find("name expression") != std::string::npos;
}

ParameterReader::ParameterReader(TokenSpan tokens, std::span<const Declaration> declarations)
    : tokens_(tokens), objects_{{"cudaTextureObject_t", Form::texture},
                                {"CUtexObject", Form::texture},
                                {"cudaSurfaceObject_t", Form::surface},
                                {"CUsurfObject", Form::surface}}
{
    for (const Declaration& declaration : declarations)
        if (declaration.shape.has("typedef using") && declaration.shape.body.empty())
            if (const auto form = object_in(declaration.tokens, nullptr))
                for (const std::string_view name : declaration.names)
                    objects_.emplace(name, *form);
}

std::optional<Form> ParameterReader::object_in(TokenSpan declarator, const Token* name) const
{
    for (std::size_t at = 0; at < declarator.size(); at = past_group(declarator, at))
        if (const auto found = objects_.find(declarator[at].text);
            found != objects_.end() && &declarator[at] != name)
            return found->second;
    return {};
}

std::vector<kit::NativeParameter> ParameterReader::read(const Declaration& kernel,
                                                        std::string_view symbol) const
{
    constexpr std::size_t numbers_each = 5;
    const std::vector<std::uint32_t> numbers = numbers_in(symbol);
    std::vector<TokenSpan> written = declarators(kernel.shape.parameters);
    if (!written.empty() && std::ranges::count(written.back(), "...", &Token::text) > 0)
        written.pop_back(); // A pack's elements have no names.
    std::vector<kit::NativeParameter> parameters;
    for (std::size_t index = 0; index < numbers.size() / numbers_each; ++index) {
        const auto own = std::span(numbers).subspan(index * numbers_each);
        const TokenSpan declarator = index < written.size() ? written[index] : TokenSpan{};
        const Token* name = declared_name(declarator, true);
        kit::NativeParameter parameter{.name = name ? std::string(name->text) : "arg" + std::to_string(index),
                                       .form = static_cast<Form>(own[1]),
                                       .type = static_cast<Type>(own[2]),
                                       .lanes = own[3],
                                       .size = own[0],
                                       .points_to_const = own[4] != 0};
        if (const auto form = object_in(declarator, name);
            form && parameter.form == Form::scalar && parameter.type == Type::u64) {
            parameter.form = *form;
            parameter.type = Type::none;
        }
        if (name && parameter.form == Form::pointer && !parameter.points_to_const)
            parameter.written = kit::is_written(kernel.shape.body, name->text);
        if (name && parameter.form == Form::pointer)
            parameter.only_index = kit::only_index(kernel.shape.body, name->text);
        if (name && name != declarator.data() && parameter.form == Form::structure)
            parameter.fields = kit::struct_fields(tokens_, name[-1].text, parameter.size);
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

} // namespace kernlight::cuda
