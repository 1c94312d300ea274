#include "support/helpers.hpp"

#include "examples/pictures.hpp"
#include "examples/run.hpp"

#include <kernlight/qt/image_view.hpp>

#include <QHBoxLayout>
#include <QLabel>
#include <QOpenGLContext>
#include <QPointer>
#include <QScreen>
#include <QSignalSpy>
#include <QTest>

#include <cmath>

using namespace kernlight;
using namespace kernlight::test;

namespace {

constexpr QRgb background = qRgb(32, 32, 32);
constexpr int columns = 7;
constexpr int rows = 5;

/// A different shade for every channel of every pixel.
int shade(int x, int y, int channel = 0)
{
    return (255 - 7 * (y * columns + x) + 90 * channel) % 256;
}

QRgb grey(int value)
{
    return qRgb(value, value, value);
}

QRgb greyPattern(int x, int y)
{
    return grey(shade(x, y));
}

/// The pattern, with values from `levels.low` for shade 0 to `levels.high` for shade 255.
Image pattern(Format format = Format::r8, const Levels& levels = {0, 255}, const Device& owner = device())
{
    std::vector<double> values;
    for (int index = 0; index < columns * rows; ++index)
        for (int channel = 0; channel < static_cast<int>(traits(format).channels); ++channel)
            values.push_back(levels.low + shade(index % columns, index / columns, channel) *
                                              (levels.high - levels.low) / 255);
    Image image = owner.create_image(format, {columns, rows});
    image.upload(values);
    return image;
}

void expose(QWidget& window)
{
    window.show();
    BOOST_TEST_REQUIRE(QTest::qWaitForWindowExposed(&window));
}

struct Shown {
    ImageView view;

    Shown()
    {
        view.resize(columns * 20, rows * 20);
        expose(view);
    }

    /// Whether the pattern's pixels fill the view, `zoom` device pixels to each.
    template <class Colour>
    boost::test_tools::assertion_result shows(const Colour& colour, int zoom = 20)
    {
        const QImage picture = view.grabFramebuffer();
        BOOST_TEST(view.errorText().toStdString() == "");
        return has_pixels(picture, QSize(columns, rows) * zoom,
                          [&](int x, int y) { return colour(x / zoom, y / zoom); });
    }

