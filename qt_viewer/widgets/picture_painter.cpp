#include "picture_painter.hpp"

#include "embedded/picture_frag.hpp"
#include "embedded/picture_vert.hpp"

#include <QOpenGLContext>

#include <cmath>

namespace kernlight {

namespace {

QRect fitted(const Extent& image, const QSize& view)
{
    const QSize whole(static_cast<int>(image.width), static_cast<int>(image.height));
    const QSize size = whole.scaled(view, Qt::KeepAspectRatio).expandedTo({1, 1});
    return {QPoint((view.width() - size.width()) / 2, (view.height() - size.height()) / 2), size};
}

/// GL gives unsigned texels of up to 16 bits as fractions, and all others as they are.
float unitOf(Type type)
{
    return type == Type::u8 ? 255.0f : type == Type::u16 ? 65535.0f : 1.0f;
}

} // namespace

PicturePainter::PicturePainter()
{
    const QOpenGLContext* context = QOpenGLContext::currentContext();
    if (context->isOpenGLES() || context->format().version() < qMakePair(3, 3))
        throw Error(Result::not_supported,
                    "showing an image needs desktop OpenGL 3.3, which this display lacks");
    initializeOpenGLFunctions();
    vertices_.create();
}

QOpenGLShaderProgram& PicturePainter::programFor(Type type)
{
    const QByteArray sampler = type == Type::u32                        ? "usampler2D"
                               : type == Type::i16 || type == Type::i32 ? "isampler2D"
                                                                        : "sampler2D";
    QOpenGLShaderProgram& program = programs_[sampler];
    if (program.isLinked())
        return program;
    const auto add = [&](QOpenGLShader::ShaderType stage, std::string_view source) {
        return program.addShaderFromSourceCode(stage, "#version 330 core\n#define SAMPLER " + sampler + "\n" +
                                                          QByteArrayView(source).toByteArray());
    };
    program.removeAllShaders();
    if (!add(QOpenGLShader::Vertex, embedded::picture_vert) ||
        !add(QOpenGLShader::Fragment, embedded::picture_frag) || !program.link())
        throw Error(Result::failed, "OpenGL refused the viewer's shader: " + program.log().toStdString());
    return program;
}

void PicturePainter::draw(const InteropTexture& texture, const Levels& levels)
{
    const QVector2D range(static_cast<float>(levels.low), static_cast<float>(levels.high));
    if (!std::isfinite(range.x()) || !std::isfinite(range.y()) || range.x() == range.y())
        throw Error(Result::invalid_argument,
                    QString("the levels are %1 and %2, but must be finite and differ")
                        .arg(levels.low)
                        .arg(levels.high)
                        .toStdString());

    // The viewport is in device pixels, rounded as Qt rounds them at fractional scale factors.
    GLint view[4] = {};
    glGetIntegerv(GL_VIEWPORT, view);
    const QRect place = fitted(texture.extent(), {view[2], view[3]});
    const int top = view[3] - place.y();
    const FormatTraits pixel = traits(texture.format());

    QOpenGLShaderProgram& program = programFor(pixel.type);
    program.bind();
    program.setUniformValue("corner", QPoint(place.x(), top));
    program.setUniformValue("size", place.size());
    program.setUniformValue("unit", unitOf(pixel.type));
    program.setUniformValue("levels", range);
    program.setUniformValue("channels", static_cast<GLint>(pixel.channels));
    const QOpenGLVertexArrayObject::Binder bound(&vertices_);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture.gl_name());
    glViewport(place.x(), top - place.height(), place.width(), place.height());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glViewport(view[0], view[1], view[2], view[3]);
    glBindTexture(GL_TEXTURE_2D, 0);
    program.release();
}

} // namespace kernlight
