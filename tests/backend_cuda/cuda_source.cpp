// CUDA files as users have them, up to the compiled module.
#include "nvrtc.hpp"

#include <kernlight/support/text.hpp>

using namespace kernlight;
using support::joined;
using test::cuda_source;
using test::fails;

namespace {

/// "NAME FORM TYPE LANES SIZE[ const]" for each parameter, between bars.
std::string described(const kit::NativeKernel& kernel)
{
    const auto one = [](const kit::NativeParameter& p) {
        constexpr std::array forms{"scalar",  "vector", "structure", "pointer", "surface",
                                   "texture", "local",  "sampler",   "untyped"};
        return p.name + " " + forms.at(static_cast<std::size_t>(p.form)) + " " + traits(p.type).name + " " +
               std::to_string(p.lanes) + " " + std::to_string(p.size) + (p.points_to_const ? " const" : "");
    };
    return joined(kernel.parameters, one, "|");
}

std::string built(std::string_view text)
{
    return joined(cuda_source(text).build().kernels, &kit::NativeKernel::name);
}

auto refused(std::string_view text, std::initializer_list<std::string_view> words)
{
    return fails([&] { built(text); }, Result::compile_error, words);
}

constexpr std::string_view many_kinds = R"(
extern "C" { __global__ void plain(int* out) { *out = 1; } }
namespace filters::fast {
template <class T, int N = 2> __global__ void scale(T* data, T gain) { data[threadIdx.x] *= gain * N; }
template __global__ void scale<int, 1>(int*, int);
static __global__ void blur(float*);
static __global__ void blur(float* data) { data[0] = 0; }
}
namespace { __global__ void hidden() {} }
__global__ void twice(float* data, int n) { *data = n; }
__global__ void twice(double* data) { *data = 0; }
struct Pair { float a, b; __device__ void operator*=(float k) { a *= k; } __device__ float operator*(int n) { return b * n; } };
)";

} // namespace

