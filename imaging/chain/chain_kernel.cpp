#include "chain_kernel.hpp"

#include "checked_call.hpp"
#include "describer.hpp"
#include "files.hpp"
#include "first_launch.hpp"
#include "runner/side_by_side.hpp"

#include <kernlight/support/cell.hpp>
#include <kernlight/support/fusion.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/recently_used.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <atomic>

namespace kernlight::imaging::chain {

namespace {

namespace fs = std::filesystem;
using namespace support;

std::uint32_t flags_of(const LoadedSteps& steps)
{
    std::uint32_t flags = KernelInfo::recordable;
    for (const Kernel& kernel : steps.kernels)
        flags &= kernel.info().flags;
    return flags;
}

/// What a chain asks of a step that is a chain too.
struct IInnerChain : IObject {
    static constexpr Guid id{0x6c52d0e9, 0x1b7a, 0x4f63, {0x8d, 0x24, 0xa9, 0x3e, 0x70, 0xc5, 0x1f, 0x86}};

    /// The outer chain's rehearsal takes in this one's steps, which may then fuse with others than by
    /// themselves.
    virtual Result KERNLIGHT_CALL leave_rehearsals() noexcept = 0;
};

class ChainKernel final : public KernelBase {
public:
    ChainKernel(const Device& device, ChainText text, LoadedSteps steps, Plan plan)
        : KernelBase(
              Ref(device.get()),
              {text.name.empty() ? to_utf8(to_path(steps.files[0]).stem()) : text.name, plan.parameters},
              flags_of(steps),
              {.origin = KernelOrigin::chain, .group = steps.group, .summary = text.summary}),
          device_(device), text_(std::move(text)), steps_(std::move(steps)), plan_(std::move(plan))
    {
        if (fusion_)
            rehearse_for_inner_chains();
    }

private:
    struct InnerFacet final : Facet<IInnerChain> {
        explicit InnerFacet(ChainKernel& owner) : Facet(owner), chain(owner) {}

        Result KERNLIGHT_CALL leave_rehearsals() noexcept override
        {
            chain.rehearses_ = false;
            return guard([&] { chain.rehearse_for_inner_chains(); });
        }

        ChainKernel& chain;
    };

    struct ChainFacet final : Facet<IChain> {
        explicit ChainFacet(ChainKernel& owner) : Facet(owner), chain(owner) {}

        const char* KERNLIGHT_CALL json() noexcept override { return chain.text_.json.c_str(); }
        Result KERNLIGHT_CALL with_defaults(const Argument* arguments, std::uint32_t count,
                                            IKernel** out) noexcept override
        {
            return give(out, [&] {
                return chain.tuned({count ? &required(arguments, "the list of arguments") : nullptr, count});
            });
        }
        Result KERNLIGHT_CALL save(const char* path) noexcept override
        {
            return guard([&] { chain.save(&required(path, "the path")); });
        }
        const char* KERNLIGHT_CALL file_name(std::uint32_t index) noexcept override
        {
            return index < chain.steps_.files.size() ? chain.steps_.files[index].c_str() : "";
        }
        const char* KERNLIGHT_CALL warnings() noexcept override { return chain.steps_.warnings.c_str(); }

        ChainKernel& chain;
    };

    void* find_interface(const Guid& wanted) noexcept override
    {
        if (same_id(wanted, IInnerChain::id))
            return static_cast<IInnerChain*>(&inner_facet_);
        return same_id(wanted, IChain::id) ? static_cast<IChain*>(&chain_facet_)
                                           : KernelBase::find_interface(wanted);
    }

    Ref<IKernel> tuned(std::span<const Argument> arguments) const
    {
        ChainText draft = text_;
        for (std::uint32_t index = 0; index < arguments.size(); ++index) {
            const Parameter& parameter = signature().at(index);
            if (arguments[index].kind != ArgumentKind::none && index < draft.parameters.size() &&
                draft.parameters[index].kind == DeclaredParameter::Kind::value)
                draft.parameters[index].default_value =
                    to_literal(arguments[index], parameter, signature().name());
        }
        return within(signature().name(),
                      [&] { return make_chain_kernel(device_, read_chain_text(rewrite(draft)), steps_); });
    }

