// Draws a texture in colour. It lives and dies with one GL context, which must be current.
#pragma once

#include "slice_texture.hpp"

#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include <map>

namespace kernlight::widgets {

class PicturePainter : private QOpenGLFunctions {
public:
    /// Throws Result::not_supported for a context before OpenGL 3.3.
    PicturePainter();
    ~PicturePainter();

    qint64 textureLimit() const { return textureLimit_; }
    /// Draws what lies in the screen's columns from `left` up to `right`. Throws Error.
    void draw(const SliceTexture& texture, const Placement& placement, const DisplaySettings& settings,
              const QImage& colours, int left, int right);

private:
    QOpenGLShaderProgram& programFor(int channels, qint64 planes, int taps);

    QOpenGLVertexArrayObject vertices_;
    GLuint colours_ = 0;
    GLint textureLimit_ = 0;
    std::map<QString, QOpenGLShaderProgram> programs_; ///< By their macros.
};

} // namespace kernlight::widgets
