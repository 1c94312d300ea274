#include "plug_ins.hpp"

#include "absent_backend.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/library.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace kernlight::core {

namespace fs = std::filesystem;
using namespace support;

namespace {

constexpr std::string_view prefix = "kernlight_backend_";
#ifdef _WIN32
constexpr std::string_view extension = ".dll";
constexpr char list_separator = ';';
#else
constexpr std::string_view extension = ".so";
constexpr char list_separator = ':';
#endif

std::vector<fs::path> search_folders()
{
    std::vector<fs::path> folders;
    std::istringstream list(environment("KERNLIGHT_BACKEND_PATH"));
    for (std::string folder; std::getline(list, folder, list_separator);)
        if (!folder.empty())
            folders.push_back(to_path(folder));
    return folders.empty() ? std::vector{own_folder(), own_folder() / "kernlight"} : folders;
}

} // namespace

std::vector<Backend> PlugIns::all()
{
    const std::scoped_lock lock(mutex_);
    search_once();
    return backends_;
}

Backend PlugIns::add(const fs::path& file)
{
    const std::scoped_lock lock(mutex_);
    search_once();
    return load(file);
}

void PlugIns::search_once()
{
    if (std::exchange(searched_, true))
        return;
    const std::vector<fs::path> folders = search_folders();
    for (const fs::path& folder : folders)
        search(folder);

    const auto expect = [&](const std::string& name, const char* cure) {
        if (!has(name))
            backends_.push_back(absent_backend(name, std::string(prefix) + name + std::string(extension) +
                                                         " is not in " + joined(folders, to_utf8, " or ") +
                                                         cure));
    };
    expect(
        "cuda",
        ". It is left out of a build that finds no CUDA Toolkit: install version 12 or 13, and build again");
    expect("opencl", ". Build with KERNLIGHT_OPENCL on, or set KERNLIGHT_BACKEND_PATH to its folder");
}

void PlugIns::search(const fs::path& folder)
{
    std::error_code missing_folder;
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing_folder))
        if (to_utf8(entry.path().filename()).starts_with(prefix) && entry.path().extension() == extension)
            files.insert(entry.path());
    for (const fs::path& file : files) {
        const std::string name = to_utf8(file.stem()).substr(prefix.size());
        try {
            if (!has(name))
                load(file);
        } catch (const Error& error) {
            backends_.push_back(absent_backend(name, error.what()));
        }
    }
}

Backend PlugIns::load(const fs::path& file)
try {
    const SharedLibrary library(fs::absolute(file));
    const auto entry = reinterpret_cast<BackendEntryFunction>(library.find(backend_entry_name));
    if (!entry)
        throw Error(Result::unavailable,
                    std::string("it lacks ") + backend_entry_name +
                        ", so it is not a Kernlight backend, or is one of another version");
    if (const auto known = by_entry_.find(entry); known != by_entry_.end())
        return known->second;

    Ref<IBackend> backend;
    host()->set_error("it failed to start");
    if (entry(host(), backend.put()) != Result::ok || !backend)
        throw Error(Result::unavailable, host()->last_error());
    return by_entry_[entry] = backends_.emplace_back(std::move(backend));
} catch (const std::runtime_error& error) {
    throw Error(Result::unavailable,
                "cannot load the plug-in " + in_quotes(to_utf8(file)) + ": " + error.what());
}

bool PlugIns::has(const std::string& name) const
{
    return std::ranges::any_of(backends_, [&](const Backend& backend) { return backend.name() == name; });
}

} // namespace kernlight::core
