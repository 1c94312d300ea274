// Finds where a portable kernel loads and stores, relative to here(), by following its source.
#pragma once

#include "portable/branches.hpp"
#include "portable/declarations.hpp"
#include "portable/estimate.hpp"

#include <kernlight/cpp/kernel.hpp>

#include <optional>

namespace kernlight::kit {

/// Of a pixel of an Image, or of an element behind a pointer parameter, whose index is then the x.
struct PixelAccess {
    enum class Kind : std::uint8_t { load, store, atomic };

    std::size_t parameter; ///< The kernel's.
    Kind kind;
    std::array<Estimate, 3> place;
    bool is_integer = false; ///< Whether the value that is stored or combined is known to be one.
    bool is_uniform = false; ///< Whether that value is the same for all pixels.
    Arrival arrival{};

    bool is_at_here() const
    {
        return place[0].is_exactly_here(0) && place[1].is_exactly_here(1) && place[2].is_exactly_here(2);
    }
};

struct KernelAccesses {
    std::vector<PixelAccess> accesses{};
    /// For each axis, whether the result can depend on a pixel's place along it, or on an image's side.
    std::array<bool, 3> uses_place{};
    /// Whether it tests a place as `if (p.x == 0)` does, so that some statements may run for one pixel alone.
    bool may_single_out_a_pixel = false;
    bool calls_atomics = false;
    std::vector<const Token*> counted_loops{}; ///< The `for` of each loop with a known limit.
    bool has_open_loop = false;                ///< One with no known limit.
    double unrolled_tokens = 0;                ///< With helpers inlined and counted loops written out.
};

/// How many tokens may be read, which bounds the time. The source is read several times.
inline constexpr int access_finder_budget = 1'000'000;

/// `arguments` are those of a checked call, whose numbers bound the kernel's loops. Gives nothing for source
/// that is too long or too unusual to follow.
std::optional<KernelAccesses> find_accesses(const Source& source, std::span<const Declaration> declarations,
                                            const Declaration& kernel, std::span<const Argument> arguments,
                                            int& budget);

} // namespace kernlight::kit
