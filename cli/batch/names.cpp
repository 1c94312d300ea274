#include "names.hpp"

#include <kernlight/stack_files.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <QRegularExpression>

#include <algorithm>

namespace kernlight::cli {

namespace fs = std::filesystem;
using support::in_quotes;
using support::refuse;
using support::to_path;
using support::to_utf8;

namespace {

QRegularExpressionMatch search(const QRegularExpression& expression, const std::string& text)
{
    return expression.match(QString::fromStdString(text));
}

QRegularExpression ignoring_case(const QString& expression)
{
    return QRegularExpression(expression, QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::DotMatchesEverythingOption);
}

bool has_wildcard(const std::string& text)
{
    return text.find_first_of("*?") != std::string::npos;
}

/// With a group for each wildcard. Qt's own conversion has none, and takes brackets for a class.
QRegularExpression expression_for(const std::string& pattern)
{
    QString text = QRegularExpression::escape(QString::fromStdString(pattern));
    return ignoring_case(
        QRegularExpression::anchoredPattern(text.replace("\\*", "(.*)").replace("\\?", "(.)")));
}

/// The entries of `folder` that one part of a pattern matches.
void add_matches(const Match& folder, const std::string& part, bool is_last, std::vector<Match>& matches)
{
    const QRegularExpression expression = expression_for(part);
    std::error_code error;
    const fs::directory_iterator entries(to_path(folder.path.empty() ? "." : folder.path), error);
    if (error && is_folder(folder.path))
        throw Error(Result::file_error, "cannot list " + in_quotes(folder.path) + ": " + error.message());
    for (const fs::directory_entry& entry : entries) {
        const std::string name = to_utf8(entry.path().filename());
        const QRegularExpressionMatch match = search(expression, name);
        if (!match.hasMatch() || (name[0] == '.' && part[0] != '.') || entry.is_directory(error) == is_last)
            continue;
        std::string key = folder.key + match.capturedTexts().mid(1).join("").toStdString();
        const std::string extension = to_utf8(entry.path().extension());
        if (is_last && part.ends_with('*') && key.ends_with(extension))
            key.resize(key.size() - extension.size());
        matches.push_back({to_utf8(to_path(folder.path) / entry.path().filename()), key});
    }
}

std::vector<Match> files_in(const std::string& folder, bool raw)
{
    std::vector<Match> matches;
    add_matches({folder, ""}, raw ? "*.raw" : "*", true, matches);
    std::erase_if(matches, [&](const Match& match) { return !raw && !is_image_name(match.path); });
    return matches;
}

std::vector<Match> files_like(const std::string& pattern)
{
    std::vector<Match> matches(1);
    const fs::path parts = to_path(pattern);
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
    return matches;
}

const QRegularExpression& field_expression()
{
    static const QRegularExpression expression(R"(\{(\w+)\})");
    return expression;
}

} // namespace

bool is_folder(const std::string& path)
{
    std::error_code ignored;
    return fs::is_directory(to_path(path), ignored);
}

bool is_present(const std::string& path)
{
    std::error_code ignored;
    return fs::exists(fs::symlink_status(to_path(path), ignored));
}

bool is_image_name(const std::string& path)
{
    static const QRegularExpression expression = ignoring_case(R"(\.(tiff?|png|bmp|jpe?g|npy)$)");
    return search(expression, path).hasMatch();
}

bool is_tiff_name(const std::string& path)
{
    static const QRegularExpression expression = ignoring_case(R"(\.tiff?$)");
    return search(expression, path).hasMatch();
}

bool is_csv_name(const std::string& path)
{
    return QString::fromStdString(path).endsWith(".csv", Qt::CaseInsensitive);
}

bool names_many(const std::string& text)
{
    return is_folder(text) || (has_wildcard(text) && !is_present(text));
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

NameFields fields_of(const std::string& file)
{
    const fs::path path = to_path(file);
    const std::string extension = to_utf8(path.extension());
    const fs::path stem = path.stem().extension() == ".ome" ? path.stem().stem() : path.stem();
    return {{"name", to_utf8(stem)},
            {"ext", extension.substr(extension.empty() ? 0 : 1)},
            {"folder", to_utf8(fs::absolute(path).lexically_normal().parent_path().filename())},
            {"path", path.has_parent_path() ? to_utf8(path.parent_path()) : "."}};
}

bool is_template(const std::string& text)
{
    return search(field_expression(), text).hasMatch() && !is_present(text);
}

std::string filled_in(const std::string& pattern, const NameFields& fields)
{
    if (!is_template(pattern))
        return pattern;
    std::string result;
    std::size_t done = 0;
    for (auto matches = field_expression().globalMatch(QString::fromStdString(pattern)); matches.hasNext();) {
        const std::string word = matches.next().captured(1).toStdString();
        const auto field = fields.find(word);
        if (field == fields.end())
            refuse(in_quotes(pattern) + " has the unknown field {" + word + "}; there are " +
                   support::joined(fields, [](const auto& known) { return "{" + known.first + "}"; }));
        const std::size_t start = pattern.find("{" + word + "}", done);
        result += pattern.substr(done, start - done) + field->second;
        done = start + word.size() + 2;
    }
    return result + pattern.substr(done);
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
    std::error_code error;
    if (!folder.empty() && !fs::create_directories(folder, error) && error)
        throw Error(Result::file_error,
                    "cannot make the folder " + in_quotes(to_utf8(folder)) + ": " + error.message());
}

} // namespace kernlight::cli
