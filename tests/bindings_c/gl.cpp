#include "api.hpp"

#include "support/gl_context.hpp"

#include <thread>

namespace kernlight::test::flat {

BOOST_FIXTURE_TEST_SUITE(gl, OpenDevice)

BOOST_AUTO_TEST_CASE(a_kernel_reads_the_callers_texture_and_writes_a_new_one)
{
    const GlContext context;
    const std::vector<float> values{1, 2, 3, 4, 5, 6};
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 3, 2, 0, GL_RED, GL_FLOAT, values.data());
    const knl_handle in = from(knl_gl_wrap_texture, device, name, KNL_READ_ONLY);
    const knl_handle out = from(knl_gl_create, device, KNL_GL_TEXTURE_2D, KNL_FORMAT_R32F, 3, 2, 1);
    const knl_handle call = scaling(in, out, 10);
    ok(knl_call_launch(call, 0));

    int kind = 0;
    int shared = 0;
    GLuint made = 0;
    GLuint format = 0;
    ok(knl_gl_info(out, &kind, &made, &format, &shared, nullptr));
    BOOST_TEST((kind == KNL_GL_TEXTURE_2D && format == GL_R32F));
    BOOST_TEST(text_from(knl_gl_staging_reason, out).empty() == (shared == 1));
    std::vector<float> result(6);
    glBindTexture(GL_TEXTURE_2D, made);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, result.data());
    BOOST_TEST(result == (std::vector<float>{10, 20, 30, 40, 50, 60}));

    knl_status elsewhere = KNL_OK;
    std::thread([&] { elsewhere = knl_call_launch(call, 0); }).join();
    BOOST_TEST(is_failure(elsewhere, KNL_ERROR_KIND_NO_GL_CONTEXT));

    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 2, 1, 0, GL_RED, GL_FLOAT, values.data());
    BOOST_TEST(is_failure(knl_call_launch(call, 0), KNL_ERROR_KIND_BAD_GL_OBJECT));
    ok(knl_gl_refresh(in));
    BOOST_TEST(pixels(in) == (Doubles{1, 2}));
    ok(knl_close(device));
}

BOOST_AUTO_TEST_CASE(a_gl_buffer_serves_as_an_image)
{
    const GlContext context;
    const knl_handle made = from(knl_gl_create, device, KNL_GL_BUFFER, KNL_FORMAT_R32F, 4, 1, 1);
    ok(knl_image_copy(made, 0, row({1, 2, 3, 4})));
    GLuint name = 0;
    ok(knl_gl_info(made, nullptr, &name, nullptr, nullptr, nullptr));
    BOOST_TEST(pixels(from(knl_gl_wrap_buffer, device, name, KNL_FORMAT_R32F, 1, 3, 1, KNL_READ_ONLY)) ==
               (Doubles{1, 2, 3}));
    BOOST_TEST(is_refusal(knl_gl_refresh(row({1})), {"not a GL object"}));
    ok(knl_close(device));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test::flat
