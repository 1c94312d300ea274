// The seeds are fixed and every backend gives the same numbers, so these tests cannot fail by chance.
#include "suite.hpp"

#include "embedded/library_knl.hpp"

#include <algorithm>
#include <numeric>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(random_numbers)

namespace {

struct Noise {
    Noise(float mean, std::int64_t seed, const Extent& extent = {200, 100, 3})
    {
        const Image images[] = {device().create_image(Format::r32f, extent),
                                device().create_image(Format::r32f, extent),
                                device().create_image(Format::r64i, extent)};
        kernel_in(embedded::library_knl, "noise")(images[0], images[1], images[2], mean, seed);
        uniform = values_of(images[0]);
        normal = values_of(images[1]);
        counts = values_of(images[2]);
    }

    Values uniform;
    Values normal;
    Values counts;
};

/// Kolmogorov's statistic. A true sample passes 2 once in 1,500 times.
double misfit(Values values, const std::function<double(double)>& share_up_to)
{
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    double worst = 0;
    for (std::size_t at = 0; at < values.size(); ++at)
        if (at + 1 == values.size() || values[at + 1] != values[at])
            worst = std::max(worst, std::abs(static_cast<double>(at + 1) / count - share_up_to(values[at])));
    return worst * std::sqrt(count);
}

double normal_share(double x)
{
    return std::erfc(-x / std::sqrt(2.0)) / 2;
}

/// In standard errors. `a` has the mean 0 and the variance 1, and `b` the same variance.
double correlation(const Values& a, const Values& b, std::ptrdiff_t shift = 0)
{
    return std::abs(std::inner_product(a.begin() + shift, a.end(), b.begin(), 0.0)) /
           std::sqrt(std::ssize(a) - shift);
}

} // namespace

BOOST_AUTO_TEST_CASE(uniform_and_normal_numbers_have_their_distributions_and_are_independent)
{
    const Noise noise(1, 7);
    BOOST_TEST(misfit(noise.uniform, std::identity()) < 2);
    BOOST_TEST(std::ranges::max(noise.uniform) < 1);
    BOOST_TEST(misfit(noise.normal, normal_share) < 2);
    BOOST_TEST(std::inner_product(noise.normal.begin(), noise.normal.end(), noise.normal.begin(), 0.0) ==
                   60000,
               boost::test_tools::tolerance(0.02));
    for (const std::ptrdiff_t neighbour : {1, 200, 20000})
        BOOST_TEST(correlation(noise.normal, noise.normal, neighbour) < 4);
    BOOST_TEST(correlation(noise.normal, plus(noise.counts, -1)) < 4);
    for (const std::int64_t seed : {std::int64_t{8}, 7 + (std::int64_t{1} << 32)})
        BOOST_TEST(correlation(noise.normal, Noise(1, seed).normal) < 4);
}

BOOST_AUTO_TEST_CASE(counts_have_poissons_distribution_at_any_mean)
{
    for (const float mean : {0.02f, 1.5f, 9.9f, 10.0f, 37.25f, 600.0f}) {
        const auto share = [mean = double{mean}](double count) {
            double term = std::exp(-mean);
            double sum = term;
            for (int k = 1; k <= count; ++k)
                sum += term *= mean / k;
            return sum;
        };
        BOOST_TEST(misfit(Noise(mean, 3).counts, share) < 2, "mean " << mean);
    }
    for (const float mean : {1e6f, 1e11f})
        BOOST_TEST(
            misfit(Noise(mean, 4).counts,
                   [&](double count) { return normal_share((count + 0.5 - mean) / std::sqrt(mean)); }) < 2,
            "mean " << mean);
    for (const float mean : {0.0f, -3.0f, std::numeric_limits<float>::quiet_NaN()})
        BOOST_TEST(same(Noise(mean, 5, {64}).counts, Values(64)));
}

BOOST_AUTO_TEST_CASE(a_pixel_and_a_seed_give_the_same_bits_on_every_backend)
{
    // The first word of Philox4x32-10 for a counter and a key of zeros, as its authors give it.
    BOOST_TEST(Noise(1, 0, {1}).uniform[0] == (0x6627E8D5 >> 8) * 0x1p-24);

    // These are PoCL's, and stand for no truth but that of agreement.
    const auto checksum = [](Format format, const Values& values) {
        std::uint32_t sum = 0;
        for (const std::byte byte : encode(format, values))
            sum = sum * 31 + std::to_integer<std::uint32_t>(byte);
        return sum;
    };
    BOOST_TEST(checksum(Format::r32f, Noise(4.5f, 11).normal) == 3753496667U);
    BOOST_TEST(checksum(Format::r64i, Noise(4.5f, 11).counts) == 366504030U);
    BOOST_TEST(checksum(Format::r64i, Noise(1234.5f, 11).counts) == 1536699851U);
}

