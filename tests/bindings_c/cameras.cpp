// Cameras through the flat API. The simulated camera's Ramp has x + 3y + 7n at pixel x, y of frame n.
#include "api.hpp"

#include "support/helpers.hpp"

#include <algorithm>
#include <future>
#include <set>

namespace kernlight::test::flat {

namespace {

constexpr int ramp_width = 21;
constexpr int ramp_height = 5;
constexpr knl_int64 ramp_bytes = knl_int64{2} * ramp_width * ramp_height;

Doubles ramp_frame(knl_int64 number, int width = ramp_width)
{
    Doubles values;
    for (int y = 0; y < ramp_height; ++y)
        for (int x = 0; x < width; ++x)
            values.push_back(static_cast<double>(x + 3 * y + 7 * number));
    return values;
}

struct RampCamera : OpenDevice {
    /// It takes a frame whenever a buffer is free.
    static knl_handle open(knl_handle on, int buffers)
    {
        const knl_handle opened = from(knl_camera_open, on, "camera:simulated", buffers, 0);
        ok(knl_camera_set_number(opened, "Width", ramp_width));
        ok(knl_camera_set_number(opened, "Height", ramp_height));
        ok(knl_camera_set_text(opened, "TestPattern", "Ramp"));
        ok(knl_camera_set_text(opened, "AcquisitionFrameRateEnable", "false"));
        return opened;
    }
    static knl_int64 number_of(knl_handle of)
    {
        knl_int64 number = 0;
        ok(knl_camera_frame_info(of, &number, nullptr, nullptr));
        return number;
    }
    /// Grabbed, waiting, lost and incomplete.
    std::vector<knl_int64> counts() const
    {
        std::vector<knl_int64> all(4);
        ok(knl_camera_counts(camera, all.data(), &all[1], &all[2], &all[3]));
        return all;
    }
    knl_status grab(int timeout_ms = KNL_FOREVER) { return knl_camera_grab(camera, 0, timeout_ms, &frame); }

