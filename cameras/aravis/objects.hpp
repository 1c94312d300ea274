// GLib's references and errors in C++.
#pragma once

#include <kernlight/cpp/handle.hpp>

#include <arv.h>

#include <memory>

namespace kernlight::cameras {

struct Unref {
    void operator()(gpointer object) const { g_object_unref(object); }
};
template <class T>
using Owned = std::unique_ptr<T, Unref>;

/// Calls a function whose last parameter receives an error, and throws that. It is Result::invalid_argument
/// if the camera has answered.
template <class Function, class... Values>
auto call(Function function, Values... values)
{
    GError* error = nullptr;
    const auto check_error = [&] {
        if (!error)
            return;
        const std::unique_ptr<GError, decltype(&g_error_free)> owned(error, g_error_free);
        const auto is = [&](int code) { return g_error_matches(error, ARV_DEVICE_ERROR, code) != FALSE; };
        throw Error(is(ARV_DEVICE_ERROR_NOT_CONNECTED) ? Result::unavailable
                    : is(ARV_DEVICE_ERROR_NOT_FOUND)   ? Result::not_found
                    : is(ARV_DEVICE_ERROR_TIMEOUT) || is(ARV_DEVICE_ERROR_TRANSFER_ERROR)
                        ? Result::failed
                        : Result::invalid_argument,
                    std::string("Aravis reports: ") + error->message);
    };
    if constexpr (std::is_void_v<decltype(function(values..., &error))>) {
        function(values..., &error);
        check_error();
    } else {
        const auto result = function(values..., &error);
        check_error();
        return result;
    }
}

inline std::string text_or_empty(const char* text)
{
    return text ? text : "";
}

} // namespace kernlight::cameras
