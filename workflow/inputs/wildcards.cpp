#include "wildcards.hpp"

#include <kernlight/file_lists.hpp>
#include <kernlight/file_types.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::workflow {

namespace fs = std::filesystem;
using support::in_quotes;
using support::to_path;
using support::to_utf8;

namespace {

using support::lower_case_of;

/// The bytes of the UTF-8 character that the text starts with.
std::size_t character_bytes(std::string_view text)
{
    std::size_t bytes = 1;
    while (bytes < text.size() && (static_cast<unsigned char>(text[bytes]) & 0xC0) == 0x80)
        ++bytes;
    return bytes;
}

/// All that the wildcards of `pattern` stand for in `name`, if it matches.
std::optional<std::string> text_of_wildcards(std::string_view pattern, std::string_view name)
{
    struct Position {
        std::string_view pattern;
        std::string_view name;
        std::string wild;
    };
    Position now{pattern, name, {}};
    const auto take_character = [](Position& position) {
        const std::size_t bytes = character_bytes(position.name);
        position.wild += position.name.substr(0, bytes);
        position.name.remove_prefix(bytes);
    };
    // After a mismatch, the latest star takes one more character.
    std::optional<Position> after_star;
    while (!now.pattern.empty() || !now.name.empty()) {
        const bool both_go_on = !now.pattern.empty() && !now.name.empty();
        if (now.pattern.starts_with('*')) {
            now.pattern.remove_prefix(1);
            after_star = now;
        } else if (both_go_on && now.pattern[0] == '?') {
            now.pattern.remove_prefix(1);
            take_character(now);
        } else if (both_go_on && lower_case_of(now.pattern[0]) == lower_case_of(now.name[0])) {
            now.pattern.remove_prefix(1);
            now.name.remove_prefix(1);
        } else if (after_star && !after_star->name.empty()) {
            take_character(*after_star);
            now = *after_star;
        } else {
            return {};
        }
    }
    return now.wild;
}

/// The entries of `folder` that one part of a pattern matches.
void add_matches(const Match& folder, const std::string& part, bool is_last, std::vector<Match>& matches)
{
    std::error_code error;
    const fs::directory_iterator entries(to_path(folder.path.empty() ? "." : folder.path), error);
    if (error && is_folder(folder.path))
        throw Error(Result::file_error, "cannot list " + in_quotes(folder.path) + ": " + error.message());
    for (const fs::directory_entry& entry : entries) {
        const std::string name = to_utf8(entry.path().filename());
        const std::optional<std::string> wild = text_of_wildcards(part, name);
        if (!wild || (name[0] == '.' && part[0] != '.') || entry.is_directory(error) == is_last)
            continue;
        std::string key = folder.key + *wild;
        const std::string extension = to_utf8(entry.path().extension());
        if (is_last && part.ends_with('*') && key.ends_with(extension))
            key.resize(key.size() - extension.size());
        matches.push_back({to_utf8(to_path(folder.path) / entry.path().filename()), key});
    }
}

/// Such as a batch's own table, a recording's timestamps or a user's notes.
bool may_be_no_image(const Match& match)
{
    const FileType* type = file_type_for(match.path);
    return type && type->has_other_uses;
}

bool is_image_of_folder(const Match& match)
{
    return file_type_for(match.path) && !may_be_no_image(match);
}

std::vector<Match> files_in(const std::string& folder, bool raw)
{
    std::vector<Match> matches;
    add_matches({folder, ""}, raw ? "*.raw" : "*", true, matches);
    std::erase_if(matches, [&](const Match& match) { return !raw && !is_image_of_folder(match); });
    return matches;
}

std::vector<Match> files_like(const std::string& pattern)
{
    // The start stays as it is written, since taking it apart would lose a backslash of \\server\share.
    const fs::path before_wildcard = to_path(pattern.substr(0, pattern.find_first_of("*?")));
    const std::size_t start = to_utf8(before_wildcard).size() - to_utf8(before_wildcard.filename()).size();
    std::vector<Match> matches{{pattern.substr(0, start), ""}};
    const fs::path parts = to_path(pattern.substr(start));
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        std::vector<Match> deeper;
        for (const Match& match : matches) {
            if (has_wildcard(to_utf8(*part)))
                add_matches(match, to_utf8(*part), std::next(part) == parts.end(), deeper);
            else
                deeper.push_back({to_utf8(to_path(match.path) / *part), match.key});
        }
        matches = std::move(deeper);
    }
    std::erase_if(matches, [](const Match& match) { return !is_present(match.path); });
    if (!std::ranges::all_of(matches, may_be_no_image))
        std::erase_if(matches, may_be_no_image);
    return matches;
}

} // namespace

bool is_folder(const std::string& path)
{
    return support::is_folder(to_path(path));
}

bool is_present(const std::string& path)
{
    return support::is_taken(to_path(path));
}

bool has_wildcard(const std::string& text)
{
    return text.find_first_of("*?") != std::string::npos;
}

bool could_list(const std::string& text, const std::string& name)
{
    return is_folder(text) ? is_image_of_folder({name, ""})
                           : text_of_wildcards(to_utf8(to_path(text).filename()), name).has_value();
}

std::vector<Match> matching_files(const std::string& text, bool raw)
{
    if (!names_many(text))
        return {{text, ""}};
    std::vector<Match> matches = is_folder(text) ? files_in(text, raw) : files_like(text);
    if (matches.empty())
        throw Error(Result::file_error,
                    is_folder(text)
                        ? "the folder " + in_quotes(text) + " has no " + (raw ? ".raw" : "image") +
                              " files: for other names, or folders in it, write a wildcard"
                        : "no file matches " + in_quotes(text));
    std::ranges::sort(matches, natural_less, &Match::path);
    return matches;
}

} // namespace kernlight::workflow

std::vector<std::string> kernlight::files_there_now(const std::string& text)
{
    using namespace workflow;
    std::vector<std::string> files;
    for (Match& match : workflow::is_folder(text) ? files_in(text, false) : files_like(text))
        files.push_back(std::move(match.path));
    return files;
}
