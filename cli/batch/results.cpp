#include "results.hpp"

#include "calibration.hpp"
#include "names.hpp"
#include "places.hpp"
#include "progress.hpp"

namespace kernlight::cli {

JobResults::JobResults(const Work& work, const Job& job)
    : work_(work), job_(job), outputs_(work.batch.outputs.size())
{
}

/// A missing folder is made for a template. In a plain name it is more likely a slip.
const std::string& JobResults::new_file(std::size_t output) const
{
    if (job_.outputs[output] != work_.batch.outputs[output].path)
        make_folder_for(job_.outputs[output]);
    return job_.outputs[output];
}

bool JobResults::has_pixel_size(const Plan& plan) const
{
    return !plan.inputs.empty() && plan.inputs[work_.batch.leader].stack.desc().pixel_size.x > 0;
}

void JobResults::add(const Piece& piece)
{
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
        if (work_.batch.outputs[index].is_table)
            add_tables(piece, index);
        else if (!work_.batch.file_for(job_, index).empty())
            add_image(piece, index);
    }
}

void JobResults::add_image(const Piece& piece, std::size_t index)
{
    const BatchOutput& given = work_.batch.outputs[index];
    const auto& [desc, join] = piece.part.plan->outputs[index];
    const Planes& planes = piece.images[index];
    Output& output = outputs_[index];
    if (given.is_state && !piece.part.ends_job)
        return;
    if (!given.per_job) {
        output.state = {desc, {planes.bytes().begin(), planes.bytes().end()}};
        return;
    }
    if (!output.writer) {
        output.writer.emplace(new_file(index), desc);
        if (desc.pixel_size.x == 0 && has_pixel_size(*piece.part.plan) && is_tiff_name(job_.outputs[index]))
            lost_pixel_size_ = true;
    }
    if (join == Join::slices || given.is_state) {
        for (std::int64_t plane = 0; plane < planes.channels * planes.slices; ++plane) {
            check_interrupt();
            output.writer->write(planes.plane(plane));
        }
        return;
    }
    if (!output.joined)
        output.joined.emplace(join, desc);
    output.joined->add(planes.bytes(), piece.part.count);
    if (piece.part.ends_stack)
        output.writer->write(output.joined->take());
}

void JobResults::add_tables(const Piece& piece, std::size_t index)
{
    const Part& part = piece.part;
    std::vector<JoinedTable>& joined = outputs_[index].tables;
    joined.resize(piece.tables[index].size());
    for (std::size_t channel = 0; channel < joined.size(); ++channel) {
        const Measurements& table = piece.tables[index][channel];
        if (part.plan->slabs)
            joined[channel].add(part.plan->outputs[index].join, table, part.first);
        if (!part.plan->slabs || part.ends_stack)
            add_lines(part.plan->slabs ? joined[channel].take() : table, part,
                      static_cast<std::int64_t>(channel), index);
    }
}

/// In a batch the columns cannot depend on the file. For one file, those that would tell nothing are left
/// out.
void JobResults::add_lines(Measurements table, const Part& part, std::int64_t channel, std::size_t index)
{
    const Plan& plan = *part.plan;
    const RunOptions& options = work_.options;
    const bool is_many = work_.batch.is_many;
    Lines& lines = outputs_[index].lines;
    std::vector<std::string> names;
    std::vector<std::string> cells;
    if (is_many) {
        names.emplace_back("file");
        cells.push_back(job_.name);
    }
    const bool has_size = has_pixel_size(plan);
    if (has_lengths(table) && (is_many || has_size)) {
        names.emplace_back("unit");
        cells.push_back(convert_lengths(table, plan.outputs[index].desc.pixel_size));
        if (table.rows() > 0)
            lines.units.insert(cells.back());
        lost_unit_ = lost_unit_ || (has_size && cells.back() == "pixel");
    }

    const PlaneIndex place{channel, options.each_slice ? part.first : 0, part.time};
    Places places;
    for (const StackAxis axis : stack_axes) {
        const bool is_chosen =
            !options.read.planes[axis].empty() ||
            (!plan.inputs.empty() && !work_.batch.inputs[work_.batch.leader].planes[axis].empty());
        if (is_chosen ||
            (axis == z_axis ? options.each_slice : is_many || length_along(plan.whole, axis) > 1))
            places.emplace_back(axis, place_along(plan.origin, axis) + place_along(place, axis));
    }
    table = with_places(table, places);
    lines.heading = csv_heading(table, names);
    lines.rows += csv_rows(table, cells);
}

void JobResults::commit()
{
    std::vector<PendingFile> tables;
    for (std::size_t index = 0; index < outputs_.size(); ++index)
        if (work_.batch.outputs[index].is_table && !job_.outputs[index].empty())
            tables.emplace_back(new_file(index)).append(lines(index).heading + lines(index).rows);
    for (Output& output : outputs_)
        if (output.writer)
            output.writer->commit();
    for (PendingFile& table : tables)
        table.commit();
}

std::optional<HeldImage> JobResults::take_state(std::size_t output)
{
    return std::exchange(outputs_[output].state, {});
}

} // namespace kernlight::cli
