// The maths functions, against the host's in double precision.
#include "suite.hpp"

#include "embedded/maths_knl.hpp"

#include <cmath>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(maths)

namespace {

struct Function {
    const char* name;
    double (*exact)(double, double);
    /// The range of the first argument.
    double low, high;
};

#define EXACT(name, expression) #name, [](double x, [[maybe_unused]] double y) { return expression; }
#define ONE(name) EXACT(name, std::name(x))
#define TWO(name) EXACT(name, std::name(x, y))

/// In the order of maths.knl.
const Function functions[] = {
    {ONE(sqrt), 0, 1000},      {EXACT(rsqrt, 1 / std::sqrt(x)), 0.01, 1000},
    {ONE(cbrt), -100, 100},    {ONE(exp), -20, 20},
    {ONE(exp2), -20, 20},      {EXACT(exp10, std::pow(10, x)), -8, 8},
    {ONE(expm1), -2, 2},       {ONE(log), 0.01, 1000},
    {ONE(log2), 0.01, 1000},   {ONE(log10), 0.01, 1000},
    {ONE(log1p), -0.9, 10},    {ONE(sin), -100, 100},
    {ONE(cos), -100, 100},     {ONE(tan), -1.5, 1.5},
    {ONE(asin), -1, 1},        {ONE(acos), -1, 1},
    {ONE(atan), -10, 10},      {ONE(sinh), -10, 10},
    {ONE(cosh), -10, 10},      {ONE(tanh), -5, 5},
    {ONE(asinh), -10, 10},     {ONE(acosh), 1, 100},
    {ONE(atanh), -0.99, 0.99}, {ONE(erf), -3, 3},
    {ONE(erfc), -3, 3},        {ONE(tgamma), 0.1, 10},
    {ONE(lgamma), 0.1, 50},    {ONE(floor), -8, 7.75},
    {ONE(ceil), -8, 7.75},     {ONE(trunc), -8, 7.75},
    {ONE(round), -8, 7.75},    {ONE(rint), -8, 7.75},
    {ONE(fabs), -8, 7.75},     {TWO(pow), 0.1, 100},
    {TWO(atan2), -5, 5},       {TWO(hypot), -5, 5},
    {TWO(fmod), -50, 50},      {TWO(fmin), -5, 5},
    {TWO(fmax), -5, 5},        {TWO(copysign), -5, 5},
};

Kernel computing(const std::string& name)
{
    return kernel_in(embedded::maths_knl, name);
}

} // namespace

BOOST_AUTO_TEST_CASE(each_function_is_within_its_tolerance_for_floats_and_for_float4)
{
    constexpr std::size_t samples = 64;
    const Extent extent{samples / 4, std::size(functions)};
    Values first, second;
    for (const Function& function : functions) {
        for (std::size_t index = 0; index < samples; ++index) {
            const auto place = static_cast<double>(index);
            first.push_back(
                static_cast<float>(function.low + (function.high - function.low) * place / (samples - 1)));
            second.push_back(static_cast<double>(index * 5 % 8) - 3.25);
        }
    }
    const Image of_float4 = device().create_image(Format::rgba32f, extent);
    const Image of_floats = device().create_image(Format::rgba32f, extent);
    computing("functions")(image_of(Format::rgba32f, extent, first),
                           image_of(Format::rgba32f, extent, second), of_float4, of_floats);

    const Values whole = values_of(of_float4), parts = values_of(of_floats);
    for (std::size_t index = 0; index < first.size(); ++index) {
        const Function& function = functions[index / samples];
        const double exact = function.exact(first[index], second[index]);
        const double tolerance = 1e-5 * std::max(1.0, std::abs(exact));
        BOOST_TEST_INFO_SCOPE(function.name << " of " << first[index] << " (and " << second[index] << ") is "
                                            << exact);
        BOOST_TEST(std::abs(whole[index] - exact) <= tolerance);
        if (index % 4 < 2)
            BOOST_TEST(std::abs(parts[index] - exact) <= tolerance);
    }
}

BOOST_AUTO_TEST_CASE(functions_take_any_mix_of_number_types_and_pass_over_nan)
{
    BOOST_TEST(same(results_of(computing("mixed_types"), 16, -2.5F, 7, 144, std::nanf("")),
                    {1, -2.5, 2.5, -1, 7, 3.5, 12, 49, 144, -2.5, -2.5, 2, 2.5, 1, 1, 1}));
}

BOOST_AUTO_TEST_CASE(abs_min_max_and_clamp_keep_integers_integer)
{
    BOOST_TEST(same(results_of(computing("whole_numbers"), 7, 7, (std::int64_t{1} << 60) + 3),
                    {3, -7, 3, 3, 2, 0, 3}));
}

BOOST_AUTO_TEST_CASE(abs_min_max_clamp_mix_and_dot_work_on_float4)
{
    const Image out = device().create_image(Format::rgba32f, {6});
    computing("on_float4").over({1})(out, std::array{-2, 0, 2, 4}, std::array{4, 2, 0, -8});
    BOOST_TEST(holds(out, {2, 0, 2, 4, -2, 0, 0, -8, 1, 1, 2, 4, -1, 0, 2, 2.5, 1, 1, 1, -2, -40, 0, 0, 0}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
