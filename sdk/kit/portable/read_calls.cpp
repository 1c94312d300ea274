// How KernelReader follows helper functions, and notes what library functions do with images.
#include "portable/kernel_reader.hpp"

namespace kernlight::kit {

KernelReader::Value KernelReader::call(const Token& name, const std::vector<Value>& values)
{
    found_.calls_atomics = found_.calls_atomics || name.text.starts_with("atomic_");
    if (const auto own = functions_.find(name.text); own != functions_.end())
        return call_helper(name, *own->second, values);
    if (!values.empty() && values[0].image)
        return call_on_image(name.text, *values[0].image, values);
    if (name == "here")
        return {{{{Base::x, 0, 0}, {Base::y, 0, 0}, {Base::z, 0, 0}}}, {}, true};
    if (name == "extent") {
        const bool takes_one_side = peek() == "." && is_one_of(peek(1), "x y z");
        for (std::size_t axis = 0; axis < 3; ++axis)
            if (!takes_one_side || peek(1)[0] == "xyz"[axis])
                arithmetic_.use_place(axis);
        return Value::of({Base::constant});
    }
    if (name == "at")
        return place_of(values);
    if (const LibraryFunction* function = find_function(name.text);
        function && function->kind == LibraryFunction::Kind::random) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            arithmetic_.use_place(axis);
        function_of(values);
        return Value::of({}, name == "random_poisson");
    }
    if (values.empty() || name.text.starts_with("atomic_")) {
        function_of(values);
        return {};
    }
    if (!is_one_of(name.text, "min max clamp fmin fmax fminf fmaxf floor floorf ceil ceilf")) {
        const Estimate result = number(function_of(values));
        return Value::of(result.with(dependence_of_call(name.text, result.dependence)));
    }
    Value result = values[0]; // These give one of their arguments, or a whole number beside it.
    for (const Value& value : values)
        result = either(result, value);
    return result;
}

KernelReader::Value KernelReader::call_on_image(std::string_view name, std::size_t image,
                                                const std::vector<Value>& values)
{
    const LibraryFunction* function = find_function(name);
    const bool interpolates = function && function->kind == LibraryFunction::Kind::sample;
    const std::size_t after_place = interpolates ? values.size() : 2;
    if (values.size() < 2 || (name != "inside" && !(function && function->takes_image())))
        throw CannotFollow();
    const std::array<Estimate, 3> place =
        interpolates ? place_of({values.begin() + 1, values.end()}).parts : values[1].parts;
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
        // A coordinate that is a float is rounded more coarsely the larger it is.
        if ((interpolates || name == "inside") && !place[axis].is_exactly_here(axis))
            arithmetic_.use_place(axis);
        if (!place[axis].follows(axis))
            arithmetic_.function_of(place[axis]);
    }
    function_of({values.begin() + static_cast<std::ptrdiff_t>(after_place), values.end()});
    if (name == "inside")
        return Value::of(Estimate{}.with(dependence_of_inside(place, any_size_.contains(image))), true);
    using Access = PixelAccess::Kind;
    const Access kind = function->kind == LibraryFunction::Kind::store ? Access::store
                        : function->is_atomic()                        ? Access::atomic
                                                                       : Access::load;
    found_.accesses.push_back({image, kind, place, values.back().is_integer,
                               values.back().parts[0].is_uniform(), branches_.arrival()});
    return Value::of({Base::loaded}, !traits(function->type).is_real);
}

KernelReader::Value KernelReader::call_helper(const Token& name, const Declaration& function,
                                              const std::vector<Value>& values)
{
    const KernelVariables::Scope scope(variables_, &name);
    if (values.size() > function.parameters.size())
        throw CannotFollow();
    for (std::size_t index = 0; index < values.size(); ++index)
        reading(function.parameters[index],
                [&] { variables_.assign(declarator(take_type()), values[index]); });
    KernelVariable& result = variables_.declare(function.name, kind_of(function.specifiers));
    KernelVariable* const outer = std::exchange(result_, &result);
    result.branch_depth = branches_.depth();
    branches_.under(Branch::call, {}, [&] { reading(function.body, [&] { statement(); }); });
    result_ = outer;
    return result.value;
}

} // namespace kernlight::kit
