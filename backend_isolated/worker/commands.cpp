#include "worker/commands.hpp"

#include "channel/facts.hpp"

namespace kernlight::isolated {

namespace {

/// Takes `count` times `each` bytes from what is left of some memory.
void take_bytes(std::uint64_t& left, std::uint64_t count, std::uint64_t each = 1)
{
    expect(count == 0 || each <= left / count, "work that reaches outside its memory");
    left -= count * each;
}

} // namespace

std::span<const kit::Replayer::Entry> Commands::read(Reader& reader, std::uint64_t count, bool with_changes)
{
    entries_.clear();
    for (std::size_t index = 0; index < count; ++index) {
        const bool changed = with_changes && reader.next<bool>();
        const auto kind = reader.next<CommandKind>();
        expect(kind <= CommandKind::fill, "an unknown command");
        Held& held = index < held_.size() ? *held_[index] : *held_.emplace_back(std::make_unique<Held>());
        if (kind == CommandKind::launch)
            held.command = read_launch(reader, held.slots);
        else if (kind == CommandKind::copy)
            held.command = read_copy(reader);
        else
            held.command = read_fill(reader);
        entries_.push_back({&held.command, changed});
    }
    return entries_;
}

kit::Launch Commands::read_launch(Reader& reader, std::vector<kit::Slot>& slots)
{
    using Kind = kit::Slot::Kind;
    const std::vector<kit::Function*>& functions = objects_.at<CodeTwin>(reader.next<Id>()).functions;
    const auto index = reader.next<std::uint32_t>();
    expect(index < functions.size(), "the number of no kernel");
    kit::Launch launch;
    launch.function = functions[index];
    reader(launch.function->name, launch.function->may_start_early, launch.groups, launch.group_size,
           launch.local_bytes, launch.values);
    const auto count = reader.next<std::uint32_t>();
    expect(count <= kit::max_slots, "too many arguments");
    slots.assign(count, {});
    for (kit::Slot& slot : slots) {
        reader(slot.kind, slot.size, slot.offset);
        const auto id = reader.next<Id>();
        expect(slot.kind <= Kind::fault, "an unknown kind of argument");
        if (slot.kind == Kind::value) {
            std::uint64_t left = launch.values.size();
            take_bytes(left, slot.offset);
            take_bytes(left, std::max(slot.size, 1U));
        } else if (slot.kind == Kind::memory || slot.kind == Kind::texture) {
            const MemoryTwin& twin = objects_.at<MemoryTwin>(id);
            slot.memory = twin.memory.get();
            expect(slot.memory->storage != kit::Storage::linear ||
                       (slot.kind == Kind::memory && slot.offset < twin.bytes),
                   "an argument outside its memory");
        }
    }
    launch.slots = slots;
    return launch;
}

kit::Copy Commands::read_copy(Reader& reader)
{
    kit::Copy copy;
    reader(copy.row_bytes, copy.rows, copy.slices);
    expect(copy.row_bytes > 0 && copy.rows > 0 && copy.slices > 0, "an empty copy");
    for (kit::Place* place : {&copy.to, &copy.from}) {
        const MemoryTwin& twin = objects_.at<MemoryTwin>(reader.next<Id>());
        place->memory = twin.memory.get();
        reader(place->offset, place->row_pitch, place->slice_pitch, place->origin);
        if (place->memory->storage != kit::Storage::linear)
            continue;
        expect(place->row_pitch > 0, "a copy with no pitch");
        std::uint64_t left = twin.bytes;
        take_bytes(left, place->offset);
        take_bytes(left, copy.row_bytes);
        take_bytes(left, copy.rows - 1, place->row_pitch);
        take_bytes(left, copy.slices - 1, place->slice_pitch);
    }
    return copy;
}

kit::Fill Commands::read_fill(Reader& reader)
{
    const MemoryTwin& twin = objects_.at<MemoryTwin>(reader.next<Id>());
    kit::Fill fill{twin.memory.get()};
    reader(fill.offset, fill.count, fill.pattern, fill.pattern_bytes);
    expect(fill.pattern_bytes == 1 || fill.pattern_bytes == 2 || fill.pattern_bytes == 4,
           "an impossible pattern");
    std::uint64_t left = twin.bytes;
    take_bytes(left, fill.offset);
    take_bytes(left, fill.count, fill.pattern_bytes);
    return fill;
}

} // namespace kernlight::isolated
