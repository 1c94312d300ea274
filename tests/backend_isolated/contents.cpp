// What survives a lost device, and how the rest says that it did not.
#include "rig.hpp"

#include "support/gl_context.hpp"

#include "embedded/partial_stores_knl.hpp"

#include <kernlight/imaging.hpp>
#include <kernlight/recorder.hpp>

#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace kernlight::test {

namespace {

boost::test_tools::assertion_result is_lost(const std::function<void()>& action,
                                            std::initializer_list<std::string_view> words = {})
{
    return fails(action, Result::contents_lost, words);
}

/// Work that is queued from now on never runs.
void freeze_worker(const Device& isolated)
{
    isolated.wait();
    const auto worker = static_cast<pid_t>(isolated.worker_process());
    BOOST_TEST_REQUIRE(kill(worker, SIGSTOP) == 0);
    siginfo_t stopped{};
    waitid(P_PID, worker, &stopped, WSTOPPED);
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(contents, Rig)

BOOST_AUTO_TEST_CASE(nothing_reads_a_lost_image_and_every_kind_of_write_brings_it_back)
{
    const Image lost = row({1, 2});
    const std::array others{row({0, 0}), row({0, 0}), row({0, 0}), row({0, 0}), row({0, 0})};
    const HostBuffer buffer = isolated.create_host_buffer(8);
    buffer.data<float>()[1] = 7;
    lose_and_recover();

    const Image fresh = row({3, 4});
    BOOST_TEST(lost.info().lost == 1U);
    BOOST_TEST(fresh.info().lost == 0U);
    BOOST_TEST(is_lost([&] { lost.download<float>(); }, {"download", "write them again"}));
    BOOST_TEST(is_lost([&] { lost.download_async(buffer); }));
    BOOST_TEST(is_lost([&] { fresh.copy_from(lost); }));
    BOOST_TEST(is_lost([&] { scale(lost, fresh, 2); }, {"scale", "'in'"}));
    BOOST_TEST(is_lost([&] { program.kernel("accumulate")(fresh, lost); }, {"'total'"}));
    // A launch that is refused has written nothing.
    BOOST_TEST(fails([&] { scale(row({1, 2, 3}), lost, 2); }, Result::invalid_argument));
    BOOST_TEST(lost.info().lost == 1U);

    others[0].upload(Floats{5, 6});
    others[1].upload_async(buffer);
    others[2].fill(8);
    others[3].copy_from(fresh);
    scale(fresh, others[4], 2);
    const Floats expected[] = {{5, 6}, {0, 7}, {8, 8}, {3, 4}, {6, 8}};
    for (std::size_t index = 0; index < others.size(); ++index)
        BOOST_TEST(others[index].download<float>() == expected[index]);
}

BOOST_AUTO_TEST_CASE(a_kernel_that_may_skip_a_pixel_does_not_bring_an_image_back_also_in_a_chain)
{
    const TemporaryFolder folder;
    const Program stores = isolated.load_program(folder.write("stores.knl", embedded::partial_stores_knl));
    const auto chain_of = [&](const std::string& name) {
        return operations().create_chain(isolated,
                                         R"({"version": 1,
            "parameters": [{"name": "out", "kind": "output"}],
            "steps": [{"file": "stores.knl", "kernel": ")" +
                                             name + R"(", "arguments": {"out": "out"}}]})",
                                         folder.path("chain.json"));
    };
    const Image out = row({5, 5});
    lose_and_recover();
    for (const std::string& name : stores.kernel_names())
        if (name != "everywhere")
            BOOST_TEST(is_lost([&] { stores.kernel(name)(out); }, {"'out'", "fill it first"}), name);
    BOOST_TEST(is_lost([&] { chain_of("in_if")(out); }, {"'out'", "fill it first"}));
    BOOST_TEST(out.info().lost == 1U);
    chain_of("everywhere")(out);
    BOOST_TEST(out.download<float>() == (Floats{1, 1}));
}

BOOST_AUTO_TEST_CASE(a_chain_does_not_blame_a_loss_on_the_step_that_finds_it)
{
    const Kernel chain = operations().create_chain(isolated, R"({"version": 1,
        "parameters": [{"name": "src", "kind": "input"}, {"name": "dst", "kind": "output"}],
        "steps": [{"operation": "gaussian", "arguments": {"src": "src", "dst": "dst", "sigma": 1}}]})");
    const Image src = row({1, 2});
    const Image dst = row({0, 0});
    kill_worker();
    BOOST_CHECK_EXCEPTION(chain(src, dst), Error, [](const Error& error) {
        return error.code() == Result::device_lost && !std::strstr(error.what(), "step");
    });
}

