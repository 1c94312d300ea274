// Long runs that leave memory flat, and a device that runs out of it. They have a twentieth of their length
// unless KERNLIGHT_TEST_LOAD is "full", which needs the device to itself.
#include "footprint.hpp"
#include "native/suite.hpp"

#include "embedded/add_knl.hpp"

#define KNL_FUNCTION_TYPES
#include <kernlight/camera_stream.hpp>
#include <kernlight/kernlight_c.h>
#include <kernlight/support/library.hpp>

#include <dlfcn.h>
#include <fstream>
#include <future>
#include <iostream>
#include <thread>

namespace kernlight::test {

namespace {

/// PoCL then offers 1 GiB instead of the machine's memory. It is set before main opens the device.
[[maybe_unused]] const int pocl_is_limited = setenv("POCL_MEMORY_LIMIT", "1", 1);

constexpr int thread_count = 8;
constexpr int pixels = 256;

bool is_full()
{
    const char* load = std::getenv("KERNLIGHT_TEST_LOAD");
    return load && std::string_view(load) == "full";
}

Footprint allowance()
{
    return {.resident = 8 * mebibyte,
            .heap = mebibyte,
            // The staging buffers of 1 MiB grow to the most transfers that were ever under way at once.
            .pinned = mebibyte * 2 * thread_count,
            // The memory pool grows in steps. In a short run, other programs may be using the GPU.
            .driver = is_full() ? 32 * mebibyte : INT64_MAX};
}

/// Warms up with a part of the rounds, and then runs them all. `run` gives how many results were wrong.
void check_flat(const char* what, int full_rounds, const std::function<int(int)>& run)
{
    const int rounds = is_full() ? full_rounds : full_rounds / 20;
    BOOST_TEST(run(full_rounds / 50) == 0);
    const Footprint before = footprint(device());
    BOOST_TEST(run(rounds) == 0);
    Footprint after = footprint(device());
    // Threads that have been joined, and a driver's own clean-up, take a moment to go.
    for (int attempt = 0; attempt < 100 && !excess(before, after, allowance()).empty(); ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        after = footprint(device());
    }
    std::cout << rounds << ' ' << what << ":\n" << comparison(before, after);
    BOOST_TEST(excess(before, after, allowance()) == "");
}

/// Shares the rounds out, and adds up what `work(thread, its rounds)` gives.
int on_threads(int rounds, const std::function<int(int, int)>& work)
{
    std::vector<std::future<int>> results(thread_count);
    for (int thread = 0; thread < thread_count; ++thread)
        results[thread] = std::async(std::launch::async, work, thread, (rounds + thread) / thread_count);
    int sum = 0;
    for (std::future<int>& result : results)
        sum += result.get();
    return sum;
}

Kernel compile_add()
{
    return device().create_program(embedded::add_knl, "add.knl").kernel();
}

bool is_all(const Image& image, int value, const Queue& queue = {})
{
    return std::ranges::count(image.download<std::int32_t>(queue), value) == image.extent().width;
}

/// Makes one of each kind of object, and lets them go with work still queued. Whether the result is right.
bool create_and_release(const Kernel& shared, int cycle)
{
    const Queue queue = device().create_queue();
    const Kernel add = (cycle % 250 == 0 ? compile_add() : shared).on(queue);
    const Image image = device().create_image(Format::r32i, {pixels, 64});
    const Image row = image.view({{0, cycle % 64}, {pixels}});
    const Table table = device().create_table();
    const Event event = device().create_event();
    const Sequence sequence = device().create_sequence();

    if (cycle % 10 == 0) {
        const HostBuffer buffer = device().create_host_buffer(mebibyte / 2);
        std::fill_n(buffer.data<std::int32_t>(), pixels, cycle);
        row.upload_async(buffer, queue);
    } else {
        row.upload(std::vector<std::int32_t>(pixels, cycle), {.queue = queue});
    }
    table.define(std::array<Column, 1>{{{"sum"}}}, 16);
    add(row, 1);
    sequence.add_launch(add, row, 2);
    sequence.replay(queue);
    queue.signal(event);
    const bool right = is_all(row, cycle + 3, queue) && event.done();
    add(image, 1);
    return right;
}

std::string c_library_path()
{
    return (support::own_folder() / "../lib/libkernlight_c.so.0").string();
}

/// Loads the C library, adds `step` to zeros on a device of its own, and unloads it. Gives the last sum.
int load_run_and_unload(int step)
{
    std::unique_ptr<void, int (*)(void*)> library(dlopen(c_library_path().c_str(), RTLD_NOW), dlclose);
    if (!library)
        throw std::runtime_error(dlerror());
#define KNL(name) (reinterpret_cast<knl_##name*>(dlsym(library.get(), "knl_" #name)))
    const auto ok = [&](knl_status status) {
        char message[1024] = {};
        KNL(error_message)(status, message, sizeof(message), nullptr);
        if (status != KNL_OK)
            throw std::runtime_error(message);
    };
    knl_handle opened = 0, image = 0, program = 0, kernel = 0, call = 0;
    const std::string_view source = embedded::add_knl;
    ok(KNL(device_open)(nullptr, 0, 0, &opened));
    ok(KNL(image_create)(opened, KNL_FORMAT_R32I, pixels, pixels, 1, &image));
    ok(KNL(program_create)(opened, "add.knl", source.data(), std::ssize(source), nullptr, 0, &program));
    ok(KNL(program_kernel)(program, nullptr, &kernel));
    ok(KNL(call_create)(kernel, &call));
    ok(KNL(call_set_image)(call, "sums", image));
    ok(KNL(call_set_integer)(call, "step", step));
    ok(KNL(call_launch)(call, 0));
    std::vector<int> sums(std::size_t{pixels} * pixels);
    ok(KNL(download_i32)(image, 0, sums.data(), std::ssize(sums), KNL_CHANNELS_SAME, KNL_FOREVER));
    ok(KNL(close)(opened));
    return sums.back();
}

boost::test_tools::assertion_result can_be_filled(boost::unit_test::test_unit_id test)
{
    const DeviceInfo info = device().info();
    return runs_if(info.memory <= 1024 * mebibyte || (info.kind == DeviceKind::discrete_gpu && is_full()),
                   test,
                   "it fills only PoCL or, with KERNLIGHT_TEST_LOAD=full, a GPU that has its own memory");
}

} // namespace

BOOST_AUTO_TEST_CASE(a_leak_of_each_kind_is_noticed)
{
    const Footprint before = footprint(device());
    const std::vector<char> heap(64 * mebibyte, 1);
    const std::ifstream file("/proc/self/statm");
    const Image image = device().create_image(Format::r8, {128 * mebibyte});
    const HostBuffer buffer = device().create_host_buffer(32 * mebibyte);
    std::promise<void> measured;
    const std::jthread thread([done = measured.get_future()] { done.wait(); });
    const std::string found = excess(before, footprint(device()), allowance());
    measured.set_value();
    for (const char* figure : {"resident", "heap", "file descriptors", "threads", "device", "pinned"})
        BOOST_TEST(found.find(figure) != std::string::npos, figure << " is not among\n" << found);
    if (is_cuda() && is_full())
        BOOST_TEST(found.find("driver") != std::string::npos, found);
}

BOOST_AUTO_TEST_CASE(a_cameras_frames_all_arrive_and_leave_memory_flat)
{
    CameraStream stream(open_camera("simulated"), device());
    stream.set("Width", 64);
    stream.set("Height", 16);
    stream.set("PixelFormat", "Mono12p");
    stream.set("TestPattern", "Ramp");
    stream.set("AcquisitionFrameRateEnable", "false");
    std::uint64_t number = 0;
    check_flat("frames", 100'000, [&](int frames) {
        int wrong = 0;
        for (int index = 0; index < frames; ++index) {
            const StreamFrame frame = stream.grab(wait_forever);
            wrong += frame.info.number != ++number;
            if (number % 100 == 0)
                wrong += frame.image.download<std::uint16_t>().front() != 7 * number % 4096;
        }
        return wrong;
    });
}

