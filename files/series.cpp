// Finding and ordering the files of a numbered series.
#include "io/failures.hpp"

#include <kernlight/stack_files.hpp>
#include <kernlight/support/text.hpp>

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <set>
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

/// Removes a number, with its sign and its decimals, from the start of the text.
double take_number(std::string_view& text)
{
    double value = 0;
    const char* end =
        std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed).ptr;
    // A dot with no digit after it belongs to the extension.
    text.remove_prefix(end - text.data() - (end[-1] == '.' ? 1 : 0));
    return value;
}

/// A path, taken apart into its numbers and the rest.
struct NumberedPath {
    explicit NumberedPath(std::string utf8_path) : path(std::move(utf8_path))
    {
        for (std::string_view rest = path; !rest.empty();) {
            if (rest.substr(rest.starts_with('-') ? 1 : 0, 1).find_first_of(decimal_digits) == 0) {
                values.push_back(take_number(rest));
                text += '/';
            } else {
                text += std::tolower(rest.front(), std::locale::classic());
                rest.remove_prefix(1);
            }
        }
    }

    std::string path;
    std::string text; ///< In lower case, with a slash in the place of each number.
    std::vector<double> values;
};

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

std::string sort_series(std::vector<std::string>& utf8_paths)
{
    std::ranges::sort(utf8_paths, natural_less);
    std::vector<NumberedPath> files(utf8_paths.begin(), utf8_paths.end());
    if (const auto odd = std::ranges::adjacent_find(files, std::not_equal_to(), &NumberedPath::text);
        odd != files.end())
        return "the stack joins files whose names differ in more than a number, such as " +
               support::in_quotes(odd[0].path) + " and " + support::in_quotes(odd[1].path);

    int varying_numbers = 0;
    for (std::size_t place = 0; !files.empty() && place < files[0].values.size(); ++place) {
        const auto value = [&](const NumberedPath& file) { return file.values.at(place); };
        // A dash that every name has is a separator, not a sign.
        if (std::ranges::all_of(
                files, [](double each) { return std::signbit(each); }, value))
            for (NumberedPath& file : files)
                file.values[place] *= -1;
        varying_numbers += std::ranges::adjacent_find(files, std::not_equal_to(), value) != files.end();
    }
    if (varying_numbers > 1)
        return "the names differ in more than one number, but the stack has them all along one axis";
    if (std::ranges::is_sorted(files, {}, &NumberedPath::values))
        return {};
    std::ranges::sort(files, {}, [](const NumberedPath& file) { return std::tie(file.values, file.path); });
    std::ranges::transform(files, utf8_paths.begin(), &NumberedPath::path);
    return "the numbers in the names are read with their signs and decimals, so the stack goes from " +
           support::in_quotes(utf8_paths.front()) + " to " + support::in_quotes(utf8_paths.back());
}

std::string gap_in_series(const std::vector<std::string>& utf8_paths)
{
    const std::vector<NumberedPath> files(utf8_paths.begin(), utf8_paths.end());
    std::vector<double> steps;
    std::set<std::size_t> varying_places;
    for (std::size_t at = 1; at < files.size(); ++at) {
        if (files[at].text != files[0].text || files[at].values.size() != files[0].values.size())
            return {};
        double& step = steps.emplace_back();
        for (std::size_t place = 0; place < files[at].values.size(); ++place) {
            const double change = std::abs(files[at].values[place] - files[at - 1].values[place]);
            if (change > 0)
                varying_places.insert(place);
            step += change;
        }
    }
    if (varying_places.size() != 1)
        return {};
    // Times in names vary a little, but a missing file at least doubles a step, or turns 2 into 3.
    const double usual = std::ranges::min(steps);
    const auto gap =
        std::ranges::find_if(steps, [&](double step) { return usual > 0 && step >= 1.5 * usual; });
    if (gap == steps.end())
        return {};
    const auto before = files.begin() + (gap - steps.begin());
    return "the series has a gap between " + support::in_quotes(before[0].path) + " and " +
           support::in_quotes(before[1].path);
}

std::vector<std::string> files_of_stack(const std::string& utf8_path, OpenOptions options)
{
    std::vector<std::string> paths{utf8_path};
    if (!boost::algorithm::icontains(utf8_path, ".ome.", std::locale::classic()) &&
        !boost::algorithm::contains(utf8_path, "NDTiffStack"))
        return paths;
    options.first_image_by_default = true;
    try {
        const StackReader reader(utf8_path, options);
        std::ranges::copy(reader.storage().other_files, std::back_inserter(paths));
    } catch (const Error&) {
        // The failure is told when the file is read.
    }
    return paths;
}

std::vector<std::string> one_file_of_each_stack(std::vector<std::string> utf8_paths,
                                                const OpenOptions& options)
{
    if (utf8_paths.size() < 2)
        return utf8_paths;
    std::set<std::string> included;
    std::vector<std::string> kept;
    for (std::string& path : utf8_paths) {
        if (included.contains(path))
            continue;
        const std::vector<std::string> members = files_of_stack(path, options);
        included.insert(members.begin() + 1, members.end());
        kept.push_back(std::move(path));
    }
    return kept;
}

std::vector<std::string> numbered_series(const std::string& utf8_path)
{
    const std::filesystem::path file = support::to_path(utf8_path);
    const std::filesystem::path folder = file.parent_path();
    const std::string pattern = series_pattern(file);
    std::vector<std::string> paths{utf8_path};
    std::error_code unlisted; // If the folder cannot be listed, reading the file tells why.
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unlisted)) {
        const std::filesystem::path name = entry.path().filename();
        if (name != file.filename() && series_pattern(name) == pattern && !entry.is_directory(unlisted))
            paths.push_back(support::to_utf8(std::filesystem::path(file).replace_filename(name)));
    }
    sort_series(paths);
    if (const std::string gap = gap_in_series(paths); !gap.empty())
        files::fail(gap + "; to close it up, choose the files themselves");
    return paths;
}

} // namespace kernlight
