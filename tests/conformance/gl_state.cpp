// The host's GL state: left as it was, and with no effect on the result.
#include "gl.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(gl_state)

namespace {

constexpr std::pair<GLenum, GLint> odd_pixel_store[] = {
    {GL_PACK_ALIGNMENT, 8},       {GL_PACK_ROW_LENGTH, 99},   {GL_PACK_IMAGE_HEIGHT, 50},
    {GL_PACK_SKIP_PIXELS, 3},     {GL_PACK_SKIP_ROWS, 2},     {GL_PACK_SKIP_IMAGES, 1},
    {GL_PACK_SWAP_BYTES, 1},      {GL_UNPACK_ALIGNMENT, 8},   {GL_UNPACK_ROW_LENGTH, 77},
    {GL_UNPACK_IMAGE_HEIGHT, 40}, {GL_UNPACK_SKIP_PIXELS, 5}, {GL_UNPACK_SKIP_ROWS, 4},
    {GL_UNPACK_SKIP_IMAGES, 2},   {GL_UNPACK_SWAP_BYTES, 1}};

/// Only a compatibility context has these.
constexpr std::pair<GLenum, GLfloat> odd_pixel_transfer[] = {
    {GL_RED_SCALE, 0.5F}, {GL_GREEN_BIAS, 0.25F}, {GL_MAP_COLOR, 1}};

constexpr std::pair<GLenum, GLenum> buffer_bindings[] = {
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING}};

/// Makes every setting odd, and gives their names.
std::vector<GLenum> disturb_state(bool compatibility)
{
    std::vector<GLenum> names{GL_ACTIVE_TEXTURE,           GL_TEXTURE_BINDING_2D,       GL_TEXTURE_BINDING_3D,
                              GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_SCISSOR_TEST};
    for (const auto& [target, binding] : buffer_bindings) {
        names.push_back(binding);
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBuffer(target, buffer);
    }
    glActiveTexture(GL_TEXTURE3);
    bind_new_texture(GL_TEXTURE_2D);
    bind_new_texture(GL_TEXTURE_3D);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glEnable(GL_SCISSOR_TEST);
    for (const auto& [name, value] : odd_pixel_store) {
        names.push_back(name);
        glPixelStorei(name, value);
    }
    if (compatibility) {
        for (const auto& [name, value] : odd_pixel_transfer) {
            names.push_back(name);
            glPixelTransferf(name, value);
        }
    }
    return names;
}

Values state_of(const std::vector<GLenum>& names)
{
    Values values(names.size());
    for (std::size_t index = 0; index < names.size(); ++index)
        glGetDoublev(names[index], &values[index]);
    return values;
}

void check_calls_in_odd_state(const GlSetting& gl, GlContext::Profile profile, GlKind kind)
{
    const Extent extent = extent_for(kind);
    const Values values = pattern(Format::rgba16, extent);
    const GLuint name = wrapped(gl.device, kind, Format::rgba16).gl_name();
    glFinish();

    const GlContext odd(profile, &gl.context);
    const std::vector<GLenum> names = disturb_state(profile == GlContext::Profile::compatibility);
    const Values before = state_of(names);
    InteropTexture hosts, created;
    const std::function<void()> calls[] = {
        [&] {
            hosts = kind == GlKind::buffer ? gl.device.wrap_gl_buffer(name, Format::rgba16, extent)
                                           : gl.device.wrap_gl_texture(name);
        },
        [&] { created = gl.device.create_gl_object(kind, Format::rgba16, extent); },
        [&] { BOOST_TEST(holds(created, Values(values.size(), 0))); },
        [&] { BOOST_TEST(holds(hosts, values)); },
        [&] { basic("copy4", gl.device)(hosts, created, 1); },
        [&] { hosts.fill(3); },
        [&] { hosts.refresh(); },
        [&] { hosts.copy_from(created); },
        [&] { created = {}; },
        [&] { BOOST_TEST(fails([&] { gl.device.wrap_gl_texture(4321); }, Result::bad_gl_object)); },
    };
    for (const auto& call : calls) {
        BOOST_TEST_INFO_SCOPE("kind " << static_cast<int>(kind) << ", call " << &call - calls);
        call();
        BOOST_TEST(same(state_of(names), before));
        BOOST_TEST(glGetError() == GLenum{GL_NO_ERROR});
    }
    glFinish();
    gl.context.make_current();
    BOOST_TEST(same(seen_by_gl(hosts), plus(values, 1)));
}

} // namespace

BOOST_AUTO_TEST_CASE(odd_bindings_and_pixel_settings_survive_every_call_and_change_no_result)
{
    for (const auto profile : {GlContext::Profile::core, GlContext::Profile::compatibility}) {
        const auto test = [&](const GlSetting& gl) {
            for (const GlKind kind : gl_kinds)
                check_calls_in_odd_state(gl, profile, kind);
        };
        in_each_gl_mode(test, profile);
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
