// Source files, includes, options and limits.
#include "suite.hpp"

#include "embedded/value_knl.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(programs)

namespace {

/// value.knl, with something before it.
std::string after(const std::string& lead)
{
    return lead + std::string(embedded::value_knl);
}

double value_from(const Program& program)
{
    return results_of(program.kernel(), 1).at(0);
}

} // namespace

BOOST_AUTO_TEST_CASE(options_define_macros)
{
    BOOST_TEST(value_from(device().create_program(embedded::value_knl, "value.knl",
                                                  {{"-DVALUE=(ON + 2.5)", "-DON"}})) == 3.5);
    BOOST_TEST(
        invalid([] { device().create_program(embedded::value_knl, "value.knl", {{"--fast"}}); }, {"--fast"}));
}

BOOST_AUTO_TEST_CASE(an_include_is_looked_for_beside_its_includer_and_then_in_the_given_folders)
{
    const TemporaryFolder folder;
    const std::string main =
        folder.write("main.knl", after("#include \"parts/near.h\"\n#include \"parts/near.h\"\n"));
    folder.write("parts/near.h",
                 "#pragma once\n#include \"tens.h\"\n#include \"far.h\"\nconst int units = 2;\n");
    folder.write("parts/tens.h", "const int tens = 40;");
    folder.write("library/tens.h", "#error the file beside the includer comes first\n");
    folder.write("library/far.h", "#define VALUE (tens + units)\n");

    const Program program = device().load_program(main, {{"-I" + folder.path("library")}});
    BOOST_TEST(value_from(program) == 42);
    const std::vector<std::string> expected{main, folder.path("parts/near.h"), folder.path("parts/tens.h"),
                                            folder.path("library/far.h")};
    BOOST_TEST(program.file_names() == expected, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_program_keeps_the_text_it_was_made_from_and_a_new_one_sees_an_edited_header)
{
    const TemporaryFolder folder;
    const auto with_header = [&](const char* text) {
        folder.write("value.h", text);
        return device().create_program(after("#include \"value.h\"\n"), folder.path("unsaved.knl"),
                                       {.desc{.flags = ProgramDesc::lazy}});
    };
    const Program before = with_header("#define VALUE 5\n");
    const Program edited = with_header("#define VALUE 6\n");
    BOOST_TEST(value_from(before) == 5);
    BOOST_TEST(value_from(edited) == 6);
}

BOOST_AUTO_TEST_CASE(source_from_any_editor_compiles)
{
    const auto with_line_ends = [](const std::string& text, const char* end) {
        std::string result;
        for (const char letter : text)
            result += letter == '\n' ? end : std::string(1, letter);
        return result;
    };
    const std::string utf8 =
        with_line_ends(after("\xEF\xBB\xBF// 5 \xC2\xB5m\n#define VALUE \\\n 7\n"), "\r\n");
    const std::string latin1 = with_line_ends(after("/* 5 \xB5m */\n#define VALUE 8 // \xB5m\n"), "\r");
    BOOST_TEST(value_from(device().create_program(utf8)) == 7);
    BOOST_TEST(value_from(device().create_program(latin1)) == 8);
}

BOOST_AUTO_TEST_CASE(source_is_read_to_its_length_and_needs_no_zero_at_its_end)
{
    const std::string longer = after("") + "this is not C";
    const Program program = device().create_program({longer.data(), embedded::value_knl.size()});
    BOOST_TEST(value_from(program) == 1);
    BOOST_TEST(program.warnings() == "");
}

BOOST_AUTO_TEST_CASE(a_file_that_cannot_be_read_is_named)
{
    const TemporaryFolder folder;
    for (const std::string& path : {folder.path("missing.knl"), folder.path()})
        BOOST_TEST(refused([&] { device().load_program(path); }, Result::file_error, {path}));
}

BOOST_AUTO_TEST_CASE(source_past_a_limit_is_refused_with_the_limit)
{
    const TemporaryFolder folder;
    const std::string endless = folder.write("endless.knl", "#include \"endless.knl\"\n");
    BOOST_TEST(
        refused([&] { device().load_program(endless); }, Result::limit_exceeded, {"endless.knl", "32"}));
    BOOST_TEST(refused([] { device().create_program(after(std::string(4 << 20, ' '))); },
                       Result::limit_exceeded, {"4 MiB"}));

    std::string doubling = "#define M0 ;;\n";
    for (int level = 1; level <= 40; ++level) {
        const std::string below = " M" + std::to_string(level - 1);
        doubling.append("#define M").append(std::to_string(level)).append(below).append(below).append("\n");
    }
    BOOST_TEST(refused([&] { device().create_program(after(doubling + "M40\n")); }, Result::limit_exceeded,
                       {"tokens"}));

    std::string crowded = "kernel void crowded(Image out";
    for (int index = 0; index < 64; ++index)
        crowded += ", char c" + std::to_string(index);
    BOOST_TEST(refused([&] { device().create_program(crowded + ") {}"); }, Result::limit_exceeded,
                       {"crowded", "64"}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
