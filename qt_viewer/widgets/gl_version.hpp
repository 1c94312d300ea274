#pragma once

#include <kernlight/cpp/handle.hpp>

#include <QOpenGLContext>

namespace kernlight::widgets {

/// Throws unless the current context can show `what`, such as "an image".
inline void requireDesktopGl(const std::string& what)
{
    const QOpenGLContext* context = QOpenGLContext::currentContext();
    if (context->isOpenGLES() || context->format().version() < qMakePair(3, 3))
        throw Error(Result::not_supported,
                    "showing " + what + " needs desktop OpenGL 3.3, which this display lacks");
}

} // namespace kernlight::widgets