BOOST_AUTO_TEST_CASE(launches_from_eight_threads_all_count_and_leave_memory_flat)
{
    const Kernel shared = compile_add();
    const auto launch = [&](int thread, int launches) {
        // Half of the threads share the default queue.
        const Queue queue = thread % 2 ? device().create_queue() : Queue();
        const Kernel add = shared.on(queue);
        const Image sums = device().create_image(Format::r32i, {pixels});
        int expected = 0;
        int wrong = 0;
        for (int index = 1; index <= launches; ++index) {
            const int step = thread + index % 7;
            add(sums, step);
            expected += step;
            if (index % 250 == 0 || index == launches)
                wrong += !is_all(sums, expected, queue);
        }
        return wrong;
    };
    check_flat("launches", 1'000'000, [&](int rounds) { return on_threads(rounds, launch); });
}

BOOST_AUTO_TEST_CASE(creating_and_releasing_from_eight_threads_leaves_memory_flat)
{
    const Kernel shared = compile_add();
    const auto churn = [&](int /*thread*/, int cycles) {
        int wrong = 0;
        for (int cycle = 0; cycle < cycles; ++cycle)
            wrong += !create_and_release(shared, cycle);
        return wrong;
    };
    check_flat("cycles of create and release", 10'000, [&](int rounds) { return on_threads(rounds, churn); });
}

BOOST_AUTO_TEST_CASE(loading_using_and_unloading_the_c_library_leaves_memory_flat)
{
    BOOST_TEST_REQUIRE(!dlopen(c_library_path().c_str(), RTLD_NOW | RTLD_NOLOAD), "this program links to it");
    check_flat("loads and unloads", 200, [](int rounds) {
        int wrong = 0;
        for (int round = 1; round <= rounds; ++round)
            wrong += load_run_and_unload(round) != round;
        return wrong;
    });
}

// test_limits.py has the limits that the C API's numbers can reach.
BOOST_AUTO_TEST_CASE(a_size_past_a_limit_is_refused_with_the_limit_and_takes_no_memory)
{
    const Footprint before = footprint(device());
    BOOST_TEST(fails([] { device().create_image(Format::r8, {max_extent + 1}); }, Result::limit_exceeded,
                     {"2147483647"}));
    BOOST_TEST(fails([] { device().create_host_buffer(UINT64_MAX); }, Result::limit_exceeded,
                     {std::to_string(SIZE_MAX / 2)}));
    BOOST_TEST(excess(before, footprint(device()), allowance()) == "");
}

BOOST_AUTO_TEST_CASE(a_full_device_refuses_an_image_keeps_its_pixels_and_goes_on,
                     *boost::unit_test::precondition(can_be_filled))
{
    const Kernel add = compile_add();
    const Image sums = device().create_image(Format::r32i, {pixels});
    add(sums, 1);
    BOOST_TEST(is_all(sums, 1));
    const std::uint64_t before = device().memory_use().device_bytes;

    const DeviceInfo info = device().info();
    const auto piece = static_cast<std::int64_t>(std::min(info.max_image_bytes, info.memory / 32)) / mebibyte;
    std::vector<Image> ballast;
    const auto fill_up = [&] {
        // Past 33 pieces, the device has given more than it has.
        while (ballast.size() < 40)
            ballast.push_back(device().create_image(Format::r8, {mebibyte, piece}));
    };
    BOOST_TEST(fails(fill_up, Result::out_of_memory, {"too little device memory", info.selector}));
    const std::uint64_t held = device().memory_use().device_bytes;
    std::cout << "out of memory at " << held << " of " << info.memory << " bytes\n";
    BOOST_TEST_REQUIRE(held > info.memory / 2);

    add(sums, 2);
    BOOST_TEST(is_all(sums, 3));

    ballast.pop_back();
    ballast.push_back(device().create_image(Format::r32i, {mebibyte / 4, piece}));
    add(ballast.back(), 5);
    BOOST_TEST(is_all(ballast.back().view({{0, piece - 1}, {mebibyte / 4}}), 5));

    ballast.clear();
    BOOST_TEST(footprint(device()).device == static_cast<std::int64_t>(before));
}

} // namespace kernlight::test
