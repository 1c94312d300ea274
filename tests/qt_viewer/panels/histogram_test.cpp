#include "panel.hpp"

#include "embedded/spin_knl.hpp"

#include <kernlight/qt/histogram_panel.hpp>

#include <QComboBox>
#include <QLineEdit>

#include <cmath>
#include <numeric>

using namespace kernlight;
using namespace kernlight::test;

namespace {

struct Histogram : Measured<HistogramPanel> {
    bool hasLevels(double low, double high, int channel = 0, double slack = 1e-9) const
    {
        const Levels levels = settings.levels(channel, source.latest().format());
        BOOST_TEST_INFO("the levels are " << levels.low << " and " << levels.high);
        return std::abs(levels.low - low) <= slack && std::abs(levels.high - high) <= slack;
    }

    /// Whether every bin holds as many of those values as lie between its edges, and none is left over.
    bool counts(const std::vector<double>& values, std::string_view name = "count") const
    {
        const Measurements table = panel.table();
        double total = 0;
        for (std::size_t row = 0; row < table.rows(); ++row) {
            const double low = table.at(row, "low");
            const double high = table.at(row, "high");
            const auto inside = std::ranges::count_if(values, [&](double v) { return v >= low && v < high; });
            if (table.at(row, name) != static_cast<double>(inside))
                return false;
            total += table.at(row, name);
        }
        return total == static_cast<double>(values.size());
    }

