#include "matrix_layout.hpp"

#include "cell_number.hpp"
#include "io/failures.hpp"
#include "spreadsheet_cells.hpp"

#include <kernlight/support/text.hpp>

#include <map>

namespace kernlight::files {

namespace {

/// A line's cells under one separator.
struct LineTrial {
    char separator = '\t';
    std::int64_t numbers = 0;
    std::int64_t others = 0;
    std::int64_t words = 0; ///< The others that are no missing values, and no numbers with spaced thousands.
    std::string_view first_other{};
};

/// The separator that makes the whole line numbers, or else the most of it.
LineTrial best_trial(std::string_view line)
{
    std::optional<LineTrial> best;
    for (const char separator : {';', '\t', ',', ' '}) {
        // Spaces are tried in any case, since a line may have one cell.
        if (separator != ' ' && line.find(separator) == std::string_view::npos)
            continue;
        LineTrial trial{separator};
        for (LineCells cells(line, separator); const auto cell = cells.next();) {
            if (mark_evidence(*cell)) {
                ++trial.numbers;
                continue;
            }
            if (trial.others++ == 0)
                trial.first_other = *cell;
            if (!is_missing_value(*cell) && !has_spaced_thousands(*cell))
                ++trial.words;
        }
        if (trial.others == 0)
            return trial;
        if (!best || (best->words > 0 && (trial.words == 0 || trial.numbers > best->numbers)))
            best = trial;
    }
    return best.value_or(LineTrial());
}

std::string bad_cell_text(std::string_view cell, std::int64_t line)
{
    if (cell.empty())
        return "line " + std::to_string(line) + " has an empty cell: write a number there, or NaN";
    if (const auto error = find_error_value(cell))
        return cell_in_line(*error, line) +
               ", which is a spreadsheet's error value: write a number there, or NaN";
    if (has_spaced_thousands(cell))
        return cell_in_line(cell, line) +
               ", whose thousands are set apart: save the numbers without thousands";
    return cell_in_line(cell, line) +
           ", which is not a number that a double holds: correct it, or delete its line or column if that is "
           "no part of the image";
}

/// For a line that is one cell short at its start, as the header of a table with labelled rows is.
std::string header_and_index_text(std::int64_t line)
{
    return "line " + std::to_string(line) +
           " starts with an empty cell, as a header above an index column does: delete both that line and "
           "the "
           "first column (in pandas, save with header=False, index=False), or fill the cell if it is a pixel";
}

/// Settles the decimal mark for the whole file.
class DecimalMarks {
public:
    void add(const MarkEvidence& evidence, std::string_view cell, std::int64_t line)
    {
        if (evidence.decimal != 0 && !certain_.contains(evidence.decimal))
            certain_[evidence.decimal] = cell_in_line(cell, line);
        if (evidence.doubtful != 0 && !doubtful_.contains(evidence.doubtful))
            doubtful_[evidence.doubtful] = cell_in_line(cell, line);
        has_bare_digits_ =
            has_bare_digits_ || cell.find_first_not_of("+-0123456789") == std::string_view::npos;
        if (certain_.size() > 1)
            fail(certain_['.'] + " and " + certain_[','] +
                 ", so it has both decimal points and decimal commas: write the same in all cells");
    }

