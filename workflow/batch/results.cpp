#include "results.hpp"

#include "name_templates.hpp"

#include <kernlight/file_types.hpp>
#include <kernlight/picture_format.hpp>
#include <kernlight/placed_table.hpp>

namespace kernlight::workflow {

namespace {

StackDesc in_format(StackDesc desc, Format format)
{
    desc.format = format;
    return desc;
}

} // namespace

ImageFile::ImageFile(const BatchSetup& setup, const Plan& plan, std::size_t output, const std::string& path)
    : path_(path), parameter_(setup.list.outputs[output].name), origin_(setup.kernel.origin()),
      leading_format_(plan.leading_format()), result_(plan.outputs[output].desc),
      file_format_(setup.list.outputs[output].has_given_format
                       ? result_.format
                       : format_for_file(path, result_.format, leading_format_)),
      writer_(path, in_format(result_, file_format_), setup.options.write)
{
}

void ImageFile::write(std::span<const std::byte> planes, NotesByTopic& notes)
{
    if (file_format_ == result_.format)
        return writer_.write(planes);
    const auto count = static_cast<std::int64_t>(planes.size() / result_.plane_bytes());
    HostImage result{
        result_.format, {result_.extent.width, result_.extent.height, count}, {planes.begin(), planes.end()}};
    const FittedImage fitted = fit_to_file(path_, std::move(result), leading_format_, origin_, parameter_);
    writer_.write(fitted.image.pixels);
    if (!fitted.note.empty())
        notes.emplace("rounded " + parameter_, fitted.note);
}

JobResults::JobResults(const BatchSetup& setup, const Job& job, const Tally& tally)
    : setup_(setup), job_(job), tally_(tally), outputs_(setup.list.outputs.size())
{
}

/// A missing folder is made for a template. In a plain name it is more likely a slip.
const std::string& JobResults::new_file(std::size_t output) const
{
    if (job_.outputs[output] != setup_.list.outputs[output].path)
        make_folder_for(job_.outputs[output]);
    return job_.outputs[output];
}

void JobResults::add(const Piece& piece)
{
    for (const InputSet::Input& input : piece.part.plan->inputs.inputs())
        for (const std::string& note : input.stack.notes())
            notes_.emplace(note, note);
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
        if (!piece.part.gives(piece.part.plan->outputs[index]))
            continue;
        if (setup_.list.outputs[index].is_table)
            add_tables(piece, index);
        else if (!setup_.list.file_for(job_, index).empty())
            add_image(piece, index);
    }
}

void JobResults::add_image(const Piece& piece, std::size_t index)
{
    const Plan& plan = *piece.part.plan;
    const StackDesc& desc = plan.outputs[index].desc;
    const Planes& planes = piece.images[index];
    Output& output = outputs_[index];
    if (!setup_.list.outputs[index].per_job) {
        output.state.insert(output.state.end(), planes.bytes().begin(), planes.bytes().end());
        return;
    }
    if (!output.file) {
        output.file.emplace(setup_, plan, index, new_file(index));
        const FileType* type = file_type_for(job_.outputs[index]);
        if (desc.pixel_size.x == 0 && plan.inputs.has_pixel_size() && type && type->keeps_calibration)
            notes_["pixel size"] =
                "an output has no pixel size, since a step may have changed it: if that step is "
                "your own kernel and did not, give --keep-pixel-size";
    }
    if (plan.join_of(index) == Join::slices) {
        for (std::int64_t plane = 0; plane < planes.channels * planes.slices; ++plane) {
            tally_.check_cancelled();
            output.file->write(planes.plane(plane), notes_);
        }
        return;
    }
    if (!output.joined)
        output.joined.emplace(plan.join_of(index), desc);
    output.joined->add(planes.bytes(), piece.part.count);
    if (piece.part.ends_stack)
        output.file->write(output.joined->take(), notes_);
}

void JobResults::add_tables(const Piece& piece, std::size_t index)
{
    const Part& part = piece.part;
    const Plan& plan = *part.plan;
    std::vector<JoinedTable>& joined = outputs_[index].tables;
    joined.resize(piece.tables[index].size());
    for (std::size_t channel = 0; channel < joined.size(); ++channel) {
        const Measurements& table = piece.tables[index][channel];
        if (plan.slabs)
            joined[channel].add(setup_.kernel, setup_.list.outputs[index].parameter, plan.join_of(index),
                                table, part.first);
        if (!plan.slabs || part.ends_stack)
            add_lines(plan.slabs ? joined[channel].take() : table, part, static_cast<std::int64_t>(channel),
                      index);
    }
}

void JobResults::add_lines(Measurements table, const Part& part, std::int64_t channel, std::size_t index)
{
    const InputSet& inputs = part.plan->inputs;
    const BatchOptions& options = setup_.options;
    TablePlace place{.plane = {channel, options.each_slice ? part.first : 0, part.time},
                     .each_slice = options.each_slice,
                     .chosen = options.read.planes};
    if (setup_.list.is_many)
        place.file = job_.name;
    // An operation measures its first input. A chain may measure any of its inputs.
    if (setup_.kernel.origin() == KernelOrigin::built_in && !inputs.inputs().empty())
        place.measured = {inputs.inputs().front().name};
    const PlacedTable placed = place_table(std::move(table), part.plan->outputs[index].info, inputs, place);

    CsvLines& lines = outputs_[index].lines;
    lines.heading = placed.heading();
    lines.rows += placed.rows();
    lines.planes.insert(csv_rows(placed.plane));
    for (const InputSet::Input& input : inputs.inputs()) {
        for (const StackAxis axis : {channel_axis, z_axis, time_axis}) {
            std::int64_t& length = lines.lengths[stack_axis_names[axis]];
            length = std::max(length, input.stack.length_in_file(axis));
        }
    }
    if (!placed.unit.empty() && placed.numbers.rows() > 0)
        lines.units.insert(placed.unit);
    if (placed.unit == "pixel" && inputs.has_pixel_size())
        notes_["in pixels"] =
            "some measurements are in pixels, since the distance between slices, or the pixel size "
            "after a step, is not known: see --pixel-size, --keep-pixel-size and --each-slice";
}

void JobResults::finish()
{
    for (std::size_t index = 0; index < outputs_.size(); ++index)
        if (setup_.list.outputs[index].is_table && !job_.outputs[index].empty())
            tables_.emplace_back(new_file(index)).append(lines(index).heading + lines(index).rows);
    for (Output& output : outputs_)
        if (output.file)
            output.file->finish();
    for (PendingFile& table : tables_)
        table.flush();
}

void JobResults::commit(DoneRecord& record)
{
    const JobList& list = setup_.list;
    for (Output& output : outputs_)
        if (output.file)
            output.file->commit();
    for (PendingFile& table : tables_)
        table.commit();
    // A run on one file leaves no record in the user's folder, unless it asks for --skip-done.
    for (std::size_t index = 0; index < outputs_.size() && (list.is_many || setup_.options.skip_done);
         ++index)
        if (!job_.outputs[index].empty())
            record.mark_done(job_.outputs[index], job_.fingerprint_for(list.outputs[index].name));
}

} // namespace kernlight::workflow
