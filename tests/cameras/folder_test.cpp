#include "sources.hpp"

#include <kernlight/support/text.hpp>

#include <fstream>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

using namespace kernlight;
using namespace kernlight::test;

namespace {

/// Some sandboxes have no leases.
boost::test_tools::assertion_result tells_of_writers(boost::unit_test::test_unit_id test)
{
    bool tells = true;
#ifndef _WIN32
    const TemporaryFolder folder;
    const int file = open(folder.write("file", "").c_str(), O_RDONLY);
    tells = fcntl(file, F_SETLEASE, F_RDLCK) == 0;
    close(file);
#endif
    return runs_if(tells, test, "this system does not tell whether a file is open");
}

/// A started camera on a folder, whose first file has been grabbed. Time alone finishes no file for it.
struct Followed {
    TemporaryFolder folder;
    TemporaryFolder drafts;
    Camera camera = open_camera("folder:" + folder.path());

    Followed()
    {
        camera.set("FolderSettleTime", 0);
        camera.set("FolderPatience", 86400);
        add("0.npy", 1000);
        camera.start({}, 2, long_wait_ms);
        BOOST_TEST(next() == 1000);
    }

    int next() const { return first_pixel(next_frame(camera)); }
    std::filesystem::path file(const std::string& name) const { return support::to_path(folder.path(name)); }
    void add(const std::string& name, int value, int planes = 1) const
    {
        write_image(folder.path(name), flat_planes(value, planes));
    }
    /// What a file of that name and value has in it.
    std::string contents(const std::string& name, int value) const
    {
        write_image(drafts.path(name), flat_planes(value));
        std::ifstream draft(support::to_path(drafts.path(name)), std::ios::binary);
        return {std::istreambuf_iterator<char>(draft), {}};
    }
    /// Keeps the camera at that file, so that what is done behind it is seen before any of it is read.
    std::ofstream hold_up(const std::string& name, int value) const
    {
        std::ofstream writer(file(name), std::ios::binary);
        writer << contents(name, value) << std::flush;
        BOOST_TEST_REQUIRE(waits_saying(camera, name + "', which another program has open"));
        return writer;
    }
};

} // namespace

BOOST_AUTO_TEST_SUITE(folder_source)

BOOST_AUTO_TEST_CASE(it_waits_for_its_first_file_and_can_skip_the_old_ones)
{
    const TemporaryFolder folder;
    BOOST_TEST(fails([&] { open_camera("folder:" + folder.path("typo")); }, Result::not_found, {"typo"}));
    write_image(folder.path("a1.png"), flat_planes(1));
    const Camera camera = open_camera("folder:" + folder.path("a*"));
    camera.set("FolderSettleTime", 0);
    camera.set("FolderExisting", "Skip");
    BOOST_TEST(fails([&] { camera.start({}, 0, 60); }, Result::timeout, {"waits for a new file"}));
    BOOST_TEST((camera.feature("Width").flags & FeatureInfo::no_value) != 0U);
    folder.write("a2.png.part", "unfinished");
    write_image(folder.path("b2.png"), flat_planes(2));
    write_image(folder.path("a3.png"), flat_planes(3));
    camera.start({}, 0, long_wait_ms);
    BOOST_TEST(first_pixel(next_frame(camera)) == 3);
}

BOOST_FIXTURE_TEST_CASE(files_wait_in_natural_order_behind_one_that_is_open, Followed,
                        *boost::unit_test::precondition(tells_of_writers))
{
    std::ofstream writer = hold_up("f1.tif", 1);
    for (const int number : {2, 9, 10, 11})
        add("f" + std::to_string(number) + ".tif", number);
    folder.write("notes.txt", "no frame");
    BOOST_TEST(!camera.try_grab(60));
    writer.close();
    for (const int number : {1, 2, 9, 10, 11})
        BOOST_TEST(next() == number);
    BOOST_TEST(camera.counts().incomplete == 0U);
}

BOOST_FIXTURE_TEST_CASE(a_file_that_is_written_in_several_goes_is_read_only_when_it_is_whole, Followed)
{
    for (const std::string name : {"1.npy", "2.tif", "3.png", "4.pgm"}) {
        const std::string whole = contents(name, 777);
        folder.write(name, whole.substr(0, whole.size() * 3 / 4));
        BOOST_TEST(waits_saying(camera, name + "', which is not whole yet"));
        std::ofstream(file(name), std::ios::binary | std::ios::app) << whole.substr(whole.size() * 3 / 4);
        BOOST_TEST(next() == 777);
    }
    BOOST_TEST(camera.counts().incomplete == 0U);
}

