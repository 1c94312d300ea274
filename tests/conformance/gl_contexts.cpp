// Which GL context is current, and releases from elsewhere.
#include "gl.hpp"

#include <thread>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(gl_contexts)

namespace {

bool exists(GlKind kind, GLuint name)
{
    return (kind == GlKind::buffer ? glIsBuffer : glIsTexture)(name);
}

} // namespace

BOOST_AUTO_TEST_CASE(with_no_current_context_each_call_says_so_and_works_again_with_it)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const InteropTexture texture = wrapped(gl.device, GlKind::texture_2d, Format::r32f);
        const Image plain = gl.device.create_image(Format::r32f, texture.extent());
        const std::function<void()> calls[] = {
            [&] {
                gl.device.create_gl_texture(Format::r8, {2, 2});
            },
            [&] { gl.device.wrap_gl_texture(texture.gl_name()); },
            [&] { gl.device.wrap_gl_buffer(1, Format::r8, {1}); },
            [&] { basic("add", gl.device)(texture); },
            [&] {
                texture.view({{}, {2, 2}}).fill(1);
            },
            [&] { plain.copy_from(texture); },
            [&] { values_of(texture); },
            [&] { texture.refresh(); },
            [] { open_device("gl"); },
        };
        GlContext::make_none_current();
        for (const auto& call : calls)
            BOOST_TEST(refused(call, Result::no_gl_context, {"context"}, gl.device));
        gl.context.make_current();
        BOOST_TEST(holds(texture, pattern(Format::r32f, texture.extent())));
    });
}

BOOST_AUTO_TEST_CASE(a_context_that_shares_serves_and_an_unrelated_one_is_refused)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            gl.context.make_current();
            const InteropTexture object = wrapped(gl.device, kind, Format::r32f);
            glFinish();
            {
                const GlContext sharing(GlContext::Profile::core, &gl.context);
                basic("add", gl.device)(object);
                BOOST_TEST(same(seen_by_gl(object), plus(pattern(Format::r32f, object.extent()), 1)));
            }
            // It has an object of the same name, size and format, which must not be taken for the other.
            const GlContext unrelated(GlContext::Profile::compatibility);
            const Values zeros(pixel_count(object.extent()));
            if (kind == GlKind::buffer)
                host_buffer(encode(Format::r32f, zeros), object.gl_name());
            else
                host_texture(gl_format(Format::r32f), object.extent(), zeros, object.gl_name());
            BOOST_TEST(refused([&] { object.fill(5); }, Result::no_gl_context, {"context"}, gl.device));
            BOOST_TEST(same(seen_by_gl(object), zeros));
            gl.context.make_current();
        }
    });
}

BOOST_AUTO_TEST_CASE(the_last_release_deletes_a_created_object_and_leaves_the_hosts_own)
{
    in_each_gl_mode([](const GlSetting& gl) {
        for (const GlKind kind : gl_kinds) {
            InteropTexture created = gl.device.create_gl_object(kind, Format::r32f, extent_for(kind));
            Image view = created.slice(0);
            const GLuint own = created.gl_name(), hosts = wrapped(gl.device, kind, Format::r32f).gl_name();
            created = {};
            BOOST_TEST(exists(kind, own));
            view = {};
            BOOST_TEST(!exists(kind, own));
            BOOST_TEST(exists(kind, hosts));
        }
    });
}

BOOST_AUTO_TEST_CASE(a_release_on_another_thread_is_cleaned_up_in_the_next_gl_call)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const InteropTexture kept = gl.device.create_gl_texture(Format::r32f, {2});
        for (const GlKind kind : gl_kinds) {
            InteropTexture object = gl.device.create_gl_object(kind, Format::r32f, extent_for(kind));
            const GLuint name = object.gl_name();
            basic("add", gl.device)(object);
            gl.device.wait();
            std::thread([&] { object = {}; }).join();
            basic("add", gl.device)(kept);
            BOOST_TEST(!exists(kind, name));
        }
        BOOST_TEST(same(seen_by_gl(kept), {3, 3}));
    });
}

BOOST_AUTO_TEST_CASE(a_release_after_the_context_died_harms_neither_the_device_nor_a_later_context)
{
    in_each_gl_mode([](const GlSetting& gl) {
        InteropTexture released_early, released_late;
        {
            const GlContext doomed;
            for (InteropTexture* texture : {&released_early, &released_late}) {
                *texture = gl.device.create_gl_texture(Format::r32f, {2});
                basic("add", gl.device)(*texture);
            }
        }
        const GLuint names[] = {released_early.gl_name(), released_late.gl_name()};
        released_early = {};

        // It may well have the dead one's address, and here has its texture names.
        const GlContext later(GlContext::Profile::compatibility);
        for (const GLuint name : names)
            host_texture(gl_format(Format::r32f), {2}, {5, 6}, name);
        BOOST_TEST(refused([&] { released_late.fill(0); }, Result::no_gl_context, {}, gl.device));
        released_late = {};
        for (const GLuint name : names) {
            const InteropTexture texture = gl.device.wrap_gl_texture(name);
            BOOST_TEST(texture.shared() == gl.shares);
            basic("add", gl.device)(texture);
            BOOST_TEST(same(seen_by_gl(texture), {6, 7}));
        }
    });
}

BOOST_AUTO_TEST_CASE(a_context_moves_to_another_thread_with_its_objects)
{
    in_each_gl_mode([](const GlSetting& gl) {
        const InteropTexture texture = gl.device.create_gl_texture(Format::r32f, {2});
        const Kernel add = basic("add", gl.device);
        const Argument argument = to_argument(texture);
        Result result = Result::failed;
        GlContext::make_none_current();
        std::thread([&] {
            gl.context.make_current();
            result = add.get()->launch(nullptr, nullptr, &argument, 1);
            GlContext::make_none_current();
        }).join();
        gl.context.make_current();
        BOOST_TEST(result == Result::ok);
        BOOST_TEST(same(seen_by_gl(texture), {1, 1}));
    });
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
