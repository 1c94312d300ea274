// A chain as an IKernel and an IChain.
#include "chain.hpp"

#include "files.hpp"
#include "operation.hpp"
#include "walk.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <map>

namespace kernlight::imaging {

namespace chain {

namespace {

namespace fs = std::filesystem;
using namespace support;

/// What a chain shares with those that are tuned from it.
struct Parts {
    std::vector<Kernel> kernels;
    std::vector<std::string> files;
    std::string warnings;
    fs::path folder;                      ///< Absolute, as it was when the chain was read.
    std::vector<std::size_t> including{}; ///< The steps whose inline source includes files.
};

Program program_of(const Device& device, const StepText& step, const std::string& chain, std::size_t index)
{
    const fs::path folder = to_path(chain).parent_path();
    CompileOptions how{.desc = {.language = step.language}};
    for (const std::string& macro : step.defines)
        how.options.push_back("-D" + macro);
    for (const std::string& path : step.include_folders)
        how.options.push_back("-I" + to_utf8(resolve(folder, path)));
    if (step.file.ends_with(".json"))
        refuse(in_quotes(step.file) + " is a chain, which cannot be a step of another: copy its steps");
    return step.file.empty() ? device.create_program(step.source, chain + " " + place_of_step(index), how)
                             : device.load_program(to_utf8(resolve(folder, step.file)), how);
}

Parts gather_parts(const Operations& operations, const Device& device, const std::string& name,
                   const Description& description)
{
    Parts parts{{}, {name}, {}, fs::absolute(to_path(name)).parent_path()};
    std::map<std::string, Kernel> built_in;
    for (const StepText& step : description.steps) {
        const std::size_t index = parts.kernels.size();
        parts.kernels.push_back(within(place_of_step(index), [&] {
            if (!step.operation.empty()) {
                Kernel& known = built_in[step.operation];
                return known ? known : known = operations.create(device, step.operation);
            }
            const Program program = program_of(device, step, name, index);
            const std::vector<std::string> files = program.file_names();
            for (std::size_t at = step.file.empty() ? 1 : 0; at < files.size(); ++at)
                if (std::ranges::count(parts.files, files[at]) == 0)
                    parts.files.push_back(files[at]);
            if (step.file.empty() && files.size() > 1)
                parts.including.push_back(index);
            parts.warnings += program.warnings();
            return program.kernel(step.kernel);
        }));
    }
    return parts;
}

std::uint32_t flags_of(const Parts& parts)
{
    std::uint32_t flags = KernelInfo::recordable;
    for (const Kernel& kernel : parts.kernels)
        flags &= kernel.info().flags;
    return flags;
}

class ChainKernel final : public Operation {
public:
    static Ref<IKernel> create(const Device& device, Description description, Parts parts)
    {
        Plan plan = make_plan(description, parts.kernels);
        return Ref<IKernel>::adopt(
            new ChainKernel(device, std::move(description), std::move(parts), std::move(plan)));
    }

private:
    struct Saving final : Facet<IChain> {
        explicit Saving(ChainKernel& owner) : Facet(owner), chain(owner) {}

        const char* KERNLIGHT_CALL json() noexcept override { return chain.description_.json.c_str(); }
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
            return index < chain.parts_.files.size() ? chain.parts_.files[index].c_str() : "";
        }
        const char* KERNLIGHT_CALL warnings() noexcept override { return chain.parts_.warnings.c_str(); }

        ChainKernel& chain;
    };

    ChainKernel(const Device& device, Description description, Parts parts, Plan plan)
        : Operation(device,
                    {description.name.empty() ? to_utf8(to_path(parts.files[0]).stem()) : description.name,
                     plan.parameters},
                    flags_of(parts)),
          description_(std::move(description)), parts_(std::move(parts)), plan_(std::move(plan))
    {
    }

    void* find_interface(const Guid& wanted) noexcept override
    {
        return same_id(wanted, IChain::id) ? static_cast<IChain*>(&saving_) : nullptr;
    }

