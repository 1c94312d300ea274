// Macro definitions and their expansion, by C's rules.
#pragma once

#include "source/source.hpp"

#include <unordered_map>

namespace kernlight::kit {

class Macros {
public:
    explicit Macros(Source& source) : source_(source) {}

    /// `line` is what follows `#define`, and starts with an identifier.
    void define(TokenSpan line);
    void undefine(std::string_view name) { macros_.erase(name); }
    bool has(std::string_view name) const { return macros_.contains(name); }
    /// Appends the expansion. What a macro produces has the place of its use.
    void expand(TokenSpan input, Tokens& output, int depth = 0);

private:
    struct Macro {
        bool takes_arguments = false;
        bool variadic = false;
        bool expanding = false;
        std::vector<std::string_view> parameters;
        Tokens body;
    };

    void drop_macro_ends(Tokens& stack);
    std::vector<Tokens> take_arguments(const Token& name, const Macro& macro, Tokens& stack);
    Tokens substitute(const Token& name, const Macro& macro, const std::vector<Tokens>& arguments, int depth);
    Token stringised(const Tokens& argument, const Token& place);
    Token pasted(const Token& left, const Token& right);
    void spend(std::size_t tokens, const Token& place);

    Source& source_;
    std::unordered_map<std::string_view, Macro> macros_;
    std::size_t spent_ = 0;
};

} // namespace kernlight::kit
