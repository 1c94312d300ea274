// What the measurements share on the host: their sources, and the sizes of their launches.
#pragma once

#include "sources.hpp"

namespace kernlight::imaging {

/// The portable kernels of a source that needs doubles, each compiled on first use. On a device without
/// doubles they are empty, so that the operation can still be listed, and refuse its launches.
class DoubleProgram {
public:
    DoubleProgram(const Device& device, std::string_view source, const std::string& file);
    Kernel kernel(const std::string& name) const { return program_ ? program_.kernel(name) : Kernel(); }

private:
    Program program_;
};

constexpr std::int64_t divided_up(std::int64_t count, std::int64_t each)
{
    return (count + each - 1) / each;
}

/// A launch of a portable kernel that uses walk.h.
struct Walk {
    static constexpr std::int64_t group_size = 256;

    Walk(std::int64_t multiprocessors, const Extent& image);
    Extent threads() const { return {groups * group_size}; }

    std::int64_t groups;
    /// How many 32-bit counters the groups must take turns at, so that none overflows.
    std::int64_t counters;
};

/// A launch of a CUDA kernel that uses sweep_by_grid. No thread gets more than 4,096 vectors.
struct Sweep {
    Sweep(std::int64_t multiprocessors, const ImageDesc& image);

    std::int64_t block_size = 1024;
    std::int64_t blocks;
};

/// The instances of the kernel templates in a CUDA source. Each is compiled when it is first asked for.
class TunedProgram {
public:
    TunedProgram(const Device& device, std::string_view source, std::string file);

    /// Whether there is a form for such an image on this device.
    bool takes(Format format, std::uint32_t alignment) const;
    /// In `name`, a literal, @ stands for the type of the format's pixels.
    Kernel kernel(std::string_view name, Format format) const;

private:
    Device device_;
    std::string_view source_;
    std::string file_;
    bool is_cuda_;
    mutable Program program_; ///< Under the lock of `instances_`.
    KernelCache<std::pair<std::string_view, Format>> instances_;
};

/// The kernels of scan.knl.
class Scan {
public:
    explicit Scan(const Device& device);

    /// Replaces each of `numbers`, r32u of that extent, by the sum of those before it in its row. Gives a
    /// column of the rows' totals.
    template <class Runner, class Numbers>
    Numbers operator()(const Runner& runner, const Numbers& numbers, const Extent& extent) const
    {
        constexpr std::int64_t fan = 32;
        const Extent fewer{divided_up(extent.width, fan), extent.height};
        const Numbers sums = runner.intermediate(Format::r32u, fewer);
        runner(up_, numbers, sums);
        Numbers totals = fewer.width > 1 ? (*this)(runner, sums, fewer) : sums;
        runner(down_, numbers, sums);
        return totals;
    }

private:
    Kernel up_;
    Kernel down_;
};

} // namespace kernlight::imaging
