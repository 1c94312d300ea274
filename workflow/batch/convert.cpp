#include <kernlight/batch.hpp>

#include "done_record.hpp"
#include "inputs/wildcards.hpp"
#include "name_templates.hpp"
#include "overwriting.hpp"
#include "stack_copies.hpp"

#include <kernlight/file_lists.hpp>
#include <kernlight/file_types.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <set>

namespace kernlight::workflow {

namespace {

using Files = std::vector<std::string>;
using support::in_quotes;

/// An output, and where it starts along the axes that its template parts.
struct Target {
    std::string path;
    PlaneIndex start;
};

/// A file or a series, and where its planes go.
struct Conversion {
    Files inputs;
    std::vector<Target> targets{};
    std::exception_ptr failure{};
    Fingerprint work{};

    Fingerprint fingerprint_for(const Target& target) const
    {
        const PlaneIndex& start = target.start;
        return Fingerprint(work).add(to_string(Extent{start.channel, start.z, start.time}));
    }
};

bool has_field(const std::string& pattern, const std::string& field)
{
    return is_template(pattern) && pattern.find("{" + field + "}") != std::string::npos;
}

/// The same for .tif and .TIFF.
std::string kind_of_file(const std::string& path)
{
    const FileType* type = file_type_for(path);
    return type ? type->name : support::in_lower_case(fields_of(path)["ext"]);
}

class Converter {
public:
    Converter(const ConvertOptions& options, BatchObserver& observer)
        : options_(options), pattern_(output_pattern(options.output, "{ext}"))
    {
        for (const StackAxis axis : stack_axes)
            if (has_field(pattern_, stack_axis_names[axis]))
                parted_.push_back(axis);
        const Files files = files_named(options.inputs, options.read);
        is_many_ =
            files.size() > 1 && !options.read.series &&
            (has_field(pattern_, "name") || has_field(pattern_, "folder") || has_field(pattern_, "path"));
        FileSet inputs;
        std::map<std::string, Files> members;
        for (const std::string& file : files) {
            members[file] = files_of_stack(file, options.read.open);
            for (const std::string& member : members[file])
                inputs.add(member, "");
            if (is_many_ || conversions_.empty())
                conversions_.emplace_back();
            conversions_.back().inputs.push_back(file);
        }
        FileSet taken;
        for (Conversion& conversion : conversions_) {
            if (const std::string note = order_as_series(conversion.inputs, options.inputs); !note.empty())
                observer.note(note);
            conversion.work.add("convert").add(options.read).add(options.write);
            for (const StackAxis axis : parted_)
                conversion.work.add(stack_axis_names[axis]);
            for (const std::string& file : conversion.inputs)
                for (const std::string& member : members[file])
                    conversion.work.add_identity(member);
            name_targets(conversion);
            for (const Target& target : conversion.targets)
                claim_output(target.path, in_quotes(conversion.inputs[0]), inputs, taken);
        }
        if (!options.overwrite && !is_template(options.output))
            refuse_forgotten_output(files);
    }

    BatchProgress convert(BatchObserver& observer, const std::atomic<bool>& cancel)
    {
        Tally tally(conversions_.size(), observer, cancel);
        StackCopies copies(options_.write, is_many_, record_, tally);
        for (const Conversion& conversion : conversions_) {
            tally.check_cancelled();
            start_copies(conversion, copies, observer);
        }
        copies.finish();
        return tally.finish();
    }

private:
    /// A shell turns `convert *.tif`, `convert */img.tif` and `convert */` into commands whose output is the
    /// last match, which must not be destroyed.
    void refuse_forgotten_output(const Files& files)
    {
        std::set<std::string> kinds;
        for (const std::string& file : files)
            kinds.insert(kind_of_file(file));
        const bool to_folder = pattern_ != options_.output;
        for (const Conversion& conversion : conversions_) {
            for (const Target& target : conversion.targets) {
                const bool may_be_input =
                    kinds.contains(kind_of_file(target.path)) || (options_.inputs.size() > 1 && !to_folder);
                if (may_be_input && is_present(target.path) && !is_folder(target.path) &&
                    !record_.is_done(target.path, conversion.fingerprint_for(target)))
                    support::refuse(
                        in_quotes(target.path) +
                        " exists, and could be the last of the inputs: name an output after it, or "
                        "add --overwrite");
            }
        }
    }

    /// Numbers are those in the input, with zeros before them so that the names sort.
    void name_targets(Conversion& conversion) const
    {
        StackDesc counts;
        PlaneIndex origin;
        try {
            if (!parted_.empty()) {
                const ChosenStack stack = open_stack(conversion.inputs, options_.read);
                origin = stack.origin();
                for (const StackAxis axis : parted_)
                    length_along(counts, axis) = length_along(stack.desc(), axis);
            }
        } catch (const Error&) {
            conversion.failure = std::current_exception();
            return;
        }
        NameFields fields = fields_of(conversion.inputs[0]);
        for (std::int64_t number = 0; number < counts.planes(); ++number) {
            const PlaneIndex start = counts.plane(number);
            for (const StackAxis axis : stack_axes) {
                const std::int64_t first = place_along(origin, axis);
                std::string text = std::to_string(first + place_along(start, axis));
                text.insert(0, std::to_string(first + length_along(counts, axis) - 1).size() - text.size(),
                            '0');
                fields[stack_axis_names[axis]] = text;
            }
            conversion.targets.push_back({filled_in(pattern_, fields), start});
        }
    }

    void start_copies(const Conversion& conversion, StackCopies& copies, BatchObserver& observer)
    {
        const auto source = std::make_shared<StackCopies::Source>();
        source->name = conversion.inputs[0];
        source->failure = conversion.failure;
        std::optional<ChosenStack> whole;
        for (const Target& target : conversion.targets) {
            const Fingerprint work = conversion.fingerprint_for(target);
            if (options_.skip_done && record_.is_done(target.path, work))
                continue;
            if (!whole) {
                try {
                    whole = open_stack(conversion.inputs, options_.read);
                } catch (const std::exception&) {
                    source->failure = std::current_exception();
                    break;
                }
                source->planes = whole->desc().planes();
                for (const std::string& note : whole->notes())
                    observer.note(note);
            }
            ChosenStack stack = *whole;
            for (const StackAxis axis : parted_)
                stack.narrow(axis, place_along(target.start, axis), 1);
            const bool is_recorded = options_.skip_done || pattern_ != target.path;
            copies.copy(source, stack,
                        {target.path, target.path != options_.output,
                         is_recorded ? std::optional(work) : std::nullopt});
        }
        copies.end(source);
    }

    const ConvertOptions& options_;
    const std::string pattern_;
    std::vector<StackAxis> parted_;
    bool is_many_ = false;
    std::vector<Conversion> conversions_;
    DoneRecord record_;
};

} // namespace

} // namespace kernlight::workflow

kernlight::BatchProgress kernlight::convert_files(const ConvertOptions& options, BatchObserver& observer,
                                                  const std::atomic<bool>& cancel)
{
    return workflow::Converter(options, observer).convert(observer, cancel);
}
