// Numbers from the text that a user typed. The locale plays no part.
#pragma once

#include <kernlight/kernlight.hpp>

namespace kernlight::cli {

/// The elements of a scalar or array parameter's value, as its type lies in memory. Throws Error with text
/// that continues the parameter's name.
std::vector<std::byte> parse_numbers(const Parameter& parameter, std::string_view text);

} // namespace kernlight::cli
