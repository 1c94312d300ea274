// The IKernel that every built-in operation is.
#include "operation.hpp"
#include "side_by_side.hpp"

#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::imaging {

namespace {

const char* heading_of(Group group)
{
    constexpr std::array headings{"Camera",    "Point",   "Geometry", "Filters",
                                  "Measuring", "Objects", "Fourier",  "Matching"};
    return headings[static_cast<std::size_t>(group)];
}

class OperationKernel final : public support::KernelBase {
public:
    OperationKernel(const Device& device, const char* name, Operation operation)
        : KernelBase(Ref(device.get()), {name, std::move(operation.parameters)},
                     operation.is_recordable ? KernelInfo::recordable : 0,
                     {KernelOrigin::built_in, heading_of(operation.group), operation.summary}),
          operation_(std::move(operation)), kernels_(device)
    {
        for (Index index = 0; index < signature().parameters().size(); ++index)
            if (const Parameter& parameter = signature().at(index);
                parameter.kind == ParameterKind::image && parameter.direction != Direction::in)
                output_images_.push_back(index);
    }

private:
    ImageDesc output_for(const support::Call& call, Index index) override
    {
        return operation_.output(OperationCall(signature(), kernels_, call), index);
    }

    void compile_for(const support::Call& call) override
    {
        Passes passes(signature(), kernels_, call);
        run_compiling_ahead(passes, call);
    }

    void run(IQueue* queue, const support::Call& call) override
    {
        Passes passes(signature(), kernels_, call);
        passes.launch_on(queue);
        run_compiling_ahead(passes, call);
    }

    /// Once a pass has a new kernel, those after it are likely to be new too.
    void run_compiling_ahead(Passes& passes, const support::Call& call) const
    {
        const std::size_t known = kernels_.made();
        bool may_compile = compiling_threads_ > 1;
        const auto before_each = [&] {
            if (kernels_.made() != known && std::exchange(may_compile, false))
                compile_side_by_side(call);
            return true;
        };
        passes.ask_before_each(std::ref(before_each));
        run_passes(passes);
    }

    /// Each thread goes over all passes, and compiles those that no other has taken.
    void compile_side_by_side(const support::Call& call) const
    {
        const auto compile = [&](std::function<bool()> is_wanted) {
            Passes passes(signature(), kernels_, call);
            passes.ask_before_each(std::move(is_wanted));
            try {
                run_passes(passes);
            } catch (const Error&) {
                // The caller's own passes report it.
            }
        };
        std::size_t count = 0;
        compile([&] {
            ++count;
            return false;
        });
        if (count < 2)
            return;
        std::atomic<std::size_t> next{0};
        side_by_side(std::min(count, compiling_threads_), [&] {
            compile([&next, pass = std::size_t{0}, taken = next++]() mutable {
                taken = taken < pass ? next++ : taken;
                return pass++ == taken;
            });
        });
    }

    void run_passes(Passes& passes) const
    {
        for (const Index index : output_images_)
            if (passes.given(index))
                check_output(passes, index);
        operation_.run(passes);
        passes.finish();
    }

    void check_output(const OperationCall& call, Index index) const
    {
        const ImageDesc wanted = operation_.output(call, index);
        const Operand& own = call.image(index);
        if (own.extent != wanted.extent || own.channels() != traits(wanted.format).channels)
            call.refuse(index, "is " + support::describe(own) + ", but the result is " +
                                   support::describe(wanted) +
                                   ": they must have the same size and number of channels");
    }

    void describe_launch(const support::Call& checked, std::span<const InputInfo> inputs,
                         LaunchDescription& description) override
    {
        const OperationCall call(signature(), kernels_, checked);
        Effects effects(signature(), inputs, description);
        for (const Index index : output_images_) {
            if (call.given(index))
                operation_.output(call, index); // Checks the inputs, as it has done for a missing output.
            const Parameter& parameter = signature().at(index);
            if (parameter.direction == Direction::in_out && effects.output(index).format != Format::none)
                effects.forbid_slabs("keeps " + support::in_quotes(parameter.name) +
                                     " from launch to launch, so it takes the stack as a whole");
        }
        if (operation_.describe)
            operation_.describe(call, effects);
        for (const Index index : output_images_)
            if (effects.output(index).format == Format::rg32f &&
                signature().at(index).direction == Direction::out)
                effects.output(index).content = Content::complex;
    }

    void merge_tables(Index index, std::span<double> whole, std::span<const double> part) override
    {
        if (operation_.merge_tables && signature().at(index).kind == ParameterKind::table)
            operation_.merge_tables(whole, part);
        else
            KernelBase::merge_tables(index, whole, part);
    }

    Coverage coverage_of(Index /*index*/) const override { return Coverage::whole; }

    const Operation operation_; ///< Its parameters have moved to the signature.
    const DeviceKernels kernels_;
    const std::size_t compiling_threads_ = compiling_threads(kernels_.info());
    std::vector<Index> output_images_;
};

} // namespace

ImageDesc like_first_input(const OperationCall& call, Index /*output*/)
{
    return call.source(0);
}

Ref<IKernel> create_kernel(const Device& device, const char* name, Operation operation)
{
    return Ref<IKernel>::adopt(new OperationKernel(device, name, std::move(operation)));
}

} // namespace kernlight::imaging
