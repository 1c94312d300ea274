// A portable kernel on a device: the checks of its images, its compiled variants, and its launch.
#pragma once

#include "gl/pixel_access.hpp"
#include "objects/device.hpp"
#include "portable/access_finder.hpp"
#include "portable/fusion.hpp"

#include <kernlight/support/kernel_base.hpp>
#include <kernlight/support/recently_used.hpp>
#include <kernlight/support/short_list.hpp>

namespace kernlight::kit {

/// Throws Result::compile_error, with the user's files and lines.
Compiled compile(Device& device, const Source& source, const std::string& text, bool load);

/// Its holder keeps the device alive.
class PortableKernel : public std::enable_shared_from_this<PortableKernel> {
public:
    PortableKernel(Device& device, std::shared_ptr<const Translation> translation, std::size_t index);

    const support::Signature& signature() const { return signature_; }
    /// Whether every launch sets every pixel of that parameter.
    bool overwrites(std::uint32_t index) const
    {
        return plan_.parameters[index].flags & ParameterInfo::overwritten;
    }

    ImageDesc output_for(const support::Call& call, std::uint32_t index) const;
    /// As KernelBase::describe_launch.
    void describe(const support::Call& call, std::span<const InputInfo> inputs,
                  LaunchDescription& description) const;
    void compile_for(const support::Call& call);
    void run(Queue& queue, const support::Call& call);
    /// Runs a kernel of the kit's own that sets every pixel of its first parameter from its second.
    void overwrite(Queue& queue, const View& image, const Argument& value);

    // For the Fuser:
    const KernelPlan& plan() const { return plan_; }
    Fusion::Step as_fused_step() const { return {translation_, index_}; }
    /// As launch_checked, for a fusion that ends with this kernel. False if its steps do not compile as one.
    bool launch_fused(const Fusion& fusion, Queue& queue, std::span<const View* const> views,
                      std::span<const Argument> arguments, const Extent& extent);
    /// `views` go by parameter, as `arguments` do.
    void launch_checked(Queue& queue, std::span<const View* const> views, std::span<const Argument> arguments,
                        const Extent& extent);

private:
    /// An image argument.
    struct Bound {
        std::uint32_t index; ///< Of its parameter.
        ImageDesc desc;      ///< With no format for an output that is not given.
        const View* view;    ///< Null if only the descriptor is given.
    };
    using Images = support::ShortList<Bound, support::max_parameters>;

    /// The numbers that are tables' cells.
    struct TakenCells {
        std::uint64_t parameters; ///< A bit for each.
        Memory* numbers;          ///< As Translation::variant_text wants them.
    };

    struct Variant {
        std::vector<ImageKind> images;
        bool early_start;
        std::uint64_t cells;
        std::shared_ptr<Function> function;
        std::uint32_t pixels_per_thread;
        std::uint32_t rows_per_thread;
        std::unique_ptr<Variant> next;
    };

    void bind(const support::Call& call, Images& images) const;
    void check_image(const Bound& image) const;
    std::optional<KernelAccesses> accesses_with(std::span<const Argument> arguments) const;
    Format format_for(std::uint32_t index, const Images& images) const;
    Extent checked_extent(const support::Call& call, const Images& images) const;
    void separate(Queue& queue, Images& images,
                  support::ShortList<View, support::max_parameters>& copies) const;
    void check_races(const Extent& extent, std::span<const Argument> arguments) const;
    bool is_held_back(Queue& queue, const Images& images, std::span<const Argument> arguments,
                      const Extent& extent);
    void set_starts(Queue& queue, const Images& images) const;
    void run_with_sums(Queue& queue, Images& images, std::span<const Argument> arguments,
                       const Extent& extent, TakenCells cells);
    std::uint64_t cells_among(std::span<const Argument> arguments) const;
    void compile_taking_cells();
    View take_cells(Queue& queue, std::span<const Argument> arguments, std::uint64_t cells) const;
    const Variant& variant_for(const Images& images, bool early_start = false, std::uint64_t cells = 0);
    std::array<std::uint32_t, 3> group_size_for(const Variant& variant, const Extent& extent) const;
    void launch(Queue& queue, const Images& images, std::span<const Argument> arguments, const Extent& extent,
                Use output_use, TakenCells cells = {});
    std::array<std::uint32_t, 3> groups_for(const Variant& variant, const Extent& extent,
                                            const std::array<std::uint32_t, 3>& group_size) const;
    void launch_parts(Stream& stream, const Variant& variant, const Extent& extent,
                      std::span<const Slot> slots, std::span<std::byte> values) const;

    Device& device_;
    std::shared_ptr<const Translation> translation_;
    std::size_t index_;
    const KernelPlan& plan_;
    support::Signature signature_;
    const bool has_sums_ = plan_.sum_count() > 0;
    const bool has_race_ = std::ranges::any_of(
        plan_.parameters, [](const PortableParameter& parameter) { return parameter.races.any() != 0; });
    const bool has_starts_ = std::ranges::any_of(
        plan_.parameters, [](const PortableParameter& parameter) { return parameter.start.has_value(); });

    mutable std::mutex describing_;
    mutable std::optional<std::vector<double>> described_numbers_;
    mutable std::optional<KernelAccesses> described_accesses_;

    std::mutex compiling_;
    std::unique_ptr<Variant> variants_;
    std::atomic<const Variant*> newest_variant_{nullptr}; ///< Launches read the list with no lock.
    static constexpr std::size_t most_fusions = 16;
    support::RecentlyUsed<std::shared_ptr<PortableKernel>, Fusion> fused_{most_fusions};
    std::atomic<bool> does_not_compile_{false}; ///< Of a fused kernel.
};

} // namespace kernlight::kit