    char mark(char separator) const
    {
        if (!certain_.empty())
            return certain_.begin()->first;
        // Semicolons come from the locales that have a decimal comma.
        const char usual = separator == ';' ? ',' : '.';
        if (doubtful_.contains('.') && usual != '.')
            fail(doubtful_.at('.') +
                 ", whose point may mark decimals or thousands: write a decimal comma, or "
                 "save the numbers without thousands");
        // A fixed number of decimals puts a point in every cell, and thousands only in the large ones.
        if (doubtful_.contains('.') && has_bare_digits_ && separator != ',')
            fail(doubtful_.at('.') +
                 ", whose point may mark decimals or thousands: give every number decimals, "
                 "or save the numbers without thousands");
        if (doubtful_.contains(',') && usual != ',')
            fail(doubtful_.at(',') +
                 ", whose comma may mark decimals or thousands: write a decimal point, or "
                 "save the numbers without thousands");
        return usual;
    }

private:
    std::map<char, std::string> certain_; ///< The first cell that shows each, as for a message.
    std::map<char, std::string> doubtful_;
    bool has_bare_digits_ = false;
};

/// Such as 1,25: two whole numbers, or one with a decimal comma.
bool may_be_one_number(std::string_view line)
{
    return line.find_first_of(" \t\".") == std::string_view::npos && CellNumber(line, ',').is_number();
}

/// Whether the lines from this one on are one column with decimal commas. A zero that follows the comma, as
/// in 1,05, shows that: a second column would have none, unless the first is padded too. So does a line with
/// no comma, unless it is the last, which may be cut short.
bool is_column_of_decimals(TextLines lines)
{
    const auto is_padded = [](std::string_view digits) { return digits.size() > 1 && digits[0] == '0'; };
    bool has_shown = false;
    bool had_comma = true;
    do {
        const std::string_view line = lines.text();
        const std::size_t comma = std::min(line.find(','), line.size());
        if (!may_be_one_number(line) || is_padded(line.substr(0, comma)))
            return false;
        has_shown = has_shown || !had_comma || is_padded(line.substr(std::min(comma + 1, line.size())));
        had_comma = comma < line.size();
    } while (lines.next());
    return has_shown;
}

void measure_rows(TextLines& lines, MatrixLayout& layout)
{
    const std::size_t indent = LineCells(lines.text(), layout.separator).indent();
    const std::string first_row = cell_in_line(lines.text(), lines.number());
    bool may_be_one_column = layout.separator == ',';
    DecimalMarks marks;
    SpacedThousands thousands;
    do {
        LineCells cells(lines.text(), layout.separator);
        std::int64_t width = 0;
        for (; const auto cell = cells.next(); ++width) {
            const std::optional<MarkEvidence> evidence = mark_evidence(*cell);
            if (!evidence)
                fail(bad_cell_text(*cell, lines.number()));
            marks.add(*evidence, *cell, lines.number());
        }
        if (layout.extent.height++ == 0)
            layout.extent.width = width;
        if (layout.extent.height == 2 && width == layout.extent.width + 1 && cells.indent() + 1 == indent)
            fail(header_and_index_text(layout.first_line));
        if (layout.separator == ' ')
            thousands.add_row(lines.text(), lines.number());
        may_be_one_column = may_be_one_column && may_be_one_number(lines.text());
        if (width != layout.extent.width && may_be_one_column)
            break;
        if (width != layout.extent.width)
            fail("line " + std::to_string(lines.number()) + " has " + std::to_string(width) +
                 (width == 1 ? " number" : " numbers") + ", but line " + std::to_string(layout.first_line) +
                 " has " + std::to_string(layout.extent.width) +
                 ": the file is cut short, a cell is empty, or one of them is no row of the image and must "
                 "go");
        if (cells.indent() != indent)
            fail(bad_cell_text("", cells.indent() > indent ? lines.number() : layout.first_line));
    } while (lines.next());
    if (may_be_one_column)
        fail(first_row + ", which may be two numbers or one with a decimal comma: put a space after a comma "
                         "that parts two, or else write decimal points or end each line with a semicolon");
    thousands.check(layout.extent.width);
    layout.decimal_mark = marks.mark(layout.separator);
}

} // namespace

std::string cell_in_line(std::string_view cell, std::int64_t line)
{
    constexpr std::size_t most_shown = 40;
    std::string shown(cell.substr(0, most_shown));
    // The file's encoding is not known, and a message is UTF-8.
    std::ranges::replace_if(
        shown, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return "line " + std::to_string(line) + " has " +
           support::in_quotes(cell.size() > most_shown ? shown + "..." : shown);
}

std::optional<MatrixLayout> find_matrix_layout(InputFile& file)
{
    constexpr std::int64_t max_title_lines = 10'000;
    MatrixLayout layout;
    // A title that is as wide as the matrix, and is mostly numbers or has no words, is rather a row with a
    // fault.
    std::map<std::int64_t, std::string> fault_by_width;
    std::int64_t last_title_line = 0;
    std::int64_t last_title_width = 0;
    std::size_t last_title_indent = 0;
    for (TextLines lines(file); layout.title_lines < max_title_lines && lines.next(); ++layout.title_lines) {
        const LineTrial trial = best_trial(lines.text());
        if (trial.others > 0) {
            if (const auto error = find_error_value(lines.text()))
                fail(bad_cell_text(*error, lines.number()));
            last_title_line = lines.number();
            last_title_width = trial.numbers + trial.others;
            last_title_indent = LineCells(lines.text(), trial.separator).indent();
            if (trial.numbers >= trial.others || trial.words == 0)
                fault_by_width.emplace(trial.numbers + trial.others,
                                       bad_cell_text(trial.first_other, lines.number()));
            continue;
        }
        layout.first_line = lines.number();
        layout.separator = trial.separator == ',' && is_column_of_decimals(lines) ? '\t' : trial.separator;
        if (last_title_width + 1 == trial.numbers &&
            last_title_indent == LineCells(lines.text(), trial.separator).indent() + 1)
            fail(header_and_index_text(last_title_line));
        measure_rows(lines, layout);
        if (const auto fault = fault_by_width.find(layout.extent.width); fault != fault_by_width.end())
            fail(fault->second);
        return layout;
    }
    if (!fault_by_width.empty())
        fail("it has no line of numbers alone; " + fault_by_width.rbegin()->second);
    return {};
}

} // namespace kernlight::files