BOOST_AUTO_TEST_CASE(a_seed_that_is_plainly_used_again_is_a_compile_error)
{
    const auto load = [](const std::string& body) {
        device().create_program("kernel void k(Image out, int s) { float v = 0; " + body +
                                    " store(out, here(), v); }",
                                "k.knl", {.desc = {.flags = ProgramDesc::lazy}});
    };
    for (const char* body : {"for (int i = 0; i < 4; ++i) v += random_normal(s);",
                             "do { v = random_uniform(s + 1); } while (v < 0.5);",
                             "float a = random_normal(s); v = a * random_normal(s);",
                             "v = random_poisson(3, 7) - random_poisson(4, 7);"})
        BOOST_TEST(fails([&] { load(body); }, Result::compile_error, {"k.knl:1", "same seed"}), body);
    for (const char* body :
         {"for (int i = 0; i < 4; ++i) for (int j = 0; j < 4; ++j) v += random_normal(s + 4 * i + j);",
          "do { v = random_uniform(s); } while (v < 0.5 && ++s < 9);",
          "do { ++s; } while (random_uniform(s) < 0.5);", "v = random_normal(s++) + random_normal(s++);",
          "v = random_normal(s); s += 1; v += random_normal(s) + random_uniform(s);",
          "if (s > 2) v = random_normal(s); else v = 2 * random_normal(s);",
          "for (int i = 0; i < 4; ++i) v += i; v *= random_normal(s);"})
        BOOST_CHECK_NO_THROW(load(body));
}

BOOST_AUTO_TEST_CASE(so_is_a_seed_that_is_used_again_through_helpers)
{
    const auto load = [](const std::string& body) {
        const std::string source = R"(
            float noise(int seed) { return random_normal(seed); }
            float scaled(float sigma, int seed) { return sigma * noise(seed); }
            float second(int seed) { return noise(2 * seed + 1); }
            float pair(int seed) { return noise(2 * seed) + second(seed); }
            float many(int seed) { float v = 0; for (int i = 0; i < 4; ++i) v += noise(4 * seed + i); return v; }
            float shot(float mean, int seed) { return mean < 9 ? random_poisson(mean, seed) : mean + noise(seed); }
            float either(bool even, int seed) { if (even) return random_uniform(seed); return noise(seed); }
            float signed_noise(float v, int seed) { if (v > 0) return noise(seed); return -noise(seed); }
            float next(int* state) { return noise(++*state); }
            float two(int* state) { return next(state) + next(state); }
            kernel void k(Image out, int s) { float v = 0; )" +
                                   body + " store(out, here(), v); }";
        device().create_program(source, "k.knl", {.desc = {.flags = ProgramDesc::lazy}});
    };
    BOOST_TEST(fails([&] { load("v = noise(s) - noise(s);"); }, Result::compile_error,
                     {"k.knl:12", "'noise' calls random_normal", "same seed"}));
    for (const char* body :
         {"for (int i = 0; i < 4; ++i) v += noise(s);", "while (v < 1) v += scaled(v, s + 1);",
          "v = scaled(2, s) + scaled(load(out, here()), s);", "v = noise(s + 1) + random_normal(s + 1);",
          "v = noise(s) + noise(s + 1) + scaled(3, s);", "v = pair(s) + second(s);", "v = many(s) + many(s);",
          "v = shot(3, s) - shot(4, s);", "v = shot(30, s) + noise(s);",
          "for (int j = 0; j < 4; ++j) for (int i = 0; i < 4; ++i) v += noise(16 * s + i);",
          "for (int j = 0; j < 4; ++j) for (int i = 0; i < 4; ++i) v += noise(16 * s + j);"})
        BOOST_TEST(fails([&] { load(body); }, Result::compile_error, {"k.knl:12", "same seed"}), body);
    for (const char* body :
         {"for (int i = 0; i < 4; ++i) v += noise(4 * s + i);", "while (v < 1) v += noise(s++);",
          "for (int i = 0; i < 4; ++i) v += many(i) + next(&s);", "v = noise(s) + random_uniform(s);",
          "v = noise(s) + second(s);", "v = pair(s) + pair(s + 1);", "v = two(&s) + two(&s);",
          "v = noise(s); ++s; v += noise(s);", "v = s > 2 ? noise(s) : scaled(2, s);",
          "v = either(true, s) + either(false, s);", "v = signed_noise(v, s);",
          "for (int j = 0; j < 4; ++j) for (int i = 0; i < 4; ++i) v += noise(4 * j + i);",
          "for (int j = 0; j < 4; ++j) for (int i = 4 * j; i < 4 * j + 4; ++i) v += noise(i);",
          "for (int j = 0; j < 4; ++j) for (int i = 0; i < 4; ++i) if (i == j) v += noise(i);",
          "for (int j = 0; j < 4; ++j) { for (int i = 0; i < 4; ++i) v += noise(s + i); s += 4; }"})
        BOOST_CHECK_NO_THROW(load(body));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
