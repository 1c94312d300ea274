// GL textures and buffers as images.
#include "gl.hpp"

#include "embedded/parameters_knl.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(gl_pixels)

BOOST_AUTO_TEST_CASE(a_kernel_reads_the_hosts_object_and_gl_sees_what_it_writes_in_every_format)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            for (const GlFormat& entry : texture_formats) {
                BOOST_TEST_INFO_SCOPE(entry.format << ", kind " << static_cast<int>(kind));
                const InteropTexture source = wrapped(gl.device, kind, entry.format, 0, Access::read_only);
                const InteropTexture target =
                    gl.device.create_gl_object(kind, entry.format, extent_for(kind));
                BOOST_TEST(source.format() == entry.format);
                BOOST_TEST(source.extent() == extent_for(kind));
                BOOST_TEST(source.shared() == gl.shares);
                BOOST_TEST(target.shared() == gl.shares);
                const Values values = pattern(entry.format, extent_for(kind));
                BOOST_TEST(same(seen_by_gl(target), Values(values.size(), 0)));
                basic("copy4", gl.device)(source, target, 1);
                BOOST_TEST(same(seen_by_gl(target), plus(values, 1)));
                BOOST_TEST(same(seen_by_gl(source), values));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(transfers_copies_and_fills_work_in_every_format)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            for (const FormatTraits& entry : all_formats) {
                const Format format = entry.format;
                if (kind != GlKind::buffer &&
                    std::ranges::count(texture_formats, format, &GlFormat::format) == 0)
                    continue;
                BOOST_TEST_INFO_SCOPE(format << ", kind " << static_cast<int>(kind));
                const Extent extent = extent_for(kind);
                const InteropTexture object = wrapped(gl.device, kind, format);
                BOOST_TEST(holds(object, pattern(format, extent)));
                object.upload(encode(format, pattern(format, extent, 1)));
                BOOST_TEST(same(seen_by_gl(object), pattern(format, extent, 1)));

                const Image plain = gl.device.create_image(format, extent);
                plain.copy_from(object);
                object.fill(9);
                BOOST_TEST(same(seen_by_gl(object), Values(pixel_count(extent) * entry.channels, 9)));
                object.copy_from(plain);
                BOOST_TEST(same(seen_by_gl(object), pattern(format, extent, 1)));
                object.copy_from(wrapped(gl.device, kind, format, 2));
                BOOST_TEST(same(seen_by_gl(object), pattern(format, extent, 2)));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(writing_part_of_an_object_keeps_the_rest)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            BOOST_TEST_INFO_SCOPE("kind " << static_cast<int>(kind));
            const Extent extent = extent_for(kind);
            const InteropTexture object = wrapped(gl.device, kind, Format::r32f);
            const Region added{{3, 1, extent.depth - 1}, {61, 2}}, filled{{1, 4}, {2, 2}},
                uploaded{{64, 5}, {1, 2}};
            basic("add", gl.device)(object.view(added), 1000);
            basic("put", gl.device).over({1})(object, 0, 0, 0);
            object.view(filled).fill(-5);
            object.view(uploaded).upload(Values{1, 2});

            Values expected = pattern(Format::r32f, extent);
            expected = pasted(expected, extent, added, plus(cut(expected, extent, added), 1000));
            expected = pasted(pasted(expected, extent, filled, Values(4, -5)), extent, uploaded, {1, 2});
            expected[0] = 7;
            BOOST_TEST(same(seen_by_gl(object), expected));
            BOOST_TEST(holds(object.view(added), cut(expected, extent, added)));
        }
    });
}

BOOST_AUTO_TEST_CASE(each_frame_sees_what_gl_drew_before_and_gl_sees_it_with_no_wait)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const Queue queue = gl.device.create_queue();
        const InteropTexture texture = gl.device.create_gl_texture(Format::r32f, {1025, 63});
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.gl_name(), 0);
        for (const float frame : {10.0F, 20.0F, 30.0F}) {
            glClearBufferfv(GL_COLOR, 0, std::array{frame, 0.0F, 0.0F, 0.0F}.data());
            keep_busy(queue);
            basic("add", gl.device).on(queue)(texture, 1);
            BOOST_TEST(same(seen_by_gl(texture), Values(pixel_count(texture.extent()), frame + 1)));
        }
        queue.wait();
    });
}

