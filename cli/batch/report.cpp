#include "report.hpp"

#include "names.hpp"
#include "overwriting.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::cli {

namespace {

std::string cell_for(const std::string& file)
{
    std::string line = csv_heading({}, {file});
    line.pop_back();
    return line;
}

/// Of the commas that part cells.
std::vector<std::size_t> commas_in(const std::string& record)
{
    std::vector<std::size_t> commas;
    bool quoted = false;
    for (std::size_t at = 0; at < record.size(); ++at) {
        quoted = quoted != (record[at] == '"');
        if (record[at] == ',' && !quoted)
            commas.push_back(at);
    }
    return commas;
}

/// A line, or several where a quoted name has a line break. False for one that was cut short.
bool read_record(std::istream& in, std::string& record)
{
    record.clear();
    bool quoted = false;
    for (std::string line; std::getline(in, line) && !in.eof();) {
        record += line + '\n';
        quoted = quoted != (std::ranges::count(line, '"') % 2 == 1);
        if (!quoted)
            return true;
    }
    return false;
}

} // namespace

Report::Report(std::string path, bool resumes)
    : path_(std::move(path)), replaces_(!resumes && is_present(path_)), file_(path_)
{
    if (resumes)
        find_old_rows();
}

/// A file that was cut, sorted or saved again by a spreadsheet gives none, so that all is measured again.
void Report::find_old_rows()
{
    old_.open(support::to_path(path_), std::ios::binary);
    if (!read_record(old_, old_heading_) || !old_heading_.starts_with("file,") ||
        old_heading_.ends_with("\r\n"))
        return;
    const std::size_t columns = commas_in(old_heading_).size();
    auto offset = static_cast<std::streamoff>(old_heading_.size());
    std::map<std::string, Place> rows;
    for (std::string record; old_.peek() != EOF;) {
        const bool is_whole = read_record(old_, record);
        const std::vector<std::size_t> commas = commas_in(record);
        if (!is_whole || commas.size() != columns)
            return;
        Place& place = rows.try_emplace(record.substr(0, commas[0]), Place{offset, offset, {}}).first->second;
        if (place.end != offset)
            return;
        place.end = offset += static_cast<std::streamoff>(record.size());
        if (old_heading_.starts_with("file,unit,"))
            place.units.insert(record.substr(commas[0] + 1, commas[1] - commas[0] - 1));
    }
    old_.clear();
    old_rows_ = std::move(rows);
}

bool Report::has(const std::string& file, const std::vector<std::string>& inputs) const
{
    return old_rows_.contains(cell_for(file)) && is_up_to_date(path_, inputs);
}

void Report::keep(const std::string& file)
{
    copy_old(old_rows_.at(cell_for(file)));
}

std::size_t Report::keep_others(const std::vector<Job>& jobs)
{
    for (const Job& job : jobs)
        old_rows_.erase(cell_for(job.name));
    std::map<std::streamoff, const Place*> in_order;
    for (const auto& [cell, place] : old_rows_)
        in_order[place.start] = &place;
    for (const auto& [start, place] : in_order)
        copy_old(*place);
    return in_order.size();
}

void Report::copy_old(const Place& place)
{
    std::string rows(static_cast<std::size_t>(place.end - place.start), '\0');
    if (!old_.seekg(place.start).read(rows.data(), place.end - place.start))
        throw Error(Result::file_error, "cannot read " + support::in_quotes(path_) + " again");
    add({old_heading_, rows, place.units});
}

void Report::add(const Lines& lines)
{
    if (written_.heading.empty())
        file_.append(written_.heading = lines.heading);
    if (lines.heading != written_.heading)
        support::refuse(support::in_quotes(path_) +
                        " has other columns than this run gives: leave --skip-done out");
    file_.append(lines.rows);
    written_.units.insert(lines.units.begin(), lines.units.end());
}

std::set<std::string> Report::commit()
{
    // Windows replaces no file that is open.
    old_.close();
    if (!written_.heading.empty())
        file_.commit();
    return written_.units;
}

} // namespace kernlight::cli