    void save(const std::string& path) const
    {
        if (path.empty())
            refuse("a chain needs a file name to be saved under");
        const fs::path folder = absolute_path(to_path(path)).parent_path();
        ChainText moved = text_;
        std::error_code missing;
        if (fs::equivalent(steps_.folder, folder, missing))
            return write_file(path, moved.json);
        for (const std::size_t index : steps_.including)
            moved.steps[index].include_folders.insert(moved.steps[index].include_folders.begin(), ".");
        for (StepText& step : moved.steps) {
            step.file = step.file.empty() ? "" : rebase(step.file, steps_.folder, folder);
            for (std::string& included : step.include_folders)
                included = rebase(included, steps_.folder, folder);
        }
        write_file(path, rewrite(moved));
    }

    /// Checks the caller's images and tables, as they are and against each other.
    Runner start(const Call& call) const
    {
        const CheckedCall checked(signature(), device_, call);
        Runner runner(plan_, call);
        const auto given = [&](std::size_t image) {
            const std::optional<std::uint32_t>& parameter = plan_.images[image].parameter;
            return parameter && call.arguments[*parameter].kind != ArgumentKind::none ? parameter
                                                                                      : std::nullopt;
        };
        bool has_seen_input = false;
        for (std::size_t image = 0; image < plan_.images.size(); ++image) {
            const std::optional<std::uint32_t> own = given(image);
            if (!own)
                continue;
            const bool is_input = plan_.is_input(image);
            runner.set_given(image,
                             is_input && !has_seen_input ? checked.source_of(*own) : checked.desc_of(*own));
            has_seen_input = has_seen_input || is_input;
            for (std::size_t earlier = 0; earlier < image; ++earlier) {
                const std::optional<std::uint32_t> other = given(earlier);
                if (!other || (is_input && plan_.is_input(earlier)) || !checked.overlap(*own, *other))
                    continue;
                if (!is_input && !plan_.is_input(earlier))
                    signature().refuse(*other, "and " + in_quotes(plan_.images[image].name) +
                                                   " are both written, and overlap: give each its own image");
                const auto [read, written] = is_input ? std::pair(image, earlier) : std::pair(earlier, image);
                if (plan_.images[read].last_use >= plan_.images[written].first_write)
                    runner.read_from_copy(read);
            }
        }
        for (std::uint32_t index = 0; index < call.arguments.size(); ++index) {
            if (call.arguments[index].kind == ArgumentKind::cell)
                runner.give_cell(index,
                                 Cell(make_cell(parts_for(signature(), index, call.arguments[index]))));
            if (plan_.parameters[index].kind == ParameterKind::table && holds_object(call.arguments[index]))
                checked.table_of(index);
        }
        return runner;
    }

    /// An error gets the chain's name and the step's number.
    template <class Body>
    void for_each_step(const Body& body) const
    {
        for (std::size_t step = 0; step < plan_.steps.size(); ++step) {
            try {
                body(step);
            } catch (const Error& error) {
                throw placed(signature().name(), placed(place_of_step(step), error));
            }
        }
    }

    ImageDesc output_for(const Call& call, std::uint32_t index) override
    {
        Runner runner = start(call);
        const auto planned = std::ranges::find(plan_.images, std::optional(index), &PlannedImage::parameter);
        const ImageDesc& desc = runner.desc_of(static_cast<std::size_t>(planned - plan_.images.begin()));
        for_each_step([&](std::size_t step) {
            if (desc.format == Format::none)
                runner.choose_images(step);
        });
        if (desc.format == Format::none)
            signature().refuse(index, "is needed only " + need_text(signature().at(index)));
        return desc;
    }

    void describe_launch(const Call& call, std::span<const InputInfo> inputs,
                         LaunchDescription& description) override
    {
        Runner runner = start(call);
        Describer describer(plan_, runner, inputs);
        for_each_step([&](std::size_t step) {
            runner.choose_images(step);
            describer.add_step(step);
        });
        for (std::size_t table = 0; table < plan_.tables.size(); ++table)
            if (const std::optional<std::uint32_t>& parameter = plan_.tables[table].parameter)
                description.outputs[*parameter] = describer.table(table);
        for (std::size_t image = 0; image < plan_.images.size(); ++image) {
            const std::optional<std::uint32_t>& parameter = plan_.images[image].parameter;
            if (parameter && description.outputs[*parameter].format != Format::none)
                description.outputs[*parameter] = describer.image(image);
        }
        description.reach = describer.reach();
        description.slab_obstacle =
            call.has_extent() ? signature().name() + " was given a size, which is that of the whole stack"
                              : describer.slab_obstacle();
        // A recipe's user cannot follow a step's advice.
        if (!steps_.group.empty() && !description.slab_obstacle.empty())
            description.slab_obstacle = signature().name() + " takes the stack as a whole";
    }

