#include "api.hpp"

#include <numeric>

namespace kernlight::test::flat {

BOOST_FIXTURE_TEST_SUITE(images, OpenDevice)

BOOST_AUTO_TEST_CASE(odd_lengths_are_processed_to_the_last_element)
{
    for (const int length : {1, 63, 65, 1025}) {
        Doubles values(length);
        std::iota(values.begin(), values.end(), 1);
        const knl_handle out = image(KNL_FORMAT_R32F, length);
        ok(knl_call_launch(scaling(row(values), out, 2), 0));
        for (double& value : values)
            value *= 2;
        BOOST_TEST(pixels(out) == values);
    }
}

BOOST_AUTO_TEST_CASE(each_type_of_array_goes_up_and_comes_down)
{
    const auto both_ways = [&]<class T>(int format, auto upload, auto download, T extreme) {
        const std::vector<T> values{1, extreme};
        std::vector<T> result(2);
        const knl_handle picture = image(format, 2);
        ok(upload(picture, 0, values.data(), 2, KNL_CHANNELS_SAME, KNL_FOREVER));
        ok(download(picture, 0, result.data(), 2, KNL_CHANNELS_SAME, KNL_FOREVER));
        BOOST_TEST(result == values);
        BOOST_TEST(pixels(picture) == (Doubles{1, static_cast<double>(extreme)}));
    };
    both_ways(KNL_FORMAT_R8, knl_upload_u8, knl_download_u8, std::uint8_t{255});
    both_ways(KNL_FORMAT_R16, knl_upload_u16, knl_download_u16, std::uint16_t{65535});
    both_ways(KNL_FORMAT_R16I, knl_upload_i16, knl_download_i16, std::int16_t{-32768});
    both_ways(KNL_FORMAT_R32U, knl_upload_u32, knl_download_u32, 4000000000U);
    both_ways(KNL_FORMAT_R32I, knl_upload_i32, knl_download_i32, -2000000000);
    both_ways(KNL_FORMAT_R64I, knl_upload_i64, knl_download_i64, -(knl_int64{1} << 50));
    both_ways(KNL_FORMAT_R32F, knl_upload_f32, knl_download_f32, 0.1F);
}

BOOST_AUTO_TEST_CASE(an_array_of_the_wrong_length_or_type_is_refused_and_untouched)
{
    const knl_handle picture = image(KNL_FORMAT_R16, 3, 2);
    std::vector<std::uint16_t> values(7, 9);
    const auto download = [&](std::uint16_t* to, knl_int64 count) {
        return knl_download_u16(picture, 0, to, count, KNL_CHANNELS_SAME, KNL_FOREVER);
    };
    BOOST_TEST(is_refusal(download(values.data(), 5), {"has 5 values", "3x2 r16", "take 6"}));
    BOOST_TEST(is_refusal(download(values.data(), 7), {"has 7 values"}));
    BOOST_TEST(is_refusal(download(values.data(), -6), {"-6"}));
    BOOST_TEST(is_refusal(download(values.data(), INT64_MAX), {"no array"}));
    BOOST_TEST(is_refusal(download(nullptr, 6), {"null"}));
    BOOST_TEST(is_refusal(knl_download_i16(picture, 0, reinterpret_cast<short*>(values.data()), 6, 0, 0),
                          {"short", "r16"}));
    BOOST_TEST(is_refusal(knl_download(picture, 0, values.data(), 14, 0, 0, 2, 8, 0, 0), {"has 14 bytes"}));
    BOOST_TEST(values == std::vector<std::uint16_t>(7, 9));
}

BOOST_AUTO_TEST_CASE(borders_and_padding_stay_untouched)
{
    // Two rows of two pixels, with a border of one and a pitch of five.
    const std::vector<std::uint16_t> frame{9, 9, 9, 9, 9, 9, 1, 2, 9, 9, 9, 3, 4, 9, 9, 9, 9, 9, 9, 9};
    const knl_handle picture = image(KNL_FORMAT_R16, 2, 2);
    ok(knl_upload(picture, 0, frame.data(), 40, KNL_TYPE_U16, KNL_CHANNELS_SAME, 12, 10, 0, KNL_FOREVER));
    BOOST_TEST(pixels(picture) == (Doubles{1, 2, 3, 4}));
    std::vector<std::uint16_t> back(20, 9);
    ok(knl_download(picture, 0, back.data(), 40, KNL_TYPE_NONE, KNL_CHANNELS_SAME, 12, 10, 0, KNL_FOREVER));
    BOOST_TEST(back == frame);
    Doubles bottom_up(5, 9);
    ok(knl_download(picture, 0, bottom_up.data(), 40, KNL_TYPE_F64, KNL_CHANNELS_SAME, 0, -24, 0,
                    KNL_FOREVER));
    BOOST_TEST(bottom_up == (Doubles{3, 4, 9, 1, 2}));
}

BOOST_AUTO_TEST_CASE(a_colour_pixel_can_be_one_number)
{
    const knl_handle picture = image(KNL_FORMAT_RGBA8, 1);
    unsigned word = 0x80112233;
    ok(knl_upload_u32(picture, 0, &word, 1, KNL_CHANNELS_BGRA, KNL_FOREVER));
    std::vector<std::uint8_t> channels(4);
    ok(knl_download_u8(picture, 0, channels.data(), 4, KNL_CHANNELS_SAME, KNL_FOREVER));
    BOOST_TEST(channels == (std::vector<std::uint8_t>{0x11, 0x22, 0x33, 0x80}));
    ok(knl_upload_u8(picture, 0, channels.data(), 3, KNL_CHANNELS_BGR, KNL_FOREVER));
    ok(knl_download_u32(picture, 0, &word, 1, KNL_CHANNELS_BGRA, KNL_FOREVER));
    BOOST_TEST(word == 0xFF332211);
    ok(knl_download(picture, 0, &word, 4, KNL_TYPE_U32, KNL_CHANNELS_SAME, 0, 0, 0, KNL_FOREVER));
    BOOST_TEST(word == 0xFF112233);
    BOOST_TEST(is_refusal(knl_upload_u32(picture, 0, &word, 1, -1, 0), {"'channels' is -1"}));
    BOOST_TEST(is_refusal(knl_upload_u32(picture, 0, &word, 1, KNL_CHANNELS_RGB, 0), {"four channels"}));
}

BOOST_AUTO_TEST_CASE(a_view_is_filled_and_copied_as_a_region)
{
    const knl_handle whole = row({1, 2, 3, 4});
    const knl_handle left = from(knl_image_view, whole, 0, 0, 0, 2, 1, 1, KNL_READ_WRITE);
    const knl_handle right = from(knl_image_view, whole, 2, 0, 0, 2, 1, 1, KNL_READ_ONLY);
    const double seven = 7;
    ok(knl_image_copy(left, 0, right));
    BOOST_TEST(pixels(whole) == (Doubles{3, 4, 3, 4}));
    ok(knl_image_fill(left, 0, &seven, 1));
    BOOST_TEST(pixels(whole) == (Doubles{7, 7, 3, 4}));
    BOOST_TEST(is_refusal(knl_image_fill(right, 0, &seven, 1), {"read-only"}));
    BOOST_TEST(from<int>(knl_image_overlaps, left, whole) == 1);
    BOOST_TEST(from<int>(knl_image_overlaps, left, right) == 0);
    int access = 0;
    int packed = 0;
    BOOST_TEST(from<int>(knl_image_storage, right, &access, &packed) == 8);
    BOOST_TEST((access == KNL_READ_ONLY && packed == 1));
}

BOOST_AUTO_TEST_CASE(pinned_buffers_carry_pixels_both_ways)
{
    const knl_handle buffer = from(knl_buffer_create, device, 16);
    std::vector<float> values{5, 6};
    const knl_handle picture = image(KNL_FORMAT_R32F, 2);
    ok(knl_buffer_write(buffer, 8, values.data(), 8));
    ok(knl_upload_async(picture, 0, buffer, KNL_TYPE_F32, KNL_CHANNELS_SAME, 8, 0, 0));
    std::vector<float> own(3);
    const knl_handle registered = from(knl_buffer_register, device, own.data(), 12);
    ok(knl_download_async(picture, 0, registered, KNL_TYPE_NONE, KNL_CHANNELS_SAME, 4, 0, 0));
    ok(knl_wait(device, KNL_FOREVER));
    BOOST_TEST(own == (std::vector<float>{0, 5, 6}));
    ok(knl_buffer_read(registered, 0, values.data(), 8));
    BOOST_TEST(values == (std::vector<float>{0, 5}));
    BOOST_TEST(is_refusal(knl_buffer_read(buffer, 9, values.data(), 8), {"has 16 bytes"}));
    BOOST_TEST(is_refusal(knl_buffer_write(buffer, INT64_MAX, values.data(), 8), {"has 16 bytes"}));
    ok(knl_close(registered));
}

BOOST_AUTO_TEST_CASE(cuda_memory_is_shared_or_refused_by_name)
{
    const knl_handle picture = row({1, 2, 3});
    knl_uint64 address = 0;
    const knl_status status = knl_cuda_memory(picture, &address, nullptr, nullptr);
    if (!text_from(knl_device_text, device, KNL_DEVICE_SELECTOR).starts_with("cuda")) {
        BOOST_TEST(is_failure(status, KNL_ERROR_KIND_NOT_SUPPORTED, {"not a CUDA device"}));
        return;
    }
    ok(status);
    BOOST_TEST(pixels(from(knl_cuda_wrap, device, address + 4, KNL_FORMAT_R32F, 2, 1, 1, KNL_READ_ONLY)) ==
               (Doubles{2, 3}));
    BOOST_TEST(from(knl_cuda_stream, device, 0, nullptr) !=
               from(knl_cuda_stream, device, from(knl_queue_create, device), nullptr));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test::flat
