#include "plug_ins.hpp"

#include "absent_backend.hpp"
#include "plug_in_files.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::core {

namespace fs = std::filesystem;
using namespace support;

namespace {

constexpr PlugInKind backend_files{"backend", backend_entry_name};
constexpr char isolated_name[] = "isolated";

std::vector<fs::path> search_folders()
{
    const std::vector<fs::path> folders = folders_of("KERNLIGHT_BACKEND_PATH");
    return folders.empty() ? own_folders() : folders;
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
    Backend backend = load(file);
    if (const std::string path = to_utf8(absolute_path(file)); std::ranges::count(added_, path) == 0)
        added_.push_back(path);
    return backend;
}

Ref<IDevice> PlugIns::open_isolated(const char* selector, const DeviceOptions* options)
{
    std::unique_lock lock(mutex_);
    IIsolation& opener = isolation();
    const std::vector<std::string> added = added_;
    lock.unlock();
    std::vector<const char*> paths(added.size());
    std::ranges::transform(added, paths.begin(), [](const std::string& path) { return path.c_str(); });
    Ref<IDevice> device;
    check(opener.open_device(selector, options, paths.data(), static_cast<std::uint32_t>(paths.size()),
                             device.put()),
          &opener);
    return device;
}

/// It belongs to this library, so KERNLIGHT_BACKEND_PATH does not move it.
IIsolation& PlugIns::isolation()
{
    const std::string name = backend_files.file_name(isolated_name);
    for (const fs::path& folder : own_folders()) {
        try {
            if (!isolation_ && fs::exists(folder / name))
                isolation_ =
                    query<IIsolation>(start_plug_in<IBackend>(backend_files.entry_of(folder / name)).get());
        } catch (const std::runtime_error& error) {
            refuse_plug_in(folder / name, error);
        }
    }
    if (!isolation_)
        throw Error(Result::unavailable, "an isolated device needs the " + name + " of this version in " +
                                             joined(own_folders(), to_utf8, " or "));
    return *isolation_.get();
}

void PlugIns::list_workers_backends()
try {
    for (std::uint32_t index = 0;; ++index) {
        Ref<IBackend> backend;
        check(isolation().get_backend(index, backend.put()), &isolation());
        if (!backend)
            return;
        backends_.emplace_back(std::move(backend));
    }
} catch (const Error& error) {
    backends_.push_back(absent_backend(isolated_name, error.what()));
}

void PlugIns::search_once()
{
    if (std::exchange(searched_, true))
        return;
    if (is_32_bit_host)
        return list_workers_backends();
    const std::vector<fs::path> folders = search_folders();
    for (const fs::path& folder : folders)
        search(folder);

    const auto expect = [&](const std::string& name, const std::string& build_without) {
        if (has(name))
            return;
        const std::string cure =
            folders == own_folders()
                ? "Copy it there from the installation. A build " + build_without + " has none"
                : "KERNLIGHT_BACKEND_PATH is set, so no other folder is searched";
        backends_.push_back(absent_backend(name, backend_files.file_name(name) + " is not in " +
                                                     joined(folders, to_utf8, " or ") + ". " + cure));
    };
    expect("cuda", "that finds no CUDA Toolkit 12 or 13");
    expect("opencl", "with KERNLIGHT_OPENCL off");
}

void PlugIns::search(const fs::path& folder)
{
    for (const auto& [name, file] : backend_files.files_in(folder)) {
        try {
            if (!has(name) && name != isolated_name)
                load(file, name);
        } catch (const Error& error) {
            backends_.push_back(absent_backend(name, error.what()));
        }
    }
}

Backend PlugIns::load(const fs::path& file, const std::string& name)
try {
    void* const entry = backend_files.entry_of(file);
    if (const auto known = by_entry_.find(entry); known != by_entry_.end())
        return known->second;
    const Backend backend(start_plug_in<IBackend>(entry));
    // A spare copy, such as "NAME - Copy", sorts before the plug-in and would take its place.
    if (!name.empty() && backend.name() != name)
        throw Error(Result::unavailable, "it is the backend " + in_quotes(backend.name()) +
                                             ", which is used only from a file named " +
                                             backend_files.file_name(backend.name()));
    for (const Backend& other : backends_)
        if (other.name() == backend.name() && other.absence().empty())
            throw Error(Result::unavailable, "another file has given the backend " + in_quotes(other.name()) +
                                                 " already. KERNLIGHT_BACKEND_PATH chooses between them");
    return by_entry_[entry] = backends_.emplace_back(backend);
} catch (const std::runtime_error& error) {
    refuse_plug_in(file, error);
}

bool PlugIns::has(const std::string& name) const
{
    return std::ranges::any_of(backends_, [&](const Backend& backend) { return backend.name() == name; });
}

} // namespace kernlight::core
