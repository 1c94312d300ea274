#include "name_templates.hpp"

#include "inputs/wildcards.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::workflow {

namespace fs = std::filesystem;
using support::in_quotes;
using support::refuse;
using support::to_path;
using support::to_utf8;

namespace {

/// The first word in braces, with its braces; empty if there is none.
std::string_view first_field(std::string_view text)
{
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (std::size_t start = text.find('{'); start != std::string_view::npos;
         start = text.find('{', start + 1)) {
        const std::size_t end = text.find_first_not_of(letters, start + 1);
        if (end != std::string_view::npos && end > start + 1 && text[end] == '}')
            return text.substr(start, end + 1 - start);
    }
    return {};
}

} // namespace

bool is_csv_name(const std::string& path)
{
    return support::in_lower_case(path).ends_with(".csv");
}

NameFields fields_of(const std::string& file)
{
    const fs::path path = to_path(file);
    const std::string extension = to_utf8(path.extension());
    const fs::path stem = path.stem().extension() == ".ome" ? path.stem().stem() : path.stem();
    return {{"name", to_utf8(stem)},
            {"ext", extension.substr(extension.empty() ? 0 : 1)},
            {"folder", to_utf8(support::absolute_path(path).lexically_normal().parent_path().filename())},
            {"path", path.has_parent_path() ? to_utf8(path.parent_path()) : "."}};
}

bool is_template(const std::string& text)
{
    return !first_field(text).empty() && !is_present(text);
}

std::string filled_in(const std::string& pattern, const NameFields& fields)
{
    if (!is_template(pattern))
        return pattern;
    std::string result;
    std::string_view rest = pattern;
    for (std::string_view braced; !(braced = first_field(rest)).empty();) {
        const std::string word(braced.substr(1, braced.size() - 2));
        const auto field = fields.find(word);
        if (field == fields.end())
            refuse(in_quotes(pattern) + " has the unknown field {" + word + "}; there are " +
                   support::joined(fields, [](const auto& known) { return "{" + known.first + "}"; }));
        const auto start = static_cast<std::size_t>(braced.data() - rest.data());
        result.append(rest.substr(0, start)).append(field->second);
        rest.remove_prefix(start + braced.size());
    }
    return result.append(rest);
}

std::string output_pattern(const std::string& text, const std::string& extension)
{
    if (has_wildcard(text))
        refuse(in_quotes(text) +
               " is an output, so it takes no wildcard: write {name} for each input's name" +
               ", or in: before the file of an image that is read");
    const bool means_folder = !text.empty() && (is_folder(text) || !to_path(text).has_filename());
    return means_folder ? to_utf8(to_path(text) / ("{name}." + extension)) : text;
}

void make_folder_for(const std::string& file)
{
    const fs::path folder = to_path(file).parent_path();
    if (folder.empty())
        return;
    if (const std::error_code error = support::make_folders(folder))
        throw Error(Result::file_error,
                    "cannot make the folder " + in_quotes(to_utf8(folder)) + ": " + error.message());
}

} // namespace kernlight::workflow
