#include "kernels.hpp"

#include "embedded/scan_knl.hpp"

#include <kernlight/support/extents.hpp>

#include <algorithm>

namespace kernlight::imaging {

namespace {

/// Null for a format that has no tuned forms.
const char* cuda_type(Format format)
{
    return format == Format::r8     ? "unsigned char"
           : format == Format::r16  ? "unsigned short"
           : format == Format::r16i ? "short"
           : format == Format::r32f ? "float"
                                    : nullptr;
}

} // namespace

DoubleProgram::DoubleProgram(const Device& device, std::string_view source, const std::string& file)
{
    if (has_doubles(device))
        program_ = embedded_program(device, source, file);
}

Walk::Walk(std::int64_t multiprocessors, const Extent& image)
{
    const auto pixels = static_cast<std::int64_t>(pixel_count(image));
    groups = std::max(std::min(divided_up(pixels, 16 * group_size), 8 * multiprocessors),
                      divided_up(pixels, std::int64_t{1} << 30));
    counters = divided_up(pixels, std::int64_t{1} << 31);
}

Sweep::Sweep(std::int64_t multiprocessors, const ImageDesc& image)
{
    const auto vectors = divided_up(static_cast<std::int64_t>(support::byte_count(image)), 16);
    const std::int64_t waves = divided_up(vectors, 4096 * block_size * multiprocessors);
    blocks = std::min(divided_up(vectors, block_size), waves * multiprocessors);
}

TunedProgram::TunedProgram(const Device& device, std::string_view source, std::string file)
    : device_(device), source_(source), file_(std::move(file)), is_cuda_(cuda_architecture(device) > 0)
{
}

bool TunedProgram::takes(Format format, std::uint32_t alignment) const
{
    return is_cuda_ && cuda_type(format) && alignment >= traits(format).pixel_bytes;
}

Kernel TunedProgram::kernel(std::string_view name, Format format) const
{
    return instances_.get({name, format}, [&] {
        if (!program_)
            program_ = embedded_program(device_, source_, file_);
        std::string instance(name);
        return program_.kernel(instance.replace(instance.find('@'), 1, cuda_type(format)));
    });
}

Scan::Scan(const Device& device)
{
    const Program program = embedded_program(device, embedded::scan_knl, "scan.knl");
    up_ = program.kernel("scan_up");
    down_ = program.kernel("scan_down");
}

} // namespace kernlight::imaging