    Ref<IKernel> tuned(std::span<const Argument> arguments) const
    {
        Description draft = description_;
        for (std::uint32_t index = 0; index < arguments.size(); ++index) {
            const Parameter& parameter = signature().at(index);
            if (arguments[index].kind != ArgumentKind::none &&
                draft.parameters[index].kind == DeclaredParameter::Kind::value)
                draft.parameters[index].default_value =
                    to_literal(arguments[index], parameter, signature().name());
        }
        return within(signature().name(),
                      [&] { return create(device(), read_description(rewrite(draft)), parts_); });
    }

    void save(const std::string& path) const
    {
        if (path.empty())
            refuse("a chain needs a file name to be saved under");
        const fs::path folder = fs::absolute(to_path(path)).parent_path();
        Description moved = description_;
        std::error_code missing;
        if (fs::equivalent(parts_.folder, folder, missing))
            return write_file(path, moved.json);
        for (const std::size_t index : parts_.including)
            moved.steps[index].include_folders.insert(moved.steps[index].include_folders.begin(), ".");
        for (StepText& step : moved.steps) {
            step.file = step.file.empty() ? "" : rebase(step.file, parts_.folder, folder);
            for (std::string& included : step.include_folders)
                included = rebase(included, parts_.folder, folder);
        }
        write_file(path, rewrite(moved));
    }

    /// Checks the caller's images, as they are and against each other.
    Walk start(const Call& call) const
    {
        Walk walk(plan_, call);
        const auto is_input = [&](std::uint32_t index) {
            return plan_.parameters[index].direction == Direction::in;
        };
        const auto given = [&](const PlannedImage& image) {
            return image.parameter && call.arguments[*image.parameter].kind != ArgumentKind::none
                       ? image.parameter
                       : std::nullopt;
        };
        bool is_first_input = true;
        for (std::size_t at = 0; at < plan_.images.size(); ++at) {
            const std::optional<std::uint32_t> own = given(plan_.images[at]);
            if (!own)
                continue;
            const bool leads = is_input(*own) && std::exchange(is_first_input, false);
            walk.set_given(at, leads ? source_of(call, *own) : desc_of(call, *own));
            for (std::size_t before = 0; before < at; ++before) {
                const std::optional<std::uint32_t> other = given(plan_.images[before]);
                if (!other || (is_input(*own) && is_input(*other)) || !overlap(call, *own, *other))
                    continue;
                if (!is_input(*own) && !is_input(*other))
                    signature().refuse(*other, "and " + in_quotes(plan_.images[at].name) +
                                                   " are both written, and overlap: give each its own image");
                const auto [read, written] = is_input(*own) ? std::pair(at, before) : std::pair(before, at);
                if (plan_.images[read].last_use >= plan_.images[written].first_write)
                    walk.read_from_copy(read);
            }
        }
        for (std::uint32_t index = 0; index < call.arguments.size(); ++index)
            if (plan_.parameters[index].kind == ParameterKind::table && holds_object(call.arguments[index]))
                table_of(call, index);
        return walk;
    }

    ImageDesc output_for(const Call& call, std::uint32_t index) override
    {
        Walk walk = start(call);
        return within(signature().name(), [&] { return walk.describe(index); });
    }

    void compile_for(const Call& call) override
    {
        Walk walk = start(call);
        within(signature().name(), [&] { walk.prepare(); });
    }

    void run(IQueue* queue, const Call& call) override
    {
        const Queue chosen = queue_of(queue);
        Walk walk = start(call);
        within(signature().name(), [&] {
            walk.prepare(); // So that a refusal by the last step finds nothing run.
            walk.launch(chosen);
        });
    }

    Coverage coverage_of(std::uint32_t /*index*/) const override { return Coverage::as_its_steps_say; }

    const Description description_;
    const Parts parts_;
    const Plan plan_;
    Saving saving_{*this};
};

} // namespace

} // namespace chain

Ref<IKernel> create_chain(const Operations& operations, const Device& device, const std::string& name,
                          std::string_view text)
{
    return chain::within(name, [&] {
        chain::Description description = chain::read_description(text);
        chain::Parts parts = chain::gather_parts(operations, device, name, description);
        return chain::ChainKernel::create(device, std::move(description), std::move(parts));
    });
}

Ref<IKernel> load_chain(const Operations& operations, const Device& device, const std::string& path)
{
    return create_chain(operations, device, path, chain::read_file(path));
}

} // namespace kernlight::imaging
