#include "collector.hpp"

#include "name_templates.hpp"
#include "recovery.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::workflow {

using support::in_quotes;

Collector::Collector(BatchSetup& setup, DoneRecord& record, Tally& tally)
    : setup_(setup), record_(record), tally_(tally), gathered_(setup.list.outputs.size())
{
    JobList& list = setup.list;
    for (std::size_t index = 0; index < gathered_.size(); ++index) {
        const BatchOutput& output = list.outputs[index];
        if (output.path.empty()) {
            if (output.is_table && !first_without_file_)
                first_without_file_ = index;
        } else if (!output.per_job) {
            // The jobs' own files may make the same folder.
            make_folder_for(output.path);
            const PendingFile can_be_written(output.path);
            if (output.is_table)
                gathered_[index].csv.emplace(output.path, output.name, list.jobs, setup.options, record);
        } else if (output.is_table) {
            for (const Job& job : list.jobs)
                refuse_replacing_gathered_rows(job.outputs[index], record);
        }
    }
    for (Job& job : list.jobs)
        job.is_done = setup.options.skip_done && is_done(job);
}

bool Collector::is_done(const Job& job)
{
    bool has_all_rows = !first_without_file_;
    for (Gathered& gathered : gathered_)
        if (gathered.csv && !gathered.csv->has_rows_of(job))
            has_all_rows = false;
    return has_all_rows && std::ranges::all_of(job.outputs, &std::string::empty);
}

void Collector::take(std::shared_ptr<Piece> piece)
{
    tally_.check_cancelled(); // Writing the piece would make its folder.
    const Part& part = piece->part;
    if (!open_job_)
        open_job_ = std::make_shared<JobResults>(setup_, *part.job, tally_);
    // The task moves `earlier` out, since a future keeps its task, and a chain of them would grow with the
    // job.
    auto write = [results = open_job_.get(), piece = piece.get(), earlier = open_job_written_]() mutable {
        if (earlier.valid())
            std::exchange(earlier, {}).get();
        if (piece->part.failure)
            std::rethrow_exception(piece->part.failure);
        if (!piece->part.plan)
            return;
        results->add(*piece);
        piece->images.clear();
        if (piece->part.ends_job)
            results->finish();
    };
    PieceBeingWritten& entry =
        being_written_.emplace_back(PieceBeingWritten{std::move(piece), open_job_, {}});
    entry.written = open_job_written_ = writers_.post(std::move(write)).share();
    if (part.ends_job) {
        open_job_.reset();
        open_job_written_ = {};
    }
}

void Collector::settle_written()
{
    tally_.check_cancelled();
    while (is_writing() &&
           being_written_.front().written.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        settle(being_written_.front());
        being_written_.pop_front();
        if (!is_finished())
            tally_.check_cancelled();
    }
}

void Collector::settle(const PieceBeingWritten& entry)
{
    const Part& part = entry.piece->part;
    const Job& job = *part.job;
    try {
        if (part.failure)
            std::rethrow_exception(part.failure);
        if (!job_failed_ && !job.is_done) {
            entry.written.get();
            if (part.ends_job)
                entry.results->commit(record_);
        }
    } catch (const std::exception& failure) {
        if (setup_.list.is_many)
            blame_a_loss(setup_, job, failure);
        if (!setup_.list.is_many || Tally::ends_everything(failure))
            throw;
        if (!std::exchange(job_failed_, true))
            tally_.fail(job.name, failure);
        if (part.plan)
            part.plan->has_failed = true;
    }

    if (part.ends_job) {
        if (job.is_done)
            tally_.skip();
        else if (!std::exchange(job_failed_, false))
            gather(part, *entry.results);
        ++ended_;
    } else if (!job_failed_) {
        const StackDesc& axes = part.plan->axes();
        tally_.advance(static_cast<double>(part.time * axes.extent.depth + part.first + part.count) /
                       static_cast<double>(axes.time_points * axes.extent.depth));
    }
}

void Collector::gather(const Part& last, JobResults& results)
{
    for (std::size_t index = 0; index < gathered_.size(); ++index) {
        const BatchOutput& output = setup_.list.outputs[index];
        Gathered& gathered = gathered_[index];
        if (gathered.csv) {
            gathered.csv->add(*last.job, results.lines(index));
            has_new_rows_ = true;
        } else if (output.is_table && output.path.empty()) {
            pass_on(index, results.lines(index));
        } else if (!output.per_job && !output.path.empty()) {
            gathered.state = results.take_state(index);
            gathered.plan_of_state = last.plan;
        }
    }
    notes_.insert(results.notes().begin(), results.notes().end());
    tally_.succeed();
}

void Collector::pass_on(std::size_t output, const CsvLines& lines)
{
    CsvLines& waiting = gathered_[output].without_file;
    if (waiting.heading.empty())
        waiting.rows = waiting.heading = lines.heading;
    waiting.rows += lines.rows;
    waiting.units.insert(lines.units.begin(), lines.units.end());
    if (output == first_without_file_)
        tally_.observer().table_lines(std::exchange(waiting.rows, {}));
}

void Collector::save_finished_rows()
{
    for (Gathered& gathered : gathered_) {
        try {
            if (has_new_rows_ && gathered.csv && !gathered.csv->replaces_a_file())
                gathered.csv->commit();
        } catch (const std::exception& failure) {
            tally_.observer().note(failure.what());
        }
    }
}

void Collector::finish_table(std::size_t output)
{
    BatchObserver& observer = tally_.observer();
    const BatchOutput& table = setup_.list.outputs[output];
    Gathered& gathered = gathered_[output];
    if (!gathered.without_file.rows.empty())
        observer.table_lines('\n' + gathered.without_file.rows);
    const GatheredCsv::Summary summary =
        gathered.csv ? gathered.csv->commit() : GatheredCsv::Summary{gathered.without_file.units};
    if (summary.other_files > 0)
        observer.note(in_quotes(table.path) +
                      " keeps, at its end, the rows of files that this run does not name: " +
                      std::to_string(summary.other_files));
    if (const std::vector<std::string>& missing = summary.missing_files; !missing.empty())
        observer.note(in_quotes(table.path) + " has rows of files that no longer exist, such as " +
                      in_quotes(missing.front()) + " (" + std::to_string(missing.size()) +
                      " in all): if they were renamed, their rows stand twice, so delete the old ones");
    if (summary.stale_files > 0)
        observer.note(in_quotes(table.path) +
                      " keeps an earlier run's rows of files that failed in this one: " +
                      std::to_string(summary.stale_files));
    if (summary.units.size() > 1)
        observer.note(in_quotes(table.name) + " has rows in different units (" +
                      support::joined(summary.units) + "): see its column unit, or give --pixel-size");
}

void Collector::finish()
{
    for (std::size_t index = 0; index < gathered_.size(); ++index) {
        const BatchOutput& output = setup_.list.outputs[index];
        const Gathered& gathered = gathered_[index];
        if (output.is_table) {
            finish_table(index);
        } else if (gathered.plan_of_state) {
            ImageFile file(setup_, *gathered.plan_of_state, index, output.path);
            file.write(gathered.state, notes_);
            file.commit();
        }
    }
    for (const auto& [topic, text] : notes_)
        tally_.observer().note(text);
}

} // namespace kernlight::workflow
