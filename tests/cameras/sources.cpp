#include "sources.hpp"

#include <kernlight/support/deadline.hpp>
#include <kernlight/support/library.hpp>
#include <kernlight/support/text.hpp>

#include <cstring>

namespace kernlight::test {

CameraFrame next_frame(const Camera& camera)
{
    CameraFrame frame = camera.grab(long_wait_ms);
    BOOST_TEST_REQUIRE(static_cast<bool>(frame), "the camera has ended");
    return frame;
}

CameraCounts counts_when(const Camera& camera, const std::function<bool(const CameraCounts&)>& reached)
{
    CameraCounts counts;
    support::Deadline(long_wait_ms).poll([&] { return reached(counts = camera.counts()); });
    return counts;
}

bool waits_saying(const Camera& camera, const std::string& words)
{
    for (const support::Deadline deadline(long_wait_ms); deadline.left() != 0 && !camera.try_grab(5);)
        if (std::strstr(camera.get()->last_error(), words.c_str()))
            return true;
    return false;
}

HostImage flat_planes(int first, int count)
{
    std::vector<std::uint16_t> values;
    for (int plane = 0; plane < count; ++plane)
        values.insert(values.end(), std::size_t{8} * 6, static_cast<std::uint16_t>(first + plane));
    const auto bytes = std::as_bytes(std::span(values));
    return {Format::r16, {8, 6, count}, {bytes.begin(), bytes.end()}};
}

std::uint16_t first_pixel(const CameraFrame& frame)
{
    return *frame.data<std::uint16_t>();
}

bool has_fake_aravis()
{
    const std::filesystem::path folder = support::own_folder() / "../lib/kernlight-test-cameras";
    if (!std::filesystem::exists(folder / "kernlight_camera_fake_aravis.so"))
        return false;
    set_environment("KERNLIGHT_CAMERA_PATH", support::to_utf8(folder));
    return true;
}

} // namespace kernlight::test
