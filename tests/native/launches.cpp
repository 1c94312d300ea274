// The threads that a native kernel gets, alone and in sequences.
#include "suite.hpp"

namespace kernlight::test {

namespace {

/// The group's size, then the number of groups, as the kernel sees them.
Values geometry_of(const Kernel& geometry)
{
    const Image out = device().create_image(Format::r32u, {6});
    geometry(out);
    return values_of(out);
}

} // namespace

BOOST_AUTO_TEST_SUITE(launches)

BOOST_AUTO_TEST_CASE(a_kernel_with_one_index_reaches_every_pixel_of_any_image_once)
{
    for (const Extent& extent : {Extent{1}, {63}, {65}, {1025}, {65, 63}, {3, 70001}, {33, 5, 7}}) {
        BOOST_TEST_INFO_SCOPE(to_string(extent));
        const Image out = device().create_image(Format::r32i, extent);
        common("number")(out, pixel_count(extent));
        BOOST_TEST(holds(out, counting(extent)));
    }
}

BOOST_AUTO_TEST_CASE(a_kernel_with_three_indices_reaches_every_pixel_once)
{
    for (const Extent& extent : {Extent{1025}, {65, 63}, {33, 5, 7}}) {
        BOOST_TEST_INFO_SCOPE(to_string(extent));
        const Image out = device().create_image(Format::r32i, extent);
        common("number_3d")(out, extent.width, extent.height, extent.depth);
        BOOST_TEST(holds(out, counting(extent)));
    }
}

BOOST_AUTO_TEST_CASE(an_extent_is_rounded_up_to_whole_groups)
{
    BOOST_TEST(
        same(geometry_of(common("geometry").over({17, 4, 3}).in_groups({8, 4, 2})), {8, 4, 2, 3, 1, 2}));
}

BOOST_AUTO_TEST_CASE(a_given_grid_and_block_are_used_as_they_are)
{
    BOOST_TEST(same(geometry_of(common("geometry").in_groups({8, 4, 2}, {5, 7, 3})), {8, 4, 2, 5, 7, 3}));
}

BOOST_AUTO_TEST_CASE(a_grid_needs_a_block_and_neither_may_be_empty)
{
    const Kernel geometry = common("geometry");
    BOOST_TEST(invalid([&] { geometry_of(geometry.in_groups({0, 0, 0}, {2})); }, {"geometry"}));
    BOOST_TEST(invalid([&] { geometry_of(geometry.in_groups({64}, {0})); }, {}));
    BOOST_TEST(invalid([&] { geometry_of(geometry.in_groups({-1}, {1})); }, {}));
}

BOOST_AUTO_TEST_CASE(a_launch_past_the_devices_limits_is_refused_and_the_device_goes_on)
{
    const DeviceInfo info = device().info();
    const Kernel geometry = common("geometry");
    const std::int64_t threads = info.max_group_threads;
    for (const Kernel& past : {geometry.in_groups({threads, 2}, {1}),
                               geometry.in_groups({1, 1, std::int64_t{info.max_group_size[2]} + 1}, {1}),
                               geometry.in_groups({1}, {1, std::int64_t{info.max_grid_size[1]} + 1})})
        BOOST_TEST(fails([&] { geometry_of(past); }, Result::limit_exceeded));
    BOOST_TEST(same(geometry_of(once(geometry)), {1, 1, 1, 1, 1, 1}));
}

BOOST_AUTO_TEST_CASE(a_recorded_launch_takes_new_scalars_and_images_also_of_another_size)
{
    const Image small = device().create_image(Format::r32i, {3});
    const Image large = device().create_image(Format::r32i, {1025});
    const Sequence sequence = device().create_sequence();
    sequence.add_launch(common("number"), small, 3);
    sequence.replay();
    sequence.set_argument(0, 1, 2);
    sequence.replay();
    BOOST_TEST(invalid([&] { sequence.set_argument(0, 1, small); }, {"'count'"}));
    BOOST_TEST(invalid([&] { sequence.replace(small, row_of(Format::r32f, {1, 2, 3})); }, {"'out'"}));
    sequence.replace(small, large);
    sequence.set_argument(0, 1, 1025);
    sequence.replay();
    BOOST_TEST(holds(small, {2, 4, 3}));
    BOOST_TEST(holds(large, counting({1025})));
}

BOOST_AUTO_TEST_CASE(a_recorded_launch_keeps_its_own_copy_of_a_vector)
{
    const Image out = device().create_image(Format::r32f, {6});
    std::array weights{1.0F, 2.0F, 3.0F, 4.0F};
    std::array shift{5, 6};
    const Sequence sequence = device().create_sequence();
    sequence.add_launch(once(common("vectors")), out, std::array<std::uint8_t, 4>{7, 0, 0, 8},
                        by_value(weights), shift);
    shift = {50, 60};
    sequence.set_argument(0, 3, by_value(shift));
    weights = {};
    shift = {};
    sequence.replay();
    BOOST_TEST(holds(out, {7, 8, 1, 4, 50, 60}));
}

BOOST_AUTO_TEST_CASE(a_ring_of_buffers_and_images_goes_through_one_sequence)
{
    constexpr int pixels = 1025, slots = 3, frames = 10;
    struct Slot {
        HostBuffer in = device().create_host_buffer(pixels * sizeof(float));
        HostBuffer out = device().create_host_buffer(pixels * sizeof(float));
        Image result = device().create_image(Format::r32f, {pixels});
        Event done = device().create_event();
    };
    const Slot ring[slots];
    const Image raw = device().create_image(Format::r32f, {pixels});
    const Sequence sequence = device().create_sequence();
    sequence.add_upload(raw, ring[0].in);
    const std::uint32_t scale = sequence.add_launch(common("scale"), raw, ring[0].result, pixels, 0.0F);
    sequence.add_download(ring[0].result, ring[0].out);

    // A slot is read only when its turn comes again, so several frames are in flight.
    for (int frame = 0; frame < frames + slots; ++frame) {
        const Slot& slot = ring[frame % slots];
        const Slot& next = ring[(frame + 1) % slots];
        slot.done.wait();
        if (const int earlier = frame - slots; earlier >= 0)
            BOOST_TEST(same({slot.out.data<float>(), slot.out.data<float>() + pixels},
                            times(plus(counting({pixels}), earlier), earlier + 2)));
        std::ranges::transform(plus(counting({pixels}), frame), slot.in.data<float>(),
                               [](double value) { return static_cast<float>(value); });
        sequence.set_argument(scale, 3, frame + 2);
        sequence.replay();
        device().default_queue().signal(slot.done);
        sequence.replace(slot.in, next.in);
        sequence.replace(slot.result, next.result);
        sequence.replace(slot.out, next.out);
    }
    device().wait();
}

BOOST_AUTO_TEST_CASE(an_input_larger_than_the_output_needs_an_extent)
{
    const Image in = device().create_image(Format::r32f, {37, 21});
    const Image out = device().create_image(Format::r32f, {16});
    BOOST_TEST(invalid([&] { common("scale")(in, out, 16, 1.0F); }, {"'in'", "37x21", "16x1", "extent"}));
}

BOOST_AUTO_TEST_CASE(what_the_code_shows_a_launch_to_lack_is_asked_for,
                     *boost::unit_test::precondition(on_cuda))
{
    const Program program = device().create_program(R"(
        __global__ void tile(float* out) { __shared__ float s[16]; s[threadIdx.x] = 1; __syncthreads(); *out = s[0]; }
        __global__ void sized(float* out) { extern __shared__ float d[]; d[threadIdx.x] = 1; __syncthreads(); *out = d[0]; }
        __global__ void reals(cudaTextureObject_t in, float* out) { *out = tex2D<float>(in, 0, 0); })",
                                                    "needs.cu");
    const Image out = device().create_image(Format::r32f, {1});
    BOOST_TEST(invalid([&] { program.kernel("tile")(out); }, {"tile", "block"}));
    BOOST_TEST(invalid([&] { program.kernel("sized").in_groups({1})(out); }, {"sized", "extern __shared__"}));
    BOOST_TEST(invalid([&] { program.kernel("reals")(device().create_image(Format::r16, {1}), out); },
                       {"'in'", "r16", "float texels"}));
}

