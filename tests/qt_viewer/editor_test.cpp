// Editing a kernel, in the viewer and outside it.
#include "driver.hpp"

#include <QAction>
#include <QListWidget>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QTextBlock>

using namespace kernlight;
using namespace kernlight::test;

namespace {

struct Editing : Driver {
    std::string path = folder.path("shift.knl");

    static std::string source(const std::string& added, const std::string& head = "// Adds.")
    {
        return head +
               "\nkernel void shift(const Image src, Image dst, float gain = 1)\n{\n"
               "    store(dst, here(), gain * load(src, here()) + " +
               added + ");\n}\n";
    }

    void startWith(const std::string& text, const std::string& option = "gain=1")
    {
        start({halves(), folder.write("shift.knl", text), option});
    }
    QPlainTextEdit* editor() const { return find<QPlainTextEdit>("source"); }

    std::string stepText() const { return find<QListWidget>("steps")->item(0)->text().toStdString(); }

    void replace(const QString& old, const QString& typed) const
    {
        editor()->setFocus();
        editor()->moveCursor(QTextCursor::Start);
        BOOST_TEST_REQUIRE(editor()->find(old));
        QTest::keyClicks(editor(), typed);
    }

    /// As most editors save.
    void renameOver(const std::string& name, const std::string& text) const
    {
        QFile draft(viewer::qt(folder.write("draft", text)));
        QFile target(viewer::qt(folder.path(name)));
        std::filesystem::rename(draft.filesystemFileName(), target.filesystemFileName());
    }

