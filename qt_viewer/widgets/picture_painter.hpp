// Draws a texture with levels. It lives and dies with one GL context, which must be current.
#pragma once

#include <kernlight/qt/levels.hpp>

#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include <map>

namespace kernlight {

class PicturePainter : private QOpenGLFunctions {
public:
    /// Throws Result::not_supported for a context before OpenGL 3.3.
    PicturePainter();

    /// Draws the texture as large as it fits in the middle of the viewport. Throws Error.
    void draw(const InteropTexture& texture, const Levels& levels);

private:
    QOpenGLShaderProgram& programFor(Type type);

    QOpenGLVertexArrayObject vertices_;
    std::map<QByteArray, QOpenGLShaderProgram> programs_; ///< By the sampler's type.
};

} // namespace kernlight
