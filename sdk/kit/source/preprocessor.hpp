// Follows directives and expands macros. The kit does this itself so that it reads signatures as the compiler
// will, and so that every backend finds includes in the same way.
#pragma once

#include "source/source.hpp"

#include <functional>
#include <optional>

namespace kernlight::kit {

inline constexpr int max_include_depth = 32;

/// What a caller gives to be compiled.
struct ProgramText {
    std::string name;
    std::string_view bytes;
    std::vector<std::string> options{};
};

/// What a language brings with it.
struct Environment {
    std::string predefined;            ///< Directives that come first.
    std::string_view built_in_headers; ///< Space-separated names whose contents are there without the file.
    /// If set, is asked about every include that is not among the user's files. It gives the lines that the
    /// compiler gets in its place, or nothing to make it an error.
    std::function<std::optional<std::string>(const std::string& name, bool in_angles)> foreign_header{};
};

/// Adds the program's files to `source`, and gives the tokens to compile.
Tokens preprocess(Source& source, const ProgramText& program, const Environment& environment);

} // namespace kernlight::kit