    void type(const char* name, const QString& text)
    {
        auto* field = panel.findChild<QLineEdit*>(name);
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

    void press(const char* name)
    {
        clickOn(panel.findChild<QWidget*>(name));
        settle();
    }
};

/// 0 to 1000, once each, times `step`, so that the pth percentile is 10 p `step`.
Image ramp(Format format = Format::r16, double step = 1)
{
    return generated(format, {13, 77},
                     [&](int x, int y, int, int channel) { return (y * 13 + x) * step * (channel + 1); });
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(histograms, Histogram)

BOOST_AUTO_TEST_CASE(every_pixel_of_a_stack_is_counted_in_bins_that_fit_its_values)
{
    for (const auto& [format, least, step, width] : {std::tuple(Format::r16, 0.0, 1.0, 8.0),
                                                     {Format::r16i, -3000, 1, 8},
                                                     {Format::r32u, 4e9, 1, 8},
                                                     {Format::r32f, -0.25, 0x1p-12, 0x1p-9}}) {
        const Image image =
            generated(format, {31, 17, 3}, [&, from = least, by = step](int x, int y, int z, int) {
                return from + by * scattered(x, y, z, 0, 4096);
            });
        measure(image);
        BOOST_TEST(counts(image.download<double>()), traits(format).name);
        BOOST_TEST(column("high")[0] - column("low")[0] == width);
    }
    // Labels get a bin each, and nothing is clipped from the few that there are.
    measure(
        generated(Format::r32u, {100, 100}, [](int x, int y, int, int) { return y == 0 && x < 4 ? x : 0; }));
    BOOST_TEST(column("count") == (std::vector<double>{9997, 1, 1, 1}), boost::test_tools::per_element());
    press("auto");
    BOOST_TEST(hasLevels(0, 3));
}

BOOST_AUTO_TEST_CASE(nan_infinities_a_stray_value_and_flat_images_leave_it_usable)
{
    const std::array odd{double{NAN}, double{INFINITY}, -double{INFINITY}, 1e30};
    std::vector<double> usual(2000);
    std::iota(usual.begin(), usual.end(), 0);
    measure(generated(Format::r32f, {2004},
                      [&](int x, int, int, int) { return x < 2000 ? x : odd.at(x - 2000); }));
    BOOST_TEST(counts(usual));
    BOOST_TEST(column("low").size() > 250U);
    press("auto");
    BOOST_TEST(hasLevels(2, 1998, 0, 1e-6));

    measure(filled(NAN, Format::r32f));
    BOOST_TEST(panel.table().rows() == 0U);
    press("auto");
    BOOST_TEST(hasLevels(2, 1998, 0, 1e-6));
    for (const double value : {0.0, 7.0, -0x1p100}) {
        measure(filled(value, Format::r32f));
        BOOST_TEST(counts(std::vector(std::size_t{columns} * rows, value)));
        press("auto");
        BOOST_TEST(hasLevels(std::min(value, 0.0), std::max(value, 1.0)));
    }
}

BOOST_AUTO_TEST_CASE(a_huge_stack_is_sampled_and_says_so)
{
    measure(filled(9, Format::r16, {3000, 3000, 2}));
    BOOST_TEST(column("count") == std::vector{2e6}, boost::test_tools::per_element());
    BOOST_TEST(std::ranges::any_of(panel.findChildren<QLabel*>(), [](const QLabel* label) {
        return label->text() == "1 in 9 pixels: 9 to 9";
    }));
}

BOOST_AUTO_TEST_CASE(contrast_is_set_once_or_for_each_frame_until_a_level_is_dragged)
{
    panel.setClippedPercent(2);
    measure(ramp());
    BOOST_TEST(hasLevels(0, 65535));
    press("auto");
    BOOST_TEST(hasLevels(20, 980));
    measure(ramp(Format::r16, 2));
    BOOST_TEST(hasLevels(20, 980));
    press("continuous");
    BOOST_TEST(hasLevels(40, 1960));
    measure(ramp(Format::r16, 4));
    BOOST_TEST(hasLevels(80, 3920));

    dragIn(panel, panel.handlePosition(3920), panel.handlePosition(2000));
    BOOST_TEST(!panel.isContinuous());
    measure(ramp(Format::r16, 4));
    BOOST_TEST(hasLevels(80, 2000, 0, 15));
    press("reset");
    BOOST_TEST(hasLevels(0, 65535));
    BOOST_TEST(fails([&] { panel.setClippedPercent(NAN); }, Result::invalid_argument, {"0 to 25"}));
}

BOOST_AUTO_TEST_CASE(levels_and_gamma_follow_the_mouse)
{
    measure(ramp(Format::r16, 4));
    // 65535 is far outside 12-bit values, so its handle waits at the edge.
    BOOST_TEST(panel.handlePosition(4000).x() > 0.9 * panel.width());
    dragIn(panel, panel.handlePosition(65535), panel.handlePosition(3000));
    dragIn(panel, panel.handlePosition(0), panel.handlePosition(1000));
    BOOST_TEST(hasLevels(1000, 3000, 0, 15));
    dragIn(panel, panel.handlePosition(1500), panel.handlePosition(2000));
    BOOST_TEST(hasLevels(1500, 3500, 0, 30));

    const QWidget* plot = panel.findChild<QWidget*>("plot");
    const double top = plot->y() + panel.fontMetrics().height() / 2.0;
    const double bottom = panel.handlePosition(0).y() - 15;
    const auto onCurve = [&](double shade) {
        return QPointF(panel.handlePosition(2500).x(), bottom + (top - bottom) * shade / 1.04);
    };
    dragIn(panel, onCurve(0.5), onCurve(0.25));
    BOOST_TEST(std::abs(settings.channel(0).gamma - 2) < 0.05);

    dragIn(panel, panel.handlePosition(1500), panel.handlePosition(4000));
    const Levels squeezed = settings.levels(0, Format::r16);
    BOOST_TEST((squeezed.low < squeezed.high && squeezed.low > 3400));
}

BOOST_AUTO_TEST_CASE(typed_levels_the_colour_map_and_marks_reach_the_picture)
{
    measure(pattern(Format::r16, {1000, 1510}));
    type("low", "1e3");
    type("high", " 1510 ");
    BOOST_TEST(shows(greyPattern));
    const auto* refusal = panel.findChild<QLabel*>("refusal");
    for (const auto& [text, cause] :
         {std::pair("1,200", "not a number"), {"inf", "not a number"}, {"1000", "differ"}}) {
        type("high", text);
        BOOST_TEST((refusal->isVisible() && refusal->text().contains(cause)), text);
        BOOST_TEST(panel.findChild<QLineEdit*>("high")->text().toStdString() == "1510");
    }
    type("saturation", "1500");
    press("markSaturated");
    BOOST_TEST(!refusal->isVisible());
    BOOST_TEST(shows([](int x, int y) { return shade(x, y) >= 250 ? qRgb(255, 0, 0) : greyPattern(x, y); }));
    QTest::keyClicks(panel.findChild<QComboBox*>("colourMap"), "vir");
    BOOST_TEST(settings.colourMap().toStdString() == "viridis");

    auto* low = panel.findChild<QLineEdit*>("low");
    low->setLocale(QLocale::German);
    low->selectAll();
    QTest::keyClicks(low, "0,");
    measure(pattern(Format::r16));
    QTest::keyClicks(low, "5");
    QTest::keyClick(low, Qt::Key_Return);
    BOOST_TEST(hasLevels(0.5, 1510));
}

BOOST_AUTO_TEST_CASE(each_channel_has_its_own_counts_and_levels)
{
    panel.setClippedPercent(1);
    for (const bool separate : {false, true}) {
        if (separate)
            source.submitChannels({ramp(), ramp(Format::r16, 2), ramp(Format::r16, 3)});
        else
            source.submit(ramp(Format::rgba16));
        panel.setChannel(-1);
        press("auto");
        for (int channel = 0; channel < 3; ++channel) {
            BOOST_TEST(counts(ramp(Format::r16, channel + 1).download<double>(),
                              "count_" + std::to_string(channel)));
            BOOST_TEST(hasLevels(10.0 * (channel + 1), 990.0 * (channel + 1), channel));
        }
        QTest::keyClick(panel.findChild<QComboBox*>("channel"), Qt::Key_Down);
        QTest::keyClick(panel.findChild<QComboBox*>("channel"), Qt::Key_Down);
        type("high", "500");
        press("visible");
        BOOST_TEST((hasLevels(10, 990, 0) && hasLevels(20, 500, 1) && hasLevels(30, 2970, 2)));
        BOOST_TEST(settings.channel(1).visible == separate);
        settings.setLevels({});
    }
    panel.setChannel(-1);
    measure(generated(Format::rgba8, {101}, [](int x, int, int, int channel) { return x + 50 * channel; }));
    press("auto");
    BOOST_TEST((hasLevels(1, 199, 0) && hasLevels(1, 199, 2)));
}

BOOST_AUTO_TEST_CASE(it_measures_nothing_while_idle_or_hidden_and_no_more_often_than_its_rate)
{
    measure(ramp());
    const Emissions measurements(&panel, &HistogramPanel::measured);
    QTest::qWait(50);
    panel.hide();
    measure(filled(5, Format::r16));
    BOOST_TEST(measurements.count == 0);
    expose(panel);
    settle();
    BOOST_TEST((measurements.count == 1 && column("low") == std::vector{5.0}));

    panel.hide();
    measure(ramp());
    panel.autoContrast();
    settle();
    BOOST_TEST(hasLevels(1, 999));

    expose(panel);
    panel.setMaximumRate(0.01);
    measure(filled(6, Format::r16));
    source.submit(filled(7, Format::r16));
    picture();
    QTest::qWait(100);
    BOOST_TEST((panel.isMeasuring() && column("low") == std::vector{6.0}));
    panel.setMaximumRate(1000);
    settle();
    BOOST_TEST((column("low") == std::vector{7.0}));
    source.clear();
    settle();
    BOOST_TEST(panel.table().rows() == 0U);
}

BOOST_AUTO_TEST_CASE(a_result_is_shown_although_the_next_frame_is_long_on_its_way)
{
    source.setMaximumRate(0.01);
    source.submit(filled(6, Format::r16));
    BOOST_TEST_REQUIRE(source.flush(patience));
    source.submit(filled(7, Format::r16));
    BOOST_TEST(QTest::qWaitFor([&] { return column("low") == std::vector{6.0}; }, 4 * patience));
    settle();
    BOOST_TEST((column("low") == std::vector{7.0}));
}

BOOST_AUTO_TEST_CASE(a_panel_comes_and_goes_while_the_device_is_busy)
{
    measure(ramp());
    const Kernel spin = device().create_program(embedded::spin_knl).kernel();
    std::vector<Queue> hogs(std::min(device().info().multiprocessors, 8U));
    for (Queue& hog : hogs) {
        hog = device().create_queue();
        spin.on(hog)(hog.borrow_image(Format::r32i, {1}), 30);
    }
    auto brief = std::make_unique<HistogramPanel>();
    brief->setSource(view.source());
    brief->setSettings(view.settings());
    brief->autoContrast();
    BOOST_TEST(brief->isMeasuring());
    QCoreApplication::processEvents();
    brief.reset();
    for (const Queue& hog : hogs)
        hog.wait();
    measure(ramp());
    BOOST_TEST(hasLevels(0, 65535));
}

BOOST_AUTO_TEST_SUITE_END()
