#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <boost/test/unit_test.hpp>

#include <chrono>
#include <fstream>

using namespace kernlight::support;

BOOST_AUTO_TEST_CASE(a_path_on_a_share_stays_on_it)
{
    BOOST_TEST(is_absolute_path("//nas/lab"));
    BOOST_TEST(!is_absolute_path(R"(\lab)"));
    // As a 32-bit host finds the worker. Wine 8 cannot run that, since it misnames a DLL on a share.
    BOOST_TEST(to_utf8(absolute_path(R"(\\nas\lab\bin32\../bin/w.exe)")) == R"(\\nas\lab\bin\w.exe)");
    BOOST_TEST(to_utf8(real_path(R"(\\nas\none\a\..\b.tif)")) == R"(\\nas\none\b.tif)");
    BOOST_TEST(to_utf8(path_from(R"(C:\a)", R"(\\nas\lab\b)")) == R"(\\nas\lab\b)");
    BOOST_TEST(to_utf8(path_from(R"(\\nas\lab)", "b")) == R"(\\nas\lab\b)");
}

BOOST_AUTO_TEST_CASE(a_relative_path_never_leaves_its_drive_or_share)
{
    BOOST_TEST(to_utf8(path_between(R"(\\nas\lab\a)", R"(\\nas\lab\b\c)")) == R"(..\b\c)");
    BOOST_TEST(to_utf8(path_between(R"(\\nas\lab\a)", R"(\\nas\other\b)")) == R"(\\nas\other\b)");
    BOOST_TEST(to_utf8(path_between(R"(C:\a)", R"(D:\a\b)")) == R"(D:\a\b)");
    BOOST_TEST(to_utf8(path_between(R"(C:\a)", R"(\\nas\lab\b)")) == R"(\\nas\lab\b)");
}

BOOST_AUTO_TEST_CASE(a_files_time_since_1970_has_its_fractions_of_a_second)
{
    const auto now = [] {
        return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    };
    constexpr double clock_step = 0.05;
    const std::filesystem::path file = std::filesystem::temp_directory_path() / "kernlight-write-time";
    const double before = now();
    std::ofstream(file) << "text";
    BOOST_TEST(unix_write_time(file) > before - clock_step);
    BOOST_TEST(unix_write_time(file) < now() + clock_step);
    std::filesystem::remove(file);
}
