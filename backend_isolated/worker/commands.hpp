#pragma once

#include "worker/objects.hpp"

namespace kernlight::isolated {

/// Reads the commands of an order, and refuses any that reaches outside its memory or its own values.
class Commands {
public:
    explicit Commands(Objects& objects) : objects_(objects) {}

    /// They are valid until the next call, and while the reader's bytes are.
    std::span<const kit::Replayer::Entry> read(Reader& reader, std::uint64_t count, bool with_changes);

private:
    kit::Launch read_launch(Reader& reader, std::vector<kit::Slot>& slots);
    kit::Copy read_copy(Reader& reader);
    kit::Fill read_fill(Reader& reader);

    struct Held {
        kit::Command command;
        std::vector<kit::Slot> slots;
    };

    Objects& objects_;
    std::vector<std::unique_ptr<Held>> held_;
    std::vector<kit::Replayer::Entry> entries_;
};

} // namespace kernlight::isolated
