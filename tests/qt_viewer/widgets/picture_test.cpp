#include "shown.hpp"

#include "examples/run.hpp"

#include <QHBoxLayout>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPointer>

using namespace kernlight;
using namespace kernlight::test;

namespace {

void runAgain(const std::string& test, const std::string& environment)
{
    const Outcome outcome = run("kernlight-test-widgets", {"--run_test=pictures/" + test}, {environment});
    BOOST_TEST(outcome.status == 0, environment << ": " << outcome.output << outcome.errors);
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(pictures, Shown)

BOOST_AUTO_TEST_CASE(every_format_shows_exactly_with_row_0_at_the_top)
{
    for (const FormatTraits& format : all_formats) {
        if (format.format == Format::bytes)
            continue;
        // Those of the long types lie closer together than floats do.
        const TypeTraits& type = traits(format.type);
        const Levels levels = type.bytes == 1            ? Levels{0, 255}
                              : format.type == Type::f32 ? Levels{-1.5, 2.25}
                              : format.type == Type::f64 ? Levels{1e200, 1.0000000001e200}
                              : format.type == Type::i64 ? Levels{-9e15, -9e15 + 255}
                              : type.bytes == 4          ? Levels{2e9, 2e9 + 255}
                              : type.is_signed           ? Levels{-20000, 5500}
                                                         : Levels{39000, 64500};
        source.submit(pattern(format.format, levels));
        settings.setLevels(levels);
        BOOST_TEST_CONTEXT(format.name)
        BOOST_TEST(shows([&](int x, int y) {
            return format.channels == 1
                       ? greyPattern(x, y)
                       : qRgb(shade(x, y), shade(x, y, 1), format.channels == 4 ? shade(x, y, 2) : 0);
        }));
    }
}

BOOST_AUTO_TEST_CASE(a_host_frame_of_odd_width_shows_exactly_from_bottom_up_bgr_rows)
{
    constexpr int pitch = columns * 3 + 3;
    std::vector<uchar> bytes;
    bytes.reserve(std::size_t{pitch} * rows);
    for (int index = 0; index < pitch * rows; ++index)
        bytes.push_back(
            static_cast<uchar>(shade(index % pitch / 3, rows - 1 - index / pitch, 2 - index % 3)));
    source.submit(HostFrame{bytes.data(),
                            bytes.size(),
                            Format::rgba8,
                            {columns, rows},
                            {.channels = Channels::bgr, .row_pitch = -pitch}});
    std::ranges::fill(bytes, 0);
    BOOST_TEST(shows([](int x, int y) { return qRgb(shade(x, y), shade(x, y, 1), shade(x, y, 2)); }));
}

BOOST_AUTO_TEST_CASE(the_picture_fills_the_view_and_the_probe_reads_the_pixel_under_the_cursor)
{
    const double ratio = qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble();
    source.submit(pattern());
    BOOST_TEST(shows(greyPattern, static_cast<int>(20 * ratio)));
    for (const QPoint point : {QPoint(1, 1), QPoint(19, 39), QPoint(20, 40), QPoint(139, 99)}) {
        hover(point);
        BOOST_TEST(view.probe().value_or(PixelValue()).text().toInt() ==
                   shade(point.x() / 20, point.y() / 20));
    }
    BOOST_TEST((view.mapFromImage({3, 2}) == QPointF(60, 40)));
    key(Qt::Key_1);
    const QImage actual = picture();
    const QPoint corner((actual.width() - columns) / 2, (actual.height() - rows) / 2);
    BOOST_TEST(has_pixels(actual.copy({corner, QSize(columns, rows)}), {columns, rows}, greyPattern));
}

BOOST_AUTO_TEST_CASE(it_does_so_at_scale_factors_of_one_and_a_half_and_two)
{
    for (const std::string factor : {"1.5", "2"})
        runAgain("the_picture_fills_the_view_and_the_probe_reads_the_pixel_under_the_cursor",
                 "QT_SCALE_FACTOR=" + factor);
}

BOOST_AUTO_TEST_CASE(the_picture_keeps_its_shape_or_that_of_its_pixels_and_is_centred)
{
    source.submit(pattern());
    for (const auto& [margin, pixel] :
         {std::pair(QPoint(31, 0), QSize(30, 30)), {{0, 17}, {30, 30}}, {{5, 0}, {10, 30}}}) {
        const QRect place(margin, QSize(columns * pixel.width(), rows * pixel.height()));
        const QSize each = pixel;
        source.setCalibration({.x = pixel.width() / 8.0, .y = pixel.height() / 8.0});
        view.resize(place.width() + 2 * margin.x(), place.height() + 2 * margin.y());
        BOOST_TEST(has_pixels(picture(), view.size(), [&](int x, int y) {
            return place.contains(x, y)
                       ? greyPattern((x - place.x()) / each.width(), (y - place.y()) / each.height())
                       : background;
        }));
    }
}

BOOST_AUTO_TEST_CASE(a_reduced_picture_is_the_mean_of_its_pixels)
{
    std::vector<uchar> stripes(std::size_t{280} * 200);
    for (std::size_t index = 0; index < stripes.size(); ++index)
        stripes[index] = index % 2 == 1 ? 200 : index / 280 % 2 == 1 ? 40 : 0;
    source.submit(HostFrame{stripes.data(), stripes.size(), Format::r8, {280, 200}});
    BOOST_TEST(shows([](int, int) { return grey((200 + 200 + 40 + 0) / 4); }));
}

BOOST_AUTO_TEST_CASE(an_image_beyond_the_texture_limit_shows_whole_and_in_detail)
{
    view.makeCurrent();
    GLint limit = 0;
    view.context()->functions()->glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    const qint64 length = qint64{limit} * 14 + 3;
    for (const bool wide : {true, false}) {
        const Image image = filled(50, Format::r8, wide ? Extent{length, rows} : Extent{columns, length});
        image.view({{}, wide ? Extent{length / 2, rows} : Extent{columns, length / 2}}).fill(150);
        const Position last{wide ? length - columns : 0, wide ? 0 : length - rows};
        image.view({last, {columns, rows}}).copy_from(pattern());
        source.submitConstant({image});
        view.zoomToFit();
        const QImage whole = picture();
        for (const auto& [x, y, value] :
             wide ? std::vector<std::array<int, 3>>{{0, 49, 150}, {68, 49, 150}, {71, 49, 50}, {138, 49, 50}}
                  : std::vector<std::array<int, 3>>{{69, 0, 150}, {69, 48, 150}, {69, 51, 50}, {69, 98, 50}})
            BOOST_TEST(whole.pixel(x, y) == grey(value));

        view.viewTransform()->set(20, {static_cast<double>(last.x) + 3.5, static_cast<double>(last.y) + 2.5});
        BOOST_TEST(shows(greyPattern));
        BOOST_TEST(textAt({139, 99}) == std::to_string(shade(6, 4)));
    }
}

BOOST_AUTO_TEST_CASE(the_probe_gives_stored_values_exactly)
{
    const auto textOf = [&](Format format, const auto& values) {
        const Image image = device().create_image(format, {1});
        image.upload(values);
        source.submit(image);
        picture();
        return textAt({70, 50});
    };
    BOOST_TEST(textOf(Format::r64i, std::array{std::int64_t{-9223372036854775807}}) ==
               "-9223372036854775807");
    BOOST_TEST(textOf(Format::r32u, std::array{4294967293U}) == "4294967293");
    BOOST_TEST(textOf(Format::r64f, std::array{0.1 + 0.2}) == "0.30000000000000004");
    BOOST_TEST(textOf(Format::rgba32f, std::array{0.1f, -NAN, -INFINITY, 1.0f}) == "0.1, nan, -inf, 1");
    BOOST_TEST(!view.valueAt({19, 50}));
}

BOOST_AUTO_TEST_CASE(a_stack_shows_the_chosen_slice_or_the_nearest)
{
    const Image stack = device().create_image(Format::r8, {columns, rows, 3});
    stack.slice(1).copy_from(pattern());
    stack.slice(2).fill(99);
    source.submit(stack.read_only());
    BOOST_TEST(shows([](int, int) { return grey(0); }));
    const Emissions changes(&view, &ImageView::sliceChanged);
    key(Qt::Key_PageDown);
    BOOST_TEST(shows(greyPattern));
    BOOST_TEST(soon([&] { return changes.count == 1; }));
    view.setSlice(40);
    BOOST_TEST(view.slice() == 2);
    BOOST_TEST(shows([](int, int) { return grey(99); }));
    BOOST_TEST(textAt({5, 5}) == "99");
    source.clear();
    BOOST_TEST(shows([](int, int) { return background; }));
}

BOOST_AUTO_TEST_CASE(the_picture_survives_docking_and_undocking)
{
    source.submit(pattern());
    view.setFixedSize(view.size());
    BOOST_TEST(shows(greyPattern));
    const QPointer<QOpenGLContext> first = view.context();
    for (int turn = 0; turn < 2; ++turn) {
        QWidget dock;
        (new QHBoxLayout(&dock))->addWidget(&view);
        expose(dock);
        BOOST_TEST(shows(greyPattern));
        view.setParent(nullptr);
        expose(view);
        BOOST_TEST(shows(greyPattern));
    }
    BOOST_TEST(first.isNull() != QCoreApplication::testAttribute(Qt::AA_ShareOpenGLContexts));
    BOOST_TEST(view.statistics().shown == 1U);
}

BOOST_AUTO_TEST_CASE(it_does_so_with_shared_contexts)
{
    runAgain("the_picture_survives_docking_and_undocking", "KERNLIGHT_TEST_SHARE_CONTEXTS=1");
}

BOOST_AUTO_TEST_CASE(an_image_of_a_device_that_stages_shows_and_says_why_once)
{
    const Emissions changes(&view, &ImageView::interopChanged);
    const Device staging = open_device({}, {.flags = DeviceOptions::stage_gl});
    for (int frame = 0; frame < 3; ++frame) {
        source.submit(pattern(Format::r8, {0, 255}, staging));
        BOOST_TEST(shows(greyPattern));
        QCoreApplication::processEvents();
    }
    BOOST_TEST((!view.isShared() && view.stagingReason().contains("stage_gl")));
    BOOST_TEST(changes.count == 1);
    source.submit(pattern());
    BOOST_TEST(shows(greyPattern));
    BOOST_TEST(view.isShared() == view.stagingReason().isEmpty());
    BOOST_TEST(!view.stagingReason().contains("stage_gl"));
}

BOOST_AUTO_TEST_CASE(the_example_shows_a_whole_frame_of_its_camera)
{
    const TemporaryFolder folder;
    const Outcome outcome = run("kernlight-example-live_view", {folder.path("view.png")});
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
    const QImage left = QImage(QString::fromStdString(folder.path("view.png"))).copy(0, 0, 500, 440);
    const int phase = qRed(left.pixel(0, 0));
    BOOST_TEST(has_pixels(left, {500, 440}, [&](int x, int y) { return grey((x + 2 * y + phase) % 256); }));
}

BOOST_AUTO_TEST_SUITE_END()