    void waitForShift(double added) const
    {
        waitFor([&] { return shown() == halvesOf(1000 + added, 1100 + added); });
    }
};

boost::test_tools::assertion_result mayFault(boost::unit_test::test_unit_id test)
{
    return runs_if(device().info().kind == DeviceKind::cpu ||
                       qEnvironmentVariable("KERNLIGHT_TEST_FAULTS") == "1",
                   test, "a wild write on a GPU needs KERNLIGHT_TEST_FAULTS=1");
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(viewer_editor, Editing)

BOOST_AUTO_TEST_CASE(an_error_is_marked_at_its_line_text_is_found_and_tuned_values_outlast_edits)
{
    startWith(source("7"));
    replace("7", "8");
    BOOST_TEST((shown() == halvesOf(1007, 1107)));
    press("Ctrl+S");
    BOOST_TEST((shown() == halvesOf(1008, 1108)));

    replace("8", "nonsense");
    press("Ctrl+S");
    BOOST_TEST(has(text("problem"), "last good version"));
    BOOST_TEST_REQUIRE(editor()->extraSelections().size() == 1);
    BOOST_TEST(editor()->extraSelections()[0].cursor.blockNumber() == 3);
    auto* messages = find<QListWidget>("messages");
    BOOST_TEST(has(messages->item(0)->text().toStdString(), "shift.knl:4: "));
    editor()->moveCursor(QTextCursor::Start);
    QTest::mouseClick(messages->viewport(), Qt::LeftButton, {},
                      messages->visualItemRect(messages->item(0)).center());
    BOOST_TEST(editor()->textCursor().blockNumber() == 3);
    type("gain", "2");
    BOOST_TEST((shown() == halvesOf(2008, 2208)));

    // A new parameter gets a control, and a renamed image its place.
    replace("nonsense", "more");
    replace("= 1", "= 1, int more = 5");
    replace("Image src", "Image raw");
    replace("(src", "(raw");
    press("Ctrl+S");
    BOOST_TEST((text("problem").empty() && editor()->extraSelections().isEmpty() && text("more") == "5"));
    BOOST_TEST((shown() == halvesOf(2005, 2205)));

    // Finding goes on from the top after the last place, and back with Shift.
    editor()->moveCursor(QTextCursor::Start);
    press("Ctrl+F");
    QTest::keyClicks(find("find"), "MORE");
    for (const auto& [keys, line] :
         {std::pair("Return", 3), {"Return", 1}, {"Shift+Return", 3}, {"Esc", 3}}) {
        press(keys);
        BOOST_TEST(
            (editor()->textCursor().selectedText() == "more" && editor()->textCursor().blockNumber() == line),
            keys);
    }
    BOOST_TEST(editor()->hasFocus());

    // A tuned number comes back with its parameter.
    replace("float gain = 1", "float other = 1");
    replace("gain *", "other *");
    press("Ctrl+S");
    replace("float other", "float gain");
    replace("other *", "gain *");
    press("Ctrl+S");
    BOOST_TEST((shown() == halvesOf(2005, 2205)));
}

BOOST_AUTO_TEST_CASE(what_a_kernel_prints_for_the_frame_is_shown_once_and_goes_with_its_printf)
{
    startWith(source(R"(0); if (here().x + here().y == 0 && gain < 3) printf("<b>%g\n", gain)"));
    const auto* printed = find<QPlainTextEdit>("printed");
    BOOST_TEST((printed->isVisible() && printed->toPlainText() == "<b>1"));
    type("gain", "2");
    BOOST_TEST((printed->toPlainText() == "<b>2"));
    type("gain", "3");
    BOOST_TEST(!printed->isVisible());
}

BOOST_AUTO_TEST_CASE(a_kernel_that_is_broken_at_the_start_gets_its_arguments_once_it_is_mended)
{
    startWith(source("nonsense"), "gain=3");
    BOOST_TEST(has(text("problem"), "shift.knl:4"));
    answerWithButton("OK", "no result"); // Before any name is asked for.
    press("Ctrl+E");
    replace("nonsense", "1");
    press("Ctrl+S");
    BOOST_TEST((shown() == halvesOf(3001, 3301)));
}

BOOST_AUTO_TEST_CASE(another_editor_reloads_the_kernel_however_it_saves_and_so_does_a_header)
{
    const std::string include = "#include \"parts/added.h\"";
    folder.write("parts/added.h", "#define ADDED 10\n");
    startWith(source("1"));
    folder.write("shift.knl", source("2"));
    waitForShift(2);
    for (const int added : {3, 4}) {
        renameOver("shift.knl", source(std::to_string(added)));
        waitForShift(added);
    }
    QFile::remove(viewer::qt(path));
    waitFor([this] { return !text("problem").empty(); });
    BOOST_TEST((shown() == halvesOf(1004, 1104)));
    folder.write("shift.knl", source("ADDED", include));
    waitForShift(10);
    BOOST_TEST(editor()->toPlainText().toStdString() == source("ADDED", include));
    renameOver("parts/added.h", "#define ADDED 20\n");
    waitForShift(20);
}

BOOST_AUTO_TEST_CASE(a_file_keeps_its_byte_order_mark_its_line_ends_and_its_code_page)
{
    const auto stored = [](const std::string& text, const char* end) {
        return QByteArray::fromStdString(text).replace("\n", end).toStdString();
    };
    for (const auto& [head, end] :
         {std::pair("\xEF\xBB\xBF// 5\xC2\xA0µm", "\r\n"), {"// 5 \xB5m \x80", "\n"}}) {
        startWith(stored(source("7", head), end));
        replace("7);", "8);");
        QTest::keyClick(editor(), Qt::Key_Return);
        press("Ctrl+S");
        BOOST_TEST(contents(path) ==
                   stored(source("8", head).insert(source("8", head).size() - 2, "    \n"), end));
        BOOST_TEST((shown() == halvesOf(1008, 1108)));
    }
}

BOOST_AUTO_TEST_CASE(edits_are_never_lost_without_a_question)
{
    startWith(source("7"));
    replace("7", "8");
    answerWithButton("Keep", "another program");
    renameOver("shift.knl", source("2"));
    waitForShift(2);
    BOOST_TEST(editor()->toPlainText().toStdString() == source("8"));
    answerWithButton("Load", "another program");
    renameOver("shift.knl", source("3"));
    waitForShift(3);
    BOOST_TEST(editor()->toPlainText().toStdString() == source("3"));

    replace("3", "9");
    answerWithButton("Cancel", "shift.knl");
    press("Ctrl+Q");
    BOOST_TEST((window->isVisible() && contents(path) == source("3")));
    answerWithButton("Save", "shift.knl");
    press("Ctrl+Q");
    BOOST_TEST((!window->isVisible() && contents(path) == source("9")));
}

BOOST_AUTO_TEST_CASE(a_new_kernel_runs_at_once_on_grey_and_on_colour_and_is_highlighted)
{
    start({halves()});
    answerWithFile(folder.path("mine"));
    press("Ctrl+N");
    // At the edge the mean of 3x3 is a third of the step away, and the template adds twice that.
    BOOST_TEST((shown()[18] == 1000 && std::abs(shown()[19] - (1000 - 200.0 / 3)) < 1e-3));
    const auto formats = editor()->document()->findBlockByNumber(1).layout()->formats();
    BOOST_TEST((formats.size() > 2 && formats[0].length == 6 && formats[0].format != formats[1].format));

    start({"--kernel", "merge", "green=" + halves()});
    answerWithFile(folder.path("colour"));
    press("Ctrl+N");
    BOOST_TEST(text("problem") == "");
    BOOST_TEST(std::abs(shown()[1] - 5000.0 / 3) < 0.5);
}

BOOST_AUTO_TEST_CASE(every_shortcut_with_ctrl_or_f5_works_from_a_field_and_from_the_editor)
{
    startWith(source("7"));
    int tried = 0;
    for (QAction* action : window->menuBar()->findChildren<QAction*>()) {
        const QString keys = action->shortcut().toString();
        if (keys.size() < 2 || action->parent()->objectName() == "edit")
            continue;
        action->disconnect(SIGNAL(triggered(bool)));
        int triggers = 0;
        const QObject scope;
        QObject::connect(action, &QAction::triggered, &scope, [&] { ++triggers; });
        for (const char* name : {"gain", "source"}) {
            find(name)->setFocus();
            QTest::keySequence(window->windowHandle(), action->shortcut());
        }
        BOOST_TEST(triggers == 2, keys.toStdString());
        ++tried;
    }
    BOOST_TEST(tried >= 12);

    // Letters and the keys of the Edit menu stay the text's.
    press("Ctrl+A");
    press("V");
    BOOST_TEST(editor()->toPlainText().toLower().toStdString() == "v");
    press("Ctrl+Z");
    BOOST_TEST(editor()->toPlainText().toStdString() == source("7"));
}

BOOST_AUTO_TEST_CASE(a_store_outside_the_image_is_an_error_of_its_step_and_the_next_save_runs)
{
    startWith(source("0); store(dst, at(-1, 0, 0), 1"));
    BOOST_TEST((has(text("problem"), "Step 1, shift.knl") && has(text("problem"), "'dst'")), text("problem"));
    folder.write("shift.knl", source("1"));
    waitForShift(1);
}

BOOST_AUTO_TEST_CASE(an_endless_kernel_is_ended_while_the_window_works_and_the_next_save_runs)
{
    startWith(source("1"), "--timeout=4");
    folder.write("shift.knl", source("nonsense"));
    waitFor([this] { return !text("problem").empty(); });
    hoverOver(3, 5);
    waitFor([this] { return text("probe") == "x 3, y 5: 1001"; });
    folder.write("shift.knl",
                 source("0); for (float v = 0; v >= 0; v = load(src, at(v, 0, 0))) store(dst, here(), v"));
    const auto loops = [this] { return text("times") == "Working..." && text("problem").empty(); };
    BOOST_TEST_REQUIRE(QTest::qWaitFor(loops, 120'000));
    BOOST_TEST((editor()->extraSelections().isEmpty() && !has(stepText(), "error")));
    // Again and again, since the picture moves when the error's banner goes.
    const auto hasFollowed = [this] {
        hoverOver(30, 5);
        return text("probe").starts_with("x 30, y 5: ");
    };
    BOOST_TEST((QTest::qWaitFor([&] { return hasFollowed() || !loops(); }, 120'000) && loops()));
    replace("Adds", "Loops");
    waitFor([this] { return !text("problem").empty(); });
    BOOST_TEST(has(text("problem"), "Step 1, shift.knl: still running after 4 s"));
    BOOST_TEST((shown() == halvesOf(1000, 1100) && has(stepText(), "error")));
    replace("+ 0", "+ 3");
    replace("v >= 0", "v < 0");
    press("Ctrl+S");
    BOOST_TEST((text("problem").empty() && shown() == halvesOf(1003, 1103)), text("problem"));
}

BOOST_AUTO_TEST_CASE(a_wild_write_loses_only_the_device_and_the_next_change_runs,
                     *boost::unit_test::precondition(mayFault))
{
    startWith(R"(kernel void shift(const Image src, Image dst, int* cells, long far = 0)
                 { *(cells + far) = 0; store(dst, here(), load(src, here()) + far); })",
              "far=1");
    BOOST_TEST((shown() == halvesOf(1001, 1101)));
    type("far", "35184372088832");
    BOOST_TEST((has(text("problem"), "Step 1, shift.knl") && has(text("problem"), "F5") &&
                !has(text("problem"), "Recover")),
               text("problem"));
    BOOST_TEST((shown() == halvesOf(1000, 1100) && has(stepText(), "error")));
    type("far", "2");
    BOOST_TEST((text("problem").empty() && shown() == halvesOf(1002, 1102)), text("problem"));
}

BOOST_AUTO_TEST_CASE(after_a_crash_a_camera_goes_on_without_that_step,
                     *boost::unit_test::precondition(mayFault))
{
    start(
        {folder.write("shift.knl", R"(kernel void shift(const Image src, Image dst, int* cells, long far = 0)
                                        { *(cells + far) = 0; store(dst, here(), far); })"),
         "far=35184372088832"});
    const viewer::Report& report = window->workbench().report();
    waitFor([&] { return report.camera.frames > 2; });
    BOOST_TEST((has(text("problem"), "Step 1, shift.knl") && shown().at(0) > 2), text("problem"));
    type("far", "2");
    waitFor([this] { return text("problem").empty() && shown().at(0) == 2; });
}

BOOST_AUTO_TEST_CASE(after_a_crash_a_save_that_does_not_compile_shows_its_own_error,
                     *boost::unit_test::precondition(mayFault))
{
    startWith(R"(kernel void shift(const Image src, Image dst, int* cells, long far = 0)
                 { *(cells + far) = 0; store(dst, here(), load(src, here())); })",
              "far=35184372088832");
    BOOST_TEST(has(text("problem"), "F5"));
    replace("= 0;", "= nonsense;");
    press("Ctrl+S");
    BOOST_TEST((has(text("problem"), "shift.knl:2") && !has(text("problem"), "F5")), text("problem"));
    replace("+ far) = nonsense", "+ 0) = 0");
    press("Ctrl+S");
    BOOST_TEST((text("problem").empty() && shown() == halvesOf(1000, 1100)), text("problem"));
}

BOOST_AUTO_TEST_CASE(kernels_run_in_a_worker_process_unless_that_is_turned_off)
{
    for (const bool isolated : {true, false}) {
        startWith(source("1"), isolated ? "gain=1" : "--in-process");
        BOOST_TEST((shown() == halvesOf(1001, 1101)));
        const Device used = device_of(find<ImageView>()->frame().image());
        BOOST_TEST(static_cast<bool>(query<IIsolatedDevice>(used.get())) == isolated);
    }
}

BOOST_AUTO_TEST_SUITE_END()
