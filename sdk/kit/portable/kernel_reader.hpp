// The source is read as if every statement ran, with an estimate in place of each value, again and again
// until no estimate changes. A helper function is read at each call. The compiler has accepted the source or
// will refuse it, so nothing here reports an error.
#pragma once

#include "portable/access_finder.hpp"
#include "portable/kernel_variables.hpp"
#include "source/lexer.hpp"

#include <set>

namespace kernlight::kit {

/// What find_accesses works with. Where it cannot go on, it throws CannotFollow.
class KernelReader {
public:
    KernelReader(const Source& source, std::span<const Declaration> declarations, int& budget);

    KernelAccesses follow(const Declaration& kernel, std::span<const Argument> arguments);

private:
    using Value = EstimatedValue;
    using Kind = KernelVariable::Kind;
    using Base = Estimate::Base;
    using Branch = Branches::Kind;

    /// The value of an expression, and the variable that it names, if it names one.
    struct Operand {
        Value value{};
        KernelVariable* variable = nullptr;
        std::optional<std::size_t> part{};
        std::optional<std::size_t>
            load{}; ///< For an element behind a pointer parameter: its index in the accesses.
    };

    /// Counts how deeply the reader has called itself, so that deep source cannot overflow the stack.
    class Depth {
    public:
        explicit Depth(int& depth) : depth_(depth)
        {
            if (++depth_ > 200)
                throw CannotFollow();
        }
        Depth(const Depth&) = delete;
        Depth& operator=(const Depth&) = delete;
        ~Depth() { --depth_; }

    private:
        int& depth_;
    };

    std::string_view peek(std::size_t ahead = 0) const
    {
        return ahead < rest_.size() ? rest_[ahead].text : "";
    }

    const Token& take()
    {
        if (rest_.empty() || --tokens_left_ < 0)
            throw CannotFollow();
        const Token& token = rest_.front();
        rest_ = rest_.subspan(1);
        found_.unrolled_tokens += rounds_;
        return token;
    }

    bool accept(std::string_view word) { return peek() == word && (take(), true); }

    void expect(std::string_view word)
    {
        if (take() != word)
            throw CannotFollow();
    }

    void skip_brackets()
    {
        rest_ = rest_.subspan(closing_bracket(rest_, 0));
        take();
    }

    template <class Read>
    void reading(TokenSpan tokens, const Read& read)
    {
        const TokenSpan outer = std::exchange(rest_, tokens);
        read();
        if (!rest_.empty())
            throw CannotFollow();
        rest_ = outer;
    }

    // In read_declarations.cpp:
    bool names_type(std::string_view word) const;
    static Kind kind_of(TokenSpan type);
    TokenSpan take_type();
    /// Reads a name with its stars and array lengths.
    KernelVariable& declarator(TokenSpan type);
    /// Reads up to and with the semicolon, and gives the last variable.
    KernelVariable& declaration(bool is_at_file_scope = false);
    void declare_kernel_parameter(TokenSpan words, std::size_t index, const Argument& argument);

    // In read_statements.cpp:
    void statement();
    /// Reads an `if`, a `while` or a `switch`.
    void branch();
    Dependence condition();
    void for_loop();
    /// Reads `i < limit; i++` and its like, and bounds the counter by the limit. Otherwise reads nothing.
    bool count_up_to_limit(KernelVariable& counter);

    // In read_expressions.cpp:
    static Estimate number(const Value& value);
    /// For a value that goes where it is not followed.
    Value use(const Value& value);
    void store_in(const Operand& target, const Value& value);
    static Estimate number_in(const Operand& target);
    /// An element behind a kernel's pointer parameter.
    Operand element_of(std::size_t pointer, const Value& index);
    /// For an element that turns out to be only written, or to have its address taken.
    void forget_load(const Operand& element);
    static int precedence_of(std::string_view word);
    /// Whether the test may hold for one value of `place` alone, as `== 0` and `< 1` do.
    static bool singles_out(std::string_view test, const Estimate& place, const Estimate& other);
    Value combined(std::string_view word, const Value& left, const Value& right);
    Value either(const Value& a, const Value& b);
    Operand expression();
    Operand assignment();
    /// Reads what follows the `?`.
    Value choice(const Value& test);
    /// What the operand holds after an assignment to it.
    static Value value_of(const Operand& target);
    Operand binary(int lowest);
    Operand count_by_one(const Operand& target, std::string_view word);
    Operand unary();
    Operand postfix();
    Operand member(const Operand& whole, std::string_view name);
    Operand primary();
    std::vector<Value> list(std::string_view end);
    /// Three numbers are a Point, until they are stored in something else.
    Value point_or_mixture(const std::vector<Value>& values);
    /// The Point of an x and a y in this slice, or of all three.
    Value place_of(std::vector<Value> coordinates);
    Value function_of(const std::vector<Value>& values);

    // In read_calls.cpp:
    Value call(const Token& name, const std::vector<Value>& values);
    Value call_on_image(std::string_view name, std::size_t image, const std::vector<Value>& values);
    Value call_helper(const Token& name, const Declaration& function, const std::vector<Value>& values);

    const Source& source_;
    std::span<const Declaration> declarations_;
    int& tokens_left_;
    std::map<std::string_view, const Declaration*> functions_;
    std::set<std::string_view> type_names_;
    std::set<std::size_t> any_size_; ///< The parameters that are.

    Arithmetic arithmetic_;
    KernelVariables variables_{arithmetic_};
    Branches branches_;
    KernelAccesses found_;
    Estimate control_{Base::constant}; ///< What decides whether the present statement runs.
    double rounds_ = 1;                ///< How often the counted loops around it run it.
    KernelVariable* result_ = nullptr; ///< What the helper that is being read returns.
    TokenSpan rest_;
    int depth_ = 0;
};

} // namespace kernlight::kit
