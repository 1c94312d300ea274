// The examples in C and in Pascal, and the tests of the Pascal units.
#include "examples/device_info.hpp"
#include "support/helpers.hpp"

#include <kernlight/support/library.hpp>

#include <array>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iostream>

using namespace kernlight;
using namespace kernlight::test;

namespace {

namespace fs = std::filesystem;

const std::string c_example = "kernlight-example-c-";
const std::string pascal_example = "kernlight-example-pascal-";

std::string utf8(const fs::path& path)
{
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string contents(const std::string& path)
{
    std::ostringstream text;
    text << std::ifstream(fs::path(std::u8string(path.begin(), path.end())), std::ios::binary).rdbuf();
    return text.str();
}

std::string library_folder()
{
#ifdef _WIN32
    return utf8(support::own_folder());
#else
    return utf8(support::own_folder().parent_path() / "lib");
#endif
}

using Colour = std::array<int, 4>;

/// `colour(x, y)` is red, green, blue and alpha. With a negative height the top row comes first.
std::string bitmap(int width, int height, int bits, const std::function<Colour(int, int)>& colour)
{
    std::string pixels;
    for (int row = 0; row < std::abs(height); ++row) {
        for (int x = 0; x < width; ++x) {
            const auto [red, green, blue, alpha] = colour(x, height < 0 ? row : height - 1 - row);
            const char bgra[] = {char(blue), char(green), char(red), char(alpha)};
            pixels.append(bgra, bits / 8);
        }
        pixels.resize((pixels.size() + 3) / 4 * 4);
    }
    const std::int32_t header[13] = {
        54 + static_cast<int>(pixels.size()), 0, 54, 40, width, height, bits << 16 | 1};
    return "BM" + std::string(reinterpret_cast<const char*>(header), sizeof(header)) + pixels;
}

/// Every file lies in a folder with a space and a non-ASCII letter in its name.
struct Files : TemporaryFolder {
    std::string kernel(const std::string& name) const
    {
        const fs::path source = support::own_folder() / "../share/kernlight/host-kernels" / (name + ".knl");
        return write(name + ".knl", contents(utf8(source)));
    }

    void lists_the_device_and_adds_on_it(const std::string& program) const
    {
        check_device_info(run(program, {kernel("add")}));
        const std::string broken = write("broken.knl", "kernel void add(Image sum)\n{\n    oops;\n}\n");
        BOOST_TEST(run(program, {broken}).failed_with("broken.knl:3"));
    }

    void processes_a_file(const std::string& program) const
    {
        const std::string source = write("in.pgm", "P5 3 2 255\nabcdef");
        const Outcome outcome = run(program, {source, "transpose", path("out.pgm")});
        if (!KERNLIGHT_HAS_FILES) {
            BOOST_TEST(outcome.failed_with("kernlight_image_files"));
            return;
        }
        BOOST_TEST(outcome.status == 0, outcome.errors);
        BOOST_TEST(contents(path("out.pgm")).ends_with("adbecf"));
        BOOST_TEST(
            run(program, {path("absent.tif"), "transpose", path("out.pgm")}).failed_with("absent.tif"));
    }

    void shows_a_camera(const std::string& program) const
    {
        // The command is refused only once it has a frame.
        const Outcome refused = run(program, {"simulated", "crop x=768"});
        if (!KERNLIGHT_HAS_VIEW && refused.failed_with("knl_view_open: "))
            return;
        BOOST_TEST((refused.failed_with("knl_run: ") && refused.failed_with("768x512")), refused.errors);
        if (!KERNLIGHT_HAS_VIEW)
            return;
        const Outcome ended = run(program, {"replay:" + write("in.pgm", "P5 3 2 255\nabcdef"), "transpose"});
        BOOST_TEST(ended.failed_with("knl_camera_grab: the camera has no more frames"), ended.errors);
    }

    void passes_a_bmp_through_the_kernel(const std::string& program) const
    {
        const auto card = [](int x, int y) { return Colour{7 * x, 11 * y, x ^ y, 200 + x}; };
        const auto inverted = [](int x, int y) { return Colour{255 - 7 * x, 11 * y, x ^ y, 200 + x}; };
        const auto result = [&](const std::string& name, const std::string& file) {
            const Outcome outcome = run(program, {kernel(name), write("in.bmp", file), path("out.bmp")});
            BOOST_TEST(outcome.status == 0, outcome.errors);
            BOOST_TEST(outcome.printed(std::string("33x21 pixels on ") + device().info().name),
                       outcome.output);
            return contents(path("out.bmp"));
        };
        BOOST_TEST((result("copy_texture", bitmap(33, 21, 24, card)) == bitmap(33, 21, 24, card)));
        BOOST_TEST((result("invert_red", bitmap(33, 21, 24, card)) == bitmap(33, 21, 24, inverted)));
        BOOST_TEST((result("invert_red", bitmap(33, -21, 32, card)) == bitmap(33, -21, 32, inverted)));

        const auto refuses = [&](const std::string& file, const char* cause) {
            return run(program, {kernel("copy_texture"), write("bad.bmp", file), path("none.bmp")})
                       .failed_with(cause) &&
                   contents(path("none.bmp")).empty();
        };
        BOOST_TEST(refuses("BM and no more", "bad.bmp is not an uncompressed BMP"));
        BOOST_TEST(refuses(bitmap(33, 21, 8, card), "24 or 32 bits"));
        BOOST_TEST(refuses(bitmap(33, 21, 24, card).substr(0, 2000), "bad.bmp is cut short"));
    }
};

void recovers_the_simulated_amounts(const std::string& program)
{
    for (const int pixels : {1, 63, 65, 1025}) {
        const Outcome outcome = run(program, {std::to_string(pixels)});
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
        std::istringstream lines(outcome.output.substr(outcome.output.find('\n')));
        int x = 0;
        for (double oxy = 0, deoxy = 0; lines >> oxy >> deoxy;) {
            const double part = ++x / static_cast<double>(pixels);
            BOOST_TEST_REQUIRE(std::hypot(oxy - part, deoxy - (1.25 - part)) < 1e-4, "at pixel " << x);
        }
        BOOST_TEST(x == pixels);
    }
    BOOST_TEST(run(program, {"0"}).failed_with("at least one"));
}

boost::test_tools::assertion_result has_pascal(boost::unit_test::test_unit_id)
{
    constexpr std::string_view absence = KERNLIGHT_NO_PASCAL;
    if (!absence.empty())
        std::cout << "SKIPPED pascal: " << absence << '\n';
    return absence.empty();
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(c, Files)

BOOST_AUTO_TEST_CASE(device_info_lists_the_device_and_adds_on_it)
{
    lists_the_device_and_adds_on_it(c_example + "device_info");
}

BOOST_AUTO_TEST_CASE(oxy_deoxy_recovers_the_simulated_amounts_to_the_last_pixel)
{
    recovers_the_simulated_amounts(c_example + "oxy_deoxy");
}

BOOST_AUTO_TEST_CASE(process_file_opens_runs_and_saves)
{
    processes_a_file(c_example + "process_file");
}

BOOST_AUTO_TEST_CASE(copy_texture_passes_a_bmp_of_odd_width_through_two_textures)
{
    passes_a_bmp_through_the_kernel(c_example + "copy_texture");
}

BOOST_AUTO_TEST_CASE(live_loop_shows_a_cameras_frames_or_says_what_the_view_lacks)
{
    shows_a_camera(c_example + "live_loop");
}

BOOST_AUTO_TEST_CASE(vtables_runs_a_kernel_through_the_interfaces_and_gives_up_every_reference)
{
    const Outcome outcome = run(c_example + "vtables");
    BOOST_TEST(outcome.status == 0, outcome.errors);
    BOOST_TEST(outcome.printed(std::string(device().info().selector) + " = 1.5 3 4.5 6 7.5"), outcome.output);
    BOOST_TEST(outcome.printed("references left: 0"), outcome.output);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(pascal, Files, *boost::unit_test::precondition(has_pascal))

BOOST_AUTO_TEST_CASE(device_info_lists_the_device_and_adds_on_it)
{
    lists_the_device_and_adds_on_it(pascal_example + "device_info");
    BOOST_TEST(run(pascal_example + "device_info", {kernel("add"), path()}).failed_with("cannot load"));
}

BOOST_AUTO_TEST_CASE(oxy_deoxy_recovers_the_simulated_amounts_to_the_last_pixel)
{
    recovers_the_simulated_amounts(pascal_example + "oxy_deoxy");
}

BOOST_AUTO_TEST_CASE(process_file_opens_runs_and_saves)
{
    processes_a_file(pascal_example + "process_file");
}

BOOST_AUTO_TEST_CASE(copy_texture_passes_a_bmp_of_odd_width_through_two_images)
{
    passes_a_bmp_through_the_kernel(pascal_example + "copy_texture");
}

BOOST_AUTO_TEST_CASE(live_loop_shows_a_cameras_frames_or_says_what_the_view_lacks)
{
    shows_a_camera(pascal_example + "live_loop");
}

BOOST_AUTO_TEST_CASE(gradient_saves_half_of_each_coordinate_the_right_way_up)
{
    const Outcome outcome = run(pascal_example + "gradient", {kernel("gradient"), path("out.bmp")});
    BOOST_TEST(outcome.status == 0, outcome.errors);
    const std::string expected = bitmap(512, 512, 32, [](int x, int y) {
        return Colour{x / 2, y / 2, 0, 127};
    });
    BOOST_TEST((contents(path("out.bmp")) == expected));
}

BOOST_AUTO_TEST_CASE(fill_volume_checks_every_voxel)
{
    const Outcome outcome = run(pascal_example + "fill_volume", {kernel("fill_volume")});
    BOOST_TEST(outcome.status == 0, outcome.errors);
    BOOST_TEST(outcome.printed("2097152 voxels are right"), outcome.output);
    const std::string idle = write("idle.knl", "kernel void idle(Image volume, float step) {}");
    BOOST_TEST(run(pascal_example + "fill_volume", {idle}).failed_with("voxel 0 is wrong"));
}

BOOST_AUTO_TEST_CASE(the_units_pass_their_tests_with_exceptions_unmasked)
{
    kernel("units");
    const Outcome outcome = run("kernlight-pascal-units",
                                {path(), library_folder(), KERNLIGHT_HAS_FILES ? "has-files" : "no-files"});
    BOOST_TEST(outcome.status == 0, outcome.errors);
    BOOST_TEST(outcome.output == "Passed\n");
}

BOOST_AUTO_TEST_SUITE_END()