BOOST_AUTO_TEST_CASE(a_whole_program_loads_without_its_host_code)
{
    BOOST_TEST(built(R"x(
#include <iostream>
#include <opencv2/core.hpp>
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
using namespace std;
using namespace cv;
static std::vector<float> frames(1'000);
const std::string gain = R"(a } " brace)";
const int tile = 16, cells = tile * tile;
constexpr int twice(int x) { return 2 * x; }
enum Mode { copy, add };
class Box {
public:
    Box(const std::string& text) : size{1}, low(0) { std::cout << text << L'x'; }
    __host__ __device__ Box(float side) : size{side}, low(0) {}
    __device__ float area() const;
    friend std::ostream& operator<<(std::ostream& out, const Box& box) { return out << box.size; }
private:
    float size, low;
};
__device__ float Box::area() const { return size * size; }
__device__ float operator+(Box a, Box b) { return a.area() + b.area(); }
REGISTER_PLUG_IN(sum)
__global__ void __launch_bounds__(cells) sum(float* out, float gain)
{
    __shared__ float part[twice(cells)];
#pragma unroll tile
    for (int i = 0; i < tile; ++i)
        part[i] = Box(gain) + Box(float(add));
    out[threadIdx.x] = part[threadIdx.x];
}
int main() try { sum<<<dim3(1), 32>>>(nullptr, 1); } catch (...) { return 1; }
)x") == "sum");
}

BOOST_AUTO_TEST_CASE(the_usual_headers_need_no_include_path)
{
    BOOST_TEST(built(R"(
#include <cuda_runtime.h>
#include <stdint.h>
#include <stdlib.h>
#include <stdio.h>
#include <math.h>
#include <float.h>
#include <assert.h>
#include <algorithm>
#include <limits>
typedef unsigned long long uint64_t;
__global__ void k(uint16_t* in, float* out, std::size_t n, uint64_t seed, std::int32_t low)
{
    static_assert(std::numeric_limits<int16_t>::min() == -32768 && std::numeric_limits<uint8_t>::max() == 255);
    static_assert(FLT_MAX == 0x1.fffffep127f && FLT_EPSILON == 0x1p-23f && DBL_MIN == 0x1p-1022 && INFINITY > FLT_MAX);
    assert(in != NULL);
    printf("%d", abs(low));
    out[n] = std::max(std::sqrt(float(M_PI)), in[0] == UINT16_MAX ? NAN : sinf(seed));
})") == "k");
}

BOOST_AUTO_TEST_CASE(the_toolkits_device_headers_are_used)
{
    BOOST_TEST(built(R"(
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <cufft.h>
namespace cg = cooperative_groups;
__global__ void k(const half* in, cufftComplex* out)
{
    cg::this_thread_block().sync();
    *out = cuConjf(make_cuComplex(__half2float(*in), 1));
})") == "k");
}

BOOST_AUTO_TEST_CASE(kernels_of_every_kind_are_found_by_their_source_names)
{
    const cuda::CudaSource source = cuda_source(many_kinds);
    BOOST_TEST(joined(source.kernel_names(), {}, "|") ==
               "plain|filters::fast::scale<>|filters::fast::blur|hidden|twice(float*, int)|twice(double*)");
    const cuda::NativeModule module = source.build();
    BOOST_TEST_REQUIRE(module.kernels.size() == 5U);
    BOOST_TEST(module.kernels[0].symbol == "plain");
    for (const kit::NativeKernel& kernel : module.kernels)
        BOOST_TEST(module.image.find(".text." + kernel.symbol) != std::string::npos, kernel.name);
    BOOST_TEST(described(module.kernels[4]) == "data pointer double 1 8");
}

BOOST_AUTO_TEST_CASE(a_template_is_built_for_the_arguments_in_its_name)
{
    const cuda::CudaSource source = cuda_source(many_kinds);
    const kit::NativeKernel kernel = source.build_instance("scale<float, 4>").kernels.at(0);
    BOOST_TEST(kernel.name == "filters::fast::scale<float, 4>");
    BOOST_TEST(kernel.symbol == "_ZN7filters4fast5scaleIfLi4EEEvPT_S2_");
    BOOST_TEST(described(source.build_instance("fast::scale<uint16_t>").kernels.at(0)) ==
               "data pointer ushort 1 8|gain scalar ushort 1 2");
    BOOST_TEST(described(source.build_instance("::filters::fast::scale<Pair>").kernels.at(0)) ==
               "data pointer none 1 8|gain structure none 1 8");
    BOOST_TEST(fails([&] { source.build_instance("scale<nothing>"); }, Result::compile_error,
                     {"user.cu:4: error", "nothing"}));
    BOOST_TEST(fails([&] { source.build_instance("scale<int, 1, 2>"); }, Result::compile_error,
                     {"user.cu:4: error", "<int, 1, 2> do not suit"}));
}

BOOST_AUTO_TEST_CASE(a_name_that_is_no_instance_lists_the_kernels)
{
    const cuda::CudaSource source = cuda_source(many_kinds);
    for (const char* name :
         {"", "scal<float>", "cale<float>", "plain<int>", "scale", "scale<float", "scale<float>>",
          "scale<float>; int x<1>", "scale<float>, scale<int>", "scale<float\n#error\n>"})
        BOOST_TEST(
            fails([&] { source.build_instance(name); }, Result::not_found, {"plain, filters::fast::scale<>"}),
            name);
    BOOST_TEST(fails([&] { source.build_instance(std::string(1025, 'a')); }, Result::limit_exceeded));
}

BOOST_AUTO_TEST_CASE(parameters_have_their_names_types_and_sizes)
{
    const cuda::NativeModule module = cuda_source(R"(
typedef cudaTextureObject_t Picture;
using Frame = Picture;
enum class Mode : unsigned char { a };
template <class A, class B> struct Both { A a; B b; };
#pragma pack(push, 1)
struct Packed { char c; int i; };
#pragma pack(pop)
struct Shaped { virtual void print() { std::cout << x; } int x; };
__global__ void numbers(bool on, signed char, const short n, unsigned long long big, Mode mode, double x = 1) {}
__global__ void pointers(const float* __restrict__ in, volatile uchar4* out, void* any, const int (*rows)[4], float** list, int a[]) {}
__global__ void values(float3 v, Both<int, double> both, Packed, Both<char, char[sizeof(Shaped)]> sized) {}
__global__ void objects(const Frame in, cudaSurfaceObject_t out, cudaTextureObject_t* many) {}
__global__ void none(void) {}
__global__ void drivers_objects(CUtexObject in, CUsurfObject out) {}
)")
                                          .build();
    BOOST_TEST(described(module.kernels.at(0)) ==
               "on scalar uchar 1 1|arg1 scalar char 1 1|n scalar short 1 2|"
               "big scalar ulong 1 8|mode scalar uchar 1 1|x scalar double 1 8");
    BOOST_TEST(described(module.kernels.at(1)) ==
               "in pointer float 1 8 const|out pointer uchar 4 8|any pointer none 1 8|"
               "rows pointer int 1 8 const|list pointer none 1 8|a pointer int 1 8");
    BOOST_TEST(described(module.kernels.at(2)) == "v vector float 3 12|both structure none 1 16|"
                                                  "arg2 structure none 1 5|sized structure none 1 17");
    BOOST_TEST(described(module.kernels.at(3)) ==
               "in texture none 1 8|out surface none 1 8|many pointer ulong 1 8");
    BOOST_TEST(module.kernels.at(4).parameters.empty());
    BOOST_TEST(described(module.kernels.at(5)) == "in texture none 1 8|out surface none 1 8");
}

BOOST_AUTO_TEST_CASE(a_programs_substitutes_for_cudas_vector_types_are_left_out)
{
    const cuda::NativeModule module = cuda_source(R"(
#ifndef __VECTOR_TYPES_H__
struct float2 { double x, y; };
#endif
#ifndef __VECTOR_FUNCTIONS_H__
__device__ float2 make_float2(float x, float y) { return {x, y}; }
#endif
__global__ void k(float2* out) { *out = make_float2(1, 2); }
)")
                                          .build();
    BOOST_TEST(described(module.kernels.at(0)) == "out pointer float 2 8");
}

BOOST_AUTO_TEST_CASE(device_variables_have_symbols)
{
    const cuda::NativeModule module = cuda_source(R"(
__constant__ float weights[3] = {1, 2, 1}, bias;
namespace state { __device__ struct Count { int n; } count; }
int on_host;
__device__ __managed__ int unified;
__global__ void k(float* out) { *out = weights[unified]; }
)")
                                          .build();
    const std::map<std::string, std::string> expected{
        {"weights", "weights"}, {"bias", "bias"}, {"state::count", "_ZN5state5countE"}};
    BOOST_TEST((module.variables == expected));
}

BOOST_AUTO_TEST_CASE(a_kernel_needs_the_constants_that_it_reads_and_that_have_no_value)
{
    const cuda::NativeModule module = cuda_source(R"(
__constant__ float zeros[2] = {0}, one = 1;
__constant__ float gain, unread;
namespace lens { __constant__ int shift; }
__device__ __noinline__ float shifted() { return lens::shift; }
__global__ void k(float* out) { *out = zeros[1] + one + gain + shifted(); })")
                                          .build();
    BOOST_TEST(joined(module.kernels.at(0).needed_constants) == "gain, lens::shift");
}

BOOST_AUTO_TEST_CASE(a_kernel_has_the_axes_that_it_and_its_functions_read)
{
    const cuda::NativeModule module = cuda_source(R"(
__device__ __noinline__ int slice() { return blockIdx.z; }
__device__ __noinline__ int through(int n) { return n + slice(); }
__global__ void line(int* out) { out[threadIdx.x] = blockDim.y; }
__global__ void plane(int* out) { out[threadIdx.y] = 1; }
__global__ void volume(int* out) { *out = through(*out); }
)")
                                          .build();
    BOOST_TEST(joined(module.kernels, [](const auto& kernel) { return std::to_string(kernel.axes); }) ==
               "1, 2, 3");
}

BOOST_AUTO_TEST_CASE(ptx_gives_its_entries_and_their_parameters_sizes)
{
    const std::vector<kit::NativeKernel> kernels = cuda::ptx_kernels(R"(
// .entry commented(.param .u8 a) { }
.file 1 "a.entry {"
.func (.param .b32 r) row();
.visible .entry first(.param .u64 .ptr .global .align 16 p, .param .align 4 .b8 s[12], .param .u16 n)
.maxntid 64, 1, 1
{ { call.uni (r), row, (); } /* %tid.z */ ret; }
.func (.param .b32 r) row() { mov.u32 %r1, %ctaid.y; }
.entry second { ret; }
)");
    BOOST_TEST_REQUIRE(joined(kernels, &kit::NativeKernel::symbol) == "first, second");
    BOOST_TEST(described(kernels[0]) == "arg0 untyped none 1 8|arg1 untyped none 1 12|arg2 untyped none 1 2");
    BOOST_TEST(kernels[0].axes == 2U);
    BOOST_TEST(kernels[1].axes == 1U);
}

BOOST_AUTO_TEST_CASE(source_from_a_windows_editor_compiles_and_errors_give_its_file_and_line)
{
    const test::TemporaryFolder folder;
    const std::string main = folder.path("main.cu");
    const std::string text = "\xEF\xBB\xBF// 5 \xC2\xB5m\r\n#include \"sub\\k.cuh\"\r\nint main() {}\r\n";
    const std::string header =
        folder.write("sub/k.cuh", "// 5 \xB5m\r\n__global__ void k(int* p)\r\n{ int x; *p = x; }\r\n");
    const cuda::CudaSource source = cuda_source(text, main);
    BOOST_TEST(joined(source.files()) == main + ", " + header);
    BOOST_TEST(kit::lines_of(source.build().warnings).starts_with(header + ":3: warning: "));

    folder.write("sub/k.cuh", "void host()\r\n{\r\n}\r\n__global__ void k(int* p)\r\n{ *p = nothing; }\r\n");
    BOOST_TEST(fails([&] { cuda_source(text, main).build(); }, Result::compile_error,
                     {header + ":5: error: ", "nothing"}));
}

BOOST_AUTO_TEST_CASE(what_cannot_be_loaded_is_named)
{
    BOOST_TEST(refused("__global__ void a();\n__global__ void b() { a<<<1, 1>>>(); }",
                       {"user.cu:2: error", "dynamic parallelism"}));
    BOOST_TEST(refused("int f() { return 1; }\n__global__ void k(int* p) { *p = f(); }",
                       {"user.cu:2: error", "host function"}));
    BOOST_TEST(
        refused("int n;\n__global__ void k(int* p) { *p = n; }", {"user.cu:2: error", "host variable"}));
    BOOST_TEST(
        refused("#include <lens.h>\n__global__ void k(Lens lens) {}", {"user.cu:2: error", "<lens.h>"}));
    BOOST_TEST(refused("#include \"lens.h\"\n__global__ void k() {}",
                       {"user.cu:1: error", "cannot find", "lens.h"}));
    BOOST_TEST(refused("void f() {\n__global__ void k() {}", {"user.cu:1: error", "never closed"}));
    BOOST_TEST(refused("int main() {}", {"no kernel"}));
    BOOST_TEST(refused("extern __device__ int f();\n__global__ void k(int* p) { *p = f(); }",
                       {"user.cu:1: error", "Unresolved"}));
}

BOOST_AUTO_TEST_CASE(a_kernel_or_variable_with_errors_and_a_stale_prototype_leave_the_other_kernels_to_load)
{
    const cuda::CudaSource source = cuda_source(R"(extern "C" __global__ void first(float* out);
__constant__ float table[UNDEFINED], gain;
__constant__ float bias;
extern "C" __global__ void first(float* out, int n) { out[n] = bias; }
__global__ void typo(float* out) { *out = nothing; }
__global__ void second(int*);
__global__ void second(float* out) { *out = 2; }
__global__ void looks_up(float* out) { *out = table[0]; })");
    const cuda::NativeModule module = source.build();
    BOOST_TEST(joined(module.kernels, &kit::NativeKernel::name) == "first, second");
    BOOST_TEST(module.variables.contains("bias"));
    BOOST_TEST(fails([&] { source.build_instance("typo"); }, Result::compile_error,
                     {"user.cu:5: error", "nothing"}));
    BOOST_TEST(fails([&] { source.build_instance("looks_up"); }, Result::compile_error,
                     {"user.cu:2: error", "UNDEFINED"}));
}

BOOST_AUTO_TEST_CASE(a_faulty_constant_that_a_kernel_uses_is_never_replaced_by_its_namesake)
{
    BOOST_TEST(refused(
        "const int n = 1;\nnamespace a {\nconst int n = typo;\n__global__ void k(int* p) { *p = n; } }",
        {"user.cu:3: error", "typo"}));
}

BOOST_AUTO_TEST_CASE(a_programs_own_names_take_the_place_of_the_built_in_ones)
{
    BOOST_TEST(built(R"(
using namespace std;
typedef unsigned char uint;
using uint8_t = std::uint8_t;
template <class T> __device__ T clamp(T x, T low, T high) { return min(max(x, low), high); }
__global__ void k(float* p, uint a, uint8_t b)
{
    static_assert(std::is_same_v<uint, std::conditional_t<true, uint8_t, int>>);
    *p = clamp(*p, 0.f, 1.f);
})") == "k");
}

BOOST_AUTO_TEST_CASE(conditions_see_the_gpu_the_options_and_the_headers_there_are)
{
    constexpr std::string_view text = R"(
#ifndef __global__
#define __global__
#endif
#if defined(__CUDACC__) && __CUDA_ARCH__ == 750 && __has_include(<math.h>) && !__has_include("absent.h")
__global__ void NAME() {}
#endif
)";
    const cuda::CudaSource source({"user.cu", text, {"-DNAME=chosen"}}, test::compiler(), 75);
    BOOST_TEST(joined(source.kernel_names()) == "chosen");
}

BOOST_AUTO_TEST_CASE(nesting_past_the_limit_is_refused)
{
    for (const char* opening : {"namespace a {", "struct A {"}) {
        const std::string text =
            joined(std::vector<std::string>(100, opening), {}, " ") + std::string(100, '}') + ";";
        BOOST_TEST(fails([&] { cuda_source(text); }, Result::limit_exceeded, {"64 deep"}));
    }
}

BOOST_AUTO_TEST_CASE(a_structs_plain_fields_and_a_pointers_one_index_are_found)
{
    const auto kernels = cuda_source(R"(
        struct Plain { unsigned short a, b[2]; double c; };
        typedef struct { float2 at; int n; } Nested;
        __global__ void k(const float* in, float* out, Plain plain, Nested nested)
        { out[threadIdx.x] = in[0] + in[1] + plain.c + nested.n; })")
                             .build()
                             .kernels;
    const std::vector<kit::NativeParameter>& found = kernels.at(0).parameters;
    BOOST_TEST(found.at(0).only_index.empty());
    BOOST_TEST(found.at(1).only_index == "threadIdx . x");
    BOOST_TEST((found.at(2).fields == std::vector{Type::u16, Type::u16, Type::u16, Type::f64}));
    BOOST_TEST(found.at(3).fields.empty());
}
