// Finding and starting plug-ins, of backends and of cameras alike.
#pragma once

#include <kernlight/support/boundary.hpp>

#include <filesystem>
#include <map>
#include <vector>

namespace kernlight::core {

/// The files `kernlight_KIND_NAME.so` or `.dll`.
struct PlugInKind {
    const char* kind;
    const char* entry_name;

    std::string file_name(const std::string& name) const;
    /// By their names.
    std::map<std::string, std::filesystem::path> files_in(const std::filesystem::path& folder) const;
    /// Loads the file for good.
    void* entry_of(const std::filesystem::path& file) const;
};

/// Beside this library, and `kernlight/` there.
std::vector<std::filesystem::path> own_folders();
/// Those of an environment variable like PATH.
std::vector<std::filesystem::path> folders_of(const char* variable);

template <class Interface>
Ref<Interface> start_plug_in(void* entry)
{
    using Entry = Result(KERNLIGHT_CALL*)(IHost*, Interface**);
    Ref<Interface> started;
    support::host()->set_error("it failed to start");
    if (reinterpret_cast<Entry>(entry)(support::host(), started.put()) != Result::ok || !started)
        throw Error(Result::unavailable, support::host()->last_error());
    return started;
}

[[noreturn]] void refuse_plug_in(const std::filesystem::path& file, const std::exception& cause);

} // namespace kernlight::core
