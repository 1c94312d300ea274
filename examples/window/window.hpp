// The window and OpenGL context that the examples draw in. Nothing here is particular to Kernlight: any
// toolkit's context will do.
#pragma once

#include <QCommandLineParser>
#include <QGuiApplication>
#include <QOpenGLContext>
#include <QOpenGLFunctions_3_3_Core>
#include <QWindow>

class Window {
public:
    /// Makes a context current for the object's life. Takes `--frames N`, `--save OUT.png` and, if the
    /// example has a use for one, a file.
    Window(int& argc, char** argv, const char* file_help = nullptr);

    /// Empty if none was given.
    QString file() const { return options_.positionalArguments().value(0); }
    QOpenGLFunctions_3_3_Core& gl() { return gl_; }
    /// A texture with one level and undefined contents, left bound: 2D, or 3D if it has a depth.
    GLuint create_texture(GLint format, QSize size, int depth = 0);

    /// Draws a 2D texture, or a layer of a 3D one, with row 0 at the top. False after the last frame.
    bool show(GLuint texture, QSize size, int layer = -1);

private:
    QGuiApplication application_;
    QCommandLineParser options_;
    QWindow window_;
    QOpenGLContext context_;
    QOpenGLFunctions_3_3_Core gl_;
    int frames_left_ = -1;
};
