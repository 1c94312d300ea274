#include "shown.hpp"

#include <QPainter>

using namespace kernlight;
using namespace kernlight::test;

namespace {

struct Patterned : Shown {
    Patterned()
    {
        source.submit(pattern());
        picture();
    }

    /// Whether the pattern's corner is at `corner`, with `zoom` of the screen's pixels to each of its own.
    boost::test_tools::assertion_result showsAt(const QPoint& corner, int zoom)
    {
        const QRect place(corner, QSize(columns, rows) * zoom);
        return has_pixels(picture(), view.size(), [&](int x, int y) {
            return place.contains(x, y) ? greyPattern((x - corner.x()) / zoom, (y - corner.y()) / zoom)
                                        : background;
        });
    }
};

/// Covers one pixel of the image, and can be dragged by it.
struct Marker : Overlay {
    QRectF place{2, 1, 1, 1};
    int releases = 0;

    void paint(QPainter& painter, const ImageView& view) override
    {
        painter.setTransform(view.imageToWidget());
        painter.fillRect(place, Qt::yellow);
    }
    bool press(const ImageMouseEvent& event, ImageView& /*view*/) override
    {
        return place.contains(event.position);
    }
    void drag(const ImageMouseEvent& event, ImageView& /*view*/) override
    {
        place.moveCenter(event.position);
    }
    void release(const ImageMouseEvent& /*event*/, ImageView& /*view*/) override { ++releases; }
    std::optional<Qt::CursorShape> cursor(const ImageMouseEvent& event, const ImageView& /*view*/) override
    {
        return place.contains(event.position) ? std::optional(Qt::SizeAllCursor) : std::nullopt;
    }
    bool keyPress(const QKeyEvent& event, ImageView& /*view*/) override { return event.key() == Qt::Key_1; }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(input, Patterned)

BOOST_AUTO_TEST_CASE(the_wheel_zooms_about_the_cursor_with_sharp_pixels)
{
    wheel({30, 70}, 3);
    BOOST_TEST(showsAt({-30, -70}, 40));
    wheel({30, 70}, -6);
    BOOST_TEST(showsAt({15, 35}, 10));
    for (int notch = 0; notch < 40; ++notch)
        wheel({30, 70}, 1);
    BOOST_TEST(view.zoom() == ViewTransform::maxZoom);
    BOOST_TEST(QLineF(view.mapToImage({30, 70}), {1.5, 3.5}).length() < 1e-9);
}

BOOST_AUTO_TEST_CASE(a_drag_pans_but_never_out_of_sight_and_a_double_click_fits)
{
    drag({50, 50}, {63, 41});
    BOOST_TEST(showsAt({13, -9}, 20));
    for (int turn = 0; turn < 3; ++turn)
        drag({5, 50}, {135, 50}, Qt::MiddleButton);
    BOOST_TEST(showsAt({124, -9}, 20));
    QTest::mouseDClick(view.windowHandle(), Qt::LeftButton, {}, {20, 20});
    BOOST_TEST(shows(greyPattern));
    BOOST_TEST(view.viewTransform()->fits());
}

BOOST_AUTO_TEST_CASE(keys_zoom_pan_and_fit)
{
    key(Qt::Key_Minus);
    key(Qt::Key_Minus);
    BOOST_TEST(showsAt({35, 25}, 10));
    key(Qt::Key_Right);
    key(Qt::Key_Up);
    BOOST_TEST(showsAt({-5, 65}, 10));
    key(Qt::Key_0);
    key(Qt::Key_Plus);
    key(Qt::Key_Plus);
    BOOST_TEST(showsAt({-70, -50}, 40));
}

BOOST_AUTO_TEST_CASE(the_probe_reads_what_is_drawn_at_any_zoom)
{
    for (const double zoom : {1.0, 1.3, 2.5, 7.77, 19.0}) {
        view.viewTransform()->set(zoom, {3.2, 2.5});
        BOOST_TEST(has_pixels(picture().copy(60, 45, 20, 10), {20, 10},
                              [&](int x, int y) {
                                  const std::string text = textAt(QPointF(60 + x, 45 + y));
                                  return text.empty() ? background : grey(std::stoi(text));
                              }),
                   zoom);
    }
}

BOOST_AUTO_TEST_CASE(the_probe_follows_the_cursor_and_the_frames)
{
    QString told;
    const QObject scope;
    QObject::connect(&view, &ImageView::probeChanged, &scope, [&](const QString& text) { told = text; });
    hover({45, 25});
    BOOST_TEST(soon([&] { return told == QString("x 2, y 1: %1").arg(shade(2, 1)); }));
    source.submit(filled(9));
    BOOST_TEST(soon([&] { return told == "x 2, y 1: 9"; }));
    view.setDecorations(ImageView::Probe);
    BOOST_TEST(picture().pixel(11, 88) != grey(9));
    hover({-5, 25});
    BOOST_TEST(soon([&] { return told.isEmpty(); }));
    BOOST_TEST(shows([](int, int) { return grey(9); }));
}

BOOST_AUTO_TEST_CASE(mouse_signals_are_in_image_coordinates)
{
    QList<QPointF> points;
    const QObject scope;
    for (const auto signal : {&ImageView::mousePressed, &ImageView::mouseMoved, &ImageView::mouseReleased})
        QObject::connect(&view, signal, &scope, [&](const ImageMouseEvent& event) {
            if ((event.buttons | event.button) == Qt::RightButton)
                points << event.position;
        });
    view.viewTransform()->set(40, {3, 2});
    drag({70, 50}, {110, 30}, Qt::RightButton);
    BOOST_TEST((points == QList<QPointF>{{3, 2}, {3.5, 1.75}, {4, 1.5}, {4, 1.5}}));
}

BOOST_AUTO_TEST_CASE(an_overlay_draws_on_its_pixels_and_takes_the_drags_and_keys_that_it_wants)
{
    auto marker = std::make_unique<Marker>();
    view.addOverlay(marker.get());
    hover({50, 30});
    BOOST_TEST(view.cursor().shape() == Qt::SizeAllCursor);
    drag({50, 30}, {110, 70});
    key(Qt::Key_1);
    BOOST_TEST(marker->releases == 1);
    BOOST_TEST(shows([](int x, int y) { return x == 5 && y == 3 ? qRgb(255, 255, 0) : greyPattern(x, y); }));

    // Deleted in the middle of its own drag.
    QTest::mousePress(view.windowHandle(), Qt::LeftButton, {}, {110, 70});
    marker.reset();
    hover({90, 70});
    QTest::mouseRelease(view.windowHandle(), Qt::LeftButton, {}, {90, 70});
    BOOST_TEST(shows(greyPattern));
}

BOOST_AUTO_TEST_CASE(views_that_share_a_source_and_a_transform_move_together)
{
    Patterned other;
    other.view.setSource(view.source());
    other.view.setViewTransform(view.viewTransform());
    other.picture();
    const Emissions zooms(&other.view, &ImageView::zoomChanged);
    wheel({30, 70}, 3);
    BOOST_TEST(soon([&] { return zooms.count > 0; }));
    BOOST_TEST(other.showsAt({-30, -70}, 40));
}

BOOST_AUTO_TEST_CASE(a_comparison_shows_the_other_source_left_of_a_line_that_can_be_dragged)
{
    view.resize(350, 250);
    const auto before = FrameSource::create();
    const auto look = std::make_shared<DisplaySettings>();
    look->setLevels(Levels{0, 510});
    before->submit(filled(100, Format::r16, {21, 15}));
    view.setComparison(before, look);
    drag({177, 200}, {105, 200});
    BOOST_TEST(view.split() == 0.3);
    const QImage drawn = picture().copy(0, 200, 350, 50);
    BOOST_TEST(has_pixels(drawn, drawn.size(), [&](int x, int y) {
        return x < 103 ? grey(50) : x >= 107 ? greyPattern(x / 50, 4) : drawn.pixel(x, y);
    }));
    BOOST_TEST(textAt({104, 210}) == "100");
    BOOST_TEST(textAt({105, 210}) == std::to_string(shade(2, 4)));
    view.setComparison({});
    BOOST_TEST(shows(greyPattern, 50));
}

BOOST_AUTO_TEST_SUITE_END()
