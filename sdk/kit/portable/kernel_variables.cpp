#include "portable/kernel_variables.hpp"

namespace kernlight::kit {

KernelVariables::Scope::Scope(KernelVariables& owner, const Token* call) : owner_(owner)
{
    std::size_t id = owner.scopes_.back().call;
    if (call)
        id = owner.calls_.try_emplace({id, call}, owner.calls_.size() + 1).first->second;
    owner.scopes_.push_back({id});
}

void KernelVariables::start_reading()
{
    ++readings_;
    have_changed_ = false;
}

KernelVariable& KernelVariables::declare(const Token& name, KernelVariable::Kind kind)
{
    KernelVariable& variable = variables_[{scopes_.back().call, &name}];
    variable.kind = kind;
    scopes_.back().variables[name.text] = &variable;
    return variable;
}

KernelVariable* KernelVariables::find(std::string_view name) const
{
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        const auto found = scope->variables.find(name);
        if (found != scope->variables.end() && (scope->call == scopes_.back().call || scope->call == 0))
            return found->second;
    }
    return nullptr;
}

EstimatedValue KernelVariables::converted(EstimatedValue value, KernelVariable::Kind kind)
{
    using Kind = KernelVariable::Kind;
    if (value.image.has_value() != (kind == Kind::image))
        throw CannotFollow(); // An Image in a struct or an array could be any.
    if (kind == Kind::other) {
        const auto& [x, y, z] = value.parts;
        return EstimatedValue::of(arithmetic_.function_of(arithmetic_.function_of(x, y), z));
    }
    if (kind == Kind::natural && value.parts[0].low < 0)
        value = EstimatedValue::of(Estimate{value.parts[0].base}.with(value.parts[0].dependence));
    value.is_integer = kind != Kind::real;
    return value;
}

void KernelVariables::assign(KernelVariable& variable, const EstimatedValue& value,
                             std::optional<std::size_t> part)
{
    const EstimatedValue given = converted(value, variable.kind);
    if (variable.value.image && variable.value.image != given.image)
        throw CannotFollow();
    variable.value.image = given.image;
    variable.value.is_integer = given.is_integer;
    for (std::size_t index = 0; index < given.parts.size(); ++index) {
        if (part && part != index && variable.kind == KernelVariable::Kind::point)
            continue;
        Estimate& own = variable.value.parts[index];
        const Estimate wider = arithmetic_.either(own, given.parts[index]);
        const bool grows = !wider.has_bounds_of(own);
        have_changed_ = have_changed_ || grows || wider.dependence != own.dependence;
        own = grows && readings_ > 2 ? Estimate{wider.base}.with(wider.dependence) : wider;
    }
}

} // namespace kernlight::kit
