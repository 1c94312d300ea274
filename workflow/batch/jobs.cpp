#include "jobs.hpp"

#include "name_templates.hpp"
#include "overwriting.hpp"

#include <kernlight/file_lists.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <set>

namespace kernlight::workflow {

using support::in_quotes;
using support::refuse;

namespace {

/// All that the results depend on, but for the input images.
Fingerprint fingerprint_of_step(const FoundKernel& found, const Invocation& invocation,
                                const BatchOptions& options)
{
    Fingerprint step;
    step.add(runtime().version()).add(found.kernel.name()).add(invocation.settings()).add(options.read);
    for (const std::string& file : found.files)
        step.add_contents(file);
    for (const std::string& option : options.compile.options)
        step.add(option);
    for (const Assignment& constant : options.constants)
        step.add(constant.name).add(constant.value);
    const LaunchDesc& launch = options.launch;
    for (const Extent& extent : {launch.extent, launch.group_size, launch.groups})
        step.add(to_string(extent));
    step.add(std::to_string(launch.local_bytes)).add(options.write);
    return step.add(options.each_slice ? "each slice" : "")
        .add(options.keep_pixel_size ? "keep pixel size" : "");
}

class JobLister {
public:
    JobLister(const Invocation& invocation, const BatchOptions& options, Listings& listings,
              DoneRecord& record, BatchObserver& observer)
        : invocation_(invocation), options_(options), listings_(listings), record_(record),
          observer_(observer), kernel_(invocation.kernel().name() + ": ")
    {
    }

    JobList list(const FoundKernel& found)
    {
        for (const std::string& file : found.files)
            inputs_.add(file, "");
        list_inputs();
        list_outputs();
        name_outputs();
        if (options_.skip_done && batch_.is_many)
            leave_out_earlier_outputs();
        pair_inputs();
        find_members();
        if (options_.skip_done || batch_.is_many)
            take_fingerprints(fingerprint_of_step(found, invocation_, options_));
        claim_outputs();
        check_existing_outputs();
        return std::move(batch_);
    }

private:
    void list_inputs()
    {
        for (const Invocation::Input& input : invocation_.inputs())
            batch_.inputs.push_back({input});
        const auto many = std::ranges::find_if(batch_.inputs, [](const BatchInput& input) {
            return !camera_source(input.path) && names_many(input.path);
        });
        if (many != batch_.inputs.end())
            batch_.leader = static_cast<std::size_t>(many - batch_.inputs.begin());
        else if (options_.read.series)
            refuse("--series needs an input that is a wildcard or a folder, as in src=slice_*.tif");
        batch_.is_many = many != batch_.inputs.end() && !options_.read.series;

        for (BatchInput& input : batch_.inputs) {
            if (camera_source(input.path)) {
                input.shared = {input.path};
                batch_.leader = static_cast<std::size_t>(&input - batch_.inputs.data());
                continue;
            }
            if (const auto stack = options_.stacks.find(input.name); stack != options_.stacks.end()) {
                input.shared = stack->second;
                continue;
            }
            if (!is_template(input.path) && !(batch_.is_many && names_many(input.path)))
                for (const Match& match : listings_.matches_of(input.path))
                    input.shared.push_back(match.path);
            if (const std::string note = order_as_series(input.shared, {input.path}); !note.empty())
                observer_.note(note);
        }
        if (batch_.inputs.empty()) {
            batch_.jobs.resize(1);
            return;
        }
        const BatchInput& leader = batch_.inputs[batch_.leader];
        if (!batch_.is_many && leader.shared.empty())
            refuse(kernel_ + in_quotes(leader.path) +
                   " is a template, which needs another input to fill it in");
        for (const Match& match : batch_.is_many ? listings_.matches_of(leader.path)
                                                 : std::vector<Match>{{leader.shared[0], ""}}) {
            keys_[match.path] = match.key;
            batch_.jobs.push_back({match.path});
        }
    }

