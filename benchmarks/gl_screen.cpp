#include "gl_screen.hpp"

#include "embedded/screen_frag.hpp"
#include "embedded/screen_vert.hpp"

#include <stdexcept>

namespace kernlight::benchmark {

namespace {

void attach_shader(GLuint program, GLenum stage, std::string_view source)
{
    const GLuint shader = glCreateShader(stage);
    const char* const text = source.data();
    const auto length = static_cast<GLint>(source.size());
    glShaderSource(shader, 1, &text, &length);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

} // namespace

GLuint new_texture(GLsizei width, GLsizei height)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

GlScreen::GlScreen(GLsizei width, GLsizei height) : width_(width), height_(height)
{
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, new_texture(width, height),
                           0);
    glViewport(0, 0, width, height);

    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, embedded::screen_vert);
    attach_shader(program, GL_FRAGMENT_SHADER, embedded::screen_frag);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint no_vertices = 0;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
}

void GlScreen::show(GLuint texture) const
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glBindTexture(GL_TEXTURE_2D, texture);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
}

std::vector<std::uint8_t> GlScreen::pixels() const
{
    std::vector<std::uint8_t> values(std::size_t{4} * width_ * height_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, values.data());
    if (const GLenum error = glGetError())
        throw std::runtime_error("GL error " + std::to_string(error));
    return values;
}

} // namespace kernlight::benchmark
