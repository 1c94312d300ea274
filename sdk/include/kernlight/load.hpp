// For hosts that load the core library at run time instead of linking to it.
#pragma once

#include "kernlight.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace kernlight {

/// The core library's file name.
#ifdef _WIN32
inline constexpr char core_library_name[] = "kernlight.dll";
#else
inline constexpr char core_library_name[] = "libkernlight.so.0";
#endif

/// The host's own hold on the core library. What was made through it stays valid after it is gone.
class Library {
public:
    /// A bare file name is looked for where the system looks for libraries.
    explicit Library(const std::string& path = core_library_name)
    {
#ifdef _WIN32
        std::wstring wide(path.size(), L'\0');
        const int length = static_cast<int>(path.size());
        wide.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), length, wide.data(), length));
        module_ = LoadLibraryW(wide.c_str());
        const std::string cause = module_ ? "" : "Windows error " + std::to_string(GetLastError());
#else
        module_ = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        const std::string cause = module_ ? "" : dlerror();
#endif
        if (!module_)
            throw Error(Result::unavailable, "cannot load '" + path + "': " + cause);
    }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library()
    {
#ifdef _WIN32
        FreeLibrary(static_cast<HMODULE>(module_));
#else
        dlclose(module_);
#endif
    }

    Runtime runtime() const
    {
#ifdef _WIN32
        auto* entry =
            reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(module_), "kernlight_get_runtime"));
#else
        void* entry = dlsym(module_, "kernlight_get_runtime");
#endif
        if (!entry)
            throw Error(Result::unavailable, "that library is not Kernlight: it lacks kernlight_get_runtime");
        return Runtime::from(reinterpret_cast<GetRuntimeFunction>(entry));
    }

private:
    void* module_ = nullptr;
};

} // namespace kernlight