    void list_outputs()
    {
        for (const Invocation::Output& given : invocation_.outputs()) {
            BatchOutput output{given.name, given.index, given.kind == ParameterKind::table, given.is_state,
                               given.has_given_format};
            output.path = output_pattern(given.path, output.is_table ? "csv" : "{ext}");
            if (output.is_table && !output.path.empty() && !is_csv_name(output.path))
                refuse(kernel_ + in_quotes(output.name) + " is a table, so " + in_quotes(output.path) +
                       " must end in .csv; for a folder, end it in /");
            if (!output.is_table && !output.path.empty() && !support::to_path(output.path).has_extension())
                refuse(kernel_ + in_quotes(output.path) +
                       " needs an ending such as .tif; for a folder, end it in /");
            const bool can_gather = batch_.is_many && (output.is_table || output.is_state);
            output.per_job = !can_gather || is_template(output.path);
            const auto start = std::ranges::find(batch_.inputs, output.name, &BatchInput::name);
            const bool starts_for_each = start != batch_.inputs.end() && start->shared.empty();
            if (!output.per_job && starts_for_each && !output.path.empty())
                refuse(kernel_ + in_quotes(output.name) +
                       " starts from a file for each input, so its output needs {name}");
            output.per_job = output.per_job || starts_for_each;
            batch_.outputs.push_back(output);
        }

        const auto is_kept = [](const BatchOutput& output) {
            return !output.path.empty() || output.is_table;
        };
        const auto is_writable = [](const Parameter& parameter) {
            return parameter.direction != Direction::in;
        };
        if (batch_.outputs.empty() && std::ranges::any_of(invocation_.kernel().parameters(), is_writable))
            refuse(kernel_ + "no output has a file: add NAME=out:FILE");
        if (!batch_.outputs.empty() && std::ranges::none_of(batch_.outputs, is_kept))
            refuse(kernel_ + "no output has a file: add " + batch_.outputs[0].name +
                   (batch_.outputs[0].is_state ? "=out:FILE" : "=FILE"));
    }

    static std::string name_for(const std::string& pattern, const Job& job)
    {
        return filled_in(pattern, job.name.empty() ? NameFields() : fields_of(job.name));
    }

    void name_outputs()
    {
        for (Job& job : batch_.jobs)
            for (const BatchOutput& output : batch_.outputs)
                job.outputs.push_back(output.per_job ? name_for(output.path, job) : "");
    }

    /// What the wildcard matches beside the inputs on a rerun. Unless the record knows it as a result, it
    /// could be an original all the same, so it is never replaced.
    void leave_out_earlier_outputs()
    {
        FileSet outputs;
        for (const Job& job : batch_.jobs)
            for (const std::string& file : job.outputs)
                if (!file.empty())
                    outputs.add(file, job.name);
        std::vector<Job> jobs;
        for (Job& job : batch_.jobs) {
            const std::string* source = outputs.find(job.name);
            if (source && *source != job.name)
                left_out_.add(job.name, ", or delete it if it is an old result of " + in_quotes(*source));
            else
                jobs.push_back(std::move(job));
        }
        if (jobs.empty())
            refuse(kernel_ +
                   "each input is the output of another: write the outputs to a folder of their own");
        batch_.jobs = std::move(jobs);
    }

    /// By what the wildcards stand for. By order, one missing file would shift all the rest.
    void pair_by_keys(const BatchInput& input)
    {
        std::map<std::string, std::string> partners;
        for (const Match& match : listings_.matches_of(input.path)) {
            inputs_.add(match.path, "");
            if (const auto [other, is_new] = partners.emplace(match.key, match.path); !is_new)
                refuse(kernel_ + in_quotes(other->second) + " and " + in_quotes(match.path) +
                       " would be the partner of the same file: narrow " + in_quotes(input.path));
        }
        for (Job& job : batch_.jobs)
            job.inputs.push_back(partners[keys_[job.name]]);
        if (std::ranges::all_of(batch_.jobs, [](const Job& job) { return job.inputs.back().empty(); }))
            refuse(kernel_ + "no file of " + in_quotes(input.path) + " pairs with one of " +
                   in_quotes(batch_.inputs[batch_.leader].path) +
                   ": the wildcards must stand for the same text, as in a=on_*.tif b=off_*.tif, or write a "
                   "template, as in b={name}_mask.tif");
    }

    void pair_inputs()
    {
        for (const BatchInput& input : batch_.inputs) {
            const bool leads = &input == &batch_.inputs[batch_.leader];
            for (const std::string& file : input.shared)
                inputs_.add(file, "");
            if (!leads && input.shared.empty() && names_many(input.path)) {
                pair_by_keys(input);
                continue;
            }
            const char* cure = leads && !options_.skip_done
                                   ? "; if it is a result of an earlier run, add --skip-done, or write to a "
                                     "folder of its own"
                                   : "";
            for (Job& job : batch_.jobs) {
                job.inputs.push_back(!input.shared.empty() ? ""
                                     : leads               ? job.name
                                                           : name_for(input.path, job));
                if (!job.inputs.back().empty())
                    inputs_.add(job.inputs.back(), cure);
            }
        }
    }

