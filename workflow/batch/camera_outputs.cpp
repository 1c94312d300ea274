#include "camera_outputs.hpp"

#include "inputs/wildcards.hpp"
#include "overwriting.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::workflow {

using support::in_quotes;
using support::refuse;

CameraOutputs::CameraOutputs(const BatchSetup& setup, const Plan& plan, BatchObserver& observer)
    : setup_(setup), plan_(plan), observer_(observer), sinks_(plan.outputs.size())
{
    bool prints_rows = false;
    for (std::size_t index = 0; index < sinks_.size(); ++index) {
        const BatchOutput& output = setup.list.outputs[index];
        Sink& sink = sinks_[index];
        sink.path = output.path;
        sink.is_table = output.is_table;
        sink.is_at_end =
            plan.outputs[index].only_last_time_point || (!sink.is_table && setup.options.camera.frames == 1U);
        if (sink.is_table && !sink.is_at_end && sink.path.empty() && std::exchange(prints_rows, true))
            refuse("only one table of a camera's frames can go to standard output: add " + output.name +
                   "=FILE.csv");
    }
}

void CameraOutputs::check_names() const
{
    FileSet taken;
    for (const Sink& sink : sinks_) {
        if (sink.path.empty())
            continue;
        const bool is_stack = !sink.is_table && !sink.is_at_end;
        if (is_stack && setup_.options.write.compress)
            refuse("a recording is not compressed: leave --compress out, and give it to convert afterwards");
        if (is_stack)
            Recorder::refuse_times_of_another_stack(sink.path);
        else if (sink.is_at_end || !Recorder::is_recorded_table(sink.path))
            refuse_recorded_file(sink.path);
        for (const std::string& file :
             is_stack ? ImageRecording::files_of(sink.path) : std::vector{sink.path}) {
            refuse_input_of_camera(setup_.camera->name(), file);
            if (const std::string* other = taken.find(file))
                refuse(in_quotes(*other) + " and " + in_quotes(sink.path) + " would both write " +
                       in_quotes(file) + ": give each its own name");
            taken.add(file, sink.path);
            // Unlike a file's results, these cannot be computed again.
            if (is_present(file) && !setup_.options.camera.overwrite)
                throw OutputsExist(in_quotes(file) +
                                   " exists, and a run on a camera replaces no file: choose "
                                   "another name, or add --overwrite");
        }
    }
}

void CameraOutputs::open()
{
    check_names();
    for (std::size_t index = 0; index < sinks_.size(); ++index)
        if (!sinks_[index].path.empty())
            create(index);
}

void CameraOutputs::create(std::size_t index)
{
    Sink& sink = sinks_[index];
    const StackDesc& desc = plan_.outputs[index].desc;
    if (sink.is_table && sink.is_at_end) {
        sink.last_table.emplace(sink.path);
    } else if (sink.is_table) {
        sink.rows.emplace(sink.path, true);
    } else if (sink.is_at_end) {
        sink.last_image.emplace(setup_, plan_, index, sink.path);
    } else {
        sink.images.emplace(sink.path, device_of(setup_.kernel),
                            ImageDesc{.format = desc.format, .extent = desc.extent}, desc.camera_region,
                            true);
        if (desc.pixel_size.x > 0)
            observer_.note(in_quotes(sink.path) +
                           " is a recording, which holds no pixel size: convert with --pixel-size adds it");
    }
}

void CameraOutputs::create_beside_old_file(std::size_t index)
{
    std::string& path = sinks_[index].path;
    const std::string old = path;
    // The extension may have two parts, so the mark goes in front.
    const std::size_t name = old.size() - support::to_utf8(support::to_path(old).filename()).size();
    for (int number = 1; is_present(path); ++number)
        path = std::string(old).insert(name,
                                       number == 1 ? "partial_" : "partial_" + std::to_string(number) + "_");
    create(index);
    observer_.note(in_quotes(old) + " stays as it was: what the run has so far goes to " + in_quotes(path));
}

PlacedTable CameraOutputs::read_table(const Results& results, std::size_t index) const
{
    return place_table(results[index].table.read(), plan_.outputs[index].info, plan_.inputs);
}

void CameraOutputs::add(const Results& results, const FrameInfo& frame)
{
    for (std::size_t index = 0; index < sinks_.size(); ++index) {
        Sink& sink = sinks_[index];
        if (sink.images) {
            sink.images->wait_for_room(wait_forever);
            sink.images->add(results[index].image, frame);
        } else if (sink.rows) {
            sink.rows->add(read_table(results, index), frame);
        } else if (sink.is_table && !sink.is_at_end) {
            const PlacedTable table = with_frame_columns(read_table(results, index), frame);
            observer_.table_lines((std::exchange(has_printed_, true) ? "" : table.heading()) + table.rows());
        }
    }
}

void CameraOutputs::save_last(const Results& results, bool is_partial)
{
    NotesByTopic notes;
    for (std::size_t index = 0; index < sinks_.size(); ++index) {
        Sink& sink = sinks_[index];
        if (is_partial && (sink.last_image || sink.last_table) && is_present(sink.path))
            create_beside_old_file(index);
        if (sink.last_image) {
            sink.last_image->write(results[index].image.download<std::byte>(), notes);
            sink.last_image->commit();
        } else if (sink.is_table && sink.is_at_end) {
            const PlacedTable table = read_table(results, index);
            const std::string lines = table.heading() + table.rows();
            if (sink.last_table) {
                sink.last_table->append(lines);
                sink.last_table->commit();
            } else {
                observer_.table_lines((std::exchange(has_printed_, true) ? "\n" : "") + lines);
            }
        }
    }
    for (const auto& [topic, text] : notes)
        observer_.note(text);
}

void CameraOutputs::close()
{
    std::exception_ptr failure;
    for (Sink& sink : sinks_) {
        sink.last_image.reset();
        sink.last_table.reset();
        try {
            if (sink.images)
                sink.images->finish();
            if (sink.rows)
                sink.rows->finish();
        } catch (const Error&) {
            failure = failure ? failure : std::current_exception();
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

std::vector<std::string> CameraOutputs::contents() const
{
    std::vector<std::string> texts;
    for (const Sink& sink : sinks_)
        if (const std::uint64_t frames = sink.images ? sink.images->counts().written
                                         : sink.rows ? sink.rows->written()
                                                     : 0)
            texts.push_back(in_quotes(sink.path) + " has " + frames_text(frames));
    return texts;
}

} // namespace kernlight::workflow
