#include "portable/access_finder.hpp"

#include "portable/kernel_reader.hpp"

namespace kernlight::kit {

KernelReader::KernelReader(const Source& source, std::span<const Declaration> declarations, int& budget)
    : source_(source), declarations_(declarations), tokens_left_(budget)
{
    tokens_left_ -= static_cast<int>(declarations.size());
    for (const Declaration& declaration : declarations) {
        if (!declaration.body.empty())
            functions_[declaration.name.text] = &declaration;
        else if (declaration.tokens.size() > 2 && declaration.tokens.front() == "typedef")
            type_names_.insert(declaration.tokens[declaration.tokens.size() - 2].text);
    }
}

KernelAccesses KernelReader::follow(const Declaration& kernel, std::span<const Argument> arguments)
{
    do {
        variables_.start_reading();
        branches_.start_reading();
        for (const Declaration& constant : declarations_)
            if (constant.kind == Declaration::Kind::constant)
                reading(constant.tokens, [&] { declaration(true); });
        found_ = {};
        const KernelVariables::Scope scope(variables_, &kernel.name);
        for (std::size_t index = 0; index < arguments.size(); ++index)
            declare_kernel_parameter(kernel.parameters[index], index, arguments[index]);
        reading(kernel.body, [&] { statement(); });
    } while (variables_.have_changed() || branches_.have_changed());
    found_.uses_place = arithmetic_.uses_place();
    return found_;
}

std::optional<KernelAccesses> find_accesses(const Source& source, std::span<const Declaration> declarations,
                                            const Declaration& kernel, std::span<const Argument> arguments,
                                            int& budget)
try {
    if (budget <= 0)
        return {};
    return KernelReader(source, declarations, budget).follow(kernel, arguments);
} catch (const CannotFollow&) {
    return {};
} catch (const Error&) {
    return {}; // A number that only the compiler can read.
}

} // namespace kernlight::kit
