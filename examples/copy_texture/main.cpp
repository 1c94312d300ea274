// A host that loads Kernlight at run time, puts a BMP into a texture of its own, has a kernel copy that to
// a second one, and draws the second.
#include "embedded/copy_texture_knl.hpp"
#include "window.hpp"

#include <kernlight/load.hpp>

#include <QImage>

#include <iostream>

static QImage test_card()
{
    QImage card(255, 171, QImage::Format_RGB32);
    for (int y = 0; y < card.height(); ++y)
        for (int x = 0; x < card.width(); ++x)
            card.setPixel(x, y, qRgb(x, y, x ^ y));
    return card;
}

int main(int argc, char** argv)
try {
    Window window(argc, argv, "A BMP to copy; without one, a test card.");
    const QImage bitmap = (window.file().isEmpty() ? test_card() : QImage(window.file()))
                              .convertToFormat(QImage::Format_RGBA8888);
    if (bitmap.isNull())
        throw std::runtime_error("cannot read a picture from " + window.file().toStdString());
    const GLuint first = window.create_texture(GL_RGBA8, bitmap.size());
    window.gl().glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, bitmap.width(), bitmap.height(), GL_RGBA,
                                GL_UNSIGNED_BYTE, bitmap.bits());
    const GLuint second = window.create_texture(GL_RGBA8, bitmap.size());

    const kernlight::Library library;
    const auto device = library.runtime().open_device();
    const auto copy = device.create_program(embedded::copy_texture_knl, "copy_texture.knl").kernel();
    // With the source read-only, swapping the two is an error and not a black window.
    const auto from = device.wrap_gl_texture(first, kernlight::Access::read_only);
    const auto to = device.wrap_gl_texture(second);
    copy(from, to);

    QImage copied(bitmap.size(), bitmap.format());
    window.gl().glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, copied.bits());
    if (copied != bitmap)
        throw std::runtime_error("the second texture differs from the picture");
    std::cout << "copied " << to_string(to.extent()) << " pixels on " << device.info().name << ", "
              << (to.shared() ? "shared" : "staged: " + to.staging_reason()) << '\n';

    while (window.show(second, bitmap.size())) {
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
