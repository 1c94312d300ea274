// What every camera must do. KERNLIGHT_TEST_CAMERA names one source to test in place of Kernlight's own.
#include "sources.hpp"

#include <kernlight/support/text.hpp>

#include <cstring>
#include <set>
#include <thread>

using namespace kernlight;
using namespace kernlight::test;

namespace {

/// Each has at least this many frames.
constexpr int frames_of_files = 12;

Camera open_quick(const std::string& source)
{
    Camera camera = open_camera(source);
    if (source.starts_with("folder:"))
        camera.set("FolderSettleTime", 0);
    else if (source.starts_with("replay:") || source == "simulated" || source.starts_with("fake_aravis:"))
        camera.set("AcquisitionFrameRate", 200);
    return camera;
}

void for_each_source(const std::function<void(const std::string&)>& body)
{
    const TemporaryFolder folder;
    std::vector<std::string> sources{support::environment("KERNLIGHT_TEST_CAMERA")};
    if (sources[0].empty()) {
        write_image(folder.path("stack.npy"), flat_planes(1, frames_of_files));
        sources = {"simulated", "replay:" + folder.path("stack.npy"), "folder:" + folder.path()};
        if (has_fake_aravis())
            sources.emplace_back("fake_aravis:sound");
    }
    for (const std::string& source : sources)
        BOOST_TEST_CONTEXT(source) body(source);
}

std::vector<std::byte> bytes_of(const CameraFrame& frame)
{
    return {frame.data<std::byte>(), frame.data<std::byte>() + frame.layout().bytes};
}

void check_feature(const Camera& camera, const FeatureInfo& feature)
{
    using enum FeatureType;
    BOOST_TEST(std::string(camera.feature(feature.name).name) == feature.name);
    if (feature.type == command || (feature.flags & FeatureInfo::no_value))
        return;
    if (!(feature.flags & FeatureInfo::writable)) {
        BOOST_TEST(fails([&] { camera.set(feature.name, feature.text); }, Result::invalid_argument,
                         {feature.name, "read-only"}));
        return;
    }
    camera.set(feature.name, feature.text);
    if (feature.type != text)
        BOOST_TEST(fails([&] { camera.set(feature.name, "neither"); }, Result::invalid_argument,
                         {feature.name, "'neither'"}));
    if ((feature.type == integer || feature.type == real) && std::abs(feature.maximum) < 1e15)
        BOOST_TEST(fails([&] { camera.set(feature.name, feature.maximum + 1); }, Result::invalid_argument,
                         {feature.name, " to "}));
    BOOST_TEST(std::string(camera.feature(feature.name).text) == feature.text);
}

void check_upload(const std::string& source, const Device& target)
{
    const Camera camera = open_quick(source);
    camera.start(target, 3, long_wait_ms);
    const CameraFrame frame = next_frame(camera);
    const HostBuffer buffer = frame.buffer();
    BOOST_TEST(buffer.data() == frame.data());
    BOOST_TEST(buffer.info().copied == 0U);
    const Image image = target.create_image(Format::bytes, {static_cast<std::int64_t>(frame.layout().bytes)});
    image.upload_async(buffer);
    BOOST_TEST((image.download<std::byte>() == bytes_of(frame)));
}

} // namespace

BOOST_AUTO_TEST_SUITE(conformance)

BOOST_AUTO_TEST_CASE(a_feature_takes_its_own_value_and_refuses_a_wrong_one)
{
    for_each_source([](const std::string& source) {
        const Camera camera = open_quick(source);
        BOOST_TEST(std::string(camera.info().source) == source);
        BOOST_TEST(camera.info().model[0] != '\0');
        std::set<std::string> names;
        for (const FeatureInfo& listed : camera.features()) {
            BOOST_TEST(names.insert(listed.name).second);
            BOOST_TEST_CONTEXT(listed.name) check_feature(camera, camera.feature(listed.name));
        }
        BOOST_TEST(fails([&] { camera.set("Widht", 1); }, Result::not_found, {"'Widht'"}));
    });
}

