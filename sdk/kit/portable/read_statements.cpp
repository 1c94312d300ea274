// How KernelReader reads blocks, branches and loops.
#include "portable/kernel_reader.hpp"

namespace kernlight::kit {

void KernelReader::statement()
{
    const Depth depth(depth_);
    while (!rest_.empty() && rest_.front().kind == TokenKind::directive)
        take();
    if (accept("{")) {
        const KernelVariables::Scope scope(variables_);
        while (!accept("}"))
            statement();
    } else if (peek() == "for") {
        for_loop();
    } else if (is_one_of(peek(), "if while switch")) {
        branch();
    } else if (accept("do")) {
        const Estimate outer = std::exchange(control_, {}); // Its condition is not known yet.
        branches_.under(Branch::part, control_.dependence, [&] { statement(); });
        control_ = outer;
        statement(); // The rest reads as a `while` with an empty body.
    } else if (is_one_of(peek(), "case default")) {
        while (take() != ":") {
        }
        branches_.start_arm();
    } else if (is_one_of(peek(), "goto typedef union")) {
        throw CannotFollow();
    } else if (names_type(peek())) {
        declaration();
    } else {
        const bool leaves = is_one_of(peek(), "return break continue");
        const bool returns = leaves && take() == "return";
        if (peek() != ";") {
            const Value value = expression().value;
            if (returns && result_)
                variables_.assign(*result_, value.steered_by(branches_.steering(result_->branch_depth)));
        }
        if (leaves)
            branches_.leave(returns);
        expect(";");
    }
}

void KernelReader::branch()
{
    const std::string_view word = take().text;
    const Estimate outer = control_;
    found_.has_open_loop = found_.has_open_loop || word == "while";
    expect("(");
    const Dependence test = condition();
    expect(")");
    branches_.under(word == "while" ? Branch::part : Branch::arm, word == "switch" ? test.mixed() : test,
                    [&] { statement(); });
    if (word == "if" && accept("else"))
        branches_.under(Branch::arm, test.negated(), [&] { statement(); });
    control_ = outer;
}

Dependence KernelReader::condition()
{
    const Value value = expression().value;
    found_.may_single_out_a_pixel = found_.may_single_out_a_pixel || number(value).follows_axis();
    control_ = arithmetic_.function_of(control_, number(use(value)));
    return number(value).dependence;
}

void KernelReader::for_loop()
{
    const KernelVariables::Scope scope(variables_);
    const Token& word = take();
    const auto [outer_control, outer_rounds] = std::pair(control_, rounds_);
    expect("(");
    KernelVariable* counter = nullptr;
    if (names_type(peek()))
        counter = &declaration();
    else
        statement();
    const bool counts_up = counter && count_up_to_limit(*counter);
    Dependence test;
    if (!counts_up) {
        if (peek() != ";")
            test = condition();
        expect(";");
        if (peek() != ")")
            branches_.under(Branch::part, test, [&] { expression(); });
    } else {
        // From one offset of a coordinate to another, all pixels go round alike.
        const Estimate& count = counter->value.parts[0];
        const Axes own = count.follows_axis() ? Estimate{count.base}.dependence.axes() : Axes{0};
        test = Dependence::on(static_cast<Passing>(count.dependence.any() & ~own));
    }
    if (counts_up && counter->value.parts[0].high < Estimate::infinity) {
        rounds_ *= counter->value.parts[0].high - counter->value.parts[0].low + 1;
        found_.counted_loops.push_back(&word);
    } else {
        found_.has_open_loop = true;
    }
    expect(")");
    branches_.under(Branch::part, test, [&] { statement(); });
    control_ = outer_control;
    rounds_ = outer_rounds;
}

bool KernelReader::count_up_to_limit(KernelVariable& counter)
{
    const TokenSpan start = rest_;
    const auto accept_counter = [&] { return variables_.find(peek()) == &counter && (take(), true); };
    if (accept_counter() && is_one_of(peek(), "< <=")) {
        const bool excludes_limit = take() == "<" && counter.kind != Kind::real;
        Estimate last = number(binary(precedence_of("<") + 1).value);
        const auto counts_up = [&] {
            if (accept("++"))
                return accept_counter();
            if (!accept_counter())
                return false;
            if (!accept("+="))
                return accept("++");
            const Estimate step = number(assignment().value);
            return step.base == Base::constant && step.low >= 0;
        };
        if (last.base == counter.value.parts[0].base && accept(";") && counts_up() && peek() == ")") {
            last.high -= excludes_limit ? 1 : 0;
            last.low = std::min(last.low, last.high);
            last.dependence.counts = last.high > counter.value.parts[0].low;
            variables_.assign(counter, Value::of(last));
            return true;
        }
    }
    rest_ = start;
    return false;
}

} // namespace kernlight::kit