BOOST_FIXTURE_TEST_CASE(a_file_that_has_its_size_from_the_start_waits_to_be_filled, Followed)
{
    const std::string whole = contents("1.npy", 777);
    const std::size_t filled = whole.size() - 48;
    folder.write("1.npy", whole.substr(0, filled) + std::string(48, '\0'));
    BOOST_TEST(waits_saying(camera, "ends in zeros"));
    std::fstream(file("1.npy"), std::ios::binary | std::ios::in | std::ios::out)
            .seekp(static_cast<std::streamoff>(filled))
        << whole.substr(filled);
    BOOST_TEST(next_frame(camera).data<std::uint16_t>()[47] == 777);

    add("2.npy", 0);
    BOOST_TEST(waits_saying(camera, "2.npy', which ends in zeros"));
    camera.set("FolderPatience", 0);
    BOOST_TEST(next() == 0);
}

BOOST_FIXTURE_TEST_CASE(a_renamed_file_comes_once_and_a_rewritten_one_again, Followed,
                        *boost::unit_test::precondition(tells_of_writers))
{
    std::filesystem::rename(file("0.npy"), file("00.npy"));
    hold_up("draft.npy", 1);
    // On Windows, a file that is being read cannot be renamed.
    for (std::error_code busy; std::filesystem::exists(file("draft.npy"));)
        std::filesystem::rename(file("draft.npy"), file("1.npy"), busy);
    BOOST_TEST(next() == 1);
    add("1.npy", 2);
    BOOST_TEST(next() == 2);
    BOOST_TEST(camera.counts().incomplete == 0U);
}

BOOST_FIXTURE_TEST_CASE(a_stack_that_grows_gives_only_its_new_planes, Followed)
{
    add("stack.npy", 1, 2);
    BOOST_TEST(next() == 1);
    BOOST_TEST(next() == 2);
    add("stack.npy", 1, 5);
    for (const int number : {3, 4, 5})
        BOOST_TEST(next() == number);
}

BOOST_FIXTURE_TEST_CASE(a_file_that_gives_no_frame_is_counted_and_named, Followed)
{
    const auto problem = [&](std::uint64_t count) -> std::string {
        return counts_when(camera, [&](const CameraCounts& now) { return now.incomplete == count; }).problem;
    };
    const std::string broken = folder.write("1.tif", "no picture");
    BOOST_TEST(waits_saying(camera, "not whole yet"));
    std::filesystem::remove(support::to_path(broken));
    BOOST_TEST(problem(1).ends_with("1.tif' was deleted or overwritten before it was read"));
    write_image(folder.path("2.tif"), {Format::r8, {1, 1}, {std::byte{1}}});
    BOOST_TEST(problem(2).ends_with("2.tif' is 1x1 Mono8, and the first file was 8x6 Mono16"));
    folder.write("3.tif", "no picture");
    camera.set("FolderPatience", 0);
    BOOST_TEST(problem(3).find("3.tif") != std::string::npos);
    add("4.tif", 4);
    BOOST_TEST(next_frame(camera).info().missed == 3U);
}

BOOST_FIXTURE_TEST_CASE(a_file_that_is_overwritten_while_it_waits_is_counted, Followed)
{
    // Each new first file shows that the camera has looked again at those behind it.
    for (const std::string name : {"3.tif", "2.tif", "1.tif"}) {
        folder.write(name, "no picture");
        BOOST_TEST(waits_saying(camera, name + "', which is not whole yet"));
        if (name == "3.tif")
            add("9.npy", 8);
    }
    add("9.npy", 9);
    const std::string problem =
        counts_when(camera, [](const CameraCounts& now) { return now.incomplete == 1; }).problem;
    BOOST_TEST(problem.ends_with("9.npy' was deleted or overwritten before it was read"));
}

BOOST_FIXTURE_TEST_CASE(a_folder_that_is_removed_is_a_camera_that_has_vanished, Followed)
{
    // On Windows, a folder that is being listed cannot be removed.
    for (std::error_code busy; std::filesystem::exists(file(""));)
        std::filesystem::remove_all(file(""), busy);
    BOOST_TEST(fails([&] { camera.grab(long_wait_ms); }, Result::unavailable, {"has vanished"}));
}

BOOST_AUTO_TEST_SUITE_END()
