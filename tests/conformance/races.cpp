// Kernels whose pixels get in each other's way, and right ones that look like them.
#include "suite.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(races)

namespace {

using Bodies = std::initializer_list<const char*>;

/// Launches a kernel with that body. Its last two outputs overlap, which is refused after the races are
/// checked, so that nothing has to be compiled.
void launch_with(const std::string& body, const Extent& extent, int n)
{
    const std::string source = R"(
        void add(Image to, Point q, float v) { store(to, q, load(to, q) + v); }
        int bin_of(float v) { if (v < 0) return 0; return min((int)v, 255); }
        bool is_top(Point p) { if (p.y > 0) return false; return true; }
        float pixel(Image from, int x, int y)
        { return load(from, at(clamp(x, 0, from.width - 1), clamp(y, 0, from.height - 1))); }
        kernel void f(const Image a, Image b, any_size Image bins, float* total, int n, Image c, Image d)
        {
            Point p = here();
            int w = a.width, h = a.height;
            float v = load(a, p);)" +
                               body + "}";
    const auto image = [&] { return device().create_image(Format::r32f, extent); };
    const Image twice = image();
    const Program program = device().create_program(source, "f.knl", {.desc = {.flags = ProgramDesc::lazy}});
    program.kernel()(image(), image(), image(), image(), n, twice, twice);
}

void expect(std::initializer_list<std::string_view> words, Bodies bodies, const Extent& extent = {32, 32},
            int n = 2)
{
    for (const char* body : bodies)
        BOOST_TEST(fails([&] { launch_with(body, extent, n); }, Result::invalid_argument, words), body);
}

void expect_no_race(Bodies bodies, const Extent& extent = {32, 32}, int n = 2)
{
    expect({"overlap"}, bodies, extent, n);
}

} // namespace

BOOST_AUTO_TEST_CASE(changing_one_place_from_many_pixels_is_refused)
{
    expect({"many pixels", "atomic_add"},
           {"*total += v;", "total[0] = total[0] + v;", "if (v > *total) *total = v;",
            "if (p.x < w && v == 3) ++*total;", "add(bins, at(0, 0), v);",
            "if (p.x == 0) store(b, p, 0); *total += v;", "if (p.x == 0) *total += v;",
            "if (!total[(int)v]) { total[(int)v] = 1; atomic_add(bins, at(0, 0), 1); }"});
}

BOOST_AUTO_TEST_CASE(a_histogram_without_atomics_is_refused)
{
    expect({"many pixels", "atomic_add"},
           {"total[(int)v]++;", "total[bin_of(v)] += 1;", "store(bins, at(v, 0), load(bins, at(v, 0)) + 1);",
            "Point q = at(v, 0, 0); if (!inside(bins, q)) return; add(bins, q, 1);",
            "if (!inside(a, p)) return; add(bins, at(v, 0), 1);",
            "if (p.x == 0 || p.y == 0) return; total[bin_of(v)]++;",
            "if (p.x > 0 && p.x < w - 1) { int k = v; if (k > 9) k = 9; total[k]++; }",
            "if (v > 0) add(bins, at(v, p.y), 1);"});
}

BOOST_AUTO_TEST_CASE(sums_of_columns_blocks_and_rings_without_atomics_are_refused)
{
    expect({"many pixels", "atomic_add"},
           {"add(bins, at(p.x, 0), v);", "if (v > 9) total[p.y] += 1;",
            "if (p.x >= w || p.y >= h) return; total[p.x] += v;",
            "Point q = at(p.x, 0); if (inside(bins, q)) add(bins, q, v);",
            "add(bins, at(p.x / 2, p.y / 2), v);", "add(b, at(p.x >> 1, p.y), v);",
            "if (p.x / n < bins.width) add(bins, at(p.x / n, p.y), v);", "total[p.y / 2 * w + p.x / 2] += v;",
            "if (p.x % 2 == 0) add(bins, at(p.x / 2, p.y / 2), v);", "total[p.y % 2 * 2 + (p.x & 1)] += v;",
            "int r = hypot(p.x - 9, p.y - 9); if (r < n) total[r] += v;",
            "float x = p.x - w / 2, y = p.y - h / 2; add(bins, at(sqrt(x * x + y * y), 0), v);"});
}

BOOST_AUTO_TEST_CASE(a_place_that_only_one_pixel_changes_is_allowed)
{
    expect_no_race(
        {"total[p.y * w + p.x] += v;", "total += p.y * w + p.x; *total += v;", "add(bins, at(p.y, p.x), v);",
         "add(bins, at(w - 1 - p.x, p.y), v);", "add(bins, at(p.x, p.y, v), 1);",
         "add(bins, at(p.x / 2, p.y / 2, p.y % 2 * 2 + p.x % 2), v);",
         "add(bins, at(p.x / 2 * 2 + (p.x & 1), p.y), v);", "total[atomic_add(&total[0], 1)] += v;",
         "*total = 1; atomic_add(&total[1], v);", "if (v > total[0]) total[1] = v;",
         "Point q = at(p.x / 2, p.y / 2); if (v > 0 && load(bins, q) == 0) store(bins, q, 1);",
         "if (n == 0) store(bins, at(p.x, 0), v); else store(b, p, load(bins, at(p.x, 0)));"});
}

