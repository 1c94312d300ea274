// Several regions of every shape, and the width of a profile's peak.
#include "panel.hpp"

#include <kernlight/qt/profile_panel.hpp>
#include <kernlight/qt/region_panel.hpp>

#include <QAction>
#include <QLineEdit>
#include <QMessageBox>
#include <QTreeWidget>

#include <cmath>

using namespace kernlight;
using namespace kernlight::test;

namespace {

using ShapeKind = RegionShape::Kind;

struct Drawing : Measured<RegionPanel> {
    RegionSet& set = *panel.regionSet();

    void click(const QPoint& point) { QTest::mouseClick(view.windowHandle(), Qt::LeftButton, {}, point); }
    void keys(QKeySequence::StandardKey which) { QTest::keySequence(view.windowHandle(), which); }

    /// Whether the region of that name has the mean and area of the pattern's pixels that are marked.
    bool holds(const std::string& name, std::string_view marked)
    {
        settle();
        double sum = 0;
        for (int index = 0; index < columns * rows; ++index)
            sum +=
                marked[static_cast<std::size_t>(index)] == '#' ? shade(index % columns, index / columns) : 0;
        const auto count = static_cast<double>(std::ranges::count(marked, '#'));
        return column("area_" + name).back() == count && column("count_" + name).back() == count &&
               std::abs(column("mean_" + name).back() - sum / count) < 1e-4;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(several_regions, Drawing)

BOOST_AUTO_TEST_CASE(each_shape_is_drawn_with_the_mouse_and_holds_the_pixels_whose_centres_lie_in_it)
{
    measure(pattern());
    set.drawAction(ShapeKind::Ellipse)->trigger();
    drag({10, 10}, {130, 90});
    set.drawAction(ShapeKind::Line)->trigger();
    drag({130, 10}, {10, 50});
    set.drawAction(ShapeKind::Polygon)->trigger();
    for (const QPoint& corner : {QPoint(1, 1), {120, 20}})
        click(corner);
    key(Qt::Key_Backspace);
    for (const QPoint& corner : {QPoint(40, 1), {40, 60}, {139, 60}, {139, 99}})
        click(corner);
    QTest::mouseDClick(view.windowHandle(), Qt::LeftButton, {}, {1, 99});
    BOOST_TEST_REQUIRE((set.regions().size() == 3 && !set.isDrawing() && set.current() == 2));
    // clang-format off
    BOOST_TEST(holds("Region 1", ".#####." "#######" "#######" "#######" ".#####."));
    BOOST_TEST(holds("Line 1",   ".....##" "..###.." "##....." "......." "......."));
    BOOST_TEST(holds("Region 2", "##....." "##....." "##....." "#######" "#######"));
    drag({40, 60}, {40, 80});
    drag({139, 60}, {139, 80});
    BOOST_TEST(holds("Region 2", "##....." "##....." "##....." "##....." "#######"));
    // clang-format on
}

BOOST_AUTO_TEST_CASE(edits_are_undone_and_redone_and_a_new_name_keeps_the_history)
{
    measure(pattern());
    for (const int left : {10, 90}) {
        panel.drawAction()->trigger();
        drag({left, 10}, {left + 40, 50});
    }
    const QList<RegionShape> both = set.regions();
    BOOST_TEST_REQUIRE((both.size() == 2 && both[0].colour != both[1].colour));
    drag({30, 30}, {30, 70});
    BOOST_TEST((panel.rectangle() == QRect(0, 2, 3, 3)));
    key(Qt::Key_Delete);
    BOOST_TEST((set.regions() == QList{both[1]}));
    keys(QKeySequence::Undo);
    keys(QKeySequence::Undo);
    BOOST_TEST((set.regions() == both));
    keys(QKeySequence::Redo);
    BOOST_TEST((panel.rectangle() == QRect(0, 2, 3, 3)));

    settle();
    measure(filled(7));
    auto* list = panel.findChild<QTreeWidget*>();
    const auto rename = [&](const QString& name) {
        QTest::mouseDClick(
            panel.windowHandle(), Qt::LeftButton, {},
            list->viewport()->mapTo(&panel, list->visualItemRect(list->topLevelItem(1)).center()));
        auto* field = list->findChild<QLineEdit*>();
        BOOST_TEST_REQUIRE(field);
        QTest::keyClicks(field, name);
        measure(filled(7)); // A frame that comes meanwhile must not undo the typing.
        QTest::keyClick(field, Qt::Key_Return);
        settle();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    };
    rename("=Cell, A");
    BOOST_TEST(
        (set.current() == 1 && column("mean_=Cell, A").size() == 3U && column("max_=Cell, A").back() == 7));
    rename("Region 1");
    BOOST_TEST(panel.findChild<QMessageBox*>()->text().contains("both be named"));
    BOOST_TEST((list->topLevelItem(1)->text(0) == "=Cell, A" && list->topLevelItem(1)->text(2) == "7"));
}

BOOST_AUTO_TEST_CASE(a_region_outside_the_frame_gives_nan_beside_the_others_and_bad_ones_are_refused)
{
    set.setRegions({{ShapeKind::Ellipse, QList<QPointF>{{-1e30, -1e30}, {1e30, 1e30}}, "all"},
                    {ShapeKind::Line, QList<QPointF>{{50, 50}, {60, 90}}, "none"}});
    measure(generated(Format::r32f, {3, 1, 2},
                      [](int x, int, int z, int) { return x == 0 ? NAN : x + 10.0 * z; }));
    BOOST_TEST((column("mean_all") == std::vector{1.5, 11.5} && column("count_all")[0] == 2));
    BOOST_TEST((std::isnan(column("mean_none")[0]) && column("count_none")[0] == 0));

    BOOST_TEST(fails(
        [&] {
            set.setRegions({{ShapeKind::Polygon, QList<QPointF>{{0, 0}, {1, 1}}}});
        },
        Result::invalid_argument, {"three corners"}));
    BOOST_TEST(fails(
        [&] {
            set.setRegions({{ShapeKind::Line, QList<QPointF>{{0, 0}, {1, 1}}, QString(31, 'a')}});
        },
        Result::invalid_argument, {"too long"}));
    BOOST_TEST(fails([&] { set.setRegions(QList<RegionShape>(101)); }, Result::limit_exceeded, {"100"}));
    BOOST_TEST(set.regions().size() == 2);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_CASE(a_beads_fwhm_is_found_along_a_line_and_along_z, Measured<ProfilePanel>)
{
    const double perSigma = std::sqrt(8 * std::log(2));
    source.setCalibration({0.1, 0.1, 0.25, "µm"});
    panel.setLine({0.5, 2.5, 40.5, 2.5});
    view.setSlice(10);
    measure(generated(Format::r16, {41, 5, 31}, [](int x, int y, int z, int) {
        return 500 + 9000 * std::exp(-(std::pow((x - 17) / 3.0, 2) + std::pow(y - 2, 2) +
                                       std::pow((z - 14) / 4.0, 2)) /
                                     2);
    }));
    BOOST_TEST(panel.fwhm().at(0) == 3 * 0.1 * perSigma, boost::test_tools::tolerance(0.01));
    panel.setAlongZ(true);
    settle();
    BOOST_TEST(panel.fwhm().at(0) == 4 * 0.25 * perSigma, boost::test_tools::tolerance(0.01));
    BOOST_TEST((column("x").at(0) == 17 && column("z_µm").at(14) == 3.5 && column("value").at(14) == 9500));
    source.submit(pattern());
    settle("needs a whole stack");

    // Neither a slope nor a flat line has a width.
    panel.setAlongZ(false);
    for (const Image& image : {pattern(), filled(5)}) {
        measure(image);
        BOOST_TEST(std::isnan(panel.fwhm().at(0)));
    }
}
