// What stands for a window in a headless GL context.
#pragma once

#include "support/gl_context.hpp"

#include <cstdint>
#include <vector>

namespace kernlight::benchmark {

/// An RGBA8 texture with nearest filtering. Like a screen's objects, it goes with the current context.
GLuint new_texture(GLsizei width, GLsizei height);

/// A framebuffer that textures of its size are drawn into, pixel for pixel.
class GlScreen {
public:
    GlScreen(GLsizei width, GLsizei height);

    /// Draws, and waits until GL has finished.
    void show(GLuint texture) const;
    /// RGBA, from row 0 on. Throws if GL has had an error.
    std::vector<std::uint8_t> pixels() const;

private:
    GLsizei width_;
    GLsizei height_;
    GLuint framebuffer_ = 0;
};

} // namespace kernlight::benchmark
