// What the tests of the flat API share.
#pragma once

#include "embedded/kernels_knl.hpp"

#include <kernlight/kernlight_c.h>

#include <boost/test/unit_test.hpp>

#include <stdexcept>
#include <string>
#include <vector>

namespace kernlight::test::flat {

/// What a function whose last parameters are text, capacity and length gives.
template <class Function, class... Values>
std::string text_from(Function function, Values... values)
{
    std::string text(20000, '?');
    int length = 0;
    if (function(values..., text.data(), static_cast<int>(text.size()), &length) != KNL_OK ||
        text.at(length) != 0)
        throw std::runtime_error("no text came back");
    return text.substr(0, length);
}

inline void ok(knl_status status)
{
    if (status != KNL_OK)
        throw std::runtime_error(text_from(knl_error_message, status));
}

/// What a function puts in its last parameter.
template <class Result = knl_handle, class Function, class... Values>
Result from(Function function, Values... values)
{
    Result result{};
    ok(function(values..., &result));
    return result;
}

/// For BOOST_TEST: whether the status is of that kind, with each of `words` in its message.
inline boost::test_tools::assertion_result is_failure(knl_status status, int kind,
                                                      std::initializer_list<std::string_view> words = {})
{
    const std::string text = text_from(knl_error_message, status);
    bool right = status < 0 && from<int>(knl_error_kind, status) == kind;
    for (const std::string_view word : words)
        right &= text.find(word) != std::string::npos;
    boost::test_tools::assertion_result result(right);
    result.message() << "status " << status << ": " << text;
    return result;
}

inline boost::test_tools::assertion_result is_refusal(knl_status status,
                                                      std::initializer_list<std::string_view> words)
{
    return is_failure(status, KNL_ERROR_KIND_INVALID_ARGUMENT, words);
}

inline knl_handle program_on(knl_handle device)
{
    return from(knl_program_create, device, "kernels.knl", embedded::kernels_knl.data(),
                static_cast<knl_int64>(embedded::kernels_knl.size()), nullptr, KNL_PROGRAM_LAZY);
}

/// A fixture: a device, and no handle left afterwards.
struct OpenDevice {
    OpenDevice() = default;
    OpenDevice(const OpenDevice&) = delete;
    OpenDevice& operator=(const OpenDevice&) = delete;
    ~OpenDevice() { knl_close_all(); }

    knl_handle image(int format, int width, int height = 1, int depth = 1) const
    {
        return from(knl_image_create, device, format, width, height, depth);
    }
    knl_handle row(const std::vector<double>& values) const
    {
        const knl_handle result = image(KNL_FORMAT_R32F, static_cast<int>(values.size()));
        ok(knl_upload_f64(result, 0, values.data(), std::ssize(values), KNL_CHANNELS_SAME, KNL_FOREVER));
        return result;
    }
    /// Of an image with one channel.
    static std::vector<double> pixels(knl_handle image, knl_handle queue = 0)
    {
        int width = 0;
        int height = 0;
        const int depth = from<int>(knl_image_shape, image, nullptr, &width, &height);
        std::vector<double> values(static_cast<std::size_t>(width) * height * depth);
        ok(knl_download_f64(image, queue, values.data(), std::ssize(values), KNL_CHANNELS_SAME, KNL_FOREVER));
        return values;
    }
    knl_handle kernel(const char* name) const { return from(knl_program_kernel, program_on(device), name); }
    knl_handle call_of(const char* name) const { return from(knl_call_create, kernel(name)); }
    /// A call of `scale`.
    knl_handle scaling(knl_handle in, knl_handle out, double gain) const
    {
        const knl_handle call = call_of("scale");
        ok(knl_call_set_image(call, "in", in));
        ok(knl_call_set_image(call, "out", out));
        ok(knl_call_set_number(call, "gain", gain));
        return call;
    }

    const knl_handle device = from(knl_device_open, "", 0, 0);
};

using Doubles = std::vector<double>;

} // namespace kernlight::test::flat
