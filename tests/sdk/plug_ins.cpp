// Finding and loading plug-ins.
#include "installation.hpp"

#include <kernlight/load.hpp>

#include <map>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(plug_ins)

namespace {

/// Why each backend has no devices, by name; empty for one that has some.
std::map<std::string, std::string> absences(const Runtime& runtime)
{
    std::map<std::string, std::string> result;
    for (const Backend& backend : runtime.backends())
        result[backend.name()] = backend.absence();
    return result;
}

/// The names of the backends that have devices, each with a space after it.
std::string present(const Runtime& runtime)
{
    std::string names;
    for (const auto& [name, absence] : absences(runtime))
        names += absence.empty() ? name + " " : "";
    return names;
}

} // namespace

BOOST_FIXTURE_TEST_CASE(plug_ins_are_found_beside_the_core_library_and_in_its_kernlight_folder, Installation)
{
    add("alpha", "");
    add("beta");
    add("cuda", "elsewhere/");
    root.write("kernlight/notes.txt", "not a plug-in");
    BOOST_TEST(present(runtime()) == "alpha beta ");
    BOOST_TEST(runtime().backends().size() == 4U);
}

BOOST_FIXTURE_TEST_CASE(the_backend_path_replaces_those_folders_and_its_first_plug_in_of_a_name_wins,
                        Installation)
{
    add("alpha");
    add("beta", "Ünï one/");
    add("cuda", "two/");
    root.write("two/" + plug_in_file("beta"), "broken, but never opened");
    const char gap = on_windows ? ';' : ':';
    set_environment("KERNLIGHT_BACKEND_PATH",
                    root.path("Ünï one") + gap + gap + root.path("absent") + gap + root.path("two"));
    BOOST_TEST(present(runtime()) == "beta cuda ");
    BOOST_TEST(absences(runtime()).at("opencl").find("KERNLIGHT_BACKEND_PATH is set") != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(with_no_plug_ins_each_known_backend_says_where_it_was_looked_for, Installation)
{
    const auto opening = [&](const char* selector) { return [=, this] { runtime().open_device(selector); }; };
    BOOST_TEST(
        fails(opening("cuda:0"), Result::unavailable, {plug_in_file("cuda"), root.path(), "CUDA Toolkit"}));
    BOOST_TEST(
        fails(opening("opencl"), Result::unavailable, {plug_in_file("opencl"), root.path(), "Copy it"}));
    BOOST_TEST(fails(opening("best"), Result::unavailable, {plug_in_file("cuda"), plug_in_file("opencl")}));
}

BOOST_FIXTURE_TEST_CASE(a_bad_file_is_refused_with_its_path_and_the_cause, Installation)
{
    const std::pair<std::string, std::string_view> files[] = {
        {root.path("missing.so"), "No such file"},
        {root.write("empty.so", ""), on_windows ? "not a DLL" : "too short"},
        {root.write("text.so", std::string(1000, 'x')), on_windows ? "not a DLL" : "ELF"},
        {add("foreign", "bad/"), "not a Kernlight backend"},
        {add("newer", "bad/"), "version"},
        {add("failing", "bad/"), "the licence dongle is unplugged"},
    };
    for (const auto& file : files)
        BOOST_TEST(fails([&] { runtime().load_backend(file.first); }, Result::unavailable,
                         {file.first, file.second}));
    BOOST_TEST(runtime().backends().size() == 2U);
    BOOST_TEST(runtime().load_backend(add("alpha", "good/")).devices().size() == 3U);
}

BOOST_FIXTURE_TEST_CASE(bad_files_in_the_folder_are_listed_with_their_causes_and_spoil_no_other, Installation)
{
    for (const char* fixture : {"failing", "foreign", "newer", "needy", "beta"})
        add(fixture);
    root.write("kernlight/" + plug_in_file("aaa"), "text");
    const auto reasons = absences(runtime());
    BOOST_TEST(reasons.at("aaa").find(plug_in_file("aaa")) != std::string::npos);
    BOOST_TEST(reasons.at("failing").find("dongle") != std::string::npos);
    BOOST_TEST(reasons.at("foreign").find("not a Kernlight backend") != std::string::npos);
    BOOST_TEST(reasons.at("newer").find("another version") != std::string::npos);
    BOOST_TEST(reasons.at("needy").find(on_windows ? "needs a DLL" : plug_in_file("needed")) !=
               std::string::npos);
    BOOST_TEST(present(runtime()) == "beta ");
}

#ifndef _WIN32
BOOST_FIXTURE_TEST_CASE(a_plug_in_that_was_copied_in_part_is_reported_and_skipped, Installation)
{
    add("beta");
    std::filesystem::resize_file(add("alpha"), 5000);
    BOOST_TEST(absences(runtime()).at("alpha").find("cut short") != std::string::npos);
    BOOST_TEST(present(runtime()) == "beta ");
}
#endif

BOOST_FIXTURE_TEST_CASE(a_plug_in_that_cannot_describe_its_devices_spoils_no_other, Installation)
{
    add("alpha");
    add("beta");
    set_environment("FAKE_MUTE_BACKEND", "alpha");
    BOOST_TEST(fails([&] { runtime().open_device("best"); }, Result::not_supported, {"beta:1"}));
    BOOST_TEST(fails([&] { runtime().open_device("alpha"); }, Result::failed, {"no answer"}));
    set_environment("FAKE_MUTE_BACKEND", "");
}

BOOST_FIXTURE_TEST_CASE(a_plug_in_says_that_it_lacks_a_library_and_finds_it_once_it_lies_beside_it,
                        Installation)
{
    const std::string plug_in = add("needy", "my plug-ins/größe/");
    BOOST_TEST(fails([&] { runtime().load_backend(plug_in); }, Result::unavailable,
                     {on_windows ? "needs a DLL" : plug_in_file("needed")}));
    add("needed", "my plug-ins/größe/");
    BOOST_TEST(runtime().load_backend(plug_in).name() == "needy");
}

BOOST_FIXTURE_TEST_CASE(loading_a_plug_in_twice_gives_the_same_backend, Installation)
{
    const std::string plug_in = add("alpha", "own/");
    const Backend first = runtime().load_backend(plug_in);
    BOOST_TEST(runtime().load_backend(root.path("own/../own/" + plug_in_file("alpha"))).get() == first.get());
    BOOST_TEST(runtime().backends().size() == 3U);
}

BOOST_FIXTURE_TEST_CASE(a_spare_copy_of_a_plug_in_neither_replaces_nor_doubles_it, Installation)
{
    const std::string plug_in = add("alpha");
    for (const char* copy : {"alpha - Copy", "alpha_old"})
        add_file(library_folder() / "../lib/kernlight-fixtures" / plug_in_file("alpha"),
                 "kernlight/" + plug_in_file(copy));
    BOOST_TEST(absences(runtime()).at("alpha - Copy").find("named " + plug_in_file("alpha")) !=
               std::string::npos);
    BOOST_TEST(absences(runtime()).at("alpha_old").find("named " + plug_in_file("alpha")) !=
               std::string::npos);
    BOOST_TEST(runtime().load_backend(plug_in).devices().size() == 3U);
    BOOST_TEST(fails([&] { runtime().load_backend(add("alpha", "later/")); }, Result::unavailable,
                     {"'alpha' already"}));
    BOOST_TEST(runtime().backends().size() == 5U);
}

BOOST_FIXTURE_TEST_CASE(a_core_library_that_is_missing_or_foreign_is_an_error, Installation)
{
    BOOST_TEST(fails([&] { Library(root.path("absent.so")).runtime(); }, Result::unavailable,
                     {root.path("absent.so")}));
    BOOST_TEST(
        fails([&] { Library(add("foreign")).runtime(); }, Result::unavailable, {"kernlight_get_runtime"}));
}

BOOST_FIXTURE_TEST_CASE(the_runtime_tells_its_version_and_refuses_an_index_past_its_backends, Installation)
{
    const Runtime loaded = runtime();
    Ref<IBackend> backend;
    BOOST_TEST(loaded.version() == KERNLIGHT_VERSION);
    BOOST_TEST(fails([&] { check(loaded.get()->get_backend(2, backend.put()), loaded.get()); },
                     Result::invalid_argument, {"2"}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