    knl_handle camera = open(device, 8);
    knl_handle frame = 0;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(cameras, RampCamera)

BOOST_AUTO_TEST_CASE(the_list_has_the_simulated_camera)
{
    std::set<std::string> sources;
    for (int index = from<int>(knl_camera_list); index-- > 0;)
        sources.insert(text_from(knl_camera_list_text, index, KNL_CAMERA_SOURCE));
    BOOST_TEST(sources.count("simulated") == 1U);
    BOOST_TEST(text_from(knl_camera_text, camera, KNL_CAMERA_VENDOR) == "Kernlight");
    knl_handle none = 1;
    BOOST_TEST(is_failure(knl_camera_open(device, "simulatd", 0, 0, &none), KNL_ERROR_KIND_NOT_FOUND,
                          {"simulated"}));
    BOOST_TEST(none == 0U);
}

BOOST_AUTO_TEST_CASE(features_are_listed_set_and_read_and_a_bad_value_changes_nothing)
{
    std::set<std::string> names;
    for (int index = from<int>(knl_camera_feature_count, camera); index-- > 0;)
        names.insert(text_from(knl_camera_feature_name, camera, index));
    BOOST_TEST(names.count("ExposureTime") == 1U);
    int type = 0;
    int flags = 0;
    double least = 0;
    double most = 0;
    ok(knl_camera_feature_info(camera, "Width", &type, &flags, &least, &most, nullptr));
    BOOST_TEST((type == KNL_FEATURE_TYPE_INTEGER && least == 1 && most == 4096));
    BOOST_TEST(flags == (KNL_FEATURE_FLAG_WRITABLE | KNL_FEATURE_FLAG_NEEDS_STOP));
    BOOST_TEST(text_from(knl_camera_feature_text, camera, "ExposureTime", KNL_FEATURE_UNIT) == "us");
    BOOST_TEST(text_from(knl_camera_feature_text, camera, "TriggerMode", KNL_FEATURE_CHOICES) == "Off|On");

    ok(knl_camera_set_number(camera, "ExposureTime", 2500));
    BOOST_TEST(is_refusal(knl_camera_set_number(camera, "ExposureTime", 1), {"ExposureTime", "10 to"}));
    BOOST_TEST(from<double>(knl_camera_get_number, camera, "ExposureTime") == 2500);
    BOOST_TEST(text_from(knl_camera_get_text, camera, "TestPattern") == "Ramp");
    BOOST_TEST(is_refusal(knl_camera_get_number(camera, "TestPattern", &most), {"no number"}));
    BOOST_TEST(is_failure(knl_camera_set_text(camera, "Exposure", "1"), KNL_ERROR_KIND_NOT_FOUND));
}

/// The camera overwrites a buffer as soon as it has it back, so one that went back too early would show.
BOOST_AUTO_TEST_CASE(every_frame_arrives_whole_while_its_queue_lags_behind)
{
    constexpr int count = 40;
    const knl_handle ballast = image(KNL_FORMAT_R32F, 1024, 1024);
    const knl_handle queue = from(knl_queue_create, device);
    const double zero = 0;
    for (const int buffers : {2, 16}) {
        const knl_handle hurried = open(device, buffers);
        std::vector<knl_handle> copies(count);
        std::ranges::generate(copies, [&] { return image(KNL_FORMAT_R16, ramp_width, ramp_height); });
        for (const knl_handle copy : copies) {
            ok(knl_image_fill(ballast, queue, &zero, 1));
            ok(knl_camera_grab(hurried, queue, KNL_FOREVER, &frame));
            ok(knl_image_copy(copy, queue, frame));
        }
        for (int index = 0; index < count; ++index)
            BOOST_TEST_REQUIRE(pixels(copies[index], queue) == ramp_frame(index + 1));
    }
}

BOOST_AUTO_TEST_CASE(lost_and_incomplete_frames_are_counted_and_never_grabbed)
{
    ok(knl_camera_set_number(camera, "SimulatedLossEvery", 4));
    ok(knl_camera_set_number(camera, "SimulatedIncompleteEvery", 5));
    ok(knl_camera_set_text(camera, "AcquisitionMode", "MultiFrame"));
    ok(knl_camera_set_number(camera, "AcquisitionFrameCount", 9));
    for (const knl_int64 number : {1, 2, 3, 6, 7, 9}) {
        ok(grab());
        BOOST_TEST(number_of(camera) == number);
        BOOST_TEST(pixels(frame) == ramp_frame(number));
        const auto missed = from<knl_int64>(knl_camera_frame_info, camera, nullptr, nullptr);
        BOOST_TEST(missed == (number == 6 ? 2 : number == 9 ? 1 : 0));
    }
    BOOST_TEST(is_failure(grab(), KNL_ERROR_KIND_ENDED));
    BOOST_TEST(pixels(frame) == ramp_frame(9));
    BOOST_TEST((counts() == std::vector<knl_int64>{6, 0, 2, 1}));
    BOOST_TEST(text_from(knl_camera_text, camera, KNL_CAMERA_PROBLEM).find("frame 5") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_missing_trigger_is_a_timeout_and_a_later_one_gives_its_frame)
{
    ok(knl_camera_set_text(camera, "TriggerMode", "On"));
    BOOST_TEST(is_failure(grab(60), KNL_ERROR_KIND_TIMEOUT, {"trigger", "0.06 s"}));
    BOOST_TEST(frame == 0U);
    ok(knl_camera_set_number(camera, "TriggerSoftware", 1));
    std::vector<std::uint16_t> array(ramp_bytes / 2);
    BOOST_TEST(is_refusal(knl_camera_grab_array(camera, array.data(), 8, KNL_FOREVER), {"21x5 r16"}));
    ok(knl_camera_grab_array(camera, array.data(), ramp_bytes, KNL_FOREVER));
    BOOST_TEST(Doubles(array.begin(), array.end()) == ramp_frame(1));
}

BOOST_AUTO_TEST_CASE(a_new_region_takes_effect_with_the_next_frame)
{
    ok(grab());
    const knl_handle first = frame;
    BOOST_TEST(is_refusal(knl_camera_set_number(camera, "Width", 9999), {"Width"}));
    ok(grab());
    ok(knl_camera_set_number(camera, "Width", 8));
    int width = 0;
    ok(knl_camera_shape(camera, nullptr, &width, nullptr));
    BOOST_TEST(width == 8);
    knl_handle own = image(KNL_FORMAT_R16, ramp_width, ramp_height);
    BOOST_TEST(is_refusal(knl_camera_grab(camera, 0, KNL_FOREVER, &own), {"your own image", "8x5"}));
    ok(grab());
    BOOST_TEST(frame == first);
    BOOST_TEST(pixels(frame) == ramp_frame(1, 8));
    BOOST_TEST(counts().front() == 3);
}

BOOST_AUTO_TEST_CASE(a_stop_ends_the_frames_after_those_that_wait_and_a_start_goes_on)
{
    ok(grab());
    ok(knl_camera_stop(camera));
    for (knl_int64 waiting = counts()[1]; waiting > 0; --waiting)
        ok(grab());
    BOOST_TEST(is_failure(grab(), KNL_ERROR_KIND_ENDED, {"knl_camera_start"}));
    ok(knl_camera_start(camera));
    ok(grab());
    BOOST_TEST(pixels(frame) == ramp_frame(1));
    BOOST_TEST(counts()[2] == 0);
}

BOOST_AUTO_TEST_CASE(a_vanished_camera_gives_its_frames_then_an_error_and_opens_again)
{
    ok(knl_camera_set_number(camera, "SimulatedVanishAfter", 3));
    for (int number = 1; number <= 3; ++number)
        ok(grab());
    BOOST_TEST(is_failure(grab(), KNL_ERROR_KIND_UNAVAILABLE, {"vanished"}));
    BOOST_TEST(pixels(frame) == ramp_frame(3));
    ok(knl_close(camera));
    BOOST_TEST(is_failure(grab(), KNL_ERROR_KIND_BAD_HANDLE, {"closed"}));
    camera = open(device, 0);
    ok(grab());
    BOOST_TEST(pixels(frame) == ramp_frame(1));
}

BOOST_AUTO_TEST_CASE(a_loop_that_never_waits_hears_of_a_kernels_failure)
{
    const knl_handle call = call_of("stray");
    ok(knl_call_set_image(call, "out", image(KNL_FORMAT_R32F, 4)));
    ok(grab());
    ok(knl_call_launch(call, 0));
    knl_status status = KNL_OK;
    for (int turn = 0; turn < 10 && status == KNL_OK; ++turn)
        status = grab();
    BOOST_TEST(is_failure(status, KNL_ERROR_KIND_KERNEL));
    const knl_int64 before = number_of(camera);
    ok(grab());
    BOOST_TEST(pixels(frame) == ramp_frame(before + 1));
}

BOOST_AUTO_TEST_CASE(threads_share_the_frames_also_across_a_new_start_and_a_close_ends_their_waits)
{
    const auto take = [&](int count) {
        std::vector<std::uint16_t> array(ramp_bytes / 2);
        knl_status status = KNL_OK;
        while (count-- > 0 && status == KNL_OK) {
            status = knl_camera_grab_array(camera, array.data(), ramp_bytes, KNL_FOREVER);
            if (status == KNL_OK && Doubles(array.begin(), array.end()) != ramp_frame(array[0] / 7))
                throw std::runtime_error("a frame is torn");
        }
        return status;
    };
    std::future<knl_status> takers[] = {std::async(std::launch::async, take, 30),
                                        std::async(std::launch::async, take, 30)};
    for (int turn = 0; turn < 3; ++turn) {
        ok(take(1));
        ok(knl_camera_start(camera));
    }
    for (std::future<knl_status>& taker : takers)
        ok(taker.get());
    BOOST_TEST(counts().front() == 63);

    ok(knl_camera_set_text(camera, "TriggerMode", "On"));
    ok(knl_camera_start(camera));
    std::future<knl_status> waiter = std::async(std::launch::async, take, 1);
    waiter.wait_for(std::chrono::milliseconds(20));
    ok(knl_close(device));
    const int kind = from<int>(knl_error_kind, waiter.get());
    BOOST_TEST((kind == KNL_ERROR_KIND_ABORTED || kind == KNL_ERROR_KIND_BAD_HANDLE));
}

BOOST_AUTO_TEST_CASE(an_isolated_device_gets_the_frames_also_after_it_was_recovered,
                     *boost::unit_test::precondition(may_fault))
{
    const knl_handle isolated = from(knl_device_open, "", KNL_OPEN_ISOLATED, 0);
    camera = open(isolated, 8);
    const knl_handle call = from(knl_call_create, from(knl_program_kernel, program_on(isolated), "spin"));
    ok(knl_call_set_image(call, "out", from(knl_image_create, isolated, KNL_FORMAT_R32F, 1, 1, 1)));
    ok(knl_call_set_number(call, "rounds", 2e9));
    for (int number = 1; number <= 2; ++number) {
        ok(grab());
        BOOST_TEST(pixels(frame) == ramp_frame(number));
    }
    ok(knl_device_set_time_limit(isolated, 1));
    ok(knl_call_launch(call, 0));
    BOOST_TEST(is_failure(knl_wait(isolated, KNL_FOREVER), KNL_ERROR_KIND_TIME_LIMIT));
    BOOST_TEST(is_failure(grab(), KNL_ERROR_KIND_TIME_LIMIT));
    ok(knl_device_recover(isolated));
    ok(knl_device_set_time_limit(isolated, 0));
    for (int number = 3; number <= 12; ++number) {
        ok(grab());
        BOOST_TEST(pixels(frame) == ramp_frame(number));
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test::flat