BOOST_AUTO_TEST_CASE(frames_come_in_order_and_each_one_is_accounted_for)
{
    for_each_source([](const std::string& source) {
        const Camera camera = open_quick(source);
        camera.start({}, 4, long_wait_ms);
        const FrameLayout layout = camera.layout();
        BOOST_TEST(camera.feature("Width").number == static_cast<double>(layout.width));
        BOOST_TEST(camera.feature("Height").number == static_cast<double>(layout.height));
        BOOST_TEST(std::string(camera.feature("PixelFormat").text) == layout.pixel_format);

        FrameInfo last = next_frame(camera).info();
        BOOST_TEST(last.seconds == 0);
        std::uint64_t grabbed = 1;
        std::uint64_t missed = last.missed;
        while (const CameraFrame frame = camera.grab(long_wait_ms)) {
            const FrameInfo info = frame.info();
            BOOST_TEST(info.number == last.number + info.missed + 1);
            BOOST_TEST(info.seconds >= last.seconds);
            BOOST_TEST(info.arrival_ns >= last.arrival_ns);
            BOOST_TEST(info.arrival_ns <= Cameras(runtime()).now_ns());
            missed += info.missed;
            last = info;
            if (++grabbed == 6)
                camera.stop();
        }
        const CameraCounts counts = camera.counts();
        BOOST_TEST(grabbed >= 6U);
        BOOST_TEST(counts.whole == grabbed);
        BOOST_TEST(counts.waiting == 0U);
        BOOST_TEST(counts.lost + counts.incomplete >= missed);
        BOOST_TEST((missed == 0 || !(camera.info().flags & CameraInfo::waits)));
    });
}

BOOST_AUTO_TEST_CASE(a_held_frame_stays_as_it_is_even_after_its_camera_is_gone)
{
    for_each_source([](const std::string& source) {
        Camera camera = open_quick(source);
        camera.start({}, 2, long_wait_ms);
        const CameraFrame held = next_frame(camera);
        const std::vector<std::byte> bytes = bytes_of(held);
        for (int count = 0; count < 3; ++count)
            BOOST_TEST(next_frame(camera).data() != held.data());
        camera = {};
        camera = open_quick(source);
        camera.start({}, 2, long_wait_ms);
        next_frame(camera);
        BOOST_TEST((bytes_of(held) == bytes));
    });
}

BOOST_AUTO_TEST_CASE(a_full_ring_times_out_and_a_stop_ends_the_wait)
{
    for_each_source([](const std::string& source) {
        const Camera camera = open_quick(source);
        BOOST_TEST(fails([&] { camera.grab(0); }, Result::invalid_argument, {"started"}));
        for (int round = 0; round < 2; ++round) {
            camera.start({}, 2, long_wait_ms);
            BOOST_TEST(fails([&] { camera.start(); }, Result::invalid_argument, {"started already"}));
            BOOST_TEST(!(camera.feature("Width").flags & FeatureInfo::writable));
            [[maybe_unused]] const CameraFrame held[] = {next_frame(camera), next_frame(camera)};
            BOOST_TEST(fails([&] { camera.grab(5); }, Result::timeout, {"hold all 2 buffers"}));
            const std::jthread stopper([&] { camera.stop(); });
            BOOST_TEST(!camera.grab(long_wait_ms));
            BOOST_TEST(camera.counts().whole == 2U);
        }
    });
}

BOOST_AUTO_TEST_CASE(a_frame_is_uploaded_straight_from_its_buffer_also_to_an_isolated_device)
{
    const Device isolated = open_device({}, {.flags = DeviceOptions::isolated});
    for_each_source([&](const std::string& source) {
        check_upload(source, device());
        check_upload(source, isolated);
    });
}

BOOST_AUTO_TEST_SUITE_END()
