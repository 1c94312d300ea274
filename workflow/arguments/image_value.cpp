#include <kernlight/argument_text.hpp>

#include "values.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight {

namespace {

struct TextureWord {
    std::string_view word;
    std::uint32_t sampling;
};

constexpr TextureWord texture_words[] = {
    {"texture", 0},
    {"linear", Sampling::linear},
    {"normalized_coordinates", Sampling::normalized_coordinates},
    {"normalized_values", Sampling::normalized_values},
    {"wrap", Sampling::wrap},
    {"mirror", Sampling::mirror},
    {"border", Sampling::border},
};

/// False if the word is unknown.
bool apply(std::string_view word, ImageValue& value)
{
    const auto* texture = std::ranges::find(texture_words, word, &TextureWord::word);
    const std::size_t axis = word.empty() ? std::string_view::npos : std::string_view("czt").find(word[0]);
    if (texture != std::end(texture_words)) {
        value.kind = ArgumentKind::texture;
        value.sampling |= texture->sampling;
    } else if (word == "surface") {
        value.kind = ArgumentKind::surface;
    } else if (word == "in" || word == "out") {
        if (std::exchange(value.direction, word == "in" ? Direction::in : Direction::out))
            support::refuse("takes one direction at a time: give it twice, with in:FILE and with out:FILE");
    } else if (find_format(word) != Format::none) {
        value.wish.format = find_format(word);
    } else if (word.size() > 1 && word.find('x') != std::string_view::npos &&
               word.find_first_not_of("0123456789x") == std::string_view::npos) {
        value.wish.size = parse_size(std::string(word));
    } else if (axis != std::string_view::npos && workflow::read_range(word.substr(1))) {
        value.planes[axis] = word.substr(1);
    } else {
        return false;
    }
    return true;
}

/// The words before the first colon. A path's first folder has none, whatever its name.
std::vector<std::string_view> leading_words(std::string_view text)
{
    const std::size_t colon = text.find_first_of(":/\\");
    if (colon == std::string_view::npos || text[colon] != ':')
        return {};
    return workflow::split(text.substr(0, colon), ',');
}

bool is_known_word(std::string_view word)
{
    ImageValue ignored;
    return apply(word, ignored);
}

} // namespace

std::optional<std::string> camera_source(const std::string& file)
{
    constexpr std::string_view prefix = "camera:";
    return file.starts_with(prefix) ? std::optional(file.substr(prefix.size())) : std::nullopt;
}

ImageValue parse_image_value(const std::string& text)
{
    const std::vector<std::string_view> words = leading_words(text);
    if (std::ranges::none_of(words, is_known_word))
        return {text};
    const std::size_t colon = text.find(':');
    ImageValue value{text.substr(colon + 1)};
    for (const std::string_view word : words)
        if (!apply(word, value))
            support::refuse("has the unknown word " + support::in_quotes(word) +
                            " before its file; if all of it is the file's name, write ./" + text);
    // Also a misspelt word, as in out:r17:a.npy, must not end up in a new file's name. One letter is a drive.
    const std::vector<std::string_view> more = leading_words(value.file);
    const bool may_be_new =
        value.direction != Direction::in && value.planes == PlaneChoice() && !camera_source(value.file);
    if (std::ranges::any_of(more, is_known_word) || (may_be_new && !more.empty() && more[0].size() > 1))
        support::refuse("has a second colon before its file: write commas between the words, as in " +
                        text.substr(0, colon) + "," + value.file +
                        "; if the file's name has the colon, write " + text.substr(0, colon) + ":./" +
                        value.file);
    if (!value.direction && (value.kind == ArgumentKind::texture || value.planes != PlaneChoice()))
        value.direction = Direction::in;
    return value;
}

} // namespace kernlight
