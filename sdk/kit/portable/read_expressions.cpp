// How KernelReader estimates the values of expressions.
#include "portable/kernel_reader.hpp"

#include "source/constant.hpp"

#include <algorithm>

namespace kernlight::kit {

Estimate KernelReader::number(const Value& value)
{
    if (value.image)
        throw CannotFollow();
    return value.parts[0];
}

KernelReader::Value KernelReader::use(const Value& value)
{
    return variables_.converted(value, Kind::other);
}

void KernelReader::store_in(const Operand& target, const Value& value)
{
    if (target.load) {
        PixelAccess store = found_.accesses[*target.load];
        store.kind = PixelAccess::Kind::store;
        store.is_uniform = value.parts[0].is_uniform();
        found_.accesses.push_back(store);
    }
    if (!target.variable) {
        use(value);
        return;
    }
    target.variable->pointer.reset();
    variables_.assign(*target.variable, value.steered_by(branches_.steering(target.variable->branch_depth)),
                      target.part);
    // A number that grows for as long as something about the pixel holds differs from pixel to pixel.
    if (const Estimate held = number_in(target);
        held.base == Base::constant && held.high == Estimate::infinity)
        variables_.assign(*target.variable, Value::of(control_), target.part);
}

Estimate KernelReader::number_in(const Operand& target)
{
    return value_of(target).parts[0];
}

KernelReader::Operand KernelReader::element_of(std::size_t pointer, const Value& index)
{
    const Estimate zero = Estimate::constant(0, 0);
    const Estimate place = number(index).is_uniform() ? number(index) : number(use(index));
    found_.accesses.push_back({.parameter = pointer,
                               .kind = PixelAccess::Kind::load,
                               .place = {place, zero, zero},
                               .arrival = branches_.arrival()});
    return {.value = Value::of({Base::loaded}), .load = found_.accesses.size() - 1};
}

void KernelReader::forget_load(const Operand& element)
{
    if (element.load)
        found_.accesses[*element.load].place = {};
}

int KernelReader::precedence_of(std::string_view word)
{
    if (word == ")" || word == "," || word == ";")
        return -1;
    constexpr std::array levels{"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    const auto* level =
        std::ranges::find_if(levels, [&](const char* words) { return is_one_of(word, words); });
    return level == levels.end() ? -1 : static_cast<int>(level - levels.begin());
}

bool KernelReader::singles_out(std::string_view test, const Estimate& place, const Estimate& other)
{
    if (test == "&&" || test == "||")
        return place.follows_axis();
    return (place.follows_axis() || place.base == Base::varying) &&
           (test == "==" || test == "!=" || other.high <= 1);
}

KernelReader::Value KernelReader::combined(std::string_view word, const Value& left, const Value& right)
{
    const Estimate a = number(left);
    const Estimate b = number(right);
    const bool compares = is_one_of(word, "== != < > <= >=");
    if (compares || word == "&&" || word == "||")
        found_.may_single_out_a_pixel =
            found_.may_single_out_a_pixel || singles_out(word, a, b) || singles_out(word, b, a);
    const Estimate result = word == "+"   ? arithmetic_.sum(a, b)
                            : word == "-" ? arithmetic_.difference(a, b)
                            : word == "*" ? arithmetic_.product(a, b)
                            : word == "/" ? arithmetic_.quotient(a, b)
                            : compares    ? arithmetic_.comparison(a, b)
                                          : arithmetic_.function_of(a, b);
    const bool are_integers = left.is_integer && right.is_integer;
    return Value::of(result.with(dependence_of(word, a, b, result, are_integers)), compares || are_integers);
}

KernelReader::Value KernelReader::either(const Value& a, const Value& b)
{
    if (a.image != b.image)
        throw CannotFollow();
    Value result = a;
    result.is_integer = a.is_integer && b.is_integer;
    for (std::size_t part = 0; part < result.parts.size(); ++part)
        result.parts[part] = arithmetic_.either(a.parts[part], b.parts[part]);
    return result;
}

KernelReader::Operand KernelReader::expression()
{
    Operand last = assignment();
    while (accept(","))
        last = assignment();
    return last;
}

KernelReader::Value KernelReader::choice(const Value& test)
{
    use(test);
    const Dependence how = test.parts[0].dependence;
    Value chosen;
    Value other;
    branches_.under(Branch::arm, how, [&] { chosen = expression().value; });
    expect(":");
    branches_.under(Branch::arm, how.negated(), [&] { other = assignment().value; });
    if (is_one_of(peek(), "= += -=")) // C++ lets a choice between variables be assigned to.
        throw CannotFollow();
    return either(chosen, other).steered_by(Dependence::on(how.any()));
}

KernelReader::Operand KernelReader::assignment()
{
    const Depth depth(depth_);
    const Operand left = binary(0);
    if (accept("?"))
        return {choice(left.value)};
    if (!is_one_of(peek(), "= += -= *= /= %= &= |= ^= <<= >>="))
        return left;
    const std::string_view word = take().text;
    const Value right = assignment().value;
    store_in(left, word == "=" ? right : combined(word.substr(0, word.size() - 1), left.value, right));
    if (word == "=")
        forget_load(left);
    return {value_of(left)};
}

KernelReader::Value KernelReader::value_of(const Operand& target)
{
    if (!target.variable)
        return {};
    return target.part ? Value::of(target.variable->value.parts[*target.part]) : target.variable->value;
}

KernelReader::Operand KernelReader::binary(int lowest)
{
    Operand left = unary();
    while (precedence_of(peek()) >= lowest) {
        const std::string_view word = take().text;
        const Dependence test = left.value.parts[0].dependence;
        Value right;
        branches_.under(Branch::part,
                        word == "&&"   ? test
                        : word == "||" ? test.negated()
                                       : Dependence{},
                        [&] { right = binary(precedence_of(word) + 1).value; });
        left = {combined(word, left.value, right)};
    }
    return left;
}

KernelReader::Operand KernelReader::count_by_one(const Operand& target, std::string_view word)
{
    store_in(target, combined(word.substr(1), target.value, Value::of(Estimate::constant(1, 1))));
    return {value_of(target)};
}

KernelReader::Operand KernelReader::unary()
{
    const Depth depth(depth_);
    if (peek() == "(" && names_type(peek(1))) {
        take();
        Kind kind = kind_of(take_type());
        while (accept("*"))
            kind = Kind::other;
        expect(")");
        return {variables_.converted(unary().value, kind)};
    }
    if (peek(1) == "(" && accept("sizeof")) {
        skip_brackets();
        return {Value::of({Base::constant})};
    }
    if (!is_one_of(peek(), "+ - ! ~ * & ++ --"))
        return postfix();
    const std::string_view word = take().text;
    const Operand operand = unary();
    if (is_one_of(word, "++ --"))
        return count_by_one(operand, word);
    if (is_one_of(word, "+ -"))
        return {combined(word, Value::of(Estimate::constant(0, 0), true), operand.value)};
    if (word == "*" && operand.variable && operand.variable->pointer)
        return element_of(*operand.variable->pointer, Value::of(Estimate::constant(0, 0)));
    if (word == "!") {
        const Estimate is_zero = number(combined("==", operand.value, Value::of(Estimate::constant(0, 0))));
        return {Value::of(is_zero.with(number(operand.value).dependence.negated()), true)};
    }
    if (word == "&")
        forget_load(operand);
    const Value result = use(operand.value);
    if (word == "&" && operand.variable) // Through its address, it can become anything.
        variables_.assign(*operand.variable, {});
    return {is_one_of(word, "* &") ? Value() : result};
}

KernelReader::Operand KernelReader::postfix()
{
    Operand operand = primary();
    if (operand.variable && operand.variable->decays && peek() != "[")
        variables_.assign(*operand.variable, {});
    for (;;) {
        if (operand.variable && operand.variable->pointer && accept("[")) {
            operand = element_of(*operand.variable->pointer, expression().value);
            expect("]");
        } else if (accept("[")) {
            operand.value = combined("[", operand.value, expression().value);
            expect("]");
        } else if (accept(".") || accept("->")) {
            operand = member(operand, take().text);
        } else if (is_one_of(peek(), "++ --")) {
            operand = count_by_one(operand, take().text);
        } else {
            return operand;
        }
    }
}

KernelReader::Operand KernelReader::member(const Operand& whole, std::string_view name)
{
    if (whole.value.image) {
        constexpr std::array sides{"width", "height", "depth"};
        if (const auto* side = std::ranges::find(sides, name); side != sides.end())
            arithmetic_.use_place(static_cast<std::size_t>(side - sides.begin()));
        const Dependence side{.may_be_one = name == "depth" || any_size_.contains(*whole.value.image)};
        return {Value::of(Estimate{Base::constant}.with(side), true)};
    }
    // In a float4 or a struct, all three parts are alike.
    const std::size_t part = name == "y" ? 1 : name == "z" ? 2 : 0;
    return {Value::of(whole.value.parts[part], whole.value.is_integer), whole.variable, part};
}

KernelReader::Operand KernelReader::primary()
{
    const Token& token = take();
    if (token == "(") {
        const Operand inner = expression();
        expect(")");
        return inner;
    }
    if (token == "{")
        return {point_or_mixture(list("}"))};
    if (token.kind == TokenKind::number) {
        const Constant value = evaluate(source_, {&token, 1}, token);
        return {Value::of(Estimate::constant(value.number(), value.number()), !value.is_real)};
    }
    if (!token.is_identifier() && token.kind != TokenKind::quoted)
        throw CannotFollow();
    while (token.kind == TokenKind::quoted && peek().starts_with('"'))
        take();
    if (accept("("))
        return {call(token, list(")"))};
    KernelVariable* variable = variables_.find(token.text);
    return variable ? Operand{variable->value, variable} : Operand{Value::of({Base::constant})};
}

std::vector<KernelReader::Value> KernelReader::list(std::string_view end)
{
    std::vector<Value> values;
    while (!accept(end)) {
        values.push_back(assignment().value);
        if (peek() != end)
            expect(",");
    }
    return values;
}

KernelReader::Value KernelReader::point_or_mixture(const std::vector<Value>& values)
{
    const auto is_number = [](const Value& value) {
        return value.parts[0].has_bounds_of(value.parts[1]) && value.parts[0].has_bounds_of(value.parts[2]);
    };
    if (values.size() == 3 && std::ranges::all_of(values, is_number))
        return {{number(values[0]), number(values[1]), number(values[2])}};
    return function_of(values);
}

KernelReader::Value KernelReader::place_of(std::vector<Value> coordinates)
{
    if (coordinates.size() == 2)
        coordinates.push_back(Value::of({Base::z, 0, 0}));
    return point_or_mixture(coordinates);
}

KernelReader::Value KernelReader::function_of(const std::vector<Value>& values)
{
    Estimate result{Base::constant};
    for (const Value& value : values)
        result = arithmetic_.function_of(result, number(use(value)));
    return Value::of(result);
}

} // namespace kernlight::kit