BOOST_AUTO_TEST_CASE(a_test_that_leaves_a_place_to_one_pixel_is_allowed)
{
    expect_no_race(
        {"if (p.x == 0 && p.y == 0) *total += v;",
         "if (p.x || p.y) return; *total += v;",
         "if (p.y == 0) total[p.x] += v;",
         "if (p.y >= h - 1) total[p.x] += v;",
         "if (1 > p.y) total[p.x] += v;",
         "if (p.y != n) return; total[p.x] += v;",
         "if (p.y > 0) v = 0; else total[p.x] += v;",
         "if (p.y >= 3 && p.y < 4) total[p.x] += v;",
         "if (is_top(p)) total[p.x] += v;",
         "int top = 0; if (p.y == 0) top = 1; if (top) total[p.x] += v;",
         "int rounds = p.y ? 0 : h; for (int y = 0; y < rounds; ++y) total[p.x] += load(a, at(p.x, y));",
         "switch (p.y) { case 0: total[p.x] += v; }",
         "p.y == 0 && (total[p.x] += v);",
         "int y = 0; for (;; ++y) if (y == p.y) break; add(bins, at(p.x, y), v);",
         "if (inside(bins, p)) add(bins, at(p.x, 0), v);",
         "if (p.y < bins.height) add(bins, at(p.x, 0), v);",
         "if (p.y == load_int(a, at(p.x, 0))) total[p.x] += v;",
         "if (hypot(p.x - 9, p.y - 9) < 0.5) *total += v;",
         "if (p.x % 2 == 0 && p.y % 2 == 0) add(bins, at(p.x / 2, p.y / 2), v);",
         "if ((p.x | p.y) & 1) return; add(bins, at(p.x / 2, p.y / 2), v);",
         "if (p.x % 4 >= 3 && p.y % 4 >= 3) add(bins, at(p.x / 4, p.y / 4), v);"});
}

BOOST_AUTO_TEST_CASE(a_launch_that_leaves_a_place_to_one_pixel_is_allowed)
{
    expect_no_race({"add(bins, at(0, 0), v);"}, {1, 1, 3});
    expect_no_race({"add(bins, at(p.x, 0), v);", "if (p.x == 0) *total += v;"}, {32});
    expect_no_race({"total[p.y % 2 * 2 + p.x % 2] += v;", "if (p.y != 0) total[p.x] += v;"}, {2, 2});
    expect_no_race({"add(bins, at(p.x / n, p.y / n), v);", "if (p.y < n) total[p.x] += v;"}, {32, 32}, 1);
    expect({"'bins'", "many pixels"}, {"add(bins, at(p.x, p.y, 0), v);"}, {4, 4, 2});

    const Image total = row_of(Format::r32f, {2});
    kernel_in("kernel void twice(float* total) { *total *= 2; }", "twice").over({1})(total);
    BOOST_TEST(holds(total, {4}));
}

BOOST_AUTO_TEST_CASE(reading_what_other_pixels_write_is_refused)
{
    expect({"'b'", "other pixels write", "const Image"},
           {"store(b, p, load(b, p) + load(b, at(p.x, p.y - 1)));",
            "if (p.x < 1 || p.x >= w - 1) return; store(b, p, load(b, at(p.x + 1, p.y)));",
            "if (p.y > 0) store(b, p, load(b, at(p.x, p.y - 1)));",
            "Point q = at(p.x + 1, p.y); store(b, p, inside(b, q) ? load(b, q) : 0);",
            "store(b, p, pixel(b, p.x - 1, p.y) + pixel(b, p.x + 1, p.y));",
            "for (int i = -n; i <= n; ++i) v += load(b, at(p.x + i, p.y)); store(b, p, v);",
            "store(b, p, load(b, at((p.x + 1) % w, p.y)));", "store(b, p, load(b, at(w - p.x - 1, p.y)));",
            "store(b, at(p.x, h - 1 - p.y), load(b, p));", "store(b, p, load(b, at(p.y, p.x)));",
            "store(b, p, load(b, p) - load(b, at(p.x, 0)));"});
}

BOOST_AUTO_TEST_CASE(reading_what_no_other_pixel_changes_is_allowed)
{
    expect_no_race(
        {"if (p.y & 1) return; store(b, p, load(b, at(p.x, p.y + 1)));",
         "bool red = (p.x + p.y) % 2 ? true : false; if (red) store(b, p, load(b, at(p.x + 1, p.y)));",
         "if (p.x / 2 % 2 > 0) store(b, p, load(b, at(p.x - 2, p.y)));",
         "if (v > 0) store(b, p, load(b, at(p.x + 1, p.y)));",
         "if (p.x >= w - 1) store(b, p, load(b, at(p.x - 1, p.y)));",
         "if (p.x < w / 2) store(b, p, load(b, at(p.x + w / 2, p.y)));",
         "if (p.x < w / 2) store(b, p, load(b, at(w - 1 - p.x, p.y)));",
         "if (p.y > 0) store(b, p, load(b, p) - load(b, at(p.x, 0)));", "store(b, p, load(b, at(p.x, 0)));",
         "store(b, p, pixel(b, p.x, p.y) + pixel(a, p.x + 1, p.y));",
         "store(b, p, load(b, at(p.x, p.y, 0)) + v);",
         "int x = p.x - n; store(b, p, load(b, at(x + n, p.y)));",
         "int i = p.y * w + p.x; store(b, p, load(b, at(i % w, i / w)));",
         "Point q = p; store(b, q, load(b, p) + v); q.x = p.x + 1; store(c, p, load(a, q));",
         "if (n) store(b, p, load(c, at(p.x + 1, p.y))); else store(c, p, load(b, at(p.x + 1, p.y)));",
         "if (n) { store(b, p, v); return; } store(c, p, load(b, at(p.x + 1, p.y)));"});
    expect_no_race({"for (int i = -n; i <= n; ++i) v += load(b, at(p.x + i, p.y)); store(b, p, v);"},
                   {32, 32}, 0);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
