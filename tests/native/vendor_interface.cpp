// ICudaDevice, beside the host's own calls to the driver.
#include "suite.hpp"
#include "support/gl_context.hpp"

#include "benchmarks/driver.hpp"

#include <kernlight/cuda.hpp>

#include <bit>

namespace kernlight::test {

using boost::unit_test::precondition;

namespace {

/// A fixture: the device's context is current, as in a host with CUDA code of its own.
struct InContext {
    InContext() { DRIVER_CALL(cuCtxPushCurrent, context); }
    InContext(const InContext&) = delete;
    InContext& operator=(const InContext&) = delete;
    ~InContext() { DRIVER_FUNCTION(cuCtxPopCurrent)(&context); }

    CudaDevice cuda{device()};
    CUcontext context = static_cast<CUcontext>(cuda.context());
};

} // namespace

BOOST_AUTO_TEST_CASE(an_opencl_device_has_no_vendor_interface, *precondition(on_opencl))
{
    BOOST_TEST(fails([] { CudaDevice(device()).context(); }, Result::no_interface, {"opencl"}));
}

BOOST_FIXTURE_TEST_SUITE(vendor_interface, InContext, *precondition(on_cuda))

BOOST_AUTO_TEST_CASE(the_context_is_the_devices_primary_one)
{
    CUdevice ordinal = 0;
    CUcontext primary = nullptr;
    DRIVER_CALL(cuCtxGetDevice, &ordinal);
    DRIVER_CALL(cuDevicePrimaryCtxRetain, &primary, ordinal);
    DRIVER_CALL(cuDevicePrimaryCtxRelease, ordinal);
    BOOST_TEST(primary == context);
}

BOOST_AUTO_TEST_CASE(the_hosts_work_in_a_queues_stream_is_in_order_with_the_queues)
{
    const Queue own = device().create_queue();
    BOOST_TEST(cuda.stream(own) != cuda.stream());
    BOOST_TEST(cuda.stream(device().default_queue()) == cuda.stream());
    for (const Queue& queue : {Queue(), own}) {
        const Image image = device().create_image(Format::r32f, {4});
        image.fill(3, queue);
        DRIVER_CALL(cuMemsetD32Async, cuda.memory(image).pointer, std::bit_cast<unsigned>(5.0F), 2,
                    static_cast<CUstream>(cuda.stream(queue)));
        common("scale").on(queue)(image, image, 4, 2.0F);
        BOOST_TEST(same(values_of(image, queue), {10, 10, 6, 6}));
    }
}

BOOST_AUTO_TEST_CASE(a_views_memory_starts_at_its_first_pixel_and_has_the_images_pitches)
{
    const Image image = image_of(Format::r32f, {5, 3, 2}, counting({5, 3, 2}));
    const CudaMemory view = cuda.memory(image.view({{1, 1, 0}, {2, 2, 2}}));
    BOOST_TEST(view.row_pitch == 20);
    BOOST_TEST(view.slice_pitch == 60);
    device().wait();
    float first = 0;
    DRIVER_CALL(cuMemcpyDtoH, &first, view.pointer, sizeof(first));
    BOOST_TEST(first == 7);
}

BOOST_AUTO_TEST_CASE(the_hosts_memory_serves_as_an_image_and_stays_the_hosts)
{
    const benchmark::DriverMemory memory(2 * sizeof(float));
    common("scale")(row_of(Format::r32f, {1, 2}), cuda.wrap_memory(memory, Format::r32f, {2}), 2, 4.0F);
    device().wait();
    BOOST_TEST(holds(cuda.wrap_memory(memory + sizeof(float), Format::r32f, {1}), {8}));
    device().wait();
    float values[2] = {};
    DRIVER_CALL(cuMemcpyDtoH, values, memory, sizeof(values));
    BOOST_TEST(same({values[0], values[1]}, {4, 8}));
}

BOOST_AUTO_TEST_CASE(memory_that_cannot_hold_the_image_or_is_read_only_is_guarded)
{
    const benchmark::DriverMemory memory(1024);
    BOOST_TEST(invalid([&] { cuda.wrap_memory(0, Format::r32f, {1}); }, {}));
    BOOST_TEST(invalid([&] { cuda.wrap_memory(memory + 2, Format::r32f, {1}); }, {}));
    BOOST_TEST(invalid([&] { cuda.wrap_memory(memory, Format::r32f, {4096, 4096}); }, {}));
    BOOST_TEST(invalid([&] { cuda.wrap_memory(memory, Format::r32f, {4}, Access::read_only).fill(1); },
                       {"read-only"}));
}

BOOST_AUTO_TEST_CASE(a_gl_texture_and_another_devices_objects_have_no_handles)
{
    const GlContext gl;
    BOOST_TEST(invalid([&] { cuda.memory(device().create_gl_texture(Format::r32f, {2, 2})); }, {"GL"}));
    const Device other = open_device();
    BOOST_TEST(invalid([&] { cuda.memory(other.create_image(Format::r32f, {2})); }, {}));
    BOOST_TEST(invalid([&] { cuda.stream(other.default_queue()); }, {}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
