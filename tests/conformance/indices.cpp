// Indices past an array or a pointer parameter.
#include "suite.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(indices)

namespace {

constexpr std::string_view indexing = R"(
    typedef struct { float weights[3]; } Row;
    const float squares[4] = {0, 1, 4, 9};
    const int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    float first_of(float* squares) { return squares[5]; }

    kernel void pick(any_size Image out, int which, int index, const float given[2], const float* table, uint* counts)
    {
        float lut[8] = {10, 11, 12, 13, 14, 15, 16, 17}, *end = &lut[8];
        Row rows[2] = {{{1, 2, 3}}, {{4, 5, 6}}};
        int cells[4] = {0, 0, 0, 0};
        float v = 0;
        if (which == 0) v = lut[index];
        if (which == 1) { cells[index] = 7; v = cells[3]; }
        if (which == 2) v = squares[index];
        if (which == 3) v = grid[1][index];
        if (which == 4) v = rows[1].weights[index];
        if (which == 5) v = given[index];
        if (which == 6) { table += 2; v = table[index]; }
        if (which == 7) v = atomic_add(&counts[index], 1u);
        if (which == 8) { float* lut = end - 8; v = lut[index] + first_of(lut) + end[-1]; }
        store(out, here(), v);
    })";

double picked(int which, int index)
{
    const Image counts = row_of(Format::r32u, {5, 6});
    return results_of(kernel_in(indexing, "pick"), 1, which, index, std::array{20.0f, 21.0f},
                      row_of(Format::r32f, {30, 31, 32, 33}), counts)[0];
}

} // namespace

BOOST_AUTO_TEST_CASE(an_index_inside_gives_its_element)
{
    const Values found{picked(0, 7), picked(1, 3), picked(2, 3),  picked(3, 2), picked(4, 2),
                       picked(5, 1), picked(6, 1), picked(6, -2), picked(7, 1), picked(8, 7)};
    BOOST_TEST(same(found, {17, 7, 9, 6, 6, 21, 33, 30, 6, 49}));
}

BOOST_AUTO_TEST_CASE(an_index_outside_is_reported_with_the_arrays_name)
{
    const std::tuple<int, int, const char*> cases[] = {
        {0, 299, "pick: the index 299 of 'lut' is outside its 8 elements"},
        {0, -1, "the index -1 of 'lut'"},
        {1, 2000000000, "'cells' is outside its 4"},
        {2, 4, "'squares' is outside its 4"},
        {3, 3, "'grid' is outside its 3"},
        {4, 3, "'weights' is outside its 3"},
        {5, 2, "'given' is outside its 2"},
        {6, 2, "the index 4 of 'table' is outside its 4"},
        {7, 2, "'counts' is outside its 2"}};
    for (const auto& each : cases)
        BOOST_TEST(fails([&] { picked(std::get<0>(each), std::get<1>(each)); }, Result::kernel_error,
                         {std::get<2>(each)}));
    BOOST_TEST(works());
}

BOOST_AUTO_TEST_CASE(a_statement_too_deep_for_a_compiler_is_past_a_limit)
{
    const auto with = [](const std::string& start, const std::string& repeated, int count,
                         const std::string& end) {
        std::string source = "kernel void f(any_size Image out, int n) { float v = 0; " + start;
        for (int index = 0; index < count; ++index)
            source += repeated;
        return source + end + " store(out, here(), v); }";
    };
    for (const std::string& source :
         {with("", "if (n == 1) v = 1; else ", 8000, "v = 2;"), with("v = ", "n + ", 100000, "1;"),
          with("v = ", "!", 5000, "n;"), with("v = ", "(int)", 5000, "n;"),
          with("v = ", "n ? 1 : ", 5000, "n;"), with("", "if (n) { v = 1; } else ", 5000, "v = 2;"),
          with("", "v = ", 5000, "n;")})
        BOOST_TEST(
            refused([&] { device().create_program(source); }, Result::limit_exceeded, {"split it up"}));

#ifdef _WIN32
    constexpr int sums = 1000;
#else
    constexpr int sums = 8000;
#endif
    BOOST_TEST(same(
        results_of(kernel_in(with("", "if (n == 1) v = 1; else ", sums / 8, "v = 2;"), "f"), 1, 3), {2}));
    BOOST_TEST(same(results_of(kernel_in(with("v = ", "n + ", sums, "1;"), "f"), 1, 3), {3 * sums + 1}));
    BOOST_TEST(same(results_of(kernel_in(with("const int t[] = {", "-1, ", 9000, "}; v = t[n];"), "f"), 1, 3),
                    {-1}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
