// A panel in a real window of its own, beside the view that it follows.
#pragma once

#include "qt_viewer/widgets/shown.hpp"

#include <kernlight/qt/measuring_panel.hpp>

namespace kernlight::test {

/// With `value(x, y, z, channel)` in each channel of each pixel.
template <class Value>
Image generated(Format format, const Extent& extent, const Value& value)
{
    std::vector<double> values;
    for (int z = 0; z < extent.depth; ++z)
        for (int y = 0; y < extent.height; ++y)
            for (int x = 0; x < extent.width; ++x)
                for (int channel = 0; channel < static_cast<int>(traits(format).channels); ++channel)
                    values.push_back(value(x, y, z, channel));
    Image image = device().create_image(format, extent);
    image.upload(values);
    return image;
}

/// From 0 to `count` - 1, with no pattern that a wrong axis or offset would keep.
inline int scattered(int x, int y, int z, int channel, int count)
{
    unsigned state = x * 73856093U ^ y * 19349663U ^ z * 83492791U ^ channel * 2654435761U;
    state = (state ^ state >> 15) * 2246822519U;
    return static_cast<int>((state ^ state >> 13) % static_cast<unsigned>(count));
}

/// These enter Qt where the window system's events do.
inline void dragIn(QWidget& window, const QPointF& from, const QPointF& to,
                   Qt::KeyboardModifiers modifiers = {})
{
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, modifiers, from.toPoint());
    for (const QPointF& point : {(from + to) / 2, to})
        QTest::mouseEvent(QTest::MouseMove, window.windowHandle(), Qt::NoButton, modifiers, point.toPoint());
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, modifiers, to.toPoint());
}

inline void clickOn(QWidget* widget)
{
    BOOST_TEST_REQUIRE((widget && widget->isVisible()));
    QCoreApplication::processEvents();
    QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, {},
                      widget->mapTo(widget->window(), QPoint(8, widget->height() / 2)));
}

template <class Panel>
struct Measured : Shown {
    Panel panel;

    Measured()
    {
        panel.setView(&view);
        panel.setMaximumRate(1000);
        panel.setGeometry(600, 0, 420, 360);
        expose(panel);
    }

    /// Until the view shows and the panel has measured all that was submitted.
    void settle(const QString& error = {})
    {
        picture();
        QCoreApplication::processEvents();
        BOOST_TEST_REQUIRE(QTest::qWaitFor([&] { return !panel.isMeasuring(); }, 4 * patience));
        QCoreApplication::processEvents();
        BOOST_TEST((error.isEmpty() ? panel.errorText().isEmpty() : panel.errorText().contains(error)),
                   "the error is '" << panel.errorText().toStdString() << "'");
    }

    void measure(const Image& image, FrameSource::Time time = {})
    {
        source.submit(image, {}, time);
        settle();
    }

    std::vector<double> column(std::string_view name) const
    {
        const Measurements table = panel.table();
        std::vector<double> values(table.rows());
        for (std::size_t row = 0; row < values.size(); ++row)
            values[row] = table.at(row, name);
        return values;
    }
};

} // namespace kernlight::test