BOOST_AUTO_TEST_CASE(each_step_of_a_long_sequence_sees_all_that_the_one_before_wrote)
{
    constexpr int count = 60001;
    constexpr int steps = 40;
    const int replays = is_cuda() ? 300 : 2;
    const Kernel portable = device()
                                .create_program(R"(kernel void mirror(const Image in, Image out, int count)
        { store_int(out, here(), load_int(in, at(count - 1 - here().x, 0, 0)) + 1); })")
                                .kernel();
    const std::string body = "{ if (I < count) out[I] = in[count - 1 - I] + 1; }";
    const auto native = [&](const std::string& promise) {
        return is_cuda()
                   ? device()
                         .create_program("#define I (blockIdx.x * blockDim.x + threadIdx.x)\n__global__ void "
                                         "mirror(const int* " +
                                             promise + " in, int* " + promise + " out, int count)" + body,
                                         "mirror.cu")
                         .kernel()
                   : portable;
    };
    const Kernel kernels[] = {portable, portable, native(""), native(""), native("__restrict__")};

    const Image images[] = {image_of(Format::r32i, {count}, counting({count})),
                            device().create_image(Format::r32i, {count})};
    const Sequence sequence = device().create_sequence();
    for (int step = 0; step < steps; ++step)
        sequence.add_launch(kernels[step % std::size(kernels)], images[step % 2], images[1 - step % 2],
                            count);
    for (int replay = 0; replay < replays; ++replay)
        sequence.replay();
    BOOST_TEST(same(values_of(images[0]), plus(counting({count}), steps * replays)));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