    void merge_tables(std::uint32_t index, std::span<double> whole, std::span<const double> part) override
    {
        for (const Step& step : plan_.steps) {
            for (std::uint32_t parameter = 0; parameter < step.bindings.size(); ++parameter) {
                const Binding& binding = step.bindings[parameter];
                if (binding.kind != Binding::Kind::table || plan_.tables[binding.index].parameter != index)
                    continue;
                std::vector<double> merged(whole.begin(), whole.end());
                step.kernel.merge_tables(parameter, merged, {part.begin(), part.end()});
                std::ranges::copy(merged, whole.begin());
                return;
            }
        }
        KernelBase::merge_tables(index, whole, part);
    }

    Runner prepared(const Call& call)
    {
        Runner runner = start(call);
        if (compiling_threads_ > 1)
            compiled_.get(runner.images_key(), [&] {
                compile_side_by_side(runner, plan_.steps.size(), compiling_threads_);
                return true;
            });
        for_each_step([&](std::size_t step) {
            runner.choose_images(step);
            runner.prepare(step);
        });
        return runner;
    }

    void compile_for(const Call& call) override
    {
        Runner runner = prepared(call);
        if (fusion_ && rehearses_)
            rehearsed_.get(runner.images_key(), [&] {
                rehearse(runner);
                return true;
            });
    }

    void rehearse_for_inner_chains() const
    {
        for (const Step& step : plan_.steps)
            if (const auto inner = kernlight::query<IInnerChain>(step.kernel.get());
                inner && step.changes_only_images())
                check(inner->leave_rehearsals(), inner.get());
    }

    /// Compiles the fused kernels. Which steps are fused shows only as they are launched, so they are, on a
    /// queue that runs nothing.
    void rehearse(Runner& runner) const
    {
        Ref<IQueue> rehearsal;
        check(fusion_->begin_rehearsal(rehearsal.put()), fusion_.get());
        const Queue queue(rehearsal);
        runner.replace_given_images(queue);
        flush(queue);
        for_each_step([&](std::size_t step) {
            if (runner.can_rehearse(step)) {
                runner.launch(step, queue);
            } else {
                runner.borrow_images(step, queue);
                flush(queue);
            }
            runner.release_after(step);
        });
        flush(queue);
    }

    void flush(const Queue& fusing) const { check(fusion_->flush(fusing.get()), fusion_.get()); }

    void run(IQueue* queue, const Call& call) override
    {
        const Queue given = CheckedCall(signature(), device_, call).queue_of(queue);
        Runner runner = prepared(call); // All steps first, so that a refusal by the last finds nothing run.
        within(signature().name(), [&] { runner.copy_inputs(given); });
        Ref<IQueue> fusing;
        if (fusion_)
            check(fusion_->begin(given.get(), fusing.put()), fusion_.get());
        const Queue chosen = fusing ? Queue(fusing) : given;
        for_each_step([&](std::size_t step) {
            runner.launch(step, chosen);
            runner.release_after(step);
        });
        if (fusing)
            within(signature().name(), [&] { flush(chosen); });
    }

    Coverage coverage_of(std::uint32_t /*index*/) const override { return Coverage::as_its_steps_say; }

    const Device device_;
    const ChainText text_;
    const LoadedSteps steps_;
    const Plan plan_;
    ChainFacet chain_facet_{*this};
    InnerFacet inner_facet_{*this};
    const Ref<IFusion> fusion_ = plan_.steps.size() > 1 ? kernlight::query<IFusion>(device_.get())
                                                        : Ref<IFusion>();
    const std::size_t compiling_threads_ = std::min(plan_.steps.size(), compiling_threads(device_.info()));
    std::atomic<bool> rehearses_{true};
    /// The sizes and formats that this has been done for, each as a Runner::images_key.
    support::RecentlyUsed<bool, std::uint64_t> compiled_{256};
    support::RecentlyUsed<bool, std::uint64_t> rehearsed_{256};
};

} // namespace

Ref<IKernel> make_chain_kernel(const Device& device, ChainText text, LoadedSteps steps)
{
    Plan plan = make_plan(text, steps.kernels);
    return Ref<IKernel>::adopt(new ChainKernel(device, std::move(text), std::move(steps), std::move(plan)));
}

} // namespace kernlight::imaging::chain