BOOST_AUTO_TEST_CASE(a_recorder_drops_the_frame_that_was_under_way_and_goes_on)
{
    const TemporaryFolder folder;
    Recorder recorder(folder.path("a.npy"), Format::r32f, {2}, {.device = isolated, .buffers = 4});
    const Image frame = row({1, 2});
    freeze_worker(isolated);
    recorder.add(frame);
    lose_and_recover();
    frame.fill(3);
    recorder.add(frame);
    recorder.finish();
    BOOST_TEST((recorder.counts().written == 1 && recorder.counts().dropped == 1));
    Floats saved(2);
    std::ifstream(folder.path("a.npy"))
        .seekg(-8, std::ios::end)
        .read(reinterpret_cast<char*>(saved.data()), 8);
    BOOST_TEST(saved == (Floats{3, 3}));
}

BOOST_AUTO_TEST_CASE(an_image_comes_back_box_by_box)
{
    const Image volume = isolated.create_image(Format::r32f, {3, 3, 3});
    lose_and_recover();
    const auto pixel = [&](std::int64_t index) {
        return volume.view({{index % 3, index / 3 % 3, index / 9}, {1, 1, 1}});
    };
    // From the middle on, and in an order that splits what is lost every way.
    std::array<bool, 27> written{};
    for (std::int64_t step = 0, index = 13; step < 27; ++step, index = (index + 10) % 27) {
        BOOST_TEST(is_lost([&] { volume.download<float>(); }));
        pixel(index).fill(4);
        written[index] = true;
        for (std::int64_t other = 0; other < 27; ++other)
            BOOST_TEST((pixel(other).info().lost == 0) == written[other]);
    }
    BOOST_TEST(volume.download<float>() == Floats(27, 4));
}

BOOST_AUTO_TEST_CASE(work_that_never_ran_is_reported_by_its_event_and_its_host_buffer)
{
    const Image image = row({1, 2});
    const Image out = row({0, 0});
    const HostBuffer buffer = isolated.create_host_buffer(16);
    const Event before = isolated.create_event();
    const Event behind = isolated.create_event();
    BOOST_TEST(works());
    isolated.default_queue().signal(before);
    freeze_worker(isolated);
    // None of these needs an answer from the worker.
    scale(image, out, 2);
    out.download_async(buffer, {}, {.offset = 8});
    isolated.default_queue().signal(behind);
    kill_worker();
    BOOST_TEST(fails([&] { isolated.wait(); }, Result::device_lost, {"scale: "}));
    isolated.recover();

    BOOST_CHECK_NO_THROW(before.wait());
    BOOST_TEST(is_lost([&] { behind.wait(); }));
    BOOST_TEST(is_lost([&] { isolated.default_queue().wait_for(behind); }));
    isolated.default_queue().signal(behind);
    BOOST_CHECK_NO_THROW(behind.wait());
    BOOST_TEST(is_lost([&] { behind.milliseconds_since(before); }));

    BOOST_TEST(buffer.info().lost == 1U);
    BOOST_TEST(is_lost([&] { image.upload_async(buffer, {}, {.offset = 4}); }, {"host buffer"}));
    image.upload_async(buffer);
    buffer.mark_written(8, 4);
    BOOST_TEST(buffer.info().lost == 1U);
    image.view({{}, {1}}).download_async(buffer, {}, {.offset = 12});
    BOOST_TEST(buffer.info().lost == 0U);
    BOOST_TEST(fails([&] { buffer.mark_written(9, 8); }, Result::invalid_argument, {"16 bytes"}));
}

BOOST_AUTO_TEST_CASE(a_sequence_with_an_operation_and_a_table_runs_again_once_its_inputs_are_back)
{
    const Image dark = row({1, 1});
    const Image raw = row({0, 0});
    const HostBuffer frame = isolated.create_host_buffer(8);
    const Table table = isolated.create_table();
    const Sequence sequence = isolated.create_sequence();
    sequence.add_upload(raw, frame);
    sequence.add_launch(program.kernel("accumulate"), dark, raw);
    sequence.add_launch(operation(isolated, "statistics"), raw, table);
    const auto mean_of = [&](float value) {
        std::fill_n(frame.data<float>(), 2, value);
        sequence.replay();
        return table.read().at(0, "mean");
    };
    BOOST_TEST(mean_of(3) == 4);
    lose_and_recover();
    BOOST_TEST(is_lost([&] { table.read(); }));
    BOOST_TEST(is_lost([&] { mean_of(3); }, {"accumulate", "'in'"}));
    dark.fill(10);
    for (const float value : {5.0F, 6.0F})
        BOOST_TEST(mean_of(value) == value + 10);
}

