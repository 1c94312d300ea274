#include "camera_plug_ins.hpp"

#include "camera_ring.hpp"
#include "open_camera.hpp"
#include "plug_in_files.hpp"

#include <kernlight/support/text.hpp>

namespace kernlight::core {

using namespace support;

namespace {

constexpr PlugInKind camera_files{"camera", camera_entry_name};

class CameraList final : public Object<ICameraList> {
public:
    /// What is added from now on is of that plug-in.
    void turn_to(const std::string& plug_in) { plug_in_ = plug_in; }

    std::uint32_t KERNLIGHT_CALL count() noexcept override
    {
        const std::scoped_lock lock(mutex_);
        return static_cast<std::uint32_t>(cameras_.size());
    }
    Result KERNLIGHT_CALL get_info(std::uint32_t index, CameraInfo* info) noexcept override
    {
        return guard([&] {
            const std::scoped_lock lock(mutex_);
            if (index >= cameras_.size())
                refuse("the list has " + std::to_string(cameras_.size()) + " cameras, so none at index " +
                       std::to_string(index));
            write_struct(info, cameras_[index]);
        });
    }
    Result KERNLIGHT_CALL add(const CameraInfo* info) noexcept override
    {
        return guard([&] {
            CameraInfo camera = read_struct(&required(info, "the camera's description"));
            copy_text(camera.source, camera.source[0] ? plug_in_ + ":" + camera.source : plug_in_);
            const std::scoped_lock lock(mutex_);
            cameras_.push_back(camera);
        });
    }

private:
    std::string plug_in_;
    std::mutex mutex_;
    std::vector<CameraInfo> cameras_;
};

/// Of two files with one name, the earlier folder's.
std::map<std::string, std::filesystem::path> installed_cameras()
{
    std::map<std::string, std::filesystem::path> files;
    for (const auto& folders : {folders_of("KERNLIGHT_CAMERA_PATH"), own_folders()})
        for (const std::filesystem::path& folder : folders)
            files.merge(camera_files.files_in(folder));
    const std::string hidden = "," + environment("KERNLIGHT_HIDE_CAMERAS") + ",";
    std::erase_if(files,
                  [&](const auto& file) { return hidden.find("," + file.first + ",") != hidden.npos; });
    return files;
}

} // namespace

Result CameraPlugIns::list(CameraSearch search, ICameraList** out) noexcept
{
    return give(out, [&] {
        if (search != CameraSearch::local && search != CameraSearch::network)
            refuse("a search for cameras is local (0) or of the network too (1)");
        Ref<CameraList> found = make_object<CameraList>();
        for (const auto& [name, file] : installed_cameras()) {
            found->turn_to(name);
            try {
                check(load(file)->list(search, found.get()), this);
            } catch (const Error& error) {
                CameraInfo failed;
                copy_text(failed.problem, error.what());
                check(found->add(&failed), this);
            }
        }
        return found;
    });
}

Result CameraPlugIns::open(const char* source, ICamera** out) noexcept
{
    return give(out, [&] {
        const std::string whole = &required(source, "the camera's source");
        const std::string name = whole.substr(0, whole.find(':'));
        const auto files = installed_cameras();
        const auto file = files.find(name);
        if (file == files.end()) {
            const auto name_of = [](const auto& entry) { return entry.first; };
            throw Error(Result::not_found,
                        "there is no camera " + in_quotes(whole) + ": " +
                            (files.empty() ? "no camera plug-in is installed"
                                           : "a source starts with one of " + joined(files, name_of)) +
                            ". Another needs its " + camera_files.file_name("NAME") + " in " +
                            to_utf8(own_folders().back()) + " or in KERNLIGHT_CAMERA_PATH");
        }
        const std::string address = whole.substr(std::min(name.size() + 1, whole.size()));
        Ref<ICameraDriver> driver;
        check(load(file->second)->open(address.c_str(), driver.put()), this);
        return camera_on(std::move(driver), whole);
    });
}

std::int64_t CameraPlugIns::now_ns() noexcept
{
    return arrival_clock();
}

Ref<ICameraPlugIn> CameraPlugIns::load(const std::filesystem::path& file)
try {
    const std::scoped_lock lock(mutex_);
    void* const entry = camera_files.entry_of(file);
    Ref<ICameraPlugIn>& plug_in = by_entry_[entry];
    if (!plug_in)
        plug_in = start_plug_in<ICameraPlugIn>(entry);
    return plug_in;
} catch (const std::runtime_error& error) {
    refuse_plug_in(file, error);
}

} // namespace kernlight::core