    /// The other files of an OME-TIFF or NDTiff set are inputs too.
    void find_members()
    {
        for (const BatchInput& input : batch_.inputs)
            for (const std::string& file : input.shared)
                members_.try_emplace(file);
        for (const Job& job : batch_.jobs)
            for (const std::string& file : job.inputs)
                members_.try_emplace(file);
        members_.erase("");
        for (auto& [file, members] : members_) {
            members = files_of_stack(file, options_.read.open);
            for (const std::string& other : std::span(members).subspan(1))
                inputs_.add(other, "");
        }
    }

    void add_stack(Fingerprint& work, const std::string& input, const std::string& file) const
    {
        for (const std::string& member : members_.at(file))
            work.add(input).add_identity(member);
    }

    void take_fingerprints(Fingerprint step)
    {
        for (const BatchInput& input : batch_.inputs)
            for (const std::string& file : input.shared)
                add_stack(step, input.name, file);
        for (Job& job : batch_.jobs) {
            job.work = step;
            for (std::size_t index = 0; index < job.inputs.size(); ++index)
                if (!job.inputs[index].empty())
                    add_stack(job.work, batch_.inputs[index].name, job.inputs[index]);
        }
    }

    void claim_outputs()
    {
        FileSet taken;
        const std::vector<Invocation::Output> given = invocation_.outputs();
        for (std::size_t index = 0; index < given.size(); ++index) {
            const BatchOutput& output = batch_.outputs[index];
            const std::string owner = kernel_ + in_quotes(output.name);
            if (output.path.empty())
                continue;
            if (!output.per_job) {
                claim_output(output.path, owner, inputs_, taken);
                refuse_input(output.path, owner, left_out_);
                continue;
            }
            for (Job& job : batch_.jobs) {
                std::string& file = job.outputs[index];
                claim_output(file, batch_.is_many ? owner + " for " + in_quotes(job.name) : owner, inputs_,
                             taken);
                if (options_.skip_done && record_.is_done(file, job.fingerprint_for(output.name))) {
                    file.clear();
                    continue;
                }
                if (given[index].may_be_input && is_present(file))
                    refuse(owner + " may be read or written, and " + in_quotes(file) + " exists: write in:" +
                           given[index].path + " to read it, or out:" + given[index].path + " to replace it");
                if (left_out_.find(file) && !record_.is_a_result(file))
                    refuse_input(file, owner, left_out_);
            }
        }
    }

    void check_existing_outputs() const
    {
        std::set<std::string> existing;
        for (const Job& job : batch_.jobs)
            for (std::size_t index = 0; index < batch_.outputs.size(); ++index)
                if (is_present(batch_.file_for(job, index)))
                    existing.insert(batch_.file_for(job, index));
        // A camera's run may replace a recording with another, and checks its outputs itself.
        if (batch_.inputs.empty() || !camera_source(batch_.inputs[batch_.leader].path))
            for (const std::string& file : existing)
                refuse_recorded_file(file);
        if (options_.existing == ExistingOutputs::refused && !existing.empty())
            throw OutputsExist(in_quotes(*existing.begin()) +
                               (existing.size() == 1 ? " is there already"
                                                     : " and " + std::to_string(existing.size() - 1) +
                                                           " more of the results are there already"));
    }

    const Invocation& invocation_;
    const BatchOptions& options_;
    Listings& listings_;
    DoneRecord& record_;
    BatchObserver& observer_;
    const std::string kernel_;
    JobList batch_;
    std::map<std::string, std::string> keys_;                 ///< Of the leader's files.
    std::map<std::string, std::vector<std::string>> members_; ///< The files_of_stack of each input file.
    FileSet inputs_;
    FileSet left_out_;
};

} // namespace

JobList list_jobs(const FoundKernel& found, const Invocation& invocation, const BatchOptions& options,
                  Listings& listings, DoneRecord& record, BatchObserver& observer)
{
    return JobLister(invocation, options, listings, record, observer).list(found);
}

} // namespace kernlight::workflow