BOOST_AUTO_TEST_CASE(a_native_program_comes_back_unless_an_include_changed)
{
    const bool is_cuda = std::string_view(isolated.info().selector).starts_with("cuda");
    const TemporaryFolder folder;
    folder.write("type.h", "typedef float Gain;\n");
    const std::string path =
        is_cuda ? folder.write("set.cu", "#include \"type.h\"\n__constant__ float one;\n"
                                         "__global__ void set(float* out, Gain gain) { *out = gain * one; }")
                : folder.write("set.cl", "#include \"type.h\"\n"
                                         "kernel void set(global float* out, Gain gain) { *out = gain; }");
    const Program native = isolated.load_program(path);
    if (is_cuda)
        native.write_constant("one", 1.0F);
    const Kernel set = native.kernel();
    const Image out = row({0});
    lose_and_recover();
    // Nothing says that it does not read the pointer.
    BOOST_TEST(is_lost([&] { set(out, 2); }, {"'out'"}));
    out.fill(0);
    set(out, 2);
    BOOST_TEST(out.download<float>() == Floats{2});

    folder.write("type.h", "typedef float Gain; // The same kernels.\n");
    lose_and_recover();
    BOOST_TEST(is_lost([&] { set(row({0}), 2); }, {"changed", "load it again"}));
    BOOST_TEST(works());
}

BOOST_AUTO_TEST_CASE(a_texture_keeps_its_pixels_and_takes_new_ones)
{
    const GlContext context;
    const InteropTexture texture = isolated.create_gl_texture(Format::r32f, {2});
    scale(row({1, 2}), texture, 2);
    lose_and_recover();
    BOOST_TEST(texture.download<float>() == (Floats{2, 4}));
    scale(row({1, 2}), texture, 3);
    BOOST_TEST(texture.download<float>() == (Floats{3, 6}));
}

BOOST_AUTO_TEST_CASE(a_kernel_that_may_skip_a_pixel_of_a_texture_leaves_what_gl_put_there)
{
    const GlContext context;
    const InteropTexture texture = isolated.create_gl_texture(Format::r32f, {2});
    const Program stores = isolated.create_program(embedded::partial_stores_knl, "partial_stores.knl");
    for (float old = 2; const std::string& name : stores.kernel_names()) {
        const Floats pixels(2, ++old);
        glBindTexture(GL_TEXTURE_2D, texture.gl_name());
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 1, GL_RED, GL_FLOAT, pixels.data());
        stores.kernel(name)(texture);
        BOOST_TEST((texture.download<float>() == Floats{1, name == "everywhere" ? 1 : old}), name);
    }
}

BOOST_AUTO_TEST_CASE(the_callers_own_memory_is_copied_in_the_order_of_the_queues)
{
    Floats own{-1, -1, -1, -1, -1};
    const HostBuffer registered = isolated.register_host_buffer(own.data(), 20);
    BOOST_TEST(registered.info().copied == 1U);
    BOOST_TEST(isolated.create_host_buffer(4).info().copied == 0U);

    const Image column = isolated.create_image(Format::r32f, {1, 2});
    const Image all = isolated.create_image(Format::r32f, {5});
    const Sequence sequence = isolated.create_sequence();
    sequence.add_download(column, registered, {.offset = 4, .row_pitch = 8});
    sequence.add_upload(all, registered);
    for (const float value : {3.0F, 4.0F}) {
        own[2] = -value;
        column.fill(value);
        sequence.replay();
        BOOST_TEST(all.download<float>() == (Floats{-1, value, -value, value, -1}));
    }

    const Queue other = isolated.create_queue();
    const Event downloaded = isolated.create_event();
    all.fill(9);
    all.download_async(registered);
    isolated.default_queue().signal(downloaded);
    other.wait_for(downloaded);
    other.wait();
    BOOST_TEST(own == Floats(5, 9));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
