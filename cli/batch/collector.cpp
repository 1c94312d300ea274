#include "collector.hpp"

#include "names.hpp"
#include "recovery.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <iostream>

namespace kernlight::cli {

Collector::Collector(Work& work)
    : work_(work), progress_(work.batch.jobs.size()), gathered_(work.batch.outputs.size())
{
    for (std::size_t index = 0; index < gathered_.size(); ++index) {
        const BatchOutput& output = work.batch.outputs[index];
        // The jobs' own files may make the same folder.
        if (!output.per_job)
            make_folder_for(output.path);
        if (output.is_table && output.path.empty())
            first_printed_ = first_printed_.value_or(index);
        else if (output.is_table && !output.per_job)
            gathered_[index].report.emplace(output.path, work.options.skip_done);
        else if (!output.per_job && !output.path.empty())
            const PendingFile can_be_written(output.path);
    }
    for (Job& job : work.batch.jobs)
        job.is_done = work.options.skip_done && is_done(job);
}

bool Collector::is_done(const Job& job) const
{
    const auto is_done_for = [&](const Gathered& gathered) {
        return !gathered.report || gathered.report->has(job.name, work_.batch.files_of(job));
    };
    return !first_printed_ && std::ranges::all_of(job.outputs, &std::string::empty) &&
           std::ranges::all_of(gathered_, is_done_for);
}

void Collector::take(const Piece& piece)
{
    const Part& part = piece.part;
    const Job& job = *part.job;
    try {
        if (part.failure && !job_failed_)
            std::rethrow_exception(part.failure);
        if (!job_failed_ && !job.is_done) {
            if (!results_)
                results_.emplace(work_, job);
            results_->add(piece);
            if (part.ends_job)
                results_->commit();
        }
    } catch (const std::exception& failure) {
        if (work_.batch.is_many)
            blame_a_loss(work_, job, failure);
        if (!work_.batch.is_many || ends_everything(failure))
            throw;
        progress_.fail(job.name, failure);
        job_failed_ = true;
        if (part.plan)
            part.plan->has_failed = true;
    }

    if (part.ends_job) {
        if (!std::exchange(job_failed_, false))
            gather(job);
        results_.reset();
        ++ended_;
    } else if (!job_failed_) {
        const StackDesc& whole = part.plan->whole;
        progress_.advance(static_cast<double>(part.time * whole.extent.depth + part.first + part.count) /
                          static_cast<double>(whole.time_points * whole.extent.depth));
    }
}

void Collector::gather(const Job& job)
{
    can_save_ = false;
    for (std::size_t index = 0; index < gathered_.size(); ++index) {
        const BatchOutput& output = work_.batch.outputs[index];
        Gathered& gathered = gathered_[index];
        if (job.is_done && gathered.report)
            gathered.report->keep(job.name);
        else if (gathered.report)
            gathered.report->add(results_->lines(index));
        else if (output.is_table && output.path.empty())
            print(index, results_->lines(index));
        else if (!output.per_job)
            gathered.state = results_ ? results_->take_state(index) : std::nullopt;
    }
    can_save_ = true;
    if (job.is_done)
        return progress_.skip();
    lost_unit_ = lost_unit_ || results_->lost_unit();
    lost_pixel_size_ = lost_pixel_size_ || results_->lost_pixel_size();
    progress_.succeed();
}

void Collector::print(std::size_t output, const Lines& lines)
{
    Lines& printed = gathered_[output].printed;
    if (printed.heading.empty())
        printed.rows = printed.heading = lines.heading;
    printed.rows += lines.rows;
    printed.units.insert(lines.units.begin(), lines.units.end());
    if (output == first_printed_) {
        progress_.clear();
        std::cout << std::exchange(printed.rows, {}) << std::flush;
    }
}

void Collector::save_finished_rows() noexcept
try {
    progress_.clear();
    for (Gathered& gathered : gathered_) {
        if (!can_save_ || !gathered.report || gathered.report->replaces())
            continue;
        for (const Job& job : std::span(work_.batch.jobs).subspan(ended_))
            if (job.is_done)
                gathered.report->keep(job.name);
        gathered.report->keep_others(work_.batch.jobs);
        gathered.report->commit();
    }
} catch (const std::exception& failure) {
    std::cerr << "kernlight: " << failure.what() << '\n';
}

void Collector::finish()
{
    progress_.clear();
    for (std::size_t index = 0; index < gathered_.size(); ++index) {
        auto& [report, printed, state] = gathered_[index];
        const BatchOutput& output = work_.batch.outputs[index];
        if (!printed.rows.empty())
            std::cout << '\n' << printed.rows;
        if (const std::size_t others = report ? report->keep_others(work_.batch.jobs) : 0)
            progress_.note(support::in_quotes(output.path) +
                           " keeps, at its end, the rows of files that this run "
                           "does not name: " +
                           std::to_string(others));
        if (const std::set<std::string> units = report ? report->commit() : printed.units; units.size() > 1)
            progress_.note(support::in_quotes(output.name) + " has rows in different units (" +
                           support::joined(units) + "): see its column unit, or give --pixel-size");
        if (state) {
            StackWriter writer(output.path, state->desc);
            writer.write(state->planes);
            writer.commit();
        }
    }
    if (lost_unit_)
        progress_.note(
            "some measurements are in pixels, since the distance between slices, or the pixel size after "
            "a step, is not known: see --pixel-size, --keep-pixel-size and --each-slice");
    if (lost_pixel_size_)
        progress_.note(
            "an output has no pixel size, since a step may have changed it: if that step is your own "
            "kernel and did not, give --keep-pixel-size");
    progress_.finish();
}

} // namespace kernlight::cli
