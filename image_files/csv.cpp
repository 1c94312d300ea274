#include <kernlight/image_files.hpp>

#include <kernlight/support/text.hpp>

#include <cmath>
#include <iomanip>
#include <sstream>

namespace kernlight {

namespace {

std::string heading_cell(const Column& column)
{
    std::string text = column.name;
    // A spreadsheet would run it as a formula.
    if (text.find_first_of("=+-@\t\r") == 0)
        text.insert(0, 1, '\'');
    if (text.find_first_of(",\"\r\n") == std::string::npos)
        return text;
    return (std::ostringstream() << std::quoted(text, '"', '"')).str();
}

std::string number_cell(double value)
{
    if (std::isnan(value))
        return "nan";
    // A count is 100000, although 1e+05 is shorter.
    const bool whole = std::abs(value) <= 0x1p53 && value == std::trunc(value);
    return whole ? std::to_string(static_cast<std::int64_t>(value)) : support::number_text(value);
}

} // namespace

std::string to_csv(const Measurements& table)
{
    const std::size_t columns = table.columns.size();
    std::string text = support::joined(table.columns, heading_cell, ",") + '\n';
    for (std::size_t row = 0; row < table.rows(); ++row)
        text +=
            support::joined(std::span(table.values).subspan(row * columns, columns), number_cell, ",") + '\n';
    return text;
}

} // namespace kernlight
