// Text for messages and for the fixed fields of structs.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kernlight::support {

/// 'text'
std::string in_quotes(std::string_view text);
/// The shortest text that reads back as the number.
std::string number_text(double value);
std::string number_text(float value);
/// "1.5 GiB"
std::string bytes_text(double bytes);

/// "a, b, c", of what `text_of` gives for each item.
template <class Range, class TextOf = std::identity>
std::string joined(const Range& items, TextOf text_of = {}, std::string_view separator = ", ")
{
    std::string result;
    bool first = true;
    for (const auto& item : items) {
        result += std::exchange(first, false) ? "" : separator;
        result += std::invoke(text_of, item);
    }
    return result;
}

/// The pieces between the separators. An empty text has none.
std::vector<std::string_view> split_at(std::string_view text, std::string_view separator);
/// Only A to Z change.
inline char lower_case_of(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
std::string in_lower_case(std::string_view text);

/// Copies as many whole characters as fit, and a zero.
void copy_text(std::span<char> field, std::string_view text);

std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);
/// An environment variable as UTF-8; empty if it is not set.
std::string environment(const char* name);

} // namespace kernlight::support
