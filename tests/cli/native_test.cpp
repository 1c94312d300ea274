// `kernlight run` on CUDA C++, PTX and OpenCL C.
#include "native/suite.hpp"
#include "shell.hpp"

#include "embedded/native_cl.hpp"
#include "embedded/native_cu.hpp"
#include "embedded/scale_ptx.hpp"

using namespace kernlight;
using namespace kernlight::test;

namespace {

/// A working folder with kernels in the device's language, a header apart from them, and an image.
struct NativeFiles : Shell {
    NativeFiles()
    {
        write(file, is_cuda() ? embedded::native_cu : embedded::native_cl);
        write("my headers/bias.h", "#define BIAS (TENS * 10 + ONES)\n");
        write_image(path("a.npy"), host_image<float>(Format::r32f, {3}, {1, 2, 4}));
    }

    std::string run(const std::string& rest) const
    {
        return "run -DTENS=2 -D ONES -I \"my headers\" " + file + ":" + rest;
    }
    void expect_row(const char* name, const std::vector<float>& values) const
    {
        expect_image(read_image(path(name)), "3x1 r32f", values);
    }

    const std::string file = is_cuda() ? "k.cu" : "k.cl";
    const std::string affine = run("affine count=3 ends=20,50 ");
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(native_kernels, NativeFiles)

BOOST_AUTO_TEST_CASE(images_a_padded_struct_a_vector_and_macros_reach_the_kernel)
{
    succeed(affine + "src=in:a.npy dst=b.npy settings=u8:200,f32:0.5,i16:-1000");
    expect_row("b.npy", {21.5F, 222, 423});
    expect_row("a.npy", {1, 2, 4});
}

BOOST_AUTO_TEST_CASE(a_struct_needs_known_types_and_its_own_size)
{
    const std::string images = affine + "src=in:a.npy dst=b.npy ";
    expect_failure(images + "settings=1,2,3", 1, "'settings' needs numbers with their types");
    expect_failure(images + "settings=u8:1,float:2,i16:3", 1, "f32, f64");
    expect_failure(images + "settings=u8:256,f32:2,i16:3", 1, "255");
    expect_failure(images + "settings=u8:1,f32:2", 1, "12 bytes");
    expect_failure(images + "settings=u8:1,i32:2,i16:3", 1, "as in u8:0,f32:0,i16:0");
    expect_failure(images + "settings=i16:3,f32:2,u8:1", 1, "other fields");
    succeed(images + "settings=u8:200,0,0,0,f32:0.5,i16:-1000,0");
    expect_row("b.npy", {21.5F, 222, 423});
}

BOOST_AUTO_TEST_CASE(a_stack_is_refused_if_the_kernels_count_covers_only_its_first_slice)
{
    write_image(path("z.npy"), host_image<float>(Format::r32f, {3, 1, 2}, {1, 2, 3, 4, 5, 6}));
    const std::string negate = run("negate values=in:z.npy values=out:b.npy ");
    expect_failure(negate + "count=3", 1, "--each-slice");
    for (const char* words : {"count=3 --each-slice", "count=6"}) {
        succeed(negate + words);
        expect_image(read_image(path("b.npy")), "3x1x2 r32f", std::vector<float>{-1, -2, -3, -4, -5, -6});
    }
}

BOOST_AUTO_TEST_CASE(an_input_that_is_shorter_than_the_output_at_the_same_index_is_refused)
{
    expect_failure(affine + "src=in:a.npy dst=out,5x1:b.npy settings=u8:1,f32:2,i16:3", 1,
                   "'src' has 3 elements");
}

BOOST_AUTO_TEST_CASE(an_existing_file_behind_a_writable_pointer_is_replaced_only_on_request)
{
    expect_failure(run("negate values=a.npy count=3 --size 3x1"), 1, "in:a.npy");
    expect_failure(run("negate values=in:a.npy values=out:a.npy count=3"), 1, "is an input");
    expect_row("a.npy", {1, 2, 4});
    succeed(run("negate values=out:a.npy count=3 --size 3x1"));
    expect_row("a.npy", {0, 0, 0});
}

BOOST_AUTO_TEST_CASE(a_kernel_that_works_in_place_reads_one_file_and_writes_another)
{
    succeed(run("negate values=in:a.npy values=out:b.npy count=3"));
    expect_row("b.npy", {-1, -2, -4});
    expect_failure(run("negate values=in:a.npy count=3"), 1, "out:FILE");
    expect_failure(run("negate values=in:a.npy values=in:b.npy count=3"), 1, "twice");
    expect_failure(run("negate values=in,r16:a.npy count=3"), 1, "no size or format");
    expect_failure(run("negate values=in,out:a.npy count=3"), 1, "one direction");
}

BOOST_AUTO_TEST_CASE(block_grid_and_an_outputs_own_size_are_used_as_given)
{
    succeed(run("geometry out=r32u,2x2:g.npy --block 8x2 --grid 5x1x3"));
    expect_image<std::uint32_t>(read_image(path("g.npy")), "2x2 r32u", {8, 2, 5, 3});
    expect_failure(run("geometry out=4x1:h.npy --block 100000"), 1, "100000");
}

BOOST_AUTO_TEST_CASE(a_write_past_an_image_is_named_and_no_file_is_written)
{
    expect_failure(run("negate values=in:a.npy values=out:b.npy count=40 --extent 40x1"), 1,
                   "past the end of 'values'");
    BOOST_TEST(!std::filesystem::exists(path("b.npy")));
}

BOOST_AUTO_TEST_CASE(a_write_past_an_image_inside_a_chain_is_named_too)
{
    write(
        file,
        is_cuda()
            ? "__global__ void spill(const float* a, float* b) { b[threadIdx.x + 1] = *a; }"
            : "kernel void spill(global const float* a, global float* b) { b[get_global_id(0) + 1] = *a; }");
    write("chain.json", R"({"version": 1,
        "parameters": [{"name": "src", "kind": "input"}, {"name": "dst", "kind": "output"}],
        "steps": [{"file": ")" +
                            file + R"(", "arguments": {"a": "src", "b": "between"}},
                  {"operation": "flip", "arguments": {"src": "between", "dst": "dst"}}]})");
    expect_failure("run chain.json src=a.npy dst=b.npy", 1, "spill wrote past the end of 'b'");
    BOOST_TEST(!std::filesystem::exists(path("b.npy")));
}

BOOST_AUTO_TEST_CASE(an_extent_sets_the_threads_apart_from_the_outputs_size)
{
    succeed(run("geometry out=r32u,4x1:g.npy --block 8 --extent 50x1"));
    expect_image<std::uint32_t>(read_image(path("g.npy")), "4x1 r32u", {8, 1, 7, 1});
}

BOOST_AUTO_TEST_CASE(an_input_without_const_cannot_be_left_out)
{
    write(file, std::string(is_cuda() ? "#define kernel __global__\n#define global\n" : "") +
                    "kernel void add(global float* a, global float* b, global float* c, global float* d)"
                    "{ c[0] = a[0] + b[0]; global float* first = &(d[0]); *first = 1; }");
    const std::string add = "run " + file + " --block 1 --grid 1 a=in:a.npy c=out:c.npy d=out:d.npy ";
    expect_failure(add, 1, "'b' is never written");
    expect_failure(add + "b=mistyped.npy", 1, "'b' is never written");
    succeed(add + "b=in:a.npy");
    expect_row("c.npy", {2, 0, 0});
    expect_row("d.npy", {1, 0, 0});
}

BOOST_AUTO_TEST_CASE(a_constant_of_no_known_type_needs_typed_numbers_or_a_file)
{
    expect_failure(run("negate values=b.npy count=3 --constant other=1,0,-0.5"), 1, "with their types");
    expect_failure(run("negate values=b.npy count=3 --constant wieghts=1"), 1, "check the name");
    expect_failure(run("negate values=b.npy count=3 --constant weights=absent.npy"), 1, "'weights'");
}

BOOST_AUTO_TEST_CASE(a_malformed_launch_option_is_bad_usage)
{
    expect_failure(run("geometry --block 8,8"), 2, "XxY");
    expect_failure(run("geometry --block 0"), 2, "at least 1");
    expect_failure(run("geometry --grid 4"), 2, "--block");
    expect_failure(run("geometry --extent 4x"), 2, "WxH");
    expect_failure(run("geometry --extent 4x1 --block 2 --grid 2"), 2, "--extent");
    expect_failure(run("geometry --shared 4k"), 2, "bytes");
    expect_failure(run("geometry --constant weights"), 2, "NAME=VALUE");
}

BOOST_AUTO_TEST_CASE(options_that_the_kernel_cannot_use_are_refused)
{
    expect_failure(run("negate values=b.npy count=3 --constant absent=a.npy"), 1, "variable");
    expect_failure("run statistics src=a.npy --block 64", 1, "native");
    expect_failure("run statistics src=a.npy -DFAST", 1, "-D");
    expect_failure("run statistics src=a.npy --constant weights=f32:1", 1, "built-in");
}

BOOST_AUTO_TEST_CASE(a_template_runs_with_a_texture_a_constant_and_shared_memory,
                     *boost::unit_test::precondition(on_cuda))
{
    const std::string weigh =
        run("optics::weigh_between<float> source=linear,border:a.npy --block 3 --grid 1 --shared 12 ");
    succeed(weigh + "out=b.npy --constant weights=a.npy");
    expect_row("b.npy", {2, 6, 6});
    succeed(weigh + "out=c.npy --constant weights=f32:10,20,-2");
    expect_row("c.npy", {20, 60, -3});
    succeed(weigh + "out=d.npy --constant weights=10,20,-2");
    expect_row("d.npy", {20, 60, -3});
    expect_failure(weigh + "out=e.npy --constant weights=i32:10,20,-2", 1, "'weights' holds float");
}

BOOST_AUTO_TEST_CASE(ptx_takes_typed_values_and_gets_a_note_about_its_checks,
                     *boost::unit_test::precondition(on_cuda))
{
    write("scale.ptx", embedded::scale_ptx);
    const std::string scale = "run scale.ptx arg0=in:a.npy arg1=out:b.npy arg2=i32:3 arg3=";
    expect_failure(scale + "2.5", 1, "f32:2.5");
    expect_failure(scale + "f64:2.5", 1, "4 bytes");
    const Outcome outcome = command(scale + "f32:2.5");
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.error);
    BOOST_TEST(outcome.error.find("only the sizes") != std::string::npos);
    expect_row("b.npy", {2.5F, 5, 10});
}

BOOST_AUTO_TEST_SUITE_END()
