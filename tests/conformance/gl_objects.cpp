// Making and wrapping GL objects, and noticing what the host does to them.
#include "gl.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(gl_objects)

namespace {

bool mentions(const std::string& text, const std::string& word)
{
    return text.find(word) != std::string::npos;
}

boost::test_tools::assertion_result bad_object(const GlSetting& gl, const std::function<void()>& action,
                                               std::initializer_list<std::string_view> words = {})
{
    return refused(action, Result::bad_gl_object, words, gl.device);
}

} // namespace

BOOST_AUTO_TEST_CASE(an_object_is_shared_or_its_reason_for_staging_names_both_devices)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            const InteropTexture object = gl.device.create_gl_object(kind, Format::rgba8, extent_for(kind));
            const std::string reason = object.staging_reason();
            BOOST_TEST_INFO_SCOPE(reason);
            BOOST_TEST((object.interop_info().kind == kind));
            BOOST_TEST(object.shared() == gl.shares);
            BOOST_TEST(reason.empty() == gl.shares);
            if (gl.shares)
                BOOST_TEST(gl.device.info().flags & DeviceInfo::gl_sharing);
            else if (gl.device.get() == device().get())
                BOOST_TEST(
                    (mentions(reason, gl_text(GL_RENDERER)) && mentions(reason, gl.device.info().name)));
        }
    });
}

BOOST_AUTO_TEST_CASE(the_selector_gl_opens_the_device_behind_the_context_or_else_the_best)
{
    const GlContext context;
    const Device opened = open_device("gl");
    BOOST_TEST(opened.create_gl_texture(Format::rgba8, {2, 2}).shared() == must_share(opened));
    if (!claims_gl_context(opened))
        BOOST_TEST(std::string(opened.info().selector) == std::string(open_device("best").info().selector));
}

BOOST_AUTO_TEST_CASE(a_new_texture_has_the_documented_format_nearest_filtering_and_clamped_edges)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlFormat& entry : texture_formats) {
            BOOST_TEST_INFO_SCOPE(entry.format);
            const InteropTexture texture = gl.device.create_gl_texture(entry.format, {3, 2});
            GLint value = 0;
            glBindTexture(GL_TEXTURE_2D, texture.gl_name());
            glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &value);
            BOOST_TEST(value == entry.internal);
            BOOST_TEST(texture.interop_info().gl_internal_format == static_cast<GLenum>(entry.internal));
            for (const auto& [name, expected] : {std::pair{GL_TEXTURE_MIN_FILTER, GL_NEAREST},
                                                 {GL_TEXTURE_MAG_FILTER, GL_NEAREST},
                                                 {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                                 {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE}}) {
                glGetTexParameteriv(GL_TEXTURE_2D, name, &value);
                BOOST_TEST(value == expected);
            }
            BOOST_TEST(query<IInteropTexture>(texture.get()).get() == query<IImage>(texture.get()).get());
        }
    });
}

BOOST_AUTO_TEST_CASE(an_object_that_gl_cannot_hold_is_refused)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const auto creating = [&](GlKind kind, Format format, const Extent& extent) {
            return [=] { gl.device.create_gl_object(kind, format, extent); };
        };
        BOOST_TEST(refused(creating(GlKind::texture_2d, Format::r64f, {2, 2}), Result::not_supported,
                           {"r64f"}, gl.device));
        BOOST_TEST(refused(creating(GlKind::texture_2d, Format::r8, {1 << 20}), Result::limit_exceeded,
                           {"1048576"}, gl.device));
        BOOST_TEST(refused(creating(GlKind::texture_3d, Format::r8, {1, 1, 70001}), Result::limit_exceeded,
                           {"70001"}, gl.device));
        BOOST_TEST(refused(creating(GlKind::buffer, Format::r32f, {1 << 20, 1 << 20}), Result::out_of_memory,
                           {}, gl.device));
        BOOST_TEST(refused(creating(GlKind::texture_2d, Format::r8, {0, 2}), Result::invalid_argument,
                           {"0x2"}, gl.device));
        BOOST_TEST(refused(creating(GlKind::texture_2d, Format::r8, {2, 2, 2}), Result::invalid_argument, {},
                           gl.device));
        BOOST_TEST(refused(creating(GlKind{9}, Format::r8, {2, 2}), Result::invalid_argument, {}, gl.device));
    });
}

BOOST_AUTO_TEST_CASE(an_unsupported_texture_is_refused_by_name)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const auto unsupported = [&](GLuint name, std::string_view word) {
            return bad_object(gl, [&] { gl.device.wrap_gl_texture(name); }, {word});
        };
        BOOST_TEST(
            unsupported(host_texture({Format::r32f, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
                                     {2, 2}, Values(4)),
                        "depth"));
        BOOST_TEST(unsupported(
            host_texture({Format::r8, GL_COMPRESSED_RED_RGTC1, GL_RED, GL_UNSIGNED_BYTE}, {4, 4}, Values(16)),
            "compressed"));

        const GLuint multisampled = bind_new_texture(GL_TEXTURE_2D_MULTISAMPLE);
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 4, 4, GL_TRUE);
        BOOST_TEST(unsupported(multisampled, "multisampled"));

        // First it has no storage, and then none of the mipmaps that the default filter needs.
        const GLuint incomplete = bind_new_texture(GL_TEXTURE_2D);
        BOOST_TEST(unsupported(incomplete, "incomplete"));
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        BOOST_TEST(unsupported(incomplete, "incomplete"));
        glGenerateMipmap(GL_TEXTURE_2D);
        BOOST_TEST(gl.device.wrap_gl_texture(incomplete).extent() == (Extent{4, 4}));

        const GLuint cube = bind_new_texture(GL_TEXTURE_CUBE_MAP);
        BOOST_TEST(unsupported(cube, std::to_string(cube)));
        BOOST_TEST(unsupported(4321, "4321"));
        BOOST_TEST(unsupported(0, "0"));
    });
}

