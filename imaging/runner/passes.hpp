#pragma once

#include "operation_call.hpp"

#include <kernlight/support/cell.hpp>

#include <cfloat>
#include <functional>

namespace kernlight::imaging {

/// Runs an operation's passes. The operation states them once: for IKernel::launch they are launched, and for
/// IKernel::prepare they are only compiled, with nothing allocated, changed or run.
class Passes : public OperationCall {
public:
    using OperationCall::OperationCall;

    /// From now on, passes are launched on that queue. Null is the default one.
    void launch_on(IQueue* queue) { queue_ = queue_of(queue); }
    bool only_compiles() const { return !queue_; }
    /// From now on, a pass is left out if `is_wanted` then gives false.
    void ask_before_each(std::function<bool()> is_wanted) { is_wanted_ = std::move(is_wanted); }

    /// A kernel of a .knl file. `arithmetic` matters if the file includes values.h.
    const Kernel& kernel(std::string_view file, std::string_view name,
                         Arithmetic arithmetic = Arithmetic::grey, DeviceKernels::Macros macros = {}) const
    {
        return kernels().portable(file, name, arithmetic, macros);
    }
    /// One pass. Each value is an Operand, or anything else that a Kernel takes.
    template <class... Values>
    void launch(const Kernel& pass, const Values&... values) const
    {
        if (!is_wanted_())
            return;
        if (queue_)
            pass.on(queue_)(values...);
        else
            pass.prepare(values...);
    }
    /// The same for a portable kernel whose number of arguments is known only now. An extent of zeros is
    /// that of its images.
    void launch_list(const Kernel& pass, std::span<const Argument> arguments,
                     const Extent& extent = {0, 0, 0}) const;

    /// A number or a cell for a kernel's parameter of type Number, or of type Real if that is no pair. One
    /// that was left out is 0. It must be finite and within a float's range, which the device checks for a
    /// cell.
    /// The device also holds a cell to `least`, as the operation does a number.
    Argument real(Index index, Arithmetic arithmetic, float least = -FLT_MAX) const;
    /// The same, rounded down to a whole number first.
    Argument real_rounded_down(Index index, Arithmetic arithmetic, float least = -FLT_MAX) const;
    /// The same, as the long from which a kernel makes a Real64.
    Argument real64(Index index) const;
    /// A cell and those below it. A kernel takes `cells` as `const ulong*`, and the nth is at first + n *
    /// step.
    struct CellColumn {
        Operand cells;
        std::int64_t first = 0;
        std::int64_t step = 1;
        std::int64_t rows = 1; ///< While only compiling, 1.
    };
    /// For an operation that takes a number for each slice. Its kernel checks the values.
    CellColumn column_of(Index cell) const;

    /// An image that is borrowed from the queue, with any contents.
    Operand intermediate(Format format, const Extent& extent) const;
    /// The same, filled with zeros.
    Operand zeros(Format format, const Extent& extent) const;
    /// Gives the table these columns and rows, and returns its cells as an r64f image.
    Operand cells(const Table& table, std::span<const Column> columns, std::int64_t rows) const;
    /// Waits for the passes so far, and reads an r32u image. While only compiling, `numbers` stay as they
    /// are. An operation that reads cannot be recorded.
    void read(const Operand& row, std::span<std::uint32_t> numbers) const;

    /// The image that the passes must write in place of `output`, if they treat the alpha of `input` like a
    /// colour. Where opaque is another number in `output`, it is an intermediate image, from which `finish`
    /// rescales alpha. `terms` is how many pixels' alphas the passes add up.
    Operand output_rescaling_alpha(Index input, Index output, std::int64_t terms = 1);
    /// The same for passes that would spoil alpha. `choice` is an alpha_parameter: with "keep", `finish`
    /// copies the alpha of `input`.
    Operand output_keeping_alpha(Index input, Index output, Index choice);
    /// Runs the pass that one of those two left for the end.
    void finish() const;

private:
    struct AlphaPass {
        Operand colours;
        Operand alphas;
        float opaque_in_alphas;
        Index output;
    };

    Argument passed_cell(Index index, support::CellRule::Form form, float least,
                         bool rounds_down = false) const;

    Queue queue_;
    std::function<bool()> is_wanted_ = [] { return true; };
    mutable std::vector<Cell> passed_cells_; ///< Arguments borrow them.
    std::optional<AlphaPass> alpha_pass_;
};

} // namespace kernlight::imaging