BOOST_AUTO_TEST_CASE(one_texture_as_input_and_output_behaves_as_if_copied_first)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const InteropTexture texture = wrapped(gl.device, GlKind::texture_2d, Format::r32f);
        basic("mirror", gl.device)(texture, texture);
        Values expected = pattern(Format::r32f, texture.extent());
        std::ranges::reverse(expected);
        BOOST_TEST(same(seen_by_gl(texture), expected));
    });
}

BOOST_AUTO_TEST_CASE(a_store_outside_a_texture_is_stopped_and_reported)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const InteropTexture texture = wrapped(gl.device, GlKind::texture_2d, Format::r32f);
        // Staging waits for the queue, so there the launch itself may give the report.
        const auto launch_and_wait = [&] {
            basic("put", gl.device).over({1})(texture, 65, 3, 0);
            gl.device.wait();
        };
        BOOST_TEST(fails(launch_and_wait, Result::kernel_error, {"put", "'canvas'", "65, 3"}));
        BOOST_TEST(same(seen_by_gl(texture), pattern(Format::r32f, texture.extent())));
        BOOST_TEST(works(gl.device));
    });
}

BOOST_AUTO_TEST_CASE(a_buffer_binds_to_a_pointer_and_its_bytes_past_the_pixels_stay)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const GLuint name = host_buffer(encode(Format::r32u, {9, 9, 9}));
        const Image table =
            gl.device.wrap_gl_buffer(host_buffer(encode(Format::r32f, {5, 6})), Format::r32f, {2});
        kernel_in(embedded::parameters_knl, "look_up",
                  gl.device)(image_of(Format::r8, {2}, {1, 0}, gl.device), table,
                             gl.device.wrap_gl_buffer(name, Format::r32u, {2}));
        BOOST_TEST(same(seen_by_gl(gl.device.wrap_gl_buffer(name, Format::r32u, {3})), {12, 10, 9}));
    });
}

BOOST_AUTO_TEST_CASE(an_rgb_frame_of_odd_width_shows_exactly)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const Values rgb = pattern(Format::r8, {std::int64_t{63} * 3, 5});
        const InteropTexture texture = gl.device.create_gl_texture(Format::rgba8, {63, 5});
        texture.upload(encode(Format::r8, rgb), {{.channels = Channels::rgb}});
        BOOST_TEST(same(seen_by_gl(texture), pasted(Values(1260, 255), {4, 315}, {{}, {3, 315}}, rgb)));
    });
}

BOOST_AUTO_TEST_CASE(an_rgb_texture_appears_as_rgba_and_says_that_it_is_staged)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GLint internal : {GL_RGB8, GL_RGB}) {
            const InteropTexture texture = gl.device.wrap_gl_texture(
                host_texture({Format::r8, internal, GL_RGB, GL_UNSIGNED_BYTE}, {1, 2}, {1, 2, 3, 4, 5, 6}));
            BOOST_TEST(texture.format() == Format::rgba8);
            BOOST_TEST(!texture.shared());
            BOOST_TEST(texture.staging_reason().find(gl.shares ? "RGB" : " ") != std::string::npos);
            BOOST_TEST(holds(texture, {1, 2, 3, 255, 4, 5, 6, 255}));
            basic("copy4", gl.device)(texture, texture, 10);
            BOOST_TEST(same(seen_by_gl(texture), {11, 12, 13, 255, 14, 15, 16, 255}));
        }
    });
}

BOOST_AUTO_TEST_CASE(an_unsized_rgba_texture_works_in_a_compatibility_context)
{
    const auto test = [](const GlSetting& gl) {
        const Values values = pattern(Format::rgba8, {63, 5});
        const InteropTexture texture = gl.device.wrap_gl_texture(
            host_texture({Format::rgba8, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE}, {63, 5}, values));
        BOOST_TEST(texture.format() == Format::rgba8);
        BOOST_TEST(texture.shared() == gl.shares);
        basic("copy4", gl.device)(texture, texture, 1);
        BOOST_TEST(same(seen_by_gl(texture), plus(values, 1)));
    };
    in_each_gl_mode(test, GlContext::Profile::compatibility);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
