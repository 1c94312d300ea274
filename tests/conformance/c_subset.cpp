// The C that kernels are written in.
#include "suite.hpp"

#include "embedded/c_subset_knl.hpp"
#include "embedded/doubles_knl.hpp"
#include "embedded/helpers_knl.hpp"

#include <cfloat>
#include <cmath>
#include <numbers>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(c_subset)

namespace {

Kernel subset(const std::string& name)
{
    return kernel_in(embedded::c_subset_knl, name);
}

} // namespace

BOOST_AUTO_TEST_CASE(statements_structs_enums_and_arrays_work_as_in_c)
{
    BOOST_TEST(same(results_of(subset("statements"), 8, 3), {9, 3, 6, 9, 42, 6, -2, 233}));
}

BOOST_AUTO_TEST_CASE(a_parameter_may_have_the_name_of_its_kernel)
{
    constexpr std::string_view source = R"(
        kernel void gain(Image out, float gain) { store(out, here(), 2 * gain); }
        kernel void mask(Image mask) { store(mask, here(), 3); }
        kernel void depth(Image out, int depth) { store(out, here(), out.depth + depth); }
        kernel group_size(1) void level(Image out, int level) { store(out, here(), level); })";
    BOOST_TEST(same(results_of(kernel_in(source, "gain"), 1, 4), {8}));
    BOOST_TEST(same(results_of(kernel_in(source, "mask"), 1), {3}));
    BOOST_TEST(same(results_of(kernel_in(source, "depth"), 1, 4), {5}));
    BOOST_TEST(same(results_of(kernel_in(source, "level"), 1, 6), {6}));
}

BOOST_AUTO_TEST_CASE(constant_tables_and_values_live_at_file_scope)
{
    BOOST_TEST(same(results_of(subset("tables"), 5, 1), {0.5, 6, 42, 1, 3}));
}

BOOST_AUTO_TEST_CASE(integers_have_fixed_widths_and_real_literals_are_floats)
{
    BOOST_TEST(same(results_of(subset("sizes"), 9), {1, 2, 4, 8, 8, 4, 4, 4, 4}));
}

BOOST_AUTO_TEST_CASE(a_suffix_or_a_double_argument_gives_double_precision,
                     *boost::unit_test::precondition(has_doubles))
{
    const Image out = device().create_image(Format::r64f, {6});
    kernel_in(embedded::doubles_knl, "precise").over({1})(out, 2.0);
    BOOST_TEST(holds(out, {0.1, 0.1F, std::numbers::sqrt2, 2.0 / 3, 8, 8}));
}

BOOST_AUTO_TEST_CASE(the_usual_constants_are_defined)
{
    using namespace std::numbers;
    BOOST_TEST(same(results_of(subset("constants"), 13),
                    stored(Type::f32, {pi, e, sqrt2, ln2, ln10, INFINITY, NAN, FLT_MAX, FLT_MIN, FLT_EPSILON,
                                       47, -48, 95})));
}

BOOST_AUTO_TEST_CASE(float4_has_arithmetic_with_itself_and_with_numbers)
{
    const Values results = results_of(subset("vectors"), 32, std::array{8, 6, 4, 2});
    const Values expected[] = {{9, 8, 8, 10},         {7, 4, 0, -6},         {8, 12, 16, 16},
                               {8, 3, 1, 0.25},       {2.5, 4.5, 8.5, 16.5}, {17, 9, 5, 3},
                               {11.25, 10, 7.5, 2.5}, {-18, -18, -16, -20}};
    for (std::int64_t row = 0; row < 8; ++row) {
        BOOST_TEST_INFO_SCOPE("expression " << row);
        BOOST_TEST(same(cut(results, {8}, {{row}, {1}}), expected[row]));
    }
}

BOOST_AUTO_TEST_CASE(macros_and_conditions_work_and_tell_the_backend)
{
    // Any other backend defines neither macro.
    const double told = backend_of() == "cuda" ? 10 : backend_of() == "opencl" ? 20 : -999;
    BOOST_TEST(same(results_of(subset("directives"), 5), {9, 1, 2, told, -999}));
}

BOOST_AUTO_TEST_CASE(a_macro_can_generate_a_kernel)
{
    BOOST_TEST(same(results_of(subset("generated"), 1), {-12}));
}

BOOST_AUTO_TEST_CASE(a_program_lists_its_kernels_but_not_those_that_are_left_out)
{
    const Program program = device().create_program(embedded::c_subset_knl);
    const std::vector<std::string> expected{"statements", "tables",     "sizes",    "constants",
                                            "vectors",    "directives", "generated"};
    BOOST_TEST(program.kernel_names() == expected, boost::test_tools::per_element());
    BOOST_TEST(refused([&] { program.kernel("hidden"); }, Result::not_found,
                       {"hidden", "statements", "directives"}));
    BOOST_TEST(refused([&] { program.kernel(); }, Result::not_found, {"statements", "directives"}));
}

BOOST_AUTO_TEST_CASE(helpers_take_and_return_images_and_points_and_know_where_they_run)
{
    const Image out = device().create_image(Format::r32f, {4});
    const Image narrow = row_of(Format::r16, {9});
    kernel_in(embedded::helpers_knl, "slope")(row_of(Format::r8, {1, 4, 9, 7}), out, narrow);
    BOOST_TEST(holds(out, {3, 5, -2, 0}));
    BOOST_TEST(holds(narrow, {9}));
}

BOOST_AUTO_TEST_CASE(a_helper_replaces_the_built_in_function_of_its_name)
{
    BOOST_TEST(same(results_of(kernel_in(embedded::helpers_knl, "replaced"), 3), {5, 42, -3}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
