#include "plug_in_files.hpp"

#include <kernlight/support/library.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <sstream>

namespace kernlight::core {

namespace fs = std::filesystem;
using namespace support;

namespace {

#ifdef _WIN32
constexpr char extension[] = ".dll";
constexpr char list_separator = ';';
#else
constexpr char extension[] = ".so";
constexpr char list_separator = ':';
#endif

std::string prefix_of(const char* kind)
{
    return std::string("kernlight_") + kind + "_";
}

} // namespace

std::string PlugInKind::file_name(const std::string& name) const
{
    return prefix_of(kind) + name + extension;
}

std::map<std::string, fs::path> PlugInKind::files_in(const fs::path& folder) const
{
    const std::string prefix = prefix_of(kind);
    std::error_code missing_folder;
    std::map<std::string, fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing_folder))
        if (to_utf8(entry.path().filename()).starts_with(prefix) && entry.path().extension() == extension)
            files.emplace(to_utf8(entry.path().stem()).substr(prefix.size()), entry.path());
    return files;
}

void* PlugInKind::entry_of(const fs::path& file) const
{
    void* const entry = SharedLibrary(absolute_path(file)).find(entry_name);
    if (!entry)
        throw Error(Result::unavailable, std::string("it lacks ") + entry_name +
                                             ", so it is not a Kernlight " + kind +
                                             ", or is one of another version");
    return entry;
}

std::vector<fs::path> own_folders()
{
    return {own_folder(), own_folder() / "kernlight"};
}

std::vector<fs::path> folders_of(const char* variable)
{
    std::vector<fs::path> folders;
    std::istringstream list(environment(variable));
    for (std::string folder; std::getline(list, folder, list_separator);)
        if (!folder.empty())
            folders.push_back(to_path(folder));
    return folders;
}

void refuse_plug_in(const fs::path& file, const std::exception& cause)
{
    throw Error(Result::unavailable,
                "cannot load the plug-in " + in_quotes(to_utf8(file)) + ": " + cause.what());
}

} // namespace kernlight::core
