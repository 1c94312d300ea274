// Files that are numbered.
#include <kernlight/stack_files.hpp>

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <tuple>

namespace kernlight {

namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Removes a character or a run of digits from the start, and gives what it is ordered by.
auto take_piece(std::string_view& text)
{
    const std::size_t digits = std::min(text.find_first_not_of(decimal_digits), text.size());
    const auto first = static_cast<unsigned char>(digits > 0 ? '0' : text.front());
    std::string_view number = text.substr(0, digits);
    number.remove_prefix(std::min(number.find_first_not_of('0'), digits));
    text.remove_prefix(std::max<std::size_t>(digits, 1));
    return std::tuple(first, number.size(), number);
}

/// A file's name with a slash in place of its last number before the extension.
std::string series_pattern(const std::filesystem::path& file)
{
    std::string name = support::to_utf8(file.filename());
    const std::size_t last = name.find_last_of(decimal_digits, name.rfind('.'));
    if (last == std::string::npos)
        return name;
    const std::size_t first = name.find_last_not_of(decimal_digits, last) + 1;
    return name.replace(first, last + 1 - first, 1, '/');
}

} // namespace

bool natural_less(std::string_view a, std::string_view b)
{
    std::string_view left = a;
    std::string_view right = b;
    while (!left.empty() && !right.empty())
        if (const auto mine = take_piece(left), other = take_piece(right); mine != other)
            return mine < other;
    return left.empty() && right.empty() ? a < b : left.empty();
}

std::vector<std::string> numbered_series(const std::string& utf8_path)
{
    const std::filesystem::path file = support::to_path(utf8_path);
    const std::filesystem::path folder = file.parent_path();
    const std::string pattern = series_pattern(file);
    std::vector<std::string> paths{utf8_path};
    std::error_code unlisted; // Then it is alone, and reading it tells what is wrong.
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unlisted)) {
        const std::filesystem::path name = entry.path().filename();
        if (name != file.filename() && series_pattern(name) == pattern && !entry.is_directory(unlisted))
            paths.push_back(support::to_utf8(std::filesystem::path(file).replace_filename(name)));
    }
    std::ranges::sort(paths, natural_less);
    return paths;
}

} // namespace kernlight
