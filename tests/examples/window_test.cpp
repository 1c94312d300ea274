#include "run.hpp"
#include "support/helpers.hpp"

#include "pictures.hpp"

using namespace kernlight::test;

namespace {

struct Drawing {
    TemporaryFolder folder;
    Outcome outcome;

    QImage drawn_by(const std::string& name, std::vector<std::string> arguments)
    {
        arguments.insert(arguments.end(), {"--save", folder.path("drawn.png")});
        outcome = run("kernlight-example-" + name, arguments);
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
        BOOST_TEST(outcome.printed(device().info().name), outcome.output);
        return QImage(QString::fromStdString(folder.path("drawn.png")));
    }
};

} // namespace

BOOST_FIXTURE_TEST_CASE(gradient_draws_half_of_each_coordinate, Drawing)
{
    BOOST_TEST(has_pixels(drawn_by("gradient", {"--frames", "5"}), {512, 512},
                          [](int x, int y) { return qRgba(x / 2, y / 2, 0, 127); }));
    BOOST_TEST(outcome.output.starts_with("5 frames"), outcome.output);
}

BOOST_FIXTURE_TEST_CASE(copy_texture_draws_its_test_card, Drawing)
{
    BOOST_TEST(has_pixels(drawn_by("copy_texture", {"--frames", "2"}), {255, 171},
                          [](int x, int y) { return qRgb(x, y, x ^ y); }));
}

BOOST_FIXTURE_TEST_CASE(copy_texture_draws_a_bmp_of_odd_width_the_right_way_up, Drawing)
{
    const auto colour = [](int x, int y) { return qRgb(7 * x, 11 * y, x * y); };
    QImage bitmap(33, 21, QImage::Format_RGB32);
    for (int index = 0; index < 33 * 21; ++index)
        bitmap.setPixel(index % 33, index / 33, colour(index % 33, index / 33));
    const std::string file = folder.path("odd.bmp");
    BOOST_TEST_REQUIRE(bitmap.save(QString::fromStdString(file)));
    BOOST_TEST(has_pixels(drawn_by("copy_texture", {file, "--frames", "1"}), {33, 21}, colour));
}

BOOST_FIXTURE_TEST_CASE(copy_texture_names_a_file_that_is_no_picture, Drawing)
{
    const std::string file = folder.write("broken.bmp", "BM and no more");
    BOOST_TEST(run("kernlight-example-copy_texture", {file, "--frames", "1"}).failed_with(file));
}

BOOST_FIXTURE_TEST_CASE(fill_volume_reads_every_voxel_back_and_draws_a_slice_a_frame, Drawing)
{
    BOOST_TEST(has_pixels(drawn_by("fill_volume", {"--frames", "21"}), {128, 128},
                          [](int x, int y) { return qRgb(2 * x, 2 * y, 2 * 20); }));
    BOOST_TEST(outcome.printed("2097152 voxels are right"), outcome.output);
}

BOOST_FIXTURE_TEST_CASE(a_bad_frame_count_or_a_missing_folder_is_an_error, Drawing)
{
    BOOST_TEST(run("kernlight-example-gradient", {"--frames", "none"}).failed_with("--frames"));
    const std::string file = folder.path("missing/drawn.png");
    BOOST_TEST(run("kernlight-example-gradient", {"--frames", "1", "--save", file}).failed_with(file));
}
