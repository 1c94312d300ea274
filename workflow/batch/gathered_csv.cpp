#include "gathered_csv.hpp"

#include "arguments/values.hpp"
#include "inputs/wildcards.hpp"
#include "overwriting.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <functional>
#include <span>

namespace kernlight::workflow {

using support::in_quotes;

namespace {

/// What the record holds of a CSV that a batch wrote. It is still known after the user has edited the file.
constexpr const char* written_by = "written by";

/// A hidden file beside the CSV.
std::filesystem::path companion_of(const std::string& csv, const char* ending)
{
    const std::filesystem::path path = support::to_path(resolved_path(csv));
    return path.parent_path() / support::to_path("." + support::to_utf8(path.filename()) + ending);
}

} // namespace

void refuse_replacing_gathered_rows(const std::string& path, DoneRecord& record)
{
    if (path.empty() || is_folder(path))
        return;
    const CsvIndex old(path);
    if (old.heading().empty())
        record.remember(path, written_by, "");
    else if (old.is_from_a_batch() || !record.recall(path, written_by).empty())
        support::refuse(in_quotes(path) +
                        " has the rows of a batch, which the table of one file would replace: " +
                        "name another file, or delete it");
}

GatheredCsv::GatheredCsv(std::string path, std::string output, const std::vector<Job>& jobs,
                         const BatchOptions& options, DoneRecord& record)
    : path_(std::move(path)), output_(std::move(output)), jobs_(jobs), resumes_(options.skip_done),
      record_(record), folder_(support::to_path(resolved_path(path_)).parent_path()),
      lock_(companion_of(path_, ".lock"), path_), stamp_(size_and_time_of(path_)),
      old_(options.existing == ExistingOutputs::replaced ? std::string() : path_),
      journal_(companion_of(path_, ".rows"), resumes_)
{
    if (!old_.fault().empty())
        refuse_csv("has rows that this batch would lose, since " + old_.fault() +
                   ": name another file, or delete it");
    take_earlier_rows();

    std::map<std::string, std::string> files_by_cell;
    std::set<std::string> files;
    for (const Job& job : jobs)
        files.insert(files_by_cell[file_cell_for(job.name)] = resolved_path(job.name));
    for (const std::string& file : order_) {
        const std::string& cell = rows_.at(file).cell;
        if (files.contains(file))
            continue;
        if (files_by_cell.contains(cell))
            refuse_csv(
                "has rows of " + in_quotes(file) + " under the name " + in_quotes(cell) +
                ", which is another file's in this run: give the inputs with their folder, or name another "
                "file");
        if (!resumes_)
            refuse_csv("has rows of files that this run does not name, such as " + in_quotes(cell) +
                       ": add --skip-done to keep them, name another file, or delete it");
    }
    if (!resumes_ && rows_.empty())
        heading_.clear();
}

void GatheredCsv::take_earlier_rows()
{
    heading_ = old_.heading();
    for (const CsvIndex::FileRows& found : old_.files()) {
        FileRows& rows = rows_for(file_behind(found.cell));
        rows.cell = found.cell;
        rows.units.insert(found.units.begin(), found.units.end());
        rows.in_csv.insert(rows.in_csv.end(), found.ranges.begin(), found.ranges.end());
    }
    for (const RowJournal::Entry& entry : journal_.earlier()) {
        if (heading_.empty())
            heading_ = entry.heading;
        if (cells_of(entry.heading) == cells_of(heading_))
            rows_for(file_behind(entry.cell)).replace_by(entry);
    }
}

void GatheredCsv::FileRows::replace_by(const RowJournal::Entry& entry)
{
    cell = entry.cell;
    units = entry.units;
    in_journal = entry.rows;
}

GatheredCsv::FileRows& GatheredCsv::rows_for(const std::string& file)
{
    const auto [entry, is_new] = rows_.try_emplace(file);
    if (is_new)
        order_.push_back(file);
    return entry->second;
}

/// The name in a cell counts from the folder that its run started in, which only the record knows.
std::string GatheredCsv::file_behind(const std::string& cell)
{
    const std::string recorded = record_.recall(path_, "file " + cell);
    if (!recorded.empty())
        return resolved_path(support::to_utf8(support::path_from(folder_, support::to_path(recorded))));
    const bool is_guarded = cell.starts_with('\'') && file_cell_for(cell.substr(1)) == cell;
    return cell.empty() ? cell : resolved_path(cell.substr(is_guarded ? 1 : 0));
}

std::string GatheredCsv::text_of(const FileRows& rows)
{
    if (rows.in_journal)
        return journal_.read(*rows.in_journal);
    std::string text;
    old_.for_each_row(rows.in_csv, [&](const std::string& row) { text += row; });
    return text;
}

/// It covers the rows themselves, so that those which a spreadsheet has rounded are measured again.
Fingerprint GatheredCsv::fingerprint_of(const Job& job, const std::string& rows) const
{
    return job.fingerprint_for(output_).add(support::joined(cells_of(heading_))).add(rows);
}

bool GatheredCsv::has_rows_of(const Job& job)
{
    const std::string file = resolved_path(job.name);
    const auto found = rows_.find(file);
    const std::string text = found == rows_.end() ? std::string() : text_of(found->second);
    const bool is_current = record_.recall(path_, "rows " + file) == fingerprint_of(job, text).text();
    if (found != rows_.end())
        found->second.is_current = is_current;
    return is_current;
}

/// A file's new rows replace all its old ones, so each old row must be of a plane that was measured again,
/// or that the file no longer has.
void GatheredCsv::refuse_dropping_planes(const FileRows& old_rows, const CsvLines& lines)
{
    if (lines.planes.empty() || lines.planes.begin()->empty())
        return;
    const std::vector<std::string> names = cells_of(heading_);
    const std::size_t first = has_unit_column(names) ? 2 : 1;
    const std::size_t count = cells_of(*lines.planes.begin()).size();
    old_.for_each_row(old_rows.in_csv, [&](const std::string& row) {
        const std::vector<std::string> cells = cells_of(row);
        if (cells.size() != names.size())
            refuse_csv("was changed while this batch ran, so it stays as it is: run again");
        if (lines.planes.contains(
                support::joined(std::span(cells).subspan(first, count), std::identity(), ",") + '\n'))
            return;
        std::vector<std::string> plane;
        for (std::size_t column = first; column < first + count; ++column) {
            const auto length = lines.lengths.find(names[column]);
            const auto index = read_range(cells[column]);
            if (length != lines.lengths.end() && index && index->first >= length->second)
                return;
            plane.push_back(names[column] + " " + cells[column]);
        }
        refuse_csv("has rows of planes that this run does not measure, such as " + support::joined(plane) +
                   " of " + in_quotes(cells.front()) +
                   ": measure all the planes in one run, name another file, or delete it");
    });
}

void GatheredCsv::add(const Job& job, const CsvLines& lines)
{
    if (heading_.empty())
        heading_ = lines.heading;
    if (cells_of(lines.heading) != cells_of(heading_))
        refuse_csv("has other columns than this run gives: name another file, or delete it");
    const std::string file = resolved_path(job.name);
    if (const auto old_rows = rows_.find(file); old_rows != rows_.end())
        refuse_dropping_planes(old_rows->second, lines);
    const RowJournal::Entry entry = journal_.add(file_cell_for(job.name), lines);
    FileRows& rows = rows_for(file);
    rows.replace_by(entry);
    rows.is_current = true;
    if (!support::is_absolute_path(support::to_path(job.name))) {
        // From the CSV, so that it still holds when the two are moved together.
        const std::filesystem::path from_csv = support::path_between(folder_, support::to_path(file));
        record_.remember(path_, "file " + entry.cell, support::to_utf8(from_csv));
    }
    record_.remember(path_, "rows " + file, fingerprint_of(job, lines.rows).text());
}

GatheredCsv::Summary GatheredCsv::commit()
{
    Summary summary;
    if (heading_.empty())
        return summary;
    PendingFile csv(path_);
    csv.append(heading_);
    const auto write_rows_of = [&](const std::string& file) {
        auto entry = rows_.extract(file);
        if (entry) {
            csv.append(text_of(entry.mapped()));
            summary.units.merge(entry.mapped().units);
        }
        return entry;
    };
    for (const Job& job : jobs_)
        if (const auto entry = write_rows_of(resolved_path(job.name)); entry && !entry.mapped().is_current)
            ++summary.stale_files;
    for (const std::string& file : order_) {
        if (const auto entry = write_rows_of(file)) {
            ++summary.other_files;
            if (!is_present(file))
                summary.missing_files.push_back(entry.mapped().cell);
        }
    }

    if (size_and_time_of(path_) != stamp_)
        refuse_csv(
            "was changed while this batch ran, so it stays as it is: run again with --skip-done, which "
            "adds the finished rows");
    old_.close();
    csv.commit();
    record_.remember(path_, written_by, "batch");
    journal_.remove();
    return summary;
}

void GatheredCsv::refuse_csv(const std::string& text) const
{
    support::refuse(in_quotes(path_) + " " + text);
}

} // namespace kernlight::workflow
