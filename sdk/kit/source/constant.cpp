#include "source/constant.hpp"

#include "source/lexer.hpp"

#include <kernlight/support/text.hpp>

#include <array>
#include <charconv>
#include <limits>

namespace kernlight::kit {

namespace {

bool is_hexadecimal(std::string_view text)
{
    return text.starts_with("0x") || text.starts_with("0X");
}

Constant whole(std::uint64_t value)
{
    return {.integer = static_cast<std::int64_t>(value)};
}

Constant real(double value)
{
    return {.is_real = true, .real = value};
}

class Evaluator {
public:
    Evaluator(const Source& source, TokenSpan tokens, const Token& place)
        : source_(source), rest_(tokens), place_(tokens.empty() ? place : tokens[0])
    {
    }

    Constant whole_expression()
    {
        const Constant value = conditional();
        if (!rest_.empty())
            fail(support::in_quotes(rest_[0].text) + " does not belong in a constant");
        return value;
    }

private:
    [[noreturn]] void fail(const std::string& text) const { source_.fail(place_, text); }

    bool take(std::string_view text)
    {
        const bool found = !rest_.empty() && rest_[0] == text;
        rest_ = rest_.subspan(found ? 1 : 0);
        return found;
    }

    /// Parses an operand. In one that C does not evaluate, a division by zero is no error.
    template <class Parse>
    Constant nested(bool evaluated, Parse parse)
    {
        if (++depth_ > 256)
            source_.fail(place_, "a constant is nested more than 256 deep", Result::limit_exceeded);
        const bool outer = std::exchange(evaluated_, evaluated_ && evaluated);
        const Constant value = parse();
        evaluated_ = outer;
        --depth_;
        return value;
    }

    Constant conditional()
    {
        const Constant condition = binary(0);
        if (!take("?"))
            return condition;
        const bool holds = condition.number() != 0;
        const Constant yes = nested(holds, [&] { return conditional(); });
        if (!take(":"))
            fail("a '?' lacks its ':'");
        const Constant no = nested(!holds, [&] { return conditional(); });
        return holds ? yes : no;
    }

    Constant binary(std::size_t level)
    {
        constexpr std::array levels{"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
        if (level == levels.size())
            return unary();
        Constant left = binary(level + 1);
        while (!rest_.empty() && is_one_of(rest_[0].text, levels[level])) {
            const std::string_view sign = rest_[0].text;
            take(sign);
            const bool decided = sign == (left.number() != 0 ? "||" : "&&");
            left = apply(sign, left, nested(!decided, [&] { return binary(level + 1); }));
        }
        return left;
    }

    Constant apply(std::string_view sign, const Constant& a, const Constant& b) const
    {
        const bool reals = a.is_real || b.is_real;
        const double x = a.number();
        const double y = b.number();
        if (sign == "||" || sign == "&&")
            return whole(sign == "||" ? x != 0 || y != 0 : x != 0 && y != 0);
        if (is_one_of(sign, "== != < > <= >=")) {
            const std::partial_ordering order = reals ? x <=> y : a.integer <=> b.integer;
            return whole(is_one_of(sign, std::is_lt(order)   ? "!= < <="
                                         : std::is_gt(order) ? "!= > >="
                                                             : "== <= >="));
        }
        if (!reals)
            return apply_to_integers(sign, a.integer, b.integer);
        if (!is_one_of(sign, "+ - * /"))
            fail(support::in_quotes(sign) + " needs integers");
        return real(sign == "+" ? x + y : sign == "-" ? x - y : sign == "*" ? x * y : x / y);
    }

    Constant apply_to_integers(std::string_view sign, std::int64_t a, std::int64_t b) const
    {
        const auto x = static_cast<std::uint64_t>(a);
        const auto y = static_cast<std::uint64_t>(b);
        if (sign == "/" || sign == "%") {
            if (b == 0 && evaluated_)
                fail("a constant divides by zero");
            if (b == 0 || b == -1)
                return whole(sign == "/" ? 0 - x : 0);
            return whole(sign == "/" ? a / b : a % b);
        }
        switch (sign[0]) {
        case '+':
            return whole(x + y);
        case '-':
            return whole(x - y);
        case '*':
            return whole(x * y);
        case '&':
            return whole(x & y);
        case '|':
            return whole(x | y);
        case '^':
            return whole(x ^ y);
        case '<':
            return whole(x << (y & 63));
        default:
            return whole(a >> (y & 63));
        }
    }

    Constant unary()
    {
        if (rest_.empty())
            fail("a constant is missing");
        const Token& token = rest_[0];
        take(token.text);
        if (token == "(") {
            const Constant value = nested(true, [&] { return conditional(); });
            if (!take(")"))
                fail("a constant lacks a ')'");
            return value;
        }
        if (!is_one_of(token.text, "+ - ! ~"))
            return primary(token);
        const Constant value = nested(true, [&] { return unary(); });
        return token == "!"   ? apply("==", value, {})
               : token == "~" ? apply("^", value, whole(~0ULL))
                              : apply("*", value, {.integer = token == "-" ? -1 : 1});
    }

    Constant primary(const Token& token) const
    {
        if (token == "true" || token == "false")
            return whole(token == "true");
        if (token == "knl_infinity")
            return real(std::numeric_limits<double>::infinity());
        if (token == "knl_nan")
            return real(std::numeric_limits<double>::quiet_NaN());
        if (token.text.size() == 3 && token.text[0] == '\'')
            return whole(static_cast<unsigned char>(token.text[1]));

        const Literal literal = split_literal(token.text);
        const bool hexadecimal = is_hexadecimal(literal.digits);
        const char* const first = literal.digits.data() + (hexadecimal ? 2 : 0);
        const char* const last = literal.digits.data() + literal.digits.size();
        std::uint64_t integer = 0;
        double fraction = 0;
        const auto [end, error] = literal.is_real ? std::from_chars(first, last, fraction,
                                                                    hexadecimal ? std::chars_format::hex
                                                                                : std::chars_format::general)
                                                  : std::from_chars(first, last, integer,
                                                                    hexadecimal            ? 16
                                                                    : token.text[0] == '0' ? 8
                                                                                           : 10);
        if (token.kind != TokenKind::number || error != std::errc{} || end != last)
            fail(support::in_quotes(token.text) + " is not a number, or a macro for one");
        return literal.is_real ? real(fraction) : whole(integer);
    }

    const Source& source_;
    TokenSpan rest_;
    Token place_;
    int depth_ = 0;
    bool evaluated_ = true;
};

} // namespace

Constant evaluate(const Source& source, TokenSpan tokens, const Token& place)
{
    return Evaluator(source, tokens, place).whole_expression();
}

Literal split_literal(std::string_view text)
{
    const bool is_real = text.find_first_of(is_hexadecimal(text) ? "pP" : ".eE") != std::string_view::npos;
    const std::size_t length = text.find_last_not_of(is_real ? "fFlL" : "uUlL") + 1;
    return {text.substr(0, length), text.substr(length), is_real};
}

} // namespace kernlight::kit