BOOST_AUTO_TEST_CASE(a_buffer_that_is_missing_or_too_small_is_refused)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const GLuint name = host_buffer(Bytes(139));
        BOOST_TEST(bad_object(gl,
                              [&] {
                                  gl.device.wrap_gl_buffer(name, Format::r16, {10, 7});
                              },
                              {"139", "140"}));
        BOOST_TEST(bad_object(gl, [&] { gl.device.wrap_gl_buffer(4321, Format::r8, {1}); }, {"4321"}));
    });
}

BOOST_AUTO_TEST_CASE(a_read_only_object_is_not_written_and_a_sequence_takes_none)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            const InteropTexture fixed = wrapped(gl.device, kind, Format::r32f, 0, Access::read_only);
            const InteropTexture open = wrapped(gl.device, kind, Format::r32f);
            const Sequence sequence = gl.device.create_sequence();
            const Kernel add = basic("add", gl.device);
            BOOST_TEST(
                refused([&] { add(fixed); }, Result::invalid_argument, {"'state'", "read-only"}, gl.device));
            BOOST_TEST(refused([&] { sequence.add_launch(add, open); }, Result::invalid_argument, {"GL"},
                               gl.device));
            BOOST_TEST(refused([&] { sequence.add_fill(open.slice(0), {1}); }, Result::invalid_argument,
                               {"GL"}, gl.device));
        }
    });
}

BOOST_AUTO_TEST_CASE(a_resized_or_reformatted_texture_is_noticed_and_a_refresh_takes_it_on)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const ImageDesc& now :
             {ImageDesc{.format = Format::r32f, .extent{33, 9}}, {.format = Format::r16, .extent{65, 7}}}) {
            const InteropTexture texture = wrapped(gl.device, GlKind::texture_2d, Format::r32f);
            const Image view = texture.view({{}, {2, 2}});
            basic("add", gl.device)(texture);
            host_texture(gl_format(now.format), now.extent, counting(now.extent), texture.gl_name());
            BOOST_TEST(bad_object(gl, [&] { basic("add", gl.device)(texture); }));
            BOOST_TEST(bad_object(gl, [&] { values_of(view); }));

            texture.refresh();
            BOOST_TEST(texture.extent() == now.extent);
            BOOST_TEST(texture.format() == now.format);
            basic("copy4", gl.device)(texture, texture, 1);
            BOOST_TEST(same(seen_by_gl(texture), plus(counting(now.extent), 1)));
            BOOST_TEST(bad_object(gl, [&] { view.fill(0); }));
        }
    });
}

BOOST_AUTO_TEST_CASE(a_texture_with_fixed_storage_is_used_in_place_and_one_that_can_be_resized_is_not)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const Extent extent{33, 9};
        const GLuint name = bind_new_texture(GL_TEXTURE_2D);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32F, 33, 9);
        const InteropTexture fixed = gl.device.wrap_gl_texture(name);
        const InteropTexture resizable = wrapped(gl.device, GlKind::texture_2d, Format::r32f);
        BOOST_TEST((fixed.interop_info().in_place != 0) == (gl.shares && !gl.device.isolated()));
        BOOST_TEST(resizable.interop_info().in_place == 0U);

        // Many hosts give each frame to GL like this.
        host_texture(gl_format(Format::r32f), extent, counting(extent), resizable.gl_name());
        resizable.refresh();
        host_texture(gl_format(Format::r32f), extent, plus(counting(extent), 5), resizable.gl_name());
        basic("copy4", gl.device)(resizable, fixed, 1);
        BOOST_TEST(same(seen_by_gl(fixed), plus(counting(extent), 6)));
    });
}

BOOST_AUTO_TEST_CASE(a_deleted_object_or_a_resized_buffer_is_noticed)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            const InteropTexture object = wrapped(gl.device, kind, Format::r32f);
            const GLuint name = object.gl_name();
            (kind == GlKind::buffer ? glDeleteBuffers : glDeleteTextures)(1, &name);
            BOOST_TEST(bad_object(gl, [&] { basic("add", gl.device)(object); }, {"deleted"}));
            BOOST_TEST(bad_object(gl, [&] { object.refresh(); }));
        }
        const InteropTexture buffer = wrapped(gl.device, GlKind::buffer, Format::r32f);
        host_buffer(Bytes(16), buffer.gl_name());
        BOOST_TEST(bad_object(gl, [&] { buffer.fill(1); }));
    });
}

BOOST_AUTO_TEST_CASE(an_object_made_again_with_the_same_name_size_and_format_works_after_a_refresh)
{
    // Only a compatibility context lets the host choose a name.
    const auto test = [](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            const InteropTexture object = wrapped(gl.device, kind, Format::r32f);
            const Image view = object.view({{}, object.extent()});
            const GLuint name = object.gl_name();
            const Values values = counting(object.extent());
            basic("add", gl.device)(object);
            (kind == GlKind::buffer ? glDeleteBuffers : glDeleteTextures)(1, &name);
            if (kind == GlKind::buffer)
                host_buffer(encode(Format::r32f, values), name);
            else
                host_texture(gl_format(Format::r32f), object.extent(), values, name);
            object.refresh();
            basic("add", gl.device)(view, 10);
            BOOST_TEST(same(seen_by_gl(object), plus(values, 10)));
        }
    };
    in_each_gl_mode(test, GlContext::Profile::compatibility);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
