// The file-scope declarations of a portable source, and what its functions do with their images.
#pragma once

#include "portable/vocabulary.hpp"

#include <map>

namespace kernlight::kit {

struct Declaration {
    enum class Kind { type, constant, function };

    Kind kind = Kind::type;
    TokenSpan tokens;
    // Of a function:
    TokenSpan specifiers; ///< All before the name.
    Token name;
    std::vector<TokenSpan> parameters;
    TokenSpan body; ///< With its braces; empty for a prototype.
    bool is_kernel = false;
};

/// Refuses brackets that do not match and variables that are not constant.
std::vector<Declaration> split_declarations(const Source& source, TokenSpan tokens);

/// What is done with an image parameter, by the function and by those that it passes the image to.
struct ImageUse {
    const Token* store = nullptr;
    const Token* single_channel_access = nullptr;
    const Token* extreme = nullptr;    ///< An atomic_min or atomic_max.
    std::uint32_t stored_channels = 0; ///< The most that a store has.
    bool loads_float2 = false;
    bool reads = false;
    bool adds_atomically = false;
    Type stored_type = Type::none; ///< One that holds every value that is stored; none if none is.
    bool has_other_access = false; ///< Than atomic_add, or one that cannot be followed.
    bool looks_at_channels = false;
    bool covers = false; ///< As stores_every_pixel says. Callers do not inherit it.
};

/// What a function does, with those that it calls.
struct Usage {
    std::vector<ImageUse> parameters;
    const Token* group_feature = nullptr; ///< A barrier, or another word that needs a group size.
    bool has_loop = false;
    bool may_branch = false; ///< It has an `if`, or a division or a maths function, which have one inside.
    bool prints = false;
    std::size_t inlined_tokens = 0;
    double array_bytes = 0; ///< In each thread. A helper's count for each call of it.
    std::size_t depth = 1;  ///< The functions in its longest chain of calls, itself included.
};

/// By function name. Refuses recursion.
std::map<std::string_view, Usage> find_usage(const Source& source,
                                             const std::vector<Declaration>& declarations);

/// How often the variable or a member is given a value, or has its address taken. `body` starts with no "(".
int changes_of(TokenSpan body, std::string_view variable);

/// Whether `store` is a statement of `body` that always runs, and stores to the image at here().
bool stores_every_pixel(TokenSpan body, const Token& store, std::string_view image);

/// Whether the word at `at` is `local`, `global` or `constant` before a type, and not a variable's name.
bool is_address_space(TokenSpan tokens, std::size_t at);

} // namespace kernlight::kit
