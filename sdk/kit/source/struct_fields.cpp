#include "source/struct_fields.hpp"

#include "source/lexer.hpp"

#include <kernlight/support/struct_layout.hpp>

#include <algorithm>
#include <charconv>

namespace kernlight::kit {

namespace {

/// Of words such as `unsigned short`. None for any that is no plain number's.
Type field_type(TokenSpan words)
{
    constexpr std::array<std::pair<std::string_view, Type>, 10> names{{{"char int8_t", Type::i8},
                                                                       {"uchar uint8_t bool", Type::u8},
                                                                       {"short int16_t", Type::i16},
                                                                       {"ushort uint16_t", Type::u16},
                                                                       {"int32_t", Type::i32},
                                                                       {"uint uint32_t", Type::u32},
                                                                       {"long int64_t", Type::i64},
                                                                       {"ulong uint64_t size_t", Type::u64},
                                                                       {"float", Type::f32},
                                                                       {"double", Type::f64}}};
    Type type = words.empty() ? Type::none : Type::i32;
    for (const Token& word : words) {
        const auto* known =
            std::ranges::find_if(names, [&](const auto& entry) { return is_one_of(word.text, entry.first); });
        if (known != names.end())
            type = known->second;
        else if (!is_one_of(word.text, "int signed unsigned const"))
            return Type::none;
    }
    // Each unsigned type follows its signed one.
    const bool is_unsigned = std::ranges::count(words, "unsigned", &Token::text) > 0;
    return static_cast<Type>(static_cast<std::uint32_t>(type) + (is_unsigned ? 1 : 0));
}

/// Adds the numbers of a declaration such as `float gain, weights[3]`. False if it is of another form.
bool add_fields(TokenSpan declaration, std::size_t most, std::vector<Type>& fields)
{
    Type type = Type::none;
    for (TokenSpan part : split_at_commas(declaration)) {
        std::size_t count = 1;
        if (part.size() > 3 && part.back() == "]" && part[part.size() - 3] == "[") {
            const std::string_view digits = part[part.size() - 2].text;
            const char* const end = std::to_address(digits.end());
            if (std::from_chars(std::to_address(digits.begin()), end, count).ptr != end)
                return false;
            part = part.first(part.size() - 3);
        }
        if (part.empty() || !part.back().is_identifier())
            return false;
        if (part.size() > 1)
            type = field_type(part.first(part.size() - 1));
        if (type == Type::none || count > most - fields.size())
            return false;
        fields.insert(fields.end(), count, type);
    }
    return true;
}

/// What stands between the braces of each `struct NAME {}` and `typedef struct {} NAME`.
std::vector<TokenSpan> struct_bodies(TokenSpan tokens, std::string_view name)
{
    std::vector<TokenSpan> bodies;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        const std::size_t open = tokens[at + 1] == "{" ? at + 1 : at + 2;
        if (tokens[at] != "struct" || tokens[open] != "{")
            continue;
        const std::size_t close = closing_bracket(tokens, open);
        const bool is_typedef = at > 0 && tokens[at - 1] == "typedef";
        if (close + 1 < tokens.size() &&
            (tokens[at + 1] == name || (is_typedef && tokens[close + 1] == name)))
            bodies.push_back(tokens.subspan(open + 1, close - open - 1));
        at = close;
    }
    return bodies;
}

} // namespace

std::vector<Type> struct_fields(TokenSpan tokens, std::string_view name, std::uint32_t bytes)
{
    const std::vector<TokenSpan> bodies = struct_bodies(tokens, name);
    if (bodies.size() != 1)
        return {};
    std::vector<Type> fields;
    for (TokenSpan rest = bodies[0]; !rest.empty();) {
        const auto end = std::ranges::find(rest, ";", &Token::text);
        if (end == rest.end() || !add_fields({rest.begin(), end}, bytes, fields))
            return {};
        rest = {end + 1, rest.end()};
    }
    support::StructLayout layout;
    for (const Type field : fields)
        layout.add(field);
    return layout.bytes() == bytes ? fields : std::vector<Type>();
}

} // namespace kernlight::kit
