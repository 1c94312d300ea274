// A portable kernel's signature, and how its arguments reach the device.
#pragma once

#include "portable/declarations.hpp"
#include "portable/races.hpp"

#include <kernlight/cpp/kernel.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace kernlight::kit {

/// The start of the block of values that an entry point gets: KnlLaunch of the prelude.
struct LaunchValues {
    alignas(8) std::int64_t zero;
    std::array<std::int32_t, 3> extent;
    std::array<std::uint32_t, 3>
        first_group;                     ///< Of this part of a launch that the device's grid cannot hold.
    std::array<std::uint32_t, 3> groups; ///< Of the whole launch.
};

/// An image's place in that block: KnlGeometry of the prelude.
struct ImageValues {
    std::int64_t offset;
    std::int64_t row_pitch;
    std::int64_t slice_pitch;
    std::array<std::int32_t, 3> extent;
    std::array<std::int32_t, 3> origin; ///< In a GL texture.
};

/// A pointer's place in that block: KnlPointer of the prelude.
struct PointerValues {
    std::int64_t offset;
    std::int64_t length; ///< In elements.
};

inline constexpr std::size_t max_value_bytes = 4096;

struct PortableParameter : Parameter {
    enum class Form { image, pointer, scalar, boolean, vector, array };

    Form form = Form::scalar;
    std::uint32_t offset = 0;          ///< In the block of values.
    std::string single_channel_access; ///< The function that makes an image with several channels an error.
    std::string extreme_access;        ///< atomic_min or atomic_max, if the kernel calls one on it.
    std::optional<double> start;       ///< What each launch first sets its pixels to.
    std::uint32_t stored_channels = 0; ///< As in ImageUse.
    bool loads_float2 = false;
    bool is_atomic = false; ///< An atomic function changes it.
    bool is_sum = false;    ///< The kernel does nothing with its pixels but atomic_add; see prelude/sums.h.
    bool atomics_are_whole = false; ///< They are given only integers.
    std::uint32_t sum_slots = 0;    ///< As KNL_SLOTS of prelude/sums.h.
    bool can_load_early = false;    ///< Before the kernel is called; see prelude/entry.h.
    bool is_only_here = false;      ///< The kernel loads and stores its pixels nowhere but at here().
    Type stored_type = Type::none;  ///< As in ImageUse.
    Races races{};
};

struct KernelPlan {
    std::string name;
    std::string refusal; ///< The text of the knl_refuse in its body, which follows the image's name.
    std::vector<PortableParameter> parameters;
    std::optional<std::array<std::uint32_t, 3>> group_size;
    std::uint32_t value_bytes = 0;
    std::uint32_t array_bytes = 0; ///< In each thread.
    bool is_light = false;         ///< Short and without loops, so bound by memory.
    bool may_branch = false;       ///< As in Usage.
    bool prints = false;
    bool can_fuse = false; ///< It can be a step of a Fusion.
    bool knows_pointer_lengths =
        false; ///< They are further parameters of its function, so no other may call it.
    /// How far in x and y it reads neighbours at constant offsets. Both are 0 if that is not known.
    std::array<std::uint32_t, 2> margins{};

    bool reads_neighbours() const { return margins[0] > 0 || margins[1] > 0; }
    std::uint32_t sum_count() const
    {
        return static_cast<std::uint32_t>(std::ranges::count_if(parameters, &PortableParameter::is_sum));
    }
    /// With no branch and no atomic function, the compiler starts the loads together by itself.
    bool loads_early(const PortableParameter& parameter) const
    {
        return parameter.can_load_early && (may_branch || sum_count() > 0);
    }
    /// Of each sum's table. Together they take at most 16 KiB of local memory.
    std::uint32_t table_cells() const { return group_size ? 0 : 2048 / std::bit_ceil(sum_count()); }
};

KernelPlan plan_kernel(const Source& source, const Declaration& kernel, const Usage& usage);
/// Gives each parameter its naturally aligned place in the block of values, as the members of a struct have.
void lay_out(KernelPlan& plan);

} // namespace kernlight::kit
