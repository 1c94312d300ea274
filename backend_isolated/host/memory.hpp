#pragma once

#include "host/remote.hpp"

namespace kernlight::isolated {

class Memory : public kit::Memory {
public:
    /// Its twin is made by that request, with those arguments after its Id.
    template <class Argument>
    Memory(Context& context, Request request, const Argument& argument, const File* file = nullptr)
        : remote(context, [=, this](Worker& worker, Id id) {
              waits_ = Reader(worker.ask(request, Writer()(id, argument), file).body).next<bool>();
          })
    {
    }
    /// Its twin is adopted.
    explicit Memory(Context& context) : remote(context) {}

    bool destruction_waits() const override { return waits_; }

    Remote remote;

private:
    std::atomic<bool> waits_{false};
};

/// Shared memory that the worker pins. For the caller's own memory, it is a second copy.
class HostMemory final : public Memory {
public:
    HostMemory(Context& context, std::uint64_t bytes, std::byte* callers);

    /// For the caller's own memory: before an upload, and after a download.
    void copy_in(const kit::Copy& copy) const { copy_box(mapping_.data(), host, copy.from, copy); }
    void copy_out(const kit::Copy& copy) const { copy_box(host, mapping_.data(), copy.to, copy); }

private:
    static void copy_box(std::byte* to, const std::byte* from, const kit::Place& place,
                         const kit::Copy& copy);

    File file_; ///< Kept for the next worker.
    Mapping mapping_;
};

/// The bytes from the first to the last that one side of a copy touches, along x.
Region bytes_of(const kit::Place& place, const kit::Copy& copy);

} // namespace kernlight::isolated
