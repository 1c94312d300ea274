#include "api.hpp"

#include <thread>

#ifdef _WIN32
#include <windows.h>
#endif

namespace kernlight::test::flat {

BOOST_FIXTURE_TEST_SUITE(errors, OpenDevice)

BOOST_AUTO_TEST_CASE(loops_that_fail_at_once_each_get_their_own_message_on_another_thread)
{
    const knl_handle scale = kernel("scale");
    constexpr int loops = 4;
    constexpr int rounds = 200;
    const auto name = [](int loop, int round) { return "p" + std::to_string(loop * 1000 + round); };
    std::vector<std::vector<knl_status>> statuses(loops);
    std::vector<std::thread> threads;
    threads.reserve(loops);
    for (int loop = 0; loop < loops; ++loop)
        threads.emplace_back([&, loop] {
            for (int round = 0, index = 0; round < rounds; ++round)
                statuses[loop].push_back(knl_parameter_find(scale, name(loop, round).c_str(), &index));
        });
    for (std::thread& thread : threads)
        thread.join();
    for (int loop = 0; loop < loops; ++loop)
        for (int round = 0; round < rounds; ++round)
            BOOST_TEST(
                is_failure(statuses[loop][round], KNL_ERROR_KIND_NOT_FOUND, {"'" + name(loop, round) + "'"}));
}

BOOST_AUTO_TEST_CASE(a_loop_that_keeps_failing_pushes_no_other_message_out)
{
    const knl_status first = knl_wait(device, -5);
    for (int round = 0; round < 5000; ++round)
        knl_close(0);
    BOOST_TEST(is_refusal(first, {"-5 ms"}));
}

BOOST_AUTO_TEST_CASE(a_status_whose_message_is_gone_still_tells_its_kind)
{
    const knl_status first = knl_close(device + 1);
    for (int round = 0; round < 4096; ++round)
        knl_wait(device, -10 - round);
    BOOST_TEST(is_failure(first, KNL_ERROR_KIND_BAD_HANDLE, {"handle", "no longer kept"}));
    BOOST_TEST(-first % 100 == KNL_ERROR_KIND_BAD_HANDLE);
}

BOOST_AUTO_TEST_CASE(only_a_status_has_a_kind)
{
    int kind = 0;
    BOOST_TEST(from<int>(knl_error_kind, KNL_OK) == KNL_OK);
    BOOST_TEST(text_from(knl_error_message, KNL_OK).empty());
    for (const int number : {1, -100, -199, INT32_MIN})
        BOOST_TEST(is_refusal(knl_error_kind(number, &kind), {"not a status"}));
}

BOOST_AUTO_TEST_CASE(a_text_never_passes_its_capacity)
{
    const knl_handle scale = kernel("scale");
    std::string text = "########";
    int length = 0;
    ok(knl_kernel_name(scale, nullptr, 0, &length));
    BOOST_TEST(length == 5);
    BOOST_TEST(is_refusal(knl_kernel_name(scale, text.data(), 5, &length), {"takes 6 bytes"}));
    BOOST_TEST(text == std::string("scal\0###", 8));
    ok(knl_kernel_name(scale, text.data(), 6, nullptr));
    BOOST_TEST(text == std::string("scale\0##", 8));
    BOOST_TEST(is_refusal(knl_kernel_name(scale, nullptr, 6, &length), {"null"}));
    BOOST_TEST(is_refusal(knl_kernel_name(scale, text.data(), -1, &length), {"-1"}));

    ok(knl_error_message(knl_close(0), text.data(), 4, &length));
    BOOST_TEST(text == std::string("knl\0e\0##", 8));
    BOOST_TEST(length > 20);
}

BOOST_AUTO_TEST_CASE(text_goes_between_the_systems_code_page_and_utf8)
{
    const std::string utf8 = "5 \xC2\xB5m";
#ifdef _WIN32
    const std::string system = GetACP() == CP_UTF8 ? utf8 : "5 \xB5m";
#else
    const std::string& system = utf8;
#endif
    BOOST_TEST(text_from(knl_text_to_utf8, system.c_str()) == utf8);
    BOOST_TEST(text_from(knl_text_from_utf8, utf8.c_str()) == system);
}

BOOST_AUTO_TEST_CASE(the_interfaces_failures_keep_their_kind_and_text)
{
    knl_handle result = 0;
    const std::string_view source = "kernel void k(Image out)\n{\n    nonsense;\n}\n";
    BOOST_TEST(
        is_failure(knl_program_create(device, "mine.knl", source.data(), std::ssize(source), "", 0, &result),
                   KNL_ERROR_KIND_COMPILE, {"mine.knl:3"}));
    BOOST_TEST(is_failure(knl_program_load(device, "absent.knl", nullptr, 0, &result), KNL_ERROR_KIND_FILE,
                          {"absent.knl"}));
    BOOST_TEST(is_failure(knl_device_open("abacus", 0, 0, &result), KNL_ERROR_KIND_NOT_FOUND, {"abacus"}));
    BOOST_TEST(is_failure(knl_device_open("", 64, 0, &result), KNL_ERROR_KIND_NOT_SUPPORTED, {"flags"}));
    BOOST_TEST(
        is_failure(knl_operation_create(device, "gauss", &result), KNL_ERROR_KIND_NOT_FOUND, {"gaussian"}));
    BOOST_TEST(is_failure(knl_backend_load("absent.so"), KNL_ERROR_KIND_UNAVAILABLE, {"absent.so"}));

    const knl_handle call = call_of("stray");
    ok(knl_call_set_image(call, "out", row({0})));
    ok(knl_call_launch(call, 0));
    BOOST_TEST(is_failure(knl_wait(device, KNL_FOREVER), KNL_ERROR_KIND_KERNEL, {"stray", "'out'"}));
    BOOST_TEST(knl_wait(device, KNL_FOREVER) == KNL_OK);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test::flat
