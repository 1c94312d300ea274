// Exact comparison of what was drawn.
#pragma once

#include <boost/test/unit_test.hpp>

#include <QImage>

namespace kernlight::test {

/// For BOOST_TEST: whether the picture has that size, and each pixel is `expected(x, y)`.
template <class Expected>
boost::test_tools::assertion_result has_pixels(const QImage& picture, const QSize& size,
                                               const Expected& expected)
{
    boost::test_tools::assertion_result result(picture.size() == size);
    if (!result)
        result.message() << "the picture is " << picture.width() << "x" << picture.height();
    for (int y = 0; result && y < size.height(); ++y)
        for (int x = 0; result && x < size.width(); ++x)
            if (picture.pixel(x, y) != expected(x, y)) {
                result = false;
                result.message() << "(" << x << ", " << y << ") is "
                                 << QString::number(picture.pixel(x, y), 16).toStdString() << ", not "
                                 << QString::number(expected(x, y), 16).toStdString();
            }
    return result;
}

} // namespace kernlight::test