    /// The error that is on the screen after the next paint.
    QString visibleError()
    {
        view.grabFramebuffer();
        QCoreApplication::processEvents();
        const auto* label = view.findChild<QLabel*>();
        BOOST_TEST((label->textFormat() == Qt::PlainText));
        return label->isVisible() ? label->text() : QString();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(image_view, Shown)

BOOST_AUTO_TEST_CASE(every_format_shows_exactly_with_row_0_at_the_top)
{
    for (const FormatTraits& format : all_formats) {
        if (format.format == Format::bytes)
            continue;
        const Levels levels = format.type == Type::u8         ? Levels{0, 255}
                              : traits(format.type).is_real   ? Levels{-1.5, 2.25}
                              : traits(format.type).is_signed ? Levels{-20000, 5500}
                                                              : Levels{39000, 64500};
        view.setImage(pattern(format.format, levels));
        view.setLevels(levels);
        BOOST_TEST_CONTEXT(format.name)
        BOOST_TEST(shows([&](int x, int y) {
            return format.channels == 1
                       ? greyPattern(x, y)
                       : qRgb(shade(x, y), shade(x, y, 1), format.channels == 4 ? shade(x, y, 2) : 0);
        }));
    }
}

BOOST_AUTO_TEST_CASE(the_picture_reaches_the_screen_at_the_device_pixel_ratio)
{
    const char* factor = std::getenv("QT_SCALE_FACTOR");
    const auto zoom = static_cast<int>(20 * (factor ? QByteArray(factor).toDouble() : 1));
    view.setImage(pattern());
    BOOST_TEST(shows(greyPattern, zoom));
    BOOST_TEST(QTest::qWaitFor([&] {
        return !!has_pixels(view.screen()->grabWindow(view.winId()).toImage(), QSize(columns, rows) * zoom,
                            [&](int x, int y) { return greyPattern(x / zoom, y / zoom); });
    }));
}

BOOST_AUTO_TEST_CASE(it_does_so_at_ratios_of_one_and_a_half_and_two)
{
    for (const std::string factor : {"1.5", "2"}) {
        const Outcome outcome =
            run("kernlight-test-qt_viewer",
                {"--run_test=image_view/the_picture_reaches_the_screen_at_the_device_pixel_ratio"},
                {"QT_SCALE_FACTOR=" + factor});
        BOOST_TEST(outcome.status == 0, factor << ": " << outcome.output << outcome.errors);
    }
}

BOOST_AUTO_TEST_CASE(the_picture_keeps_its_shape_and_is_centred)
{
    view.setImage(pattern());
    for (const QPoint margin : {QPoint(31, 0), QPoint(0, 17)}) {
        const QRect place(margin, QSize(columns, rows) * 30);
        view.resize(place.width() + 2 * margin.x(), place.height() + 2 * margin.y());
        BOOST_TEST(has_pixels(view.grabFramebuffer(), view.size(), [&](int x, int y) {
            return place.contains(x, y) ? greyPattern((x - margin.x()) / 30, (y - margin.y()) / 30)
                                        : background;
        }));
    }
}

BOOST_AUTO_TEST_CASE(levels_clip_and_invert_and_can_be_reset)
{
    view.setImage(pattern());
    view.setLevels({100, 151});
    BOOST_TEST(shows([](int x, int y) { return grey(std::clamp(5 * (shade(x, y) - 100), 0, 255)); }));
    view.setLevels({255, 0});
    BOOST_TEST(shows([](int x, int y) { return grey(255 - shade(x, y)); }));
    view.resetLevels();
    view.setImage(pattern(Format::r16, {0, 65535}));
    BOOST_TEST(shows(greyPattern));
}

BOOST_AUTO_TEST_CASE(nan_is_black_and_infinity_is_white)
{
    const Image image = device().create_image(Format::r32f, {columns, rows});
    image.fill(INFINITY);
    image.view({{}, {1, rows}}).fill(NAN);
    view.setImage(image);
    BOOST_TEST(shows([](int x, int /*y*/) { return grey(x == 0 ? 0 : 255); }));
}

BOOST_AUTO_TEST_CASE(a_stack_shows_the_chosen_slice_or_the_nearest)
{
    const Image stack = device().create_image(Format::r8, {columns, rows, 3});
    stack.slice(1).copy_from(pattern());
    stack.slice(2).fill(99);
    view.setImage(stack.read_only());
    BOOST_TEST(shows([](int, int) { return grey(0); }));
    view.setSlice(1);
    BOOST_TEST(shows(greyPattern));
    view.setSlice(40);
    BOOST_TEST(view.slice() == 2);
    BOOST_TEST(shows([](int, int) { return grey(99); }));
}

BOOST_AUTO_TEST_CASE(new_pixels_show_after_the_work_of_their_queue)
{
    const Image image = pattern();
    view.setImage(image);
    BOOST_TEST(shows(greyPattern));
    const Queue queue = device().create_queue();
    image.fill(200, queue);
    view.setImage(image, queue);
    BOOST_TEST(shows([](int, int) { return grey(200); }));
    view.setImage({});
    BOOST_TEST(shows([](int, int) { return background; }));
}

BOOST_AUTO_TEST_CASE(the_picture_survives_docking_and_undocking)
{
    view.setImage(pattern());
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
}

BOOST_AUTO_TEST_CASE(it_does_so_with_shared_contexts)
{
    const Outcome outcome =
        run("kernlight-test-qt_viewer", {"--run_test=image_view/the_picture_survives_docking_and_undocking"},
            {"KERNLIGHT_TEST_SHARE_CONTEXTS=1"});
    BOOST_TEST(outcome.status == 0, outcome.output << outcome.errors);
}

BOOST_AUTO_TEST_CASE(an_image_of_a_device_that_stages_shows_and_says_why_once)
{
    view.setImage(pattern());
    BOOST_TEST(shows(greyPattern));
    BOOST_TEST(view.isShared() == view.stagingReason().isEmpty());
    view.setImage({});
    BOOST_TEST(visibleError().isEmpty());

    const QSignalSpy changes(&view, &ImageView::interopChanged);
    const Device staging = open_device({}, {.flags = DeviceOptions::stage_gl});
    for (int frame = 0; frame < 3; ++frame) {
        view.setImage(pattern(Format::r8, {0, 255}, staging));
        BOOST_TEST(shows(greyPattern));
        QCoreApplication::processEvents();
    }
    BOOST_TEST((!view.isShared() && !view.stagingReason().isEmpty()));
    BOOST_TEST_REQUIRE(changes.size() == 1);
    BOOST_TEST((changes[0] == QVariantList{false, view.stagingReason()}));
}

BOOST_AUTO_TEST_CASE(an_error_is_signalled_once_and_shown_until_a_picture_replaces_it)
{
    const QSignalSpy errors(&view, &ImageView::errorOccurred);
    view.setImage(device().create_image(Format::bytes, {16}));
    BOOST_TEST(visibleError().contains("bytes"));
    BOOST_TEST(visibleError().contains("bytes"));
    BOOST_TEST_REQUIRE(errors.size() == 1);
    BOOST_TEST((errors[0][0] == view.errorText()));

    view.setImage(device().create_image(Format::r8, {1'000'000}));
    BOOST_TEST(visibleError().contains("1000000"));
    view.setImage(pattern());
    view.setLevels({7, 7});
    BOOST_TEST(visibleError().contains("levels"));
    view.resetLevels();
    BOOST_TEST(visibleError().isEmpty());
    BOOST_TEST(shows(greyPattern));
}

BOOST_AUTO_TEST_SUITE_END()
