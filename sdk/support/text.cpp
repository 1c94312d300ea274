#include <kernlight/support/text.hpp>

#include <kernlight/cpp/handle.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <system_error>

#ifdef _WIN32
#include <windows.h>
#endif

namespace kernlight::support {

namespace {

template <class Real>
std::string shortest(Real value)
{
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

} // namespace

std::string in_quotes(std::string_view text)
{
    return std::string(1, '\'').append(text).append(1, '\'');
}

std::string number_text(double value)
{
    return shortest(value);
}

std::string number_text(float value)
{
    return shortest(value);
}

std::string bytes_text(double bytes)
{
    constexpr std::array units{" bytes", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return number_text(std::round(bytes * 10) / 10) + units[unit];
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; !text.empty() && start <= text.size();
         start += parts.back().size() + separator.size())
        parts.push_back(text.substr(start, text.find(separator, start) - start));
    return parts;
}

std::string in_lower_case(std::string_view text)
{
    std::string result(text);
    for (char& letter : result)
        letter = lower_case_of(letter);
    return result;
}

void copy_text(std::span<char> field, std::string_view text)
{
    std::size_t length = std::min(text.size(), field.size() - 1);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
        --length;
    field[text.copy(field.data(), length)] = '\0';
}

std::filesystem::path to_path(std::string_view utf8)
try {
    return std::u8string(utf8.begin(), utf8.end());
} catch (const std::system_error&) {
    // Only on Windows, whose paths are UTF-16.
    throw Error(Result::invalid_argument,
                "a path or a file's name is not UTF-8: convert it from the system's code page first");
}

std::string to_utf8(const std::filesystem::path& path)
{
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string environment(const char* name)
{
#ifdef _WIN32
    // Not _wgetenv, which reads a C run time's copy: a host that is not built on that one cannot change it.
    constexpr DWORD longest = 32768;
    std::wstring value(longest, L'\0');
    value.resize(std::min(GetEnvironmentVariableW(to_path(name).c_str(), value.data(), longest), longest));
    return to_utf8(value);
#else
    const char* value = std::getenv(name);
    return value ? value : "";
#endif
}

} // namespace kernlight::support
