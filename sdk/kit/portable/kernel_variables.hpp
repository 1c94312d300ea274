// The variables of a portable kernel while find_accesses follows its source. Each holds an estimate of all
// the values that it ever takes, so the order in which statements run does not matter.
#pragma once

#include "portable/estimate.hpp"
#include "source/source.hpp"

#include <map>
#include <optional>

namespace kernlight::kit {

/// Thrown where the source cannot be followed. It never leaves find_accesses.
struct CannotFollow {};

/// A Point, an Image, or a number, which has the same estimate in all three parts.
struct EstimatedValue {
    std::array<Estimate, 3> parts{};
    std::optional<std::size_t> image{}; ///< The kernel's parameter that an Image is.
    bool is_integer = false;            ///< Whether its type is known to be one, or a Point.

    static EstimatedValue of(const Estimate& number, bool is_integer = false)
    {
        return {{number, number, number}, {}, is_integer};
    }
    /// The same, where a test has chosen it.
    EstimatedValue steered_by(const Dependence& test) const
    {
        EstimatedValue result = *this;
        for (Estimate& part : result.parts)
            part.dependence = part.dependence | test;
        return result;
    }
};

struct KernelVariable {
    enum class Kind : std::uint8_t {
        integer,
        natural, ///< Unsigned, so that a negative value wraps.
        real,
        point,
        image,
        other, ///< A struct, an array or a narrow type. Only whether it is the same for all pixels is known.
    };

    Kind kind = Kind::other;
    std::size_t branch_depth = 0; ///< As Branches::depth was at its declaration.
    bool decays = false;          ///< An array that can be written through its bare name.
    std::optional<std::size_t>
        pointer{}; ///< The kernel's parameter that it is, while it has not been changed.
    EstimatedValue value = EstimatedValue::of({Estimate::Base::unset});
};

class KernelVariables {
public:
    /// Names are looked up from the innermost scope out, to that of the function, and then at file scope.
    class Scope {
    public:
        /// `call` is the name in a call, for the outermost scope of the function that it calls.
        explicit Scope(KernelVariables& owner, const Token* call = nullptr);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { owner_.scopes_.pop_back(); }

    private:
        KernelVariables& owner_;
    };

    explicit KernelVariables(Arithmetic& arithmetic) : arithmetic_(arithmetic) {}

    /// Starts a reading of the source. From the third on, a bound that still grows is dropped.
    void start_reading();
    /// Whether any variable has changed since then.
    bool have_changed() const { return have_changed_; }

    /// A helper function has variables of its own for each place that it is called from.
    KernelVariable& declare(const Token& name, KernelVariable::Kind kind);
    /// Null if there is none.
    KernelVariable* find(std::string_view name) const;
    /// What a cast to that kind gives.
    EstimatedValue converted(EstimatedValue value, KernelVariable::Kind kind);
    /// With a `part`, to that coordinate of a Point.
    void assign(KernelVariable& variable, const EstimatedValue& value, std::optional<std::size_t> part = {});

private:
    struct Names {
        std::size_t call = 0;
        std::map<std::string_view, KernelVariable*> variables{};
    };
    using InCall = std::pair<std::size_t, const Token*>;

    Arithmetic& arithmetic_;
    std::vector<Names> scopes_{1};
    std::map<InCall, std::size_t> calls_;
    std::map<InCall, KernelVariable> variables_;
    int readings_ = 0;
    bool have_changed_ = false;
};

} // namespace kernlight::kit
