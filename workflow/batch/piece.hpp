// What goes through the stages of a run: reading, launching and writing.
#pragma once

#include "pixel_memory.hpp"
#include "plan.hpp"

#include <exception>

namespace kernlight::workflow {

/// Some slices of one time point of a job, in all its channels.
struct Part {
    const Job* job = nullptr;
    std::shared_ptr<Plan> plan{}; ///< Null for a job that is done, or that failed before it had one.
    std::int64_t time = 0;
    std::int64_t first = 0; ///< The slices that it gives results for.
    std::int64_t count = 0;
    std::int64_t before = 0; ///< Further slices on each side, whose results are dropped.
    std::int64_t after = 0;
    bool ends_stack = true; ///< It has the last slices of its time point.
    bool ends_job = true;   ///< True of one part of each job.
    std::exception_ptr failure{};

    /// Whether this part has a result for the output.
    bool gives(const PlannedOutput& output) const
    {
        return !output.only_last_time_point || time + 1 == plan->axes().time_points;
    }
};

/// Its planes are in the order of a file: a slice's channels follow one another.
struct Planes {
    PixelMemory::Buffer buffer;
    std::uint64_t plane_bytes = 0;
    std::int64_t channels = 0;
    std::int64_t slices = 0;

    Planes() = default;
    /// It has no memory yet.
    Planes(const StackDesc& desc, std::int64_t depth)
        : plane_bytes(desc.plane_bytes()), channels(desc.channels), slices(depth)
    {
    }

    void allocate(PixelMemory& memory)
    {
        if (plane_bytes * static_cast<std::uint64_t>(channels * slices) > PTRDIFF_MAX)
            throw Error(Result::out_of_memory, "the stack is larger than this program's address space");
        buffer = memory.take(byte_count());
    }
    std::size_t byte_count() const { return plane_bytes * static_cast<std::uint64_t>(channels * slices); }
    std::span<std::byte> bytes() const { return {buffer.get(), byte_count()}; }
    std::span<std::byte> plane(std::int64_t number) const
    {
        return bytes().subspan(static_cast<std::uint64_t>(number) * plane_bytes, plane_bytes);
    }
    HostLayout layout_of(std::int64_t channel) const
    {
        return {.offset = static_cast<std::uint64_t>(channel) * plane_bytes,
                .slice_pitch = channels * static_cast<std::int64_t>(plane_bytes)};
    }
};

/// A part with the memory for its pixels and its results.
struct Piece {
    Part part;
    std::vector<Planes> inputs;
    Image frame;                                   ///< For the inputs that are a camera.
    std::vector<Planes> images;                    ///< For each output.
    std::vector<std::vector<Measurements>> tables; ///< For each output, for each channel.
    std::vector<std::future<void>> readers;        ///< The tasks that fill `inputs`.

    void wait_for_readers() const
    {
        for (const std::future<void>& reader : readers)
            reader.wait();
    }
};

} // namespace kernlight::workflow
