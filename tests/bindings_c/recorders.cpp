// What tests/recording leaves to C++: threads under the sanitizer, and Windows.
#include "api.hpp"

#include "support/helpers.hpp"

#include <array>
#include <fstream>
#include <thread>

namespace kernlight::test::flat {

BOOST_FIXTURE_TEST_CASE(frames_from_several_threads_are_recorded_whole_or_counted_as_dropped, OpenDevice)
{
    constexpr int frame_bytes = 64 * 64;
    const TemporaryFolder folder;
    const std::string path = folder.path("größe.npy");
    const knl_handle recorder = from(knl_recorder_create, device, path.c_str(), KNL_FORMAT_R8, 64, 64, 3, 0);
    std::array<int, 4> accepted{};
    std::vector<std::thread> threads;
    threads.reserve(accepted.size());
    for (std::size_t thread = 0; thread < accepted.size(); ++thread)
        threads.emplace_back([&, thread] {
            const std::string frame(frame_bytes, static_cast<char>(thread));
            const knl_handle picture = image(KNL_FORMAT_R8, 64, 64);
            for (int round = 0; round < 100; ++round, std::this_thread::yield())
                accepted[thread] +=
                    thread == 0 ? from<int>(knl_recorder_add_image, recorder, 0, picture, 0)
                                : from<int>(knl_recorder_add, recorder, frame.data(), frame_bytes, 0, 0, 0);
        });
    for (std::thread& thread : threads)
        thread.join();
    ok(knl_recorder_finish(recorder, KNL_FOREVER));

    std::ifstream file(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary);
    std::string header(128, ' ');
    file.read(header.data(), std::ssize(header));
    std::array<int, 4> found{};
    int written = 0;
    for (std::string frame(frame_bytes, ' '); file.read(frame.data(), frame_bytes); ++written)
        found.at(frame[0]) += frame == std::string(frame_bytes, frame[0]);
    BOOST_TEST(found == accepted, boost::test_tools::per_element());
    BOOST_TEST(header.find("(" + std::to_string(written) + ", 64, 64,)") != std::string::npos);
    BOOST_TEST(from<knl_int64>(knl_recorder_counts, recorder, nullptr, nullptr) == 400 - written);
    knl_uint64 address = 0;
    BOOST_TEST(is_failure(knl_get_interface(recorder, &address), KNL_ERROR_KIND_BAD_HANDLE, {"recorder"}));
}

BOOST_FIXTURE_TEST_CASE(an_old_recording_is_replaced_by_the_first_frame_and_not_before, OpenDevice)
{
    const TemporaryFolder folder;
    const std::string path = folder.path("run.npy");
    const auto bytes_after_recording = [&](int frames) {
        const knl_handle recorder =
            from(knl_recorder_create, 0, path.c_str(), KNL_FORMAT_R8, 4, 1, 3, KNL_RECORD_REPLACE);
        for (int frame = 0; frame < frames; ++frame)
            ok(knl_recorder_add(recorder, "abcd", 4, 0, 0, 0, nullptr));
        ok(knl_recorder_finish(recorder, KNL_FOREVER));
        const std::filesystem::path file(std::u8string(path.begin(), path.end()));
        BOOST_TEST(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}) == 2);
        return std::filesystem::file_size(file);
    };
    BOOST_TEST(bytes_after_recording(1) == 128U + 4);
    BOOST_TEST(bytes_after_recording(0) == 128U + 4);
    BOOST_TEST(bytes_after_recording(3) == 128U + 12);
#ifdef _WIN32
    const std::ifstream reader(std::filesystem::path(std::u8string(path.begin(), path.end())));
    knl_handle refused = 0;
    BOOST_TEST(is_failure(
        knl_recorder_create(device, path.c_str(), KNL_FORMAT_R8, 4, 1, 3, KNL_RECORD_REPLACE, &refused),
        KNL_ERROR_KIND_FILE, {"has it open"}));
#endif
}

} // namespace kernlight::test::flat
